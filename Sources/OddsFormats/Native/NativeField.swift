import OddsModel

/// The names of the native feed, as JSON keys and as a spreadsheet's columns.
enum NativeField: String, CaseIterable {
  case matchID, teamA, teamB, startTime, league, status, score, winner, dateOnly, opening, removed
  case ending, closed, stoppage, hasDraw, sport, ambiguous, periodScores, startGuessed, gameClock
  case teamAOdds, drawOdds, teamBOdds, overOdds, underOdds, bookmaker, market, line, time, seq
  case suspended, offline, lastTraded, commission, outcomes
  case polled, orderBook, predates, outdated, futureTime, unconfirmed, outOfOrder, retimed
  case leftBehind, jumpedBack, heardAt, priceMovedAt
  case alternate, period, subject, stat, contractFee, currency
  case teamASize, drawSize, teamBSize, overSize, underSize
  case teamALay, drawLay, teamBLay, overLay, underLay
  case teamALaySize, drawLaySize, teamBLaySize, overLaySize, underLaySize
  case link, teamALink, drawLink, teamBLink, overLink, underLink
  case yesOdds, yesSize, yesLay, yesLaySize, yesLink
  case noOdds, noSize, noLay, noLaySize, noLink
  case quotes, otherQuotes, depth, asOf
  case provenance

  /// The keys of what one side of a quote may have beside its price.
  struct Side {
    let selection: Selection
    let size, lay, laySize, link: NativeField
  }

  static let sides = [
    Side(selection: .teamA, size: .teamASize, lay: .teamALay, laySize: .teamALaySize, link: .teamALink),
    Side(selection: .draw, size: .drawSize, lay: .drawLay, laySize: .drawLaySize, link: .drawLink),
    Side(selection: .teamB, size: .teamBSize, lay: .teamBLay, laySize: .teamBLaySize, link: .teamBLink),
    Side(selection: .over, size: .overSize, lay: .overLay, laySize: .overLaySize, link: .overLink),
    Side(selection: .under, size: .underSize, lay: .underLay, laySize: .underLaySize, link: .underLink),
    Side(selection: .yes, size: .yesSize, lay: .yesLay, laySize: .yesLaySize, link: .yesLink),
    Side(selection: .no, size: .noSize, lay: .noLay, laySize: .noLaySize, link: .noLink),
  ]

  /// The keys that say of a quote only true or false.
  static let flags: KeyValuePairs<NativeField, Quote.Flags> = [
    .suspended: .suspended, .offline: .offline, .lastTraded: .lastTraded, .polled: .polled, .orderBook: .orderBook,
    .predates: .predates, .outdated: .outdated, .futureTime: .futureTime, .unconfirmed: .unconfirmed,
    .outOfOrder: .outOfOrder, .retimed: .retimed, .alternate: .alternate, .leftBehind: .leftBehind,
  ]

  private static let byName = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })
  private static let byLooseName = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue.looseName, $0) })

  var isLink: Bool { self == .link || Self.sides.contains { $0.link == self } }

  init?(loosely name: String) {
    guard let field = Self.byLooseName[name.looseName] else { return nil }
    self = field
  }

  /// The keys of every update are compared as bytes; any other is looked up.
  init?(key: JSON) {
    switch key {
    case "matchID": self = .matchID
    case "teamAOdds": self = .teamAOdds
    case "teamBOdds": self = .teamBOdds
    case "bookmaker": self = .bookmaker
    case "drawOdds": self = .drawOdds
    case "time": self = .time
    case "seq": self = .seq
    case "market": self = .market
    case "line": self = .line
    case "overOdds": self = .overOdds
    case "underOdds": self = .underOdds
    case "received", "source": return nil
    default:
      let name = key.string ?? ""
      guard let field = Self.byName[name] ?? Self.byLooseName[name.looseName] else { return nil }
      self = field
    }
  }
}

extension Quote.Flags {
  static var passedOnAsSuspended: Self { [.offline, .outOfOrder, .leftBehind] }
}

extension String {
  /// Blind to case, accents, spaces and punctuation: "Home Team" is "hometeam".
  var looseName: String {
    let kept = folded.utf8.filter { $0 > 127 || $0 &- 97 < 26 || $0 &- 48 < 10 }
    return String(decoding: kept, as: UTF8.self).filter { $0.isASCII || $0.isLetter }
  }
}
