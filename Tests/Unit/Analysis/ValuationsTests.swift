import Analysis
import OddsBoard
import OddsModel
import Pricing
import Testing

/// The cache, told of each change, must equal pricing afresh, under any rules.
struct ValuationsTests {
  private static let books = ["pinnacle", "circa", "smarkets", "kalshi"] + (0..<8).map { "soft \($0)" }
  private static let choices: [PricingRules] = [
    rules { _ in }, rules { $0.onlyBooks = ["soft0", "soft1", "smarkets"] }, rules { $0.devig = .shin },
    rules { $0.sharp = "pinnacle" }, rules { $0.commissions = ["soft2": 0.05] },
  ]

  @Test(arguments: choices.indices) func whatIsCachedEqualsWhatIsPricedAfresh(choice: Int) throws {
    let sourceCount = 1 + choice % 2
    var random = SeededRandom(seed: UInt64(choice * 10 + sourceCount))
    var rules = Self.choices[choice]
    rules.linksSources = true
    var board = Board(sources: Array(repeating: testSource, count: sourceCount), rules: rules)
    for source in board.sources.sourceIDs { board.apply([.arrival(epoch, from: source), live, match(0), match(1)]) }
    board.apply(.link(matchKey(1, 1), Link(leader: matchKey(0, 1), isSwapped: true)))
    #expect(board.matchCount == sourceCount + 1)
    let cache = Valuations(rules: board.rules)
    var seen = (values: 0, steam: 0)
    for _ in 0..<600 {
      let event = Self.next(&random, at: board.now, sourceCount: sourceCount)
      let valuations = try apply(event, to: &board, checking: cache)
      seen.values += valuations.count(where: \.hasValue)
      seen.steam += valuations.count { $0.steam != nil }
    }
    #expect(seen.steam > 30 && seen.values > 3, "\(seen)")
  }

  @Test(arguments: 1...2 as ClosedRange<UInt64>, [1, 3])
  func soItIsWhenEventsAreOutOfOrderAndClocksAreSet(seed: UInt64, sourceCount: Int) throws {
    let sources = Array(repeating: testSource, count: sourceCount)
    var events = RandomEvents(seed: seed, sources: sources)
    (events.isUnruly, events.isDisorderly) = (true, true)
    var board = Board(sources: sources)
    board.apply(sources.sourceIDs.flatMap { [.arrival(epoch, from: $0), live] })
    let cache = Valuations(rules: board.rules)
    var priced = 0
    for _ in 0..<500 {
      priced += try apply(events.next(), to: &board, checking: cache).count { !$0.lines[0].best.isEmpty }
    }
    #expect(priced > 100)
  }

  @Test func aFullCacheLetsGoOfItsOldestRowHoweverOftenAnotherIsRepriced() {
    var board = Board(sources: [testSource])
    board.apply([.arrival(epoch, from: 0), live, match(0), match(1), match(2)])
    let (cache, slots) = (Valuations(rules: board.rules, mostRows: 2), board.slots)
    func pricing(_ row: Int) -> LinePricing? {
      PricedBoard(board, cache: cache).valuation(of: Bet(.moneyline), at: slots[row]).lines.first
    }
    func quote(_ row: Int, at price: Double) -> LinePricing? {
      let event = Event.quote(.number(Int64(row)), Quote(prices: sides(of: .moneyline, price, 1.8)))
      _ = cache.follow(board.apply(event), at: board.now)
      return pricing(row)
    }

    let oldest = quote(0, at: 2)
    let busy = [2.0, 2.1, 2.2].map { quote(1, at: $0) }[2]
    #expect(oldest != nil && pricing(0) === oldest)
    #expect(quote(2, at: 2) != nil && pricing(1) === busy)
    #expect(pricing(0) !== oldest && pricing(0) == oldest)
  }

  private func apply(_ event: Event, to board: inout Board, checking cache: Valuations) throws -> [Valuation] {
    _ = cache.follow(board.apply(event), at: board.now)
    let (cached, fresh) = (PricedBoard(board, cache: cache), board.priced)
    let valuations = board.slots.flatMap { fresh.valuations(at: $0) }
    let difference = firstDifference(board.slots.flatMap { cached.valuations(at: $0) }, valuations)
    try #require(difference == nil)
    return valuations
  }

  /// Mostly ordinary prices from a short list, so that books copy and tie, and now and then anything else.
  private static func next(_ random: inout SeededRandom, at now: Instant, sourceCount: Int) -> Event {
    let number = random.below(2)
    let id = MatchID.number(Int64(number))
    if random.chance(0.1) {
      return .arrival(now + .seconds(random.uniform(0, 8)), from: SourceID(random.below(sourceCount)))
    }
    if random.chance(0.002) { return .progress(id, Progress(status: .live, score: "\(random.below(3))-0")) }
    let book = random.below(books.count)
    var quote = Quote(book: Book(books[book]), bet: Bet(Market.gameLines[random.below(3)]))
    if random.chance(0.01) { return .quote(id, quote) }
    if quote.bet.market != .moneyline { quote.line = Line(book % 3 == 0 || random.chance(0.02) ? 3.5 : 2.5)! }
    let hasDraw = number == 0 && quote.bet.market == .moneyline && !random.chance(0.003)
    let share = random.chance(0.002) ? 0.8 : 0.48 + Double(random.below(5)) * 0.01 + (random.chance(0.03) ? 0.025 : 0)
    let total = (book == 2 && random.chance(0.3) ? 1.035 : random.chance(0.005) ? 1.4 : 1.05) - (hasDraw ? 0.25 : 0)
    quote.prices = sides(of: quote.bet.market, 1 / (share * total), 1 / ((1 - share) * total))
    if hasDraw { quote[.draw].back = PriceLadder(Price(3.8 + Double(random.below(3)) / 10)) }
    if random.chance(0.02) { quote.flags.insert([.suspended, .lastTraded][random.below(2)]) }
    if random.chance(0.5) { quote.time = now - .seconds(book == 5 ? 595 : 0) }
    let first = quote.bet.market.sides.first
    if book == 2 { quote[first].back = PriceLadder(quote.price(of: first), size: random.chance(0.1) ? 0.5 : 40) }
    return .quote(id, quote)
  }
}
