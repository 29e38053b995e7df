import OddsCore

/// The names of the native feed, as JSON keys and as a spreadsheet's columns.
enum NativeField: String, CaseIterable {
  case matchID, teamA, teamB, startTime, league, status, score, winner, dateOnly, opening, removed
  case teamAOdds, drawOdds, teamBOdds, overOdds, underOdds, bookmaker, market, line, time, seq
  case suspended, offline, lastTraded, commission, outcomes
  case quotes, depth, asOf

  private static let byLooseName = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue.looseName, $0) })

  init?(loosely name: String) {
    guard let field = Self.byLooseName[name.looseName] else { return nil }
    self = field
  }

  /// The keys of every update are compared as bytes; any other is looked up.
  @inline(__always) init?(key: JSON) {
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
    case "teamA": self = .teamA
    case "teamB": self = .teamB
    case "startTime": self = .startTime
    case "league": self = .league
    case "status": self = .status
    case "overOdds": self = .overOdds
    case "underOdds": self = .underOdds
    case "received", "source": return nil
    default: self.init(loosely: key.string ?? "")
    }
  }
}

extension String {
  /// Blind to case, accents, spaces and punctuation: "Home Team" is "hometeam".
  var looseName: String {
    let kept = folded.utf8.filter { $0 > 127 || $0 &- 97 < 26 || $0 &- 48 < 10 }
    return String(decoding: kept, as: UTF8.self).filter { $0.isASCII || $0.isLetter }
  }
}

/// A value that is not null: one of JSON, or a spreadsheet's cell.
package protocol FieldValue {
  var string: String? { get }
  var number: Double? { get }
  var bool: Bool? { get }
  var instant: Instant? { get }
  var price: Price? { get }
  var matchID: MatchID? { get }
}

extension JSON: FieldValue {
  @inline(__always) package var price: Price? {
    isString ? string.flatMap(Price.init(text:)) : number.flatMap { Price($0) }
  }
  @inline(__always) package var matchID: MatchID? {
    isString ? name.map(MatchID.init) : integer.map(MatchID.number) ?? name.map(MatchID.init)
  }
}

extension FieldValue {
  /// Text without padding, unless there is none or too much.
  package var name: String? {
    guard let text = string?.trimmed, !text.isEmpty, text.utf8.count <= Limits.nameBytes else { return nil }
    return text
  }

  fileprivate var flag: Bool? {
    bool
      ?? ["true": true, "yes": true, "y": true, "1": true, "false": false, "no": false, "n": false, "0": false][
        string?.looseName ?? ""]
  }

  fileprivate func complaint(_ field: NativeField, _ wanted: String) -> Mistake {
    Mistake("\(field.rawValue) \(string.map { "is \($0.quoted), but " } ?? "")must be \(wanted)")
  }
}

/// The quote in one object or row.
struct QuoteFields {
  private var quote = Quote()
  private var hasLine = false
  private var hasMarket = false
  private var hasTotals = false
  private(set) var isPresent = false

  /// False for a field that is no part of a quote.
  @inline(__always) mutating func set(_ field: NativeField, _ value: some FieldValue, books: inout BookCache)
    throws(Mistake) -> Bool
  {
    func price() throws(Mistake) -> Price {
      guard let price = value.price else { throw value.complaint(field, "odds above 1") }
      return price
    }
    switch field {
    case .teamAOdds: (quote.prices[.teamA], isPresent) = (try price(), true)
    case .teamBOdds: (quote.prices[.teamB], isPresent) = (try price(), true)
    case .drawOdds:
      (quote.prices[.draw], isPresent) = (try price(), true)
      quote.flags.insert(.threeWay)
    case .overOdds: (quote.prices[.teamA], isPresent, hasTotals) = (try price(), true, true)
    case .underOdds: (quote.prices[.teamB], isPresent, hasTotals) = (try price(), true, true)
    case .bookmaker:
      guard let book = books.book(named: value.string ?? "") else {
        throw value.complaint(field, "a short name, and one of at most \(Limits.books)")
      }
      quote.book = book
    case .time, .seq, .market, .line, .suspended, .offline, .lastTraded, .commission, .outcomes:
      try setDetail(field, value)
    default: return false
    }
    return true
  }

  /// A price that is there but null says that the book has none.
  mutating func noteNull(_ field: NativeField) {
    if [.teamAOdds, .teamBOdds, .overOdds, .underOdds].contains(field) { isPresent = true }
  }

  private mutating func setDetail(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .time:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      quote.time = time
    case .seq:
      guard let sequence = value.number.flatMap({ Int64(exactly: $0) }) else {
        throw value.complaint(field, "a whole number")
      }
      quote.sequence = sequence
    case .market: (quote.market, hasMarket) = (try Market(named: value.name ?? "", kind: "market"), true)
    case .line:
      guard let line = value.number.flatMap(Line.init) else { throw value.complaint(field, "a number") }
      (quote.line, hasLine) = (line, true)
    case .commission: quote.commission = value.number
    case .outcomes: if value.number == 3 { quote.flags.insert(.threeWay) }
    default:
      guard let isSet = value.flag else { throw value.complaint(field, "true or false") }
      if isSet { quote.flags.insert(field == .suspended ? .suspended : field == .offline ? .offline : .lastTraded) }
      if isSet, field == .suspended { isPresent = true }
    }
  }

  @inline(__always) func finish() throws(Mistake) -> Quote {
    var quote = quote
    if hasTotals, !hasMarket { quote.market = .total }
    if hasTotals, quote.market != .total { throw Mistake("overOdds and underOdds belong to the market total") }
    if quote.market == .moneyline {
      quote.line = .zero
    } else if !hasLine, !quote.prices.isEmpty {
      throw Mistake("a \(quote.market.rawValue) needs its line")
    }
    // A relay adds the suspension for readers that do not know `offline`.
    if quote.flags.contains(.offline), !quote.prices.isEmpty { quote.flags.remove(.suspended) }
    return quote
  }
}

/// The match in one object or row.
struct FixtureFields {
  var teamA, teamB, league, score: String?
  var start: Instant?
  var status: MatchStatus?
  var winner: Outcome?
  var opening: Prices?
  var isDateOnly = false
  var isRemoved = false

  mutating func set(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .teamA, .teamB:
      guard let name = value.name else { throw value.complaint(field, "a name of 1 to \(Limits.nameBytes) bytes") }
      if field == .teamA { teamA = name } else { teamB = name }
    case .startTime:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      start = time
    case .league: league = value.name
    case .score: score = value.name
    // An unknown status is no reason to lose the match.
    case .status: status = value.string.flatMap { Self.statuses[$0] ?? Self.statuses[$0.looseName] }
    case .winner: winner = value.string.flatMap(Outcome.init)
    case .dateOnly: isDateOnly = value.flag == true
    case .removed: isRemoved = value.flag == true
    default: break
    }
  }

  private static let statuses: [String: MatchStatus] = [
    "scheduled": .scheduled, "live": .live, "inplay": .live, "finished": .finished, "final": .finished, "ft": .finished,
  ]

  /// Nil where the record says nothing about the match.
  func event(for id: MatchID) throws(Mistake) -> Event? {
    if isRemoved { return .removal(id) }
    guard teamA != nil || teamB != nil || start != nil else {
      return status == nil && score == nil ? nil : .progress(id, status, score: score)
    }
    guard let teamA, let teamB, let start else {
      throw Mistake("the match has no \(teamA == nil ? "teamA" : teamB == nil ? "teamB" : "startTime")")
    }
    var fixture = Fixture(
      teamA: teamA, teamB: teamB, start: start, league: league, status: status ?? .scheduled, score: score)
    (fixture.winner, fixture.isDateOnly, fixture.opening) = (winner, isDateOnly, opening)
    return .fixture(id, fixture)
  }
}

/// Recent bookmakers by name, which saves taking the register's lock for each quote.
struct BookCache {
  private var entries = [(name: String, book: Book)](repeating: ("", .unnamed), count: 256)

  mutating func book(named name: String) -> Book? {
    let index = Int(name.utf8.reduce(UInt8(0)) { $0 &* 31 &+ $1 })
    if entries[index].name == name { return entries[index].book }
    guard name.utf8.count <= Limits.nameBytes, let book = Book(name.trimmed) else { return nil }
    entries[index] = (name, book)
    return book
  }
}
