import OddsModel

/// The names that a market's definition or catalogue entry gives.
struct BetfairNames {
  var event, competition, course, market: String?
  var runners: [Int64: String] = [:]
}

/// One market of a Betfair stream, and what has been said about it so far.
struct BetfairMarket {

  private static let drawRunner: Int64 = 58805
  private static let sports: [Int64: String] = [
    1: "Football", 2: "Tennis", 4: "Cricket", 5: "Rugby Union", 6: "Boxing", 1477: "Rugby League", 3503: "Darts",
    6422: "Snooker", 3: "Golf", 7: "Horse Racing", 4339: "Greyhound Racing",
    6423: "American Football", 7511: "Baseball", 7522: "Basketball", 7524: "Ice Hockey", 61420: "Australian Rules",
  ]

  let name: String
  let id: MatchID
  var names = BetfairNames()
  /// Nil until its definition has come.
  private(set) var type: String?
  private(set) var version: Int64 = 0
  /// The number of the last image that held it.
  var image = 0
  var isInFile = false
  /// The time of its last message.
  var heardAt = Instant.distantPast
  /// The stream has said that it is behind or has failed.
  var isOffline = false
  /// How many markets had closed before this one did.
  var closing: Int?

  private(set) var eventID: String?
  /// Nil for any market but one that goes with a match's odds.
  private(set) var lines: BetfairLines?
  /// Nil for any market but one of runners.
  private var field: BetfairField?
  private var card = BetfairCard()
  /// Why its runners last made no field.
  private var refusal: Mistake?

  /// Nil for any market but a match's winner.
  private var selections: BySelection<Int64>?
  private var fixture = Fixture(teamA: "", teamB: "", start: .distantPast)
  /// The runners as home, draw and away.
  private(set) var sides: BySelection<Int64>?
  private var winner: Int64?
  private var isOpen = false
  private var fee: Fee?
  private var sport: String?
  private var runners = RunnerBooks()
  private var sentFixture: Fixture?
  private var sentQuote: Quote?

  init(name: String) {
    self.name = name
    id = MatchID(name)
  }

  /// American events are named "Away @ Home", and list their runners in that order.
  private var isAwayFirst: Bool { names.event?.contains(" @ ") == true }

  private var isRead: Bool { isMatch || lines != nil || isField }
  var isMatch: Bool { selections != nil }
  var isField: Bool { field != nil }
  var hasCard: Bool { card.isListed }

  var lacksNames: Bool {
    (selections?[.teamA] ?? field?.entries.first?.id).map { names.runners[$0] == nil }
      ?? (lines != nil && names.event == nil)
  }

  /// It can stand for its match where no MATCH_ODDS market does.
  var namesItsMatch: Bool { lines != nil && titledTeams != nil }

  private var titledTeams: [Substring]? {
    [" v ", " @ "].map { names.event?.split(separator: $0) ?? [] }.first { $0.count == 2 }
  }

  mutating func clearPrices() { runners = RunnerBooks() }
  mutating func forgetWhatWasSent() { lines?.forgetWhatWasSent() }
  mutating func suspend() { isOpen = false }

  mutating func define(_ json: JSON) {
    type = json["marketType"].name ?? "untyped"
    version = json["version"].integer ?? 0
    let listed = json["runners"].elements.enumerated()
      .sorted {
        ($0.element["sortPriority"].integer ?? 0, $0.offset) < ($1.element["sortPriority"].integer ?? 0, $1.offset)
      }
      .compactMap { _, runner in runner["id"].integer.map { (id: $0, json: runner) } }
    let draw = listed.count == 3 ? listed.first { $0.id == Self.drawRunner }?.id ?? listed[2].id : nil
    let teams = listed.map(\.id).filter { $0 != draw }
    let start = json["marketTime"].instant ?? json["openDate"].instant
    selections =
      type == "MATCH_ODDS" && teams.count == 2 && start != nil
      ? [.teamA: teams[0], .draw: draw, .teamB: teams[1]] : nil
    lines = BetfairLines(
      type: type ?? "", definition: json,
      runners: listed.map { BetfairLines.Listed(id: $0.id, handicap: $0.json["hc"].number ?? 0) }, after: lines)
    field = BetfairField(type: type ?? "", definition: json, runners: listed)
    guard let start, isRead else {
      (lines, field) = (nil, nil)
      return clearPrices()
    }

    eventID = isField ? nil : json["eventId"].name
    for runner in listed { names.runners[runner.id] = runner.json["name"].name ?? names.runners[runner.id] }
    names.event = json["eventName"].name ?? names.event
    names.course = json["venue"].name ?? names.course
    names.market = json["name"].name ?? names.market

    isOpen = json["status"] == "OPEN"
    fee = json["marketBaseRate"].number.map { .onWinnings($0 / 100) }
    sport = json["eventTypeId"].integer.flatMap { Self.sports[$0] }
    fixture.sport = sport == "Football" ? "soccer" : sport?.lowercased()
    fixture.start = start
    fixture.status = json["status"] == "CLOSED" ? .finished : json["inPlay"].bool == true ? .live : .scheduled
    let winners = listed.filter { $0.json["status"] == "WINNER" }
    winner = winners.count == 1 && isMatch ? winners[0].id : nil
  }

  /// Returns whether anything on show may have changed.
  mutating func apply(runnerChanges: JSON) -> Bool {
    (type == nil || isRead) && runners.apply(runnerChanges)
  }

  /// Returns whether the match has new names. Prices do not outlive the names that they were sent under.
  mutating func appendFixture(to events: inout [Event]) -> Bool {
    let handicapped = lines.flatMap { $0.isSpread && $0.firstRunners.count == 2 ? $0.firstRunners : nil }
    let order = selections ?? [.teamA: handicapped?[0], .teamB: handicapped?[1]]
    // Without the runners' own names, the event's title names them in the same order.
    let runnerNames = [order[.teamA], order[.teamB]].enumerated().map { place, id in
      id.flatMap { names.runners[$0] } ?? titledTeams.map { String($0[place]) } ?? "Runner \(id ?? 0)"
    }
    fixture.teamA = runnerNames[isAwayFirst ? 1 : 0]
    fixture.teamB = runnerNames[isAwayFirst ? 0 : 1]
    sides = isAwayFirst ? order.swapped : order
    fixture.winner = winner.flatMap { id in Selection.results.first { sides?[$0] == id } }
    fixture.league = league
    guard fixture != sentFixture else { return false }
    events.append(.fixture(id, fixture))
    guard let old = exchange(&sentFixture, with: fixture), old.title != fixture.title else { return false }
    sentQuote = nil
    return true
  }

  mutating func appendMoneyline(to events: inout [Event]) {
    guard isMatch, let sides else { return }
    let market = MarketKey(Bet(.moneyline, hasDraw: sides[.draw] != nil))
    var quote = runners.quote(on: market, places: sides.map { runners.place(of: $0) })
    Self.finish(&quote, flags: flags, fee: fee)
    if exchange(&sentQuote, with: quote) != quote { events.append(.quote(id, quote)) }
  }

  /// As quotes of the match that has this id and these runners.
  mutating func appendLines(to events: inout [Event], of match: MatchID, teams: BySelection<Int64>) {
    // A match that only an over/under has named knows no runners, and the handicap's own order stands.
    let own = lines?.firstRunners ?? []
    let ordered: BySelection<Int64> = [.teamA: own.first, .teamB: own.last]
    let teams = !teams.isEmpty ? teams : isAwayFirst ? ordered.swapped : ordered
    guard lines?.fits(teams) == true else { return }
    let flags = flags
    let changes = lines?.changes(in: runners, teams: teams, names: names.runners) { [fee] in
      Self.finish(&$0, flags: flags, fee: fee)
    }
    guard let changes, !changes.isEmpty else { return }
    events += [.begin(.message)] + changes.map { .quote(match, $0) } + [.endOfMessage]
  }

  mutating func withdrawLines(to events: inout [Event], of match: MatchID) {
    events += (lines?.withdrawals() ?? []).map { .quote(match, $0) }
  }

  /// Lists its runners as they now stand, with their prices. A market that is no longer a field loses its row.
  mutating func appendCard(to decoded: inout Decoded) {
    do throws(Mistake) {
      guard let field else { return removeCard(from: &decoded.events) }
      fixture.league = league
      var changes: [Event] = []
      card.list(
        try field.fixture(like: fixture, of: name, names: names), ids: field.entries.map(\.id), as: id, into: &changes)
      appendRunners(nil, after: changes, to: &decoded.events)
    } catch {
      if exchange(&refusal, with: error) == nil { decoded.skip("Betfair market \(name.quoted): \(error)") }
      removeCard(from: &decoded.events)
    }
  }

  mutating func appendMovedRunners(to events: inout [Event]) { appendRunners(runners.moved, to: &events) }

  /// In one group, since half of a message could show an arbitrage that never existed.
  mutating func appendRunners(_ ids: [Int64]?, after changes: [Event] = [], to events: inout [Event]) {
    var changes = changes
    card.price(ids, as: id, into: &changes) { [runners, flags, fee] id, bet in
      var quote = runners.quote(on: MarketKey(bet), places: [.yes: runners.place(of: id)])
      Self.finish(&quote, flags: flags, fee: fee)
      return quote
    }
    if !changes.isEmpty { events += [.begin(.message)] + changes + [.endOfMessage] }
  }

  mutating func removeCard(from events: inout [Event]) {
    if exchange(&card, with: BetfairCard()).isListed { events.append(.removal(id)) }
  }

  private var league: String? { names.competition ?? sport }
  private var flags: Quote.Flags { !isOpen ? .suspended : isOffline ? .offline : [] }

  private static func finish(_ quote: inout Quote, flags: Quote.Flags, fee: Fee?) {
    quote.flags.formUnion(flags)
    quote.fee = fee
  }
}
