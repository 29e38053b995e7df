import Engine
import TerminalKit

/// An exchange's moneyline as its traders see it: three prices a side, the best of each in the middle.
struct OrderBook {
  private static let sideWidth = 12 * PriceLadder.mostLevels

  let detail: OpenMatch
  let odds: OddsFormat

  static func isShown(in detail: OpenMatch) -> Bool { detail.orderBook != nil && detail.shown.bet.isGameMoneyline }

  func lines(width: Int) -> [Text] {
    guard Self.isShown(in: detail), let exchange = detail.orderBook else { return [] }
    func money(_ amount: Double) -> String { Money(amount, in: exchange.currency).text }
    // What is left in the book of a market that is not open cannot be had.
    func cells(_ ladder: PriceLadder, in color: Color) -> [Text] {
      let cells = ladder.levels.map { level in
        var cell = Text()
        cell.add(odds.text(level.price), exchange.exclusion == nil ? Style(color) : .faint, width: 6, .right)
        cell.add(level.size.map { " " + money($0) } ?? "", .faint)
        return cell
      }
      return cells.filled(to: PriceLadder.mostLevels).map { $0.fitted(to: max(12, $0.width)) }
    }

    let traded = exchange.quote.runners.compactMap(\.traded).reduce(0, +)
    var head = Text.rule(Text(" Order book ", .faint), width: width)
    head.overlay(Text((" Back ", Style(.blue)), ("─", .faint), (" Lay ", Style(.violet))), at: Self.sideWidth + 1)
    let volume = Text(traded > 0 ? " \(money(traded)) traded " : "", .faint)
    head.overlay(volume, at: width - volume.width - 1)
    return [head]
      + exchange.quote.runners.map { runner in
        let backs = cells(runner.back, in: .blue).reversed().reduce(Text(" \(runner.selection.title) "), +)
        let line = cells(runner.lay, in: .violet).reduce(backs + Text(" │", .faint), +)
        let own = Text(runner.traded.map { "   " + money($0) } ?? "", .faint)
        return line.width + own.width <= width ? line + own : line
      }
  }
}
