@testable import OddsCore

/// Keeps only what was said, and works everything out afresh, straight from the manual's rules.
struct NaiveBoard {
  private var fixtures: [MatchKey: Fixture] = [:]
  private var quotes: [MatchKey: [QuoteKey: Quote]] = [:]
  private var health: [SourceID: SourceHealth.State] = [:]
  private var followed: [SourceID: Set<MatchID>] = [:]
  /// What has been mentioned since its source last began a snapshot.
  private var listedSince = Set<MatchKey>()
  private var quotedSince: [MatchKey: Set<QuoteKey>] = [:]
  /// When each match that has no fixture was last quoted.
  private var orphans: [MatchKey: Instant] = [:]
  private var playing = Set<MatchKey>()
  private var source = 0
  private var clock = epoch
  private var shift = Interval.zero
  private var newest: Instant?
  private var stoppedAt: Instant?
  private var isInSnapshot = false
  private let sourceCount: Int

  init(sourceCount: Int) { self.sourceCount = sourceCount }

  var order: [MatchKey] { fixtures.keys.sorted { (fixtures[$0]!.start, $0) < (fixtures[$1]!.start, $1) } }
  var inPlay: Int { fixtures.values.count { $0.status == .live } }

  private var now: Instant { stoppedAt ?? clock + shift }

  func fixture(_ key: MatchKey) -> Fixture? { fixtures[key] }

  /// What is stale in play depends on all that came before, and has tests of its own.
  func hasBeenInPlay(_ key: MatchKey) -> Bool { playing.contains(key) }

  mutating func apply(_ event: Event) {
    let key = MatchKey(event.matchID ?? .number(0), source: source)
    switch event {
    case .fixture(_, let fixture): list(fixture, as: key)
    case .progress(_, let progress):
      guard var fixture = fixtures[key] else { return }
      fixture.apply(progress)
      list(fixture, as: key)
    case .quote(_, let quote):
      put(quote, on: key)
      if fixtures[key] == nil, stoppedAt == nil { orphans[key] = clock }
    case .removal: remove(key)
    case .following(let ids): followed[source] = ids
    case .health(let new): setHealth(new.state)
    case .arrival(let time, let sender):
      clock = time
      source = sender
      for (key, time) in orphans where stoppedAt == nil && clock - time >= .minutes(10) { remove(key) }
      isInSnapshot = false
    case .begin(.snapshot):
      isInSnapshot = true
      listedSince = listedSince.filter { $0.source != source }
      quotedSince = quotedSince.filter { $0.key.source != source }
    case .commit: if exchange(&isInSnapshot, with: false) { removeWhatTheSnapshotLacked() }
    case .session:
      let old = self
      self = NaiveBoard(sourceCount: sourceCount)
      clock = old.clock
      shift = old.shift
    case .clockSet(let new): shift = new
    case .begin, .endOfMessage, .backlog, .depth, .link, .recalled: break
    }
  }

  func held(_ key: MatchKey) -> [QuoteKey: Quote] { quotes[key, default: [:]].filter { !$0.value.offer.isWithdrawal } }

  /// For a market with no alternates: the line that most usable books offer, and the best prices there.
  func best(_ key: MatchKey, _ market: Market) -> Prices {
    let all = held(key).values.filter { $0.bet == Bet(market) }
    let lines = Dictionary(grouping: all, by: \.offer.line).mapValues { usable(among: $0, on: key) }
    let main = lines.min { (-$0.value.count, $0.key) < (-$1.value.count, $1.key) }?.value ?? []
    return Prices { outcome in main.compactMap { $0.offer.prices[outcome] }.max() }
  }

  private func usable(among all: [Quote], on key: MatchKey) -> [Quote] {
    guard [.live, .polling, .ended].contains(health[key.source]), followed[key.source]?.contains(key.id) != false
    else { return [] }
    let fresh = all.filter { quote in
      fixtures[key]?.stoppage == nil && quote.offer.flags.isDisjoint(with: .suspended)
        && now - (quote.offer.time ?? now) <= .seconds(600)
    }
    let isThreeWay = fresh.count(where: \.offer.isThreeWay) * 2 >= fresh.count
    let usable = fresh.filter { $0.offer.isThreeWay == isThreeWay }
    guard usable.count >= 3 else { return usable }
    let medians = PerOutcome<Double> { (outcome: Outcome) in
      usable.map { $0.offer.prices.implied.normalized[outcome] }.median
    }
    return usable.filter { quote in
      Outcome.allCases.allSatisfy { abs(quote.offer.prices.implied.normalized[$0] - medians[$0]) <= 0.2 }
    }
  }

  private mutating func list(_ fixture: Fixture, as key: MatchKey) {
    if let old = fixtures[key], old.teamA == fixture.teamB {
      quotes[key] = quotes[key].map {
        Dictionary(uniqueKeysWithValues: $0.values.map { ($0.mirrored.key, $0.mirrored) })
      }
    }
    if fixture.status == .live { playing.insert(key) }
    if fixture.status == .scheduled { playing.remove(key) }
    fixtures[key] = fixture
    fixtures[key]?.isClosed = fixture.status == .finished
    listedSince.insert(key)
    orphans[key] = nil
  }

  private mutating func remove(_ key: MatchKey) {
    fixtures[key] = nil
    quotes[key] = nil
    playing.remove(key)
    orphans[key] = nil
  }

  private mutating func put(_ quote: Quote, on key: MatchKey) {
    var offer = quote.offer
    if let time = offer.time, time <= now + .minutes(1) { newest = max(newest ?? time, time) }
    let old = quotes[key]?[quote.key]?.offer
    quotedSince[key, default: []].insert(quote.key)
    if let time = offer.time, let last = old?.time, time < last, last <= now + .minutes(1) { return }
    if let old, offer.prices.isEmpty {
      offer.time = offer.time ?? old.time
      offer.line = old.line
      if !offer.isWithdrawal {
        offer.prices = old.prices
        offer.flags.formUnion(old.flags.intersection(.threeWay))
      }
    }
    let isForgotten = offer.isWithdrawal && (offer.time == nil || fixtures[key] == nil)
    quotes[key, default: [:]][quote.key] =
      isForgotten ? nil : Quote(offer, by: quote.book, on: quote.bet, liquidity: quote.liquidity)
  }

  private mutating func setHealth(_ state: SourceHealth.State) {
    let old = health.updateValue(state, forKey: source)
    isInSnapshot = false
    if state != .ended { stoppedAt = nil }
    if old == .live, health.values.count(where: { $0 == .ended }) == sourceCount { stoppedAt = newest }
  }

  private mutating func removeWhatTheSnapshotLacked() {
    for key in quotes.keys where key.source == source {
      quotes[key] = quotes[key]?.filter { quotedSince[key]?.contains($0.key) == true }
    }
    for key in fixtures.keys where key.source == source && !listedSince.contains(key) { remove(key) }
  }
}
