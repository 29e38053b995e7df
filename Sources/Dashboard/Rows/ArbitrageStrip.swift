import Pricing
import TerminalKit

extension DashboardState {
  /// The best arbitrages of the whole board, whatever the table shows.
  func arbitrageStrip() -> [Text] {
    guard layout.stripHeight > 0 else { return [] }
    let title = Text((" Arbitrage ", .signal), ("\(page.counts.arbitrages) ", .bold))
    let entries = page.arbitrages.map { entry in
      let legs =
        entry.spread.map { Text("  " + $0, .bold) }
        ?? entry.legs.reduce(Text()) {
          $0 + Text("  \(options.odds.text($1.price)) ", .bold) + Text($1.book, link: $1.link)
        }
      var line = Text()
      line.add(entry.figure.percent(2, signed: true), .signal, width: 8, .right)
      let bet = Text(entry.bet.isGameMoneyline || entry.spread != nil ? "" : " " + entry.betName, Style(.blue))
      let limit =
        Text(entry.goodFor.map { "  up to \($0.text)\(entry.atMost)" } ?? "", .faint)
        + (entry.caveats.first.map { Text("  ") + $0.mark } ?? Text())
      let name = Text("  " + entry.fixture.billing(short: size.width < 140))
      let room = max(12, min(48, size.width - line.width - max(legs.width + limit.width + 1, 37)))
      return line + (name.fitted(to: min(name.width, room - bet.width)) + bet).fitted(to: room) + legs + limit
    }
    return ([Text.rule(title, width: size.width)] + entries).filled(to: layout.stripHeight)
  }
}
