/// The best prices with which a market opened.
public struct Opening: Equatable, Sendable {
  public let line: Line
  public let prices: Prices

  public init(line: Line, prices: Prices) {
    self.line = line
    self.prices = prices
  }
}

/// A match's openings and trend, as a board takes them over from earlier runs.
public struct PriceHistory: Equatable, Sendable {
  public let teams: Teams
  public var openings: [Market: Opening] = [:]
  public var runnerOpenings: [Bet: Price] = [:]
  /// The best moneyline at the end of each of some equal spans from `start`.
  public var start: Instant
  public var span: Interval
  public var prices: [Prices] = []

  public init(teams: Teams, start: Instant, span: Interval) {
    self.teams = teams
    self.start = start
    self.span = span
  }
}
