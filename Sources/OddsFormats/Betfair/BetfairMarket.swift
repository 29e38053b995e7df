import OddsCore

/// The names that a market's definition or catalogue entry gives.
struct BetfairNames {
  var event, competition: String?
  var runners: [Int64: String] = [:]
}

/// One market of a Betfair stream, and what has been said about it so far.
struct BetfairMarket {
  private static let book = Book("betfair_ex")
  private static let drawRunner: Int64 = 58805
  private static let sports: [Int64: String] = [
    1: "Football", 2: "Tennis", 4: "Cricket", 5: "Rugby Union", 6: "Boxing", 1477: "Rugby League", 3503: "Darts",
    6422: "Snooker",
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

  /// Nil for any market but a match's winner.
  private var selections: PerOutcome<Int64?>?
  private var fixture = Fixture(teamA: "", teamB: "", start: .distantPast)
  /// The runners as home, draw and away.
  private var sides: PerOutcome<Int64?>?
  private var winner: Int64?
  private var isOpen = false
  private var commission: Double?
  private var sport: String?
  private var runners: [RunnerBook] = []
  private var sentFixture: Fixture?
  private var sentQuote = Quote(book: book)
  private var sentDepth = Depth()

  init(name: String) {
    self.name = name
    id = MatchID(name)
  }

  /// American events are named "Away @ Home", and list their runners in that order.
  private var isAwayFirst: Bool { names.event?.contains(" @ ") == true }

  var isMatch: Bool { selections != nil }
  var lacksNames: Bool { selections?.teamA.map { names.runners[$0] == nil } ?? false }

  mutating func clearPrices() { runners = [] }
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
    guard type == "MATCH_ODDS", teams.count == 2, let start = json["marketTime"].instant ?? json["openDate"].instant
    else {
      selections = nil
      runners = []
      return
    }

    let ids = PerOutcome<Int64?>(teams[0], draw, teams[1])
    for runner in listed { names.runners[runner.id] = runner.json["name"].name ?? names.runners[runner.id] }
    names.event = json["eventName"].name ?? names.event
    selections = ids
    isOpen = json["status"] == "OPEN"
    commission = json["marketBaseRate"].number.map { $0 / 100 }
    sport = json["eventTypeId"].integer.flatMap { Self.sports[$0] }
    fixture.start = start
    fixture.status = json["status"] == "CLOSED" ? .finished : json["inPlay"].bool == true ? .live : .scheduled
    let winners = listed.filter { $0.json["status"] == "WINNER" }
    winner = winners.count == 1 ? winners[0].id : nil
  }

  @inline(__always) mutating func apply(runnerChanges: JSON) {
    guard type == nil || isMatch else { return }
    for change in runnerChanges.elements {
      guard let id = change["id"].integer else { continue }
      let index = runners.firstIndex { $0.id == id } ?? runners.count
      guard index < Limits.quotesPerMatch else { continue }
      if index == runners.count { runners.append(RunnerBook(id: id)) }
      runners[index].apply(change)
    }
  }

  mutating func appendFixture(to events: inout [Event]) {
    guard let selections else { return }
    // Without the runners' own names, the event's title names them in the same order.
    let titled = [" v ", " @ "].map { names.event?.split(separator: $0) ?? [] }.first { $0.count == 2 }
    let runnerNames = [selections.teamA, selections.teamB].enumerated().map { place, id in
      id.flatMap { names.runners[$0] } ?? titled.map { String($0[place]) } ?? "Runner \(id ?? 0)"
    }
    fixture.teamA = runnerNames[isAwayFirst ? 1 : 0]
    fixture.teamB = runnerNames[isAwayFirst ? 0 : 1]
    sides = isAwayFirst ? selections.mirrored : selections
    fixture.winner = winner.flatMap { id in Outcome.allCases.first { sides?[$0] == id } }
    fixture.league = names.competition ?? sport
    guard fixture != sentFixture else { return }
    events.append(.fixture(id, fixture))
    // Prices do not outlive the names that they were sent under.
    guard let old = exchange(&sentFixture, with: fixture), old.title != fixture.title else { return }
    sentQuote = Quote(book: Self.book)
    sentDepth = Depth()
    appendPrices(to: &events)
  }

  mutating func appendPrices(to events: inout [Event]) {
    guard isMatch, let selections = sides else { return }
    var backs = Prices()
    var traded = Prices()
    var depth = Depth()
    var hasOffers = false
    for index in runners.indices {
      let id = runners[index].id
      guard
        let outcome: Outcome = id == selections.teamA
          ? .teamA : id == selections.teamB ? .teamB : id == selections.draw ? .draw : nil
      else { continue }
      hasOffers = hasOffers || runners[index].hasHadOffers
      traded[outcome] = runners[index].lastTraded.flatMap { Price($0) }
      if let back = runners[index].back {
        backs[outcome] = Price(back.price)
        depth.backSize[outcome] = back.size
      }
      if let lay = runners[index].lay {
        depth.lay[outcome] = Price(lay.price)
        depth.laySize[outcome] = lay.size
      }
    }
    var quote = Quote(book: Self.book, prices: hasOffers ? backs : traded, flags: hasOffers ? .orderBook : .lastTraded)
    if selections.draw != nil { quote.offer.flags.insert(.threeWay) }
    if !isOpen { quote.offer.flags.insert(.suspended) }
    quote.offer.commission = commission
    if quote != sentQuote { events.append(.quote(id, quote)) }
    if depth != sentDepth { events.append(.depth(id, depth)) }
    sentQuote = quote
    sentDepth = depth
  }
}
