/// A row of a football-data season: a match with its result, and its prices at two times.
public struct SeasonMatch: Sendable {
  public struct Quotes: Sendable {
    public let early, closing: [Quote]

    public init(early: [Quote], closing: [Quote]) {
      self.early = early
      self.closing = closing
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
