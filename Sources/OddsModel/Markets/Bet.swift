/// What a bet counts, where that is not the points of the full game. Spelling makes no other family.
public final class Family: Sendable {
  public let period: Period?
  /// A player or a team.
  public let subject: String?
  public let stat: String?
  fileprivate let key: String
  fileprivate let fingerprint: Int

  /// Nil for the full game.
  fileprivate init?(period: Period?, subject: String?, stat: String?) {
    if period == nil, subject == nil, stat == nil { return nil }
    self.period = period
    self.subject = subject
    self.stat = stat
    // In this order, a match's periods are listed before its players.
    key = [subject, period?.name, stat].map { $0?.letters ?? "" }.joined(separator: " ")
    fingerprint = key.hashValue
  }
}

/// One question about a match, at all of its lines: the spread, or a player's points.
public struct Bet: Hashable, Comparable, Sendable {
  private static let threeWay = "three-way"

  private let family: Family?
  public var market: Market
  /// The draw is a selection of its own, whether or not it has a price just now.
  public var hasDraw: Bool

  /// Of the full game.
  public init(_ market: Market, hasDraw: Bool = false) {
    family = nil
    self.market = market
    self.hasDraw = hasDraw
  }

  /// Recordings and ledgers may mark a draw by the stat "three-way".
  public init(
    _ market: Market, period: Period? = nil, subject: String? = nil, stat: String? = nil, hasDraw: Bool = false
  ) {
    let isThreeWay = stat.map { $0 == Self.threeWay } == true
    family = Family(period: period, subject: subject, stat: isThreeWay ? nil : stat)
    self.market = market
    self.hasDraw = hasDraw || isThreeWay
  }

  public var period: Period? { family?.period }
  public var subject: String? { family?.subject }
  public var stat: String? { family?.stat }

  public var isSideBet: Bool { family != nil }
  public var isGameMoneyline: Bool { family == nil && market == .moneyline }

  /// It is on the teams' points over the whole game, with its overtime or without.
  public var isOnWholeGame: Bool {
    guard let family else { return true }
    return family.subject == nil && family.stat == nil && (period == .regulation || period == .maybeRegulation)
  }

  public var isOnRegulation: Bool { period == .regulation && isOnWholeGame }

  /// What it has in common with the bets that a feed may mean by the same words: with a draw or none, and with overtime
  /// or without.
  public var topic: Bet { isOnWholeGame ? Bet(market) : with(draw: false) }

  public var selections: [Selection] { market.selections(withDraw: hasDraw) }

  public func with(draw hasDraw: Bool) -> Bet {
    var bet = self
    bet.hasDraw = hasDraw
    return bet
  }

  public func with(period: Period?) -> Bet {
    Bet(market, period: period, subject: subject, stat: stat, hasDraw: hasDraw)
  }
  public func with(subject: String) -> Bet {
    Bet(market, period: period, subject: subject, stat: stat, hasDraw: hasDraw)
  }

  /// It is of that topic but for its subject, whom each source may name in its own way.
  public func mayBe(on other: Bet) -> Bool {
    other.subject.map(topic.with(subject:)) ?? topic == other && (subject == nil) == (other.subject == nil)
  }

  /// "1st half", "Ann Ray points", and nothing for the full game. A draw is named, but for the game's own result.
  public var familyName: String {
    let draw = hasDraw && !(market == .moneyline && isOnWholeGame) ? Self.threeWay : nil
    return [subject, period?.name, stat, draw].compactMap(\.self).joined(separator: " ")
  }

  /// "spread", "1st half spread", "Ann Ray points".
  public var title: String {
    stat != nil && market == .total || isSideBet && market.sides.first == .yes
      ? familyName : "\(familyName) \(market.rawValue)".trimmed
  }

  public static func == (a: Bet, b: Bet) -> Bool {
    a.market == b.market && a.hasDraw == b.hasDraw && a.family?.fingerprint == b.family?.fingerprint
  }

  public static func < (a: Bet, b: Bet) -> Bool {
    guard a.family?.fingerprint == b.family?.fingerprint else { return a.family?.key ?? "" < b.family?.key ?? "" }
    return a.market == b.market ? !a.hasDraw && b.hasDraw : a.market < b.market
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine((family?.fingerprint ?? 0) &+ 2 * market.index &+ (hasDraw ? 1 : 0))
  }
}

extension Bet {
  /// The stats of the yes/no bets that several sources have, which are one bet only by these words.
  public static let bothToScore = "both teams to score", anytimeTouchdown = "anytime td", firstTouchdown = "first td"
}
