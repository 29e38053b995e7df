import Ledger
import OddsModel
import TerminalKit

/// A scorecard for people.
struct ScoreTable {
  private static let titles = ["", "BETS", "CLAIMED", "AT CLOSE", "BEAT CLOSE", "RETURN"]

  let card: Scorecard
  /// The one market of the seasons that counts, where there are any.
  let seasonMarket: Market?

  var text: String {
    let groups = card.groups.filter { !$0.rows.isEmpty }.flatMap {
      [[], ["BY \($0.name.uppercased())"]] + $0.rows.map(cells)
    }
    let table = textTable([Self.titles, cells(of: card.all)] + groups, rightAligned: Set(1...5))
    return "\(summary)\n\n\(table)\n" + notes.map { $0 + "\n" }.joined()
  }

  private var summary: String {
    "\(card.all.bets.counting("bet")) in \(card.matches.counting("match", plural: "matches")): "
      + "\(card.all.edgeAtClose.count) with a close, \(card.all.profit.count) settled, "
      + "\(card.all.bets - card.all.profit.count) unsettled"
  }

  private var notes: [String] {
    let ofSeasons = seasonMarket.map { "In a season, only each match's best \($0) edge counts, except by market." }
    return ["One unit a bet. After +- are two standard errors: luck can move a figure so far."]
      + [ofSeasons].compactMap { $0 }
  }

  private func cells(of row: Scorecard.Row) -> [String] {
    let figures = [cell(row.claimedEdge), cell(row.edgeAtClose), cell(row.beatClose, isShare: true), cell(row.profit)]
    return [row.name, String(row.bets)] + figures
  }

  private func cell(_ estimate: Estimate, isShare: Bool = false) -> String {
    guard let mean = estimate.mean else { return "-" }
    let decimals = isShare ? 0 : 1
    return mean.percent(decimals, signed: !isShare) + " +-"
      + (estimate.giveOrTake.map { ($0 * 100).fixed(decimals) } ?? "?")
  }
}
