import OddsCore
import TerminalKit

/// An exchange's moneyline as its traders see it: three prices a side, the best of each in the middle.
struct OrderBook {
  private static let sideWidth = 12 * Depth.mostLevels

  let detail: OpenMatch
  let odds: OddsFormat

  static func isShown(in detail: OpenMatch) -> Bool { detail.depth != nil && detail.shown.bet == Bet(.moneyline) }

  func lines(width: Int) -> [Text] {
    guard Self.isShown(in: detail), let depth = detail.depth else { return [] }
    let outcomes = detail.shown.appraisals.contains(where: \.offer.isThreeWay) ? Outcome.allCases : [.teamA, .teamB]
    let traded = outcomes.compactMap { depth.traded[$0] }.reduce(0, +)
    var head = Text.rule(Text(" Order book ", .faint), width: width)
    head.overlay(Text((" Back ", Style(.blue)), ("─", .faint), (" Lay ", Style(.violet))), at: Self.sideWidth - 2)
    let volume = Text(traded > 0 ? " \(Money(traded, in: .pounds).text) traded " : "", .faint)
    head.overlay(volume, at: width - volume.width - 1)
    // What is left in the book of a market that is not open cannot be had.
    let isOpen = detail.shown.summary.exclusion == nil
    let levels = depth.levels + repeatElement(Depth.Level(), count: Depth.mostLevels - depth.levels.count)
    return [head]
      + outcomes.map { outcome in
        let backs = levels.map { cell($0.back[outcome], $0.backSizes[outcome], isOpen ? Style(.blue) : .faint) }
        let lays = levels.map { cell($0.lay[outcome], $0.laySizes[outcome], isOpen ? Style(.violet) : .faint) }
        var line =
          backs.reversed().reduce(Text(" \(outcome.title(in: .moneyline)) "), +) + Text(" │", .faint)
          + lays.reduce(Text(), +)
        let own = Text(depth.traded[outcome].map { "   " + Money($0, in: .pounds).text } ?? "", .faint)
        if line.width + own.width <= width { line += own }
        return line
      }
  }

  private func cell(_ price: Price?, _ size: Double?, _ style: Style) -> Text {
    var cell = Text()
    cell.add(price.map(odds.text) ?? "", style, width: 6, .right)
    cell.add(size.map { " " + Money($0, in: .pounds).text } ?? "", .faint)
    return cell.fitted(to: max(12, cell.width))
  }
}
