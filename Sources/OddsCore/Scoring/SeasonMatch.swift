/// A row of a football-data season: a match with its result, and its prices at two times.
package struct SeasonMatch: Sendable {
  package struct Quotes: Sendable {
    let early, closing: [Quote]

    package init(early: [Quote], closing: [Quote]) {
      self.early = early
      self.closing = closing
    }

    /// Prices from days apart must never meet: they would show arbitrages that did not exist.
    package var latest: [Quote] {
      let closed = Set(closing.map(\.offer.market))
      return closing + early.filter { !closed.contains($0.offer.market) }
    }
  }

  let id: MatchID
  let fixture: Fixture
  let quotes: Quotes

  package init(id: MatchID, fixture: Fixture, quotes: Quotes) {
    self.id = id
    self.fixture = fixture
    self.quotes = quotes
  }

  /// All that was known when the early prices were taken.
  var beforehand: [Event] {
    let listed = Fixture(teamA: fixture.teamA, teamB: fixture.teamB, start: fixture.start, league: fixture.league)
    return [.begin(.together), .fixture(id, listed)] + quotes.early.map { .quote(id, $0) } + [.commit]
  }

  var earlyBooks: Int { Set(quotes.early.filter { $0.offer.market == .moneyline }.map(\.book)).count }

  /// Pinnacle's, by the power method whatever rule made the signal, so that all rules are held to one measure.
  func closingChances(in market: Market, at line: Line) -> PerOutcome<Double>? {
    quotes.closing.first { $0.book.key == "pinnacle" && $0.offer.market == market && $0.offer.line == line }
      .map { Devig.power.probabilities($0.offer.prices) }
  }
}
