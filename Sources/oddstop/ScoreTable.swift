import OddsCore
import TerminalKit

/// A scorecard for people, in 80 columns.
struct ScoreTable {
  private static let titles = ["BETS", "CLAIMED", "AT CLOSE", "BEAT CLOSE", "RETURN"]
  private static let nameWidth = 14
  private static let widths = [6, 14, 14, 14, 17]

  private let card: Scorecard
  private let seasonMarket: Market?

  /// `seasonMarket` is the one market of the seasons that counts, where there are any.
  init(_ card: Scorecard, seasonMarket: Market?) {
    self.card = card
    self.seasonMarket = seasonMarket
  }

  var text: String {
    let groups = card.groups.filter { !$0.rows.isEmpty }.flatMap {
      ["", "BY \($0.name.uppercased())"] + $0.rows.map(line)
    }
    let lines = [summary, "", line("", Self.titles), line(card.all)] + groups + [""] + notes
    return lines.map { $0 + "\n" }.joined()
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

  private func line(_ row: Scorecard.Row) -> String {
    let figures = [cell(row.claimedEdge), cell(row.edgeAtClose), cell(row.beatClose, isShare: true), cell(row.profit)]
    return line(row.name.printable, [String(row.bets)] + figures)
  }

  private func line(_ name: String, _ cells: [String]) -> String {
    // A figure that is too wide pushes the others along, and is never cut.
    let padded = zip(cells, Self.widths).map { String(repeating: " ", count: max(1, $1 - $0.count)) + $0 }
    return Text(name).fitted(to: Self.nameWidth).text + padded.joined()
  }

  private func cell(_ estimate: Estimate, isShare: Bool = false) -> String {
    guard let mean = estimate.mean else { return "-" }
    let decimals = isShare ? 0 : 1
    return mean.percent(decimals, signed: !isShare) + " +-"
      + (estimate.giveOrTake.map { ($0 * 100).fixed(decimals) } ?? "?")
  }
}
