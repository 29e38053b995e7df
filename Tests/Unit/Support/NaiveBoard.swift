import OddsModel

/// Keeps the latest of what was said, and works everything out by brute force from the manual's rules. Prices are kept
/// under their teams' names, so nothing here ever exchanges sides. It knows only games that have yet to start.
struct NaiveBoard {
  /// What a book has one quote of.
  struct Place: Hashable {
    let book: String
    let market: Market
    let subject: String?
    /// Hockey's second moneyline.
    var isRegulation: Bool
    let alternateLine: Double?
  }

  struct Offer {
    let place: Place
    /// A spread's is the handicap of the team that is first in the alphabet.
    var line: Double
    var prices: [String: Double]
    let thin: Set<String>
    let time: Instant?
    let isSuspended: Bool
    let cameEarly: Bool
    var changedAt: Instant
    let arrivedAt: Instant
    /// A main line's: how far its chance has gone since it last moved for real, and when that was.
    var creep = 0.0, movedAt = Instant.distantPast
    var isLeftBehind = false

    var firstShare: Double { 1 / prices.min { $0.key < $1.key }!.value / prices.values.reduce(0) { $0 + 1 / $1 } }

    func isOlder(than main: Offer) -> Bool { time.map { $0 + .seconds(1) } ?? arrivedAt < main.movedAt }
  }

  /// One bet at one line, as far as it can be used.
  struct Line: Hashable {
    let market: Market
    let subject: String?
    let line: Double
    /// By book, with a star after an alternate's.
    let usable: [String: [String: Double]]
    let best: [String: Double]
  }

  static let commissions = ["dear0": 0.0203]

  private(set) var fixtures: [MatchKey: Fixture] = [:]
  private(set) var offers: [MatchKey: [Place: Offer]] = [:]
  private(set) var leaders: [MatchKey: MatchKey] = [:]
  private(set) var group: Event.Group?
  var clock = epoch
  var shift = Interval.zero
  private var up = Set<SourceID>()
  private var source: SourceID = 0
  private var threeWayBooks: [MatchKey: Set<String>] = [:]
  /// Each book's last quote that had prices, though it may since have been taken down.
  private var lastOffers: [MatchKey: [Place: Offer]] = [:]
  /// What the open snapshot has mentioned.
  private var mentioned: [MatchKey: Set<Place>] = [:]

  private var now: Instant { clock + shift }

  /// Each row's leader.
  var rows: [MatchKey] { fixtures.keys.filter { leaders[$0] == nil } }

  func members(of row: MatchKey) -> [MatchKey] { [row] + leaders.keys.filter { leaders[$0] == row }.sorted() }

  static func name(of selection: Selection, in fixture: Fixture) -> String {
    selection == .teamA ? fixture.teamA : selection == .teamB ? fixture.teamB : selection.name
  }

  /// From the home team's handicap, or back to it.
  static func line(_ line: Double, in market: Market, of fixture: Fixture) -> Double {
    market == .spread && fixture.teamA > fixture.teamB ? -line : line
  }

  // MARK: What was said

  mutating func apply(_ event: Event) {
    let key = MatchKey(event.matchID ?? .number(0), source: source)
    switch event {
    case .arrival(let time, let sender): (clock, source) = (time, sender)
    case .clockSet(let new): shift = new
    case .health(let health):
      up = [.live, .polling].contains(health.state) ? up.union([source]) : up.subtracting([source])
    case .fixture(_, let fixture):
      if fixtures.updateValue(fixture, forKey: key)?.teamA != fixture.teamA {
        unlink(key)
        lastOffers[key] = offers[key]?.filter { !$0.value.prices.isEmpty }
      }
      mentioned[key, default: []].formUnion([])
    case .progress(_, let progress): fixtures[key]?.stoppage = progress.stoppage ?? nil
    case .quote(_, let quote): put(quote, on: key)
    case .removal: remove(key)
    case .link(let member, let link?):
      unlink(member)
      leaders[link.leader] = nil
      leaders[member] = link.leader
    case .link(let member, nil): leaders[member] = nil
    case .begin(let kind): (group, mentioned) = (kind, [:])
    case .commit, .endOfMessage: if group.take() == .snapshot { removeWhatWasNotMentioned() }
    case .session: (fixtures, offers, lastOffers, threeWayBooks, leaders, up, source) = ([:], [:], [:], [:], [:], [], 0)
    case .aged, .answered, .heard, .heardOf, .depth, .rest, .following, .backlog, .recalled:
      preconditionFailure("the naive board knows nothing of \(event)")
    }
  }

  private mutating func put(_ quote: Quote, on key: MatchKey) {
    let fixture = fixtures[key]!
    let line = Self.line(quote.line.value, in: quote.bet.market, of: fixture)
    var place = Place(
      book: quote.book.name, market: quote.bet.market, subject: quote.bet.subject,
      isRegulation: fixture.sport == "ice hockey" && quote.bet.hasDraw,
      alternateLine: quote.flags.contains(.alternate) ? line : nil)
    put(quote, at: place, line: line, on: key)
    // A moneyline with no prices speaks for both of hockey's.
    place.isRegulation = true
    if quote.prices.isEmpty, offers[key]?[place] != nil { put(quote, at: place, line: line, on: key) }
  }

  private mutating func put(_ quote: Quote, at place: Place, line: Double, on key: MatchKey) {
    let old = offers[key]?[place]
    var prices: [String: Double] = [:]
    var thin = Set<String>()
    for runner in quote.runners {
      let name = Self.name(of: runner.selection, in: fixtures[key]!)
      prices[name] = runner.back.price?.decimal
      if runner.back.size ?? 1 < 1 { thin.insert(name) }
    }
    var new = Offer(
      place: place, line: line, prices: prices, thin: thin, time: quote.time,
      isSuspended: quote.flags.contains(.suspended), cameEarly: quote.time ?? now > now + .minutes(1), changedAt: clock,
      arrivedAt: clock)
    if let old, prices.isEmpty { (new.line, new.prices) = (old.line, new.isSuspended ? old.prices : [:]) }
    if let old, old.line == new.line, old.prices == new.prices { new.changedAt = old.changedAt }
    followMainLine(from: lastOffers[key]?[place], to: &new, on: key)
    if !new.prices.isEmpty { lastOffers[key, default: [:]][place] = new }
    if place.isRegulation, !prices.isEmpty { threeWayBooks[key, default: []].insert(place.book) }
    offers[key, default: [:]][place] = new.prices.isEmpty && new.time == nil ? nil : new
    mentioned[key]?.insert(place)
  }

  private mutating func followMainLine(from old: Offer?, to new: inout Offer, on key: MatchKey) {
    let own = offers[key, default: [:]].values.filter {
      ($0.place.book, $0.place.market, $0.place.subject) == (new.place.book, new.place.market, new.place.subject)
    }
    guard new.place.alternateLine == nil else {
      new.isLeftBehind = new.time != nil && own.contains { $0.place.alternateLine == nil && new.isOlder(than: $0) }
      return
    }
    guard let old else { return }
    (new.creep, new.movedAt) = (old.creep, old.movedAt)
    guard !old.prices.isEmpty, !new.prices.isEmpty else { return }
    new.creep += new.firstShare - old.firstShare
    guard new.line != old.line || abs(new.creep) >= 0.02 else { return }
    (new.creep, new.movedAt) = (0, new.time ?? clock)
    for offer in own where offer.place.alternateLine != nil && offer.isOlder(than: new) {
      offers[key]?[offer.place]?.isLeftBehind = true
    }
  }

  private mutating func unlink(_ key: MatchKey) { leaders = leaders.filter { $0.key != key && $0.value != key } }

  private mutating func remove(_ key: MatchKey) {
    unlink(key)
    (fixtures[key], offers[key], lastOffers[key], threeWayBooks[key]) = (nil, nil, nil, nil)
  }

  private mutating func removeWhatWasNotMentioned() {
    for key in fixtures.keys where key.source == source {
      offers[key] = offers[key]?.filter { mentioned[key]?.contains($0.key) == true }
      if mentioned[key] == nil { remove(key) }
    }
  }

  // MARK: What follows from it

  /// Every line that has a usable quote, with the return of its best arbitrage, or zero.
  func lines(of row: MatchKey, myBooks: Set<String>? = nil) -> [Line: Double] {
    let sport = fixtures[row]!.sport
    let held = latest(in: row)
    func isOnRegulationAlone(_ book: String) -> Bool {
      let own = held.map(\.offer).filter { $0.place.book == book && $0.place.market == .moneyline }
      let hadDraw = members(of: row).contains { threeWayBooks[$0]?.contains(book) == true }
      return (hadDraw || own.contains { $0.place.isRegulation })
        && !own.contains { !$0.place.isRegulation && !$0.prices.isEmpty }
    }
    let bets = Dictionary(grouping: held.filter { isUsable($0.offer, of: $0.key) }.map(\.offer)) { offer in
      let place = offer.place
      let isApart =
        place.market == .moneyline ? place.isRegulation : place.subject == nil && isOnRegulationAlone(place.book)
      return [place.market, place.subject, offer.line, isApart] as [AnyHashable?]
    }
    var lines: [Line: Double] = [:]
    for all in bets.values {
      let place = all[0].place
      let outcomes = sport == "handball" && place.market == .moneyline || place.isRegulation ? 3 : 2
      let whole = all.filter { $0.prices.count == outcomes }
      let usable = whole.isEmpty ? all : whole
      let mine = usable.filter { myBooks?.contains($0.place.book) ?? true }
      let names = usable.map { $0.place.book + ($0.place.alternateLine == nil ? "" : "*") }
      var best: [String: Double] = [:]
      for name in usable[0].prices.keys { best[name] = mine.max { net($0, name) < net($1, name) }?.prices[name] }
      let line = Line(
        market: place.market, subject: place.subject, line: all[0].line,
        usable: Dictionary(uniqueKeysWithValues: zip(names, usable.map(\.prices))), best: best)
      lines[line] = whole.isEmpty ? 0 : bestReturn(among: mine)
    }
    return lines
  }

  /// Those whose main lines are out of sight.
  func offlineBooks(of row: MatchKey) -> Set<String> {
    let offline = latest(in: row).filter { !up.contains($0.key.source) && !$0.offer.prices.isEmpty }.map(\.offer.place)
    return Set(offline.filter { $0.subject == nil && $0.alternateLine == nil }.map(\.book))
  }

  func isStale(_ offer: Offer) -> Bool { now - (offer.time ?? now) > .minutes(10) }

  /// Of one book's quotes by several sources, the newest from a source that is up.
  private func latest(in row: MatchKey) -> [(key: MatchKey, offer: Offer)] {
    func rank(_ key: MatchKey, _ offer: Offer) -> (Int, Instant, Instant) {
      (up.contains(key.source) ? 1 : 0, isEarly(offer) ? .distantPast : offer.time ?? now, offer.changedAt)
    }
    let all = members(of: row).flatMap { key in offers[key, default: [:]].values.map { (key: key, offer: $0) } }
    return Dictionary(grouping: all, by: \.offer.place).values.map { rivals in
      rivals.max { rank($0.key, $0.offer) < rank($1.key, $1.offer) }!
    }
  }

  private func isEarly(_ offer: Offer) -> Bool { offer.cameEarly || offer.time ?? now > now + .minutes(1) }

  private func isUsable(_ offer: Offer, of key: MatchKey) -> Bool {
    up.contains(key.source) && fixtures[key]?.stoppage == nil && !offer.isSuspended && !offer.prices.isEmpty
      && !isStale(offer) && !offer.isLeftBehind
  }

  private func net(_ offer: Offer, _ name: String) -> Double {
    1 + (offer.prices[name]! - 1) * (1 - (Self.commissions[offer.place.book] ?? 0))
  }

  /// Tries every way to put each outcome at some book.
  private func bestReturn(among offers: [Offer]) -> Double {
    let firm = offers.filter { offer in
      let isRepeat = offers.contains { $0.place.book == offer.place.book && $0.place.alternateLine == nil }
      return !isEarly(offer) && (offer.place.alternateLine == nil || !isRepeat)
    }
    var covers = [(books: Set<String>(), cost: 0.0)]
    for name in firm.first?.prices.keys.sorted() ?? [] {
      covers = covers.flatMap { cover in
        firm.filter { !$0.thin.contains(name) }.map {
          (cover.books.union([$0.place.book]), cover.cost + 1 / net($0, name))
        }
      }
    }
    return covers.filter { $0.books.count > 1 }.reduce(0) { max($0, 1 / $1.cost - 1) }
  }
}
