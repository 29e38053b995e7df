/// A row of a football-data season: a match with its result, and its prices at two times.
public struct SeasonMatch: Sendable {
  public struct Quotes: Sendable {
    public let early, closing: [Quote]

    public init(early: [Quote], closing: [Quote]) {
      self.early = early
      self.closing = closing
    }

    /// Prices from days apart must never meet: they would show arbitrages that did not exist.
    public var latest: [Quote] {
      let closed = Set(closing.map(\.bet.market))
      return closing + early.filter { !closed.contains($0.bet.market) }
    }
  }

  public let id: MatchID
  public let fixture: Fixture
  public let quotes: Quotes

  public init(id: MatchID, fixture: Fixture, quotes: Quotes) {
    self.id = id
    self.fixture = fixture
    self.quotes = quotes
  }
}
