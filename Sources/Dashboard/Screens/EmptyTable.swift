import OddsCore
import TerminalKit

extension DashboardState {
  /// What stands in for a table with no rows: why there are none, and what to do about it.
  func emptyTable(at now: Instant) -> [Text] {
    let (title, advice) = whyEmpty(at: shownTime(at: now))
    let lines = [title, Text()] + advice.flatMap { Text.wrapping($0, .faint, to: min(layout.listWidth - 2, 72)) }
    let above = max(0, (layout.rows.count - lines.count) * 2 / 5)
    return [Text](repeating: Text(), count: above) + lines.map { $0.fitted(to: layout.listWidth, .center) }
  }

  private var whyNoBets: (Text, [String]) {
    let mine = page.rules.onlyBooks == nil ? "" : " at your books"
    let (title, rule) =
      switch BetMode(options.query.search) {
      case .value:
        (
          "No value or arbitrage",
          "A bet appears here when its price beats the other books' fair price by \(page.rules.valueEdge.percent())."
        )
      case .middles: ("No middles", "A middle is both sides of a spread or total, at two books a point or more apart.")
      case .lays, .freeBets:
        ("Nothing to back and lay", "It takes a book's price and an exchange's lay price for the same bet.")
      case .holds:
        (
          "No low holds",
          "A low hold is every side of a bet, at two books that together keep \(page.rules.largestHold.percent()) or less."
        )
      }
    let nearest = page.nearest.map { bet in
      "The nearest is \(bet.shortName(of: bet.legs[0])) \(options.odds.text(bet.legs[0].price))\(bet.legs[0].book.atTitle), \(bet.figure.percent(signed: true)), in \(bet.fixture.title)."
    }
    return (Text("\(title)\(mine) just now", .bold), [rule, nearest].compactMap { $0 })
  }

  private func whyEmpty(at time: Instant) -> (Text, [String]) {
    let query = options.query
    if page.counts.matches > 0 {
      if page.isSearching { return (Text("Searching…", .bold), []) }
      guard query.filter.isEmpty else {
        return (
          Text("No \(query.tab == .value ? "bet" : "match") for \(query.filter.text.quoted)", .bold),
          ["Esc clears the filter."]
        )
      }
      return switch query.tab {
      case .starred: (Text("No starred matches", .bold), ["Press * on a match to keep it here."])
      case .value: whyNoBets
      case .inPlay, .all, .ledger: (Text("Nothing is in play", .bold), ["Tab shows the other matches."])
      }
    }
    let venues = page.sources.filter(\.source.isImplied)
    if venues.contains(where: { $0.health.exclusion == nil }) {
      return (Text("No games just now", .bold), ["The league may be out of season. V shows what each venue has said."])
    }
    if venues.contains(where: { !$0.health.isDown }) {
      return (Text("Asking \(venues.count.counting("venue"))…", .bold), ["The first to answer fills the screen."])
    }
    if let source = page.sources.first(where: \.health.isDown) {
      let retry = source.health.countdown(at: time).map { "Trying again \($0). " } ?? ""
      return (
        Text("Could not load \(source.source.name)", Style(.red, .bold)),
        [source.health.cause ?? "", retry + "Press r to retry, e for the log or q to quit."]
      )
    }
    if let source = page.sources.first(where: { $0.health.exclusion != nil || $0.health.state == .reading }) {
      return (
        Text("Loading \(source.source.name)…", .bold), [source.health.note ?? "Matches and odds are on their way."]
      )
    }
    let isOver = page.sources.allSatisfy { $0.health.state == .ended }
    return (
      Text("No matches", .bold),
      [isOver ? "The source holds none." : "The source has sent none so far. They will appear here as they come."]
    )
  }
}
