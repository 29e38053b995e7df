import Analysis
import Linking
import OddsBoard
import OddsModel
import Platform
import Pricing
import TerminalKit
import Testing

@testable import Dashboard
@testable import Engine

/// Feeds, the clock and a user all act on one store, which is held after each step to a naive board and to a fresh one.
@MainActor struct SimulationTests {
  @Test(arguments: 2...3 as ClosedRange<UInt64>) func theWholeProgramAgreesWithANaiveOne(seed: UInt64) async throws {
    let simulation = await Simulation(seed: seed)
    try await simulation.run(rounds: 4)
    let wanted =
      Simulation.Step.allCases.map(\.rawValue)
      + ["moneyline", "three-way", "spread", "total", "alternate", "prop", "size"]
      + ["linked", "unlinked", "turned", "stale", "rows", "slate", "bets", "open match", "alert under another method"]
    #expect(Set(wanted).subtracting(simulation.met) == [])
    #expect(simulation.unpressed == [])
    #expect(simulation.arbitragesBegun >= 10)
  }
}

@MainActor private final class Simulation {
  enum Step: String, CaseIterable {
    case quote, withdrawal, suspension, stoppage, fixture, removal, snapshot, group, outage, recovery
    case split, rejoin, restart, wait, clockSet, key, user, method, reset
  }

  /// One market of one row.
  private struct Subject: Hashable {
    let row: MatchKey
    let market: Market
  }

  /// Every round has these in some order, and one of each other kind.
  private static let usualSteps: [Step] = [(Step.quote, 10), (.key, 3), (.user, 5), (.recovery, 1), (.wait, 1)]
    .flatMap { Array(repeating: $0, count: $1) }
  /// Whole stakes within a size return less than exact ones, by up to this much.
  private static let slack = 0.0005
  private static let threshold = 0.01

  private(set) var unpressed: [Key]
  private(set) var arbitragesBegun = 0
  var met: Set<String> { seen.union(feeds.made) }

  private let clock = ManualClock()
  private let screen: Screen
  /// It has the same feeds and choices, but no screen, and so never hears of another method.
  private let twin: MatchStore
  private let received = Locked([Event]())
  private let fired = [Locked([Alert]()), Locked([Alert]())]
  private var feeds: SimulatedFeeds
  private var user: RandomUser
  private var naive = NaiveBoard()
  private var sourceCount = 3
  private var resets = 0
  private var targets: [PriceTarget] = []
  private var myBooks = Set<String>()
  private var hasPickedBooks = false
  /// The books that were offline when it was last seen to have no arbitrage, or nil if it has had one since.
  private var clearWithout: [Subject: Set<String>?] = [:]
  private var (begun, holding) = (Set<Subject>(), Set<Subject>())
  private var seen = Set<String>()
  private var place: Comment = ""

  private var stores: [MatchStore] { [screen.store, twin] }
  private var state: DashboardState { screen.coordinator.state }

  init(seed: UInt64) async {
    feeds = SimulatedFeeds(seed: seed)
    user = RandomUser(seed: seed)
    unpressed = RandomUser.boundKeys.shuffled(using: &feeds.random)
    var settings = MatchStore.Settings()
    settings.rules.linksSources = true
    settings.rules.commissions = NaiveBoard.commissions
    settings.alerts = [Filter("arb>1"), Filter("edge>2")]
    twin = MatchStore(sources: Self.sources(3), settings: settings, clock: clock)
    settings.timeline = Timeline()
    let store = MatchStore(sources: Self.sources(3), settings: settings, clock: clock)
    screen = await Screen(store: store, clock: clock, size: Size(width: 80, height: 24))
    screen.perform = { [weak self] in await self?.perform($0) }
    await store.observe { [received] in $0.received = { events in received.withLock { $0 += events } } }
    for (store, alerts) in zip(stores, fired) {
      await store.observe { $0.alerted = { alert in alerts.withLock { $0.append(alert) } } }
    }
  }

  private static func sources(_ count: Int) -> [Source] {
    (0..<count).map { Source(name: "feed \($0)", kind: .pushed) }
  }

  func run(rounds: Int) async throws {
    await connect()
    try await check()
    for round in 0..<rounds {
      let steps = Self.usualSteps + Step.allCases.filter { $0 != .restart || round % 2 == 1 }
      for (number, step) in steps.shuffled(using: &feeds.random).enumerated() {
        place = "round \(round), step \(number): \(step)"
        feeds.now = clock.now
        if try await take(step) { seen.insert(step.rawValue) }
        try await check()
      }
    }
  }

  // MARK: Acting

  /// Returns whether there was anything to act on.
  private func take(_ step: Step) async throws -> Bool {
    let source = SourceID(feeds.random.below(sourceCount))
    let key = MatchKey(feeds.anyGame(), source: source)
    switch step {
    case .fixture:
      let fixture = feeds.fixture(of: key.id)
      await send([.fixture(key.id, fixture)], from: source)
    case .snapshot: await send([.begin(.snapshot)] + feeds.listing(from: source) + [.commit], from: source)
    case .outage: await send([.health(SourceHealth(feeds.pick([.reconnecting, .syncing])))], from: source)
    case .recovery:
      for id in 0..<sourceCount {
        await send([.health(SourceHealth(.live))], from: SourceID(id))
      }
    case .split:
      guard let (member, leader) = naive.leaders.min(by: { $0.key < $1.key }) else { return false }
      await perform(.link([LinkChoice(first: member, second: leader, verdict: .apart)]))
    case .rejoin: await perform(.link([]))
    case .restart:
      sourceCount = sourceCount == 3 ? 2 : 3
      await send([.session(Self.sources(sourceCount))], from: 0)
      await connect()
    case .wait: clock.advance(by: .seconds(feeds.pick([20, 200, 400])))
    case .clockSet: clock.setSystemClock(aheadBy: clock.shift == .zero ? .minutes(feeds.pick([-3, 7])) : .zero)
    case .key: for key in (0..<5).compactMap({ _ in unpressed.popLast() }) { await screen.press(key) }
    case .user:
      var acting = user
      await acting.act(on: screen)
      user = acting
    case .method: await screen.press(.escape, .escape, "d")
    case .reset:
      // Back from wherever the keys have led, to a page that has prices on it.
      await screen.resize(80, 24)
      await screen.press(.escape, .escape, .escape, .escape, "l")
      await screen.press(resets % 3 == 0 ? ["4"] : resets % 3 == 1 ? ["1", .enter] : ["1"])
      if resets % 3 == 2, screen.coordinator.state.options.layout != .slate { await screen.press("t") }
      resets += 1
      screen.coordinator.show(myBooks: [])
      await perform(.setMyBooks([]))
    case .quote, .group, .withdrawal, .suspension, .stoppage, .removal:
      guard let fixture = naive.fixtures[key] else { return false }
      return try await take(step, on: key, fixture)
    }
    return true
  }

  private func take(_ step: Step, on key: MatchKey, _ fixture: Fixture) async throws -> Bool {
    switch step {
    case .quote: await send((0..<3).map { _ in feeds.quote(on: key, fixture) }, from: key.source)
    case .group:
      await send([.begin(.together), feeds.quote(on: key, fixture)], from: key.source)
      try #require(received.withLock { $0.allSatisfy { $0.matchID == nil } }, place)
      await send([feeds.quote(on: key, fixture), .commit], from: key.source)
    case .stoppage:
      await send(
        [.progress(key.id, Progress(stoppage: .some(fixture.stoppage == nil ? .suspended : nil)))], from: key.source)
    case .removal: await send([.removal(key.id)], from: key.source)
    default:
      let standing = naive.offers[key, default: [:]].values.filter { !$0.prices.isEmpty }
      guard !standing.isEmpty else { return false }
      let offer = feeds.pick(standing.sorted { "\($0.place)" < "\($1.place)" })
      await send([feeds.retraction(of: offer, on: key, fixture, isSuspension: step == .suspension)], from: key.source)
    }
    return true
  }

  private func connect() async {
    for source in Self.sources(sourceCount).sourceIDs {
      // No two sources bring the same book's quote at one instant.
      clock.advance(by: .milliseconds(1))
      feeds.now = clock.now
      await send([live] + feeds.listing(from: source), from: source)
    }
  }

  private func send(_ events: [Event], from source: SourceID) async {
    for store in stores { await store.apply(events, from: source) }
  }

  /// Stands in for the program around the dashboard, though it joins no rows: they would be different games.
  private func perform(_ effect: Effect) async {
    switch effect {
    case .link(let choices): for store in stores { await store.setLinkChoices(choices.filter { $0.verdict == .apart }) }
    case .setTarget(let target, let isSet):
      targets = targets.filter { $0 != target } + (isSet ? [target] : [])
      for store in stores { await store.setBookmarks(stars: [], targets: targets) }
    case .setMyBooks(let books):
      hasPickedBooks = hasPickedBooks || !books.isEmpty
      myBooks = books
      for store in stores { await store.setMyBooks(books) }
    default: break
    }
  }

  // MARK: Checking

  private func check() async throws {
    for store in stores { await store.finishLinking() }
    // A scroll has ended by then, and a frame is allowed. A review does at once what a store's timer is about to.
    clock.advance(by: .milliseconds(150))
    for store in stores {
      _ = await store.review([])
      await store.setMyBooks(myBooks)
    }
    await screen.coordinator.step()
    followEvents()
    try checkAlerts()

    let board = await screen.store.board
    let fresh = PricedBoard(board, rules: state.playhead == nil ? state.page.rules : board.rules)
    try checkPrices(on: fresh)
    guard state.playhead == nil else { return }
    try checkPage(against: fresh)
    // The survey may have been behind, but catches up with a small board for any page.
    if state.page.counts != fresh.counts {
      await screen.resize(screen.terminal.size.width, screen.terminal.size.height)
    }
    try #require(state.page.counts == fresh.counts, place)
  }

  /// The links are the linker's, so the naive board is told all that the store applied.
  private func followEvents() {
    for event in received.withLock({ exchange(&$0, with: []) }) {
      let before = naive
      naive.apply(event)
      if naive.leaders.count > before.leaders.count { seen.insert("linked") }
      if case .link = event, naive.leaders.count < before.leaders.count { seen.insert("unlinked") }
      if event.fixture != nil, before.fixtures.contains(where: { naive.fixtures[$0]?.teamA != $1.teamA }) {
        seen.insert("turned")
      }
      if case .arrival = event, naive.clock == before.clock { continue }
      if naive.group == nil { lookForArbitrages(of: event.matchID) }
    }
    (naive.clock, naive.shift) = (clock.now, clock.shift)
    lookForArbitrages(of: nil)
    if naive.offers.values.contains(where: { $0.values.contains(where: naive.isStale) }) { seen.insert("stale") }
  }

  /// One begins where there was none, with the same books in sight. Losing all of a market's prices ends none.
  private func lookForArbitrages(of game: MatchID?) {
    let rows = naive.rows
    clearWithout = clearWithout.filter { rows.contains($0.key.row) }
    for row in rows where game ?? row.id == row.id {
      let offline = naive.offlineBooks(of: row)
      for (market, lines) in Dictionary(grouping: naive.lines(of: row), by: \.key.market) {
        let (subject, size) = (Subject(row: row, market: market), lines.map(\.value).max()!)
        if size > Self.threshold + Self.slack, clearWithout[subject] ?? offline == offline { begun.insert(subject) }
        if size >= Self.threshold { holding.insert(subject) }
        clearWithout.updateValue(size < Self.threshold ? offline : nil, forKey: subject)
      }
    }
  }

  private func checkAlerts() throws {
    let alerts = fired.map { $0.withLock { exchange(&$0, with: []) } }
    let reports = alerts.map { Dictionary(grouping: $0, by: \.subject).mapValues { $0.map(\.match?.report) } }
    try require(reports[0], equals: reports[1], "the alerts of a store with no screen")
    if !alerts[0].isEmpty, state.page.rules.devig != .auto { seen.insert("alert under another method") }

    let (begun, holding) = (exchange(&begun, with: []), exchange(&holding, with: []))
    // The naive board looks for arbitrages at all books, so it cannot tell what the user has been told of meanwhile.
    guard !exchange(&hasPickedBooks, with: !myBooks.isEmpty) else {
      for row in naive.rows {
        for market in Market.gameLines { clearWithout.updateValue(nil, forKey: Subject(row: row, market: market)) }
      }
      return
    }
    let announced = alerts[0].compactMap { alert -> Subject? in
      guard case .filter("arb>1", let bet) = alert.cause else { return nil }
      return Subject(row: alert.match!.report.key, market: bet.market)
    }
    try #require(begun.subtracting(announced) == [], place)
    try #require(Set(announced).subtracting(holding) == [], place)
    arbitragesBegun += begun.count
  }

  private func checkPrices(on fresh: PricedBoard) throws {
    let board = fresh.board
    try #require(Set(board.slots.map { board[$0].keys }) == Set(naive.rows.map(naive.members)), place)
    for slot in board.slots {
      let fixture = try #require(board[slot].fixture)
      let expected = naive.lines(of: board[slot].key, myBooks: fresh.rules.onlyBooks)
      var found: [NaiveBoard.Line: Double] = [:]
      for pricing in fresh.valuations(at: slot).flatMap(\.lines)
      where pricing.quotes.contains(where: { $0.exclusion == nil }) {
        found[NaiveBoard.Line(pricing, in: fixture)] = pricing.arbitrage?.attainableReturn ?? 0
      }
      try #require(Set(found.keys).symmetricDifference(expected.keys) == [], place)
      for (line, size) in expected { try #require(abs(found[line]! - size) < Self.slack, "\(place), \(line)") }
    }
  }

  private func checkPage(against fresh: PricedBoard) throws {
    let (page, board) = (state.page, fresh.board)
    try #require(page.rules.devig == state.devig ?? .auto, place)
    for row in page.rows {
      let slot = try #require(board.slot(of: row.key), place)
      let slate = row.slate.map { _ in SlateRow(fresh, at: slot, fixture: row.fixture) }
      for market in Market.gameLines { try require(row.slate?[market], equals: slate?[market], "the slate") }
      if slate != nil { seen.insert("slate") }
      let notable = state.slateMarket == nil ? slate?.notableMarket : nil
      let expected = fresh.row(at: slot, market: notable ?? state.options.query.market)
      try require(row.summary, equals: expected?.summary, "a row")
      try #require(row.fixture == expected?.fixture && row.members == expected?.members, place)
      seen.insert("rows")
    }
    for row in page.bets + page.arbitrages.map({ Page.BetRow(bet: $0, isGone: false) }) {
      let expected = fresh.opportunity(row.bet.id, with: row.bet.promotion, staking: state.options.staking)
      // A near bet may have gone by becoming value that has a row of its own.
      try require(row.isGone ? nil : row.bet, equals: expected?.id == row.bet.id ? expected : nil, "a bet")
    }
    for prop in page.props { try require(prop, equals: PropRow(prop.id, on: fresh), "a prop") }
    if !page.bets.isEmpty { seen.insert("bets") }
    guard let open = page.detail else { return }
    let slot = try #require(board.slot(of: open.key), place)
    try require(open.shown, equals: fresh.report(of: open.focus, at: slot), "the open match")
    seen.insert("open match")
  }

  private func require<Value: Equatable>(_ found: Value, equals expected: Value, _ what: String) throws {
    let difference = firstDifference(found, expected)
    try #require(difference == nil, "\(place), \(what)")
  }
}

extension NaiveBoard.Line {
  fileprivate init(_ pricing: LinePricing, in fixture: Fixture) {
    func named(_ prices: Prices) -> [String: Double] {
      Dictionary(
        uniqueKeysWithValues: prices.selections.map { (NaiveBoard.name(of: $0, in: fixture), prices[$0]!.decimal) })
    }
    let bet = pricing.market.bet
    let usable = pricing.quotes.filter { $0.exclusion == nil }.map(\.quote)
    self.init(
      market: bet.market, subject: bet.subject, line: NaiveBoard.line(pricing.line.value, in: bet.market, of: fixture),
      usable: Dictionary(
        uniqueKeysWithValues: usable.map { ($0.book.name + ($0.isAlternate ? "*" : ""), named($0.prices)) }),
      best: named(pricing.best.prices))
  }
}
