import Engine
import TerminalKit

/// The bet on show as an exchange's traders see it: three prices a side, the best of each in the middle.
struct OrderBook {
  private static let sideWidth = 12 * PriceLadder.mostLevels

  let detail: OpenMatch
  let odds: OddsFormat

  /// All of them where they fit in `height`, and otherwise the one whose `turn` it is.
  func lines(size: Size, turn: Int) -> [Text] {
    let all = detail.orderBooks
    guard all.count > 1, all.count * (detail.shown.bet.selections.count + 1) > size.height else {
      return all.flatMap { lines(of: $0, hint: "", width: size.width) }
    }
    let place = turn % all.count
    return lines(of: all[place], hint: "\(place + 1) of \(all.count), E for the next", width: size.width)
  }

  private func lines(of exchange: Appraisal, hint: String, width: Int) -> [Text] {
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
    // To lay a contract is to buy the other side, which has a row of its own.
    let hasLay = !exchange.isContract || exchange.quote.hasLay
    let name = exchange.book == .unnamed ? "" : "at \(exchange.book.title(within: 16)) "
    var head = Text.rule(Text(" Order book " + name, .faint), width: width)
    let sides = Text(
      (hasLay ? " Back " : " Best ", Style(.blue)), ("─", .faint), (hasLay ? " Lay " : "", Style(.violet)))
    head.overlay(sides, at: Self.sideWidth + 1)
    let remarks = [traded > 0 ? "\(money(traded)) traded" : "", hint].filter { !$0.isEmpty }.joined(separator: " · ")
    let remark = Text(remarks.isEmpty ? "" : " \(remarks) ", .faint)
    head.overlay(remark, at: width - remark.width - 1)
    return [head]
      + exchange.quote.runners.filter { $0.selection != .no || $0 != Runner(.no) }.map { runner in
        let backs = cells(runner.back, in: .blue).reversed().reduce(Text(" \(runner.selection.title) "), +)
        let pick = Pick(runner.selection, in: detail.shown.bet, at: exchange.quote.line)
        let beside = hasLay ? cells(runner.lay, in: .violet) : [Text(" " + detail.fixture.name(of: pick), .faint)]
        let line = beside.reduce(backs + Text(" │", .faint), +)
        let own = Text(runner.traded.map { "   " + money($0) } ?? "", .faint)
        return line.width + own.width <= width ? line + own : line
      }
  }
}
