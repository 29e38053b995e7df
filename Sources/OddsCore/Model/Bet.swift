public enum Market: String, CaseIterable, Sendable {
  case moneyline, spread, total

  var index: Int { self == .moneyline ? 0 : self == .spread ? 1 : 2 }
}

/// Team A's handicap or the points total, in hundredths. Moneylines have zero.
public struct Line: Hashable, Comparable, Sendable {
  let hundredths: Int32

  public static let zero = Line(hundredths: 0)

  private init(hundredths: Int32) { self.hundredths = hundredths }

  public init?(_ value: Double) {
    guard value.magnitude <= 1e6 else { return nil }
    hundredths = Int32((value * 100).rounded())
  }

  public var value: Double { Double(hundredths) / 100 }
  public var opposite: Line { Line(hundredths: -hundredths) }

  /// A spread is held as team A's handicap. This gives it as one side has it, and back again.
  package func seen(by outcome: Outcome, in market: Market) -> Line {
    market == .spread && outcome == .teamB ? opposite : self
  }

  /// "-1.5" for a spread, "210.5" for a total, nothing for a moneyline.
  public func text(in market: Market) -> String {
    market == .moneyline ? "" : value.trimmed(2, signed: market == .spread)
  }

  public static func < (a: Line, b: Line) -> Bool { a.hundredths < b.hundredths }
}

/// What is bet on: a market of the full game, or a side bet on a period, a player or some other count.
package struct Bet: Hashable, Comparable, Sendable {
  /// What sets a side bet apart. Spelling makes no other one.
  final class Topic: Sendable {
    let period, subject, stat: String?
    let key: String
    let fingerprint: Int

    init(period: String?, subject: String?, stat: String?) {
      self.period = period
      self.subject = subject
      self.stat = stat
      // In this order, a match's periods are listed before its players.
      key = [subject, period, stat].map { $0.map(Book.letters) ?? "" }.joined(separator: " ")
      fingerprint = key.hashValue
    }
  }

  package let market: Market
  let topic: Topic?

  init(_ market: Market, topic: Topic?) {
    self.market = market
    self.topic = topic
  }

  package init(_ market: Market) { self.init(market, topic: nil) }

  package init(_ market: Market, period: String? = nil, subject: String? = nil, stat: String? = nil) {
    let period = period.flatMap(Period.usualName)
    let isSideBet = period != nil || subject != nil || stat != nil
    self.init(market, topic: isSideBet ? Topic(period: period, subject: subject, stat: stat) : nil)
  }

  package var period: String? { topic?.period }
  package var subject: String? { topic?.subject }
  package var stat: String? { topic?.stat }
  package var isSideBet: Bool { topic != nil }

  /// "1st half", "Ann Ray points", and nothing for the full game.
  package var topicName: String { [subject, period, stat].compactMap { $0 }.joined(separator: " ") }

  /// "spread", "1st half spread", "Ann Ray points".
  package var title: String {
    guard isSideBet else { return market.rawValue }
    return stat != nil && market == .total ? topicName : "\(topicName) \(market.rawValue)"
  }

  package static func == (a: Bet, b: Bet) -> Bool {
    a.market == b.market && a.topic?.fingerprint == b.topic?.fingerprint
  }

  package static func < (a: Bet, b: Bet) -> Bool {
    (a.topic?.key ?? "", a.market.index) < (b.topic?.key ?? "", b.market.index)
  }

  package func hash(into hasher: inout Hasher) { hasher.combine((topic?.fingerprint ?? 0) &+ market.index) }
}

/// A bet at one line, or with no line at whichever is its main one.
package struct BetLine: Hashable, Sendable {
  package var bet: Bet
  package var line: Line?

  package init(_ bet: Bet, at line: Line? = nil) {
    self.bet = bet
    self.line = line
  }
}
