import Analysis

package struct DemoOptions: Sendable {
  package enum Scenario: String, CaseIterable, Sendable {
    case normal, empty, slow, failing, flaky
  }

  package var matches = 100
  package var rate = 10.0
  package var books = 5
  package var seed: UInt64 = 1
  package var scenario = Scenario.normal

  package init() {}
}

/// A day of sport. Books follow each match's hidden true price at their own pace, and the gaps between them are the
/// only source of the demo's value and arbitrage. The same seed and start give the same day.
struct DemoWorld: Sendable {
  private enum Happening {
    case reprice(book: Int, Market)
    case reopen, finish, replace
  }

  /// Spreads and totals are quoted for this many matches, which keeps a huge demo's memory for its moneylines.
  private static let matchesWithAllMarkets = 1000
  /// Those of the opening screen have ladders, props and an exchange's sizes.
  private static let matchesWithLadders = 16
  private static let matchLasts = 100.0 * 60

  private(set) var matches: [DemoMatch] = []
  /// The number of updates so far.
  private(set) var ticks = 0

  private let books: [DemoBook]
  private let count: Int
  private let rate: Double
  private let launch: Instant
  private var random: SeededRandom
  /// What each book believes of each market.
  private var views: [Float] = []
  /// The latest is first.
  private var agenda: [(second: Double, match: Int, happening: Happening)] = []
  private var created = 0
  private var kickedOff = 0
  private var nextNews = 2.0
  private var nextScore = 9.0

  init(_ options: DemoOptions, launch: Instant) {
    books = (0..<options.books).map(DemoBook.init)
    rate = options.rate
    random = SeededRandom(seed: options.seed)
    self.launch = Instant(microseconds: launch.microseconds / 60_000_000 * 60_000_000)
    count = options.scenario == .empty ? 0 : options.matches
    views = [Float](repeating: 0, count: (count + 2 * min(count, Self.matchesWithAllMarkets)) * books.count)
    for index in 0..<count { create(at: index) }
    for index in 0..<inPlay {
      let left = 45 + Self.matchLasts * 0.9 * Double(index) / Double(inPlay)
      let league = matches[index].league
      for _
        in 0..<Int(
          league.total * (1 - left / Self.matchLasts) * Double(league.plays.count) / Double(league.plays.reduce(0, +)))
      {
        // The score so far is one that the price could be resting on.
        let lead = Double(matches[index].score.teamA - matches[index].score.teamB) / league.pointsPerStrength
        addScore(to: index, forTeamA: random.chance(0.5 + (matches[index].strength - lead) / 3))
      }
      matches[index].status = .live
      kickedOff = index + 1
      agenda.append((left, index, .finish))
    }
    agenda.reverse()
  }

  private var second: Double { Double(ticks) / rate }
  private var inPlay: Int { (count * 8 + 50) / 100 }

  func quotes(of index: Int) -> [Event] {
    markets(of: index).flatMap { market in
      books.indices.flatMap { book in
        var events: [Event] = []
        send(quote(index, book, market), of: index, by: book, into: &events)
        return events
      }
    }
  }

  /// One update: a book's new prices for one market, with whatever else has happened since the last.
  mutating func step(into events: inout [Event]) {
    ticks += 1
    guard !matches.isEmpty else { return }
    if nextNews <= second { breakNews() }
    if nextScore <= second { score(into: &events) }
    if case let index = kickedOff % matches.count, matches[index].status == .scheduled,
      (matches[index].start - launch).seconds <= second
    {
      matches[index].status = .live
      kickedOff = kickedOff + 1
      events += state(of: index)
      plan(.finish, for: index, in: Self.matchLasts)
    }
    while let (due, index, happening) = agenda.last, due <= second {
      agenda.removeLast()
      switch happening {
      case .reprice(let book, let market): return reprice(index, book, market, into: &events)
      case .reopen where matches[index].status != .live: continue
      case .reopen:
        matches[index].isSuspended = false
        formViews(of: index)
      case .finish:
        matches[index].status = .finished
        matches[index].isSuspended = true
        plan(.replace, for: index, in: 90)
      case .replace:
        events.append(.removal(.number(matches[index].id)))
        create(at: index)
      }
      events += state(of: index)
    }
    drift(into: &events)
  }

  /// The match and all its quotes, as one change.
  private func state(of index: Int) -> [Event] {
    [.begin(.together), matches[index].fixture] + quotes(of: index) + [.commit]
  }

  // MARK: What happens

  /// A small move, mostly by a book whose price is the best and so on show.
  private mutating func drift(into events: inout [Event]) {
    var index = 0
    for _ in 0..<4 {
      // Matches in play, and those about to be, trade the most.
      index = random.chance(0.35) ? soon(within: 20) : random.below(matches.count)
      if !matches[index].isSuspended { break }
    }
    matches[index].strength += 0.012 * random.normal() + 0.03 * (matches[index].centre - matches[index].strength)
    let outcome: Selection = random.chance(0.5) ? .teamA : .teamB
    let awake = books.indices.filter {
      abs(Double(views[place(index, $0, .moneyline)]) - matches[index].strength) < 0.15
    }
    if random.chance(0.85),
      let best = awake.map({ (quote(index, $0, .moneyline).prices[outcome]?.steps ?? 0, $0) }).max(by: <)
    {
      return reprice(index, best.1, .moneyline, into: &events)
    }
    let market = markets(of: index)[random.below(markets(of: index).count)]
    reprice(index, awake.isEmpty ? 0 : awake[random.below(awake.count)], market, into: &events)
  }

  private mutating func breakNews() {
    nextNews = second + random.uniform(6, 14)
    let index = soon(within: 18)
    guard !matches[index].isSuspended, !agenda.contains(where: { $0.match == index && $0.second < second + 30 }) else {
      return
    }
    let shift = random.uniform(0.2, 0.34) * (random.chance(0.5 - matches[index].strength / 4) ? 1 : -1)
    matches[index].strength = matches[index].strength + shift
    matches[index].centre = matches[index].centre + shift
    for book in books.indices {
      let lag = books[book].lag * random.uniform(0.7, 1.3)
      for market in markets(of: index) where market != .total {
        plan(.reprice(book: book, market), for: index, in: lag)
      }
    }
  }

  private mutating func score(into events: inout [Event]) {
    nextScore = second + random.uniform(5, 12)
    let index = soon(within: inPlay)
    let league = matches[index].league
    let score = matches[index].score
    guard matches[index].status == .live, !matches[index].isSuspended,
      random.chance(1.1 - Double(score.teamA + score.teamB) / (league.total * 1.6))
    else { return }
    let forTeamA = random.chance(0.5)
    let shift = Double(addScore(to: index, forTeamA: forTeamA)) / league.pointsPerStrength * (forTeamA ? 0.4 : -0.4)
    matches[index].strength = matches[index].strength + shift
    matches[index].centre = matches[index].centre + shift
    matches[index].isSuspended = true
    events += state(of: index)
    plan(.reopen, for: index, in: 4)
  }

  @discardableResult
  private mutating func addScore(to index: Int, forTeamA: Bool) -> Int {
    let points = matches[index].league.plays[random.below(matches[index].league.plays.count)]
    if forTeamA { matches[index].score.teamA += points } else { matches[index].score.teamB += points }
    return points
  }

  private mutating func create(at index: Int) {
    let gap = Self.matchLasts / Double(max(1, inPlay))
    var start = launch + .minutes((Double(created - inPlay) * gap / 60).rounded(.down) + 1)
    // Start times are round, but for the one that shows a kick-off in the first minutes.
    if created != inPlay {
      let round = start.microseconds / 300_000_000 * 300_000_000
      start = Instant(microseconds: round + (created > inPlay ? 300_000_000 : -300_000_000))
    }
    let match = DemoMatch(id: Int64(1001 + created), start: start, random: &random)
    if index == matches.count { matches.append(match) } else { matches[index] = match }
    created += 1
    formViews(of: index)
  }

  // MARK: Books

  private func markets(of index: Int) -> [Market] {
    index < Self.matchesWithAllMarkets ? Market.gameLines : [.moneyline]
  }

  private func place(_ index: Int, _ book: Int, _ market: Market) -> Int {
    (market == .moneyline ? index : count + 2 * index + (market == .spread ? 0 : 1)) * books.count + book
  }

  private mutating func view(of index: Int, _ market: Market) -> Float {
    Float((market == .total ? 0 : matches[index].strength) + 0.028 * random.normal())
  }

  private mutating func formViews(of index: Int) {
    for market in markets(of: index) {
      for book in books.indices { views[place(index, book, market)] = view(of: index, market) }
    }
  }

  private func quote(_ index: Int, _ book: Int, _ market: Market) -> Quote {
    matches[index].quote(from: books[book], market: market, view: Double(views[place(index, book, market)]))
  }

  /// Looks again, a few times if need be, so that an update is seldom the same price over again.
  private mutating func reprice(_ index: Int, _ book: Int, _ market: Market, into events: inout [Event]) {
    let old = quote(index, book, market)
    var new = old
    for _ in 0..<4 where new == old && !matches[index].isSuspended {
      views[place(index, book, market)] = view(of: index, market)
      new = quote(index, book, market)
    }
    send(new, of: index, by: book, into: &events)
  }

  /// A book's ladder moves with its main line.
  private func send(_ main: Quote, of index: Int, by book: Int, into events: inout [Event]) {
    let id = MatchID.number(matches[index].id)
    guard index < Self.matchesWithLadders else { return events.append(.quote(id, main)) }
    let view = Double(views[place(index, book, main.bet.market)])
    let quotes = [main] + matches[index].ladder(from: books[book], around: main, view: view)
    events += quotes.map { .quote(id, books[book].withLiquidity($0)) }
  }

  /// One of the first matches on the board.
  private mutating func soon(within count: Int) -> Int {
    (kickedOff - inPlay + random.below(min(count, matches.count))) % matches.count
  }

  private mutating func plan(_ happening: Happening, for index: Int, in seconds: Double) {
    let due = second + seconds
    agenda.insert((due, index, happening), at: agenda.lastIndex { $0.second > due }.map { $0 + 1 } ?? 0)
  }
}
