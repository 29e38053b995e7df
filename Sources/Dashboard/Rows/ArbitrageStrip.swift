import Pricing
import TerminalKit

extension DashboardState {
  /// The best arbitrages of the whole board, whatever the table shows.
  func arbitrageStrip() -> [Text] {
    let count = page.counts.arbitrages
    let title = Text(
      (" Arbitrage ", count > 0 ? Style(.amber, .bold) : .faint),
      (count > 0 ? "\(count) " : "none now ", count > 0 ? .bold : .faint))
    let entries = page.arbitrages.map { entry in
      let legs = entry.legs.reduce(Text()) {
        $0 + Text(("  " + options.odds.text($1.price), .bold), (" " + $1.book.title, .faint))
      }
      var line = Text()
      line.add(entry.figure.percent(2, signed: true), Style(.amber, .bold), width: 8, .right)
      let bet = Text(entry.bet.isGameMoneyline ? "" : " " + entry.betName, Style(.blue))
      let limit =
        Text(entry.goodFor.map { "  up to \($0.text)\(entry.atMost)" } ?? "", .faint)
        + (entry.caveats.first.map { Text("  ") + $0.mark } ?? Text())
      let name = Text("  " + entry.fixture.title)
      let room = max(12, min(48, size.width - line.width - max(legs.width + limit.width + 1, 37)))
      return line + (name.fitted(to: min(name.width, room - bet.width)) + bet).fitted(to: room) + legs + limit
    }
    return ([Text.rule(title, width: size.width)] + entries).filled(to: layout.stripHeight)
  }
}

extension Caveat {
  var style: Style { Style(isLoss ? .red : .amber) }
  var mark: Text { Text(tag, style) }
}

extension Opportunity {
  /// Its caveats in full.
  func caveatLines(width: Int) -> [Text] {
    caveats.flatMap { Text.wrapping($0.sentence, $0.style, to: width - 1) }.map { Text(" ") + $0 }
  }
}

extension Opportunity {
  /// To follow what it is good for.
  var atMost: String { returnAtMost.map { " at " + $0.percent(2, signed: true) } ?? "" }
}
