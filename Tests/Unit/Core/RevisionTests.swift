import Testing

@testable import OddsCore

/// A board that takes in one price at a time must equal one that prices each market afresh.
struct RevisionTests {
  private static let books = ["pinnacle", "circa", "smarkets", "kalshi"] + (0..<8).map { "soft \($0)" }
  private static let choices: [PricingRules] = [
    rules { _ in }, rules { $0.onlyBooks = ["soft0", "soft1", "smarkets"] }, rules { $0.devig = .shin },
    rules { $0.sharp = "pinnacle" }, rules { $0.commissions = ["soft2": 0.05] },
  ]

  @Test(arguments: choices.indices, [1, 2])
  func aRevisedMarketEqualsOnePricedAfresh(choice: Int, sourceCount: Int) throws {
    var random = SeededRandom(seed: UInt64(choice * 10 + sourceCount))
    var revised = Board(sources: Array(repeating: testSource, count: sourceCount), rules: Self.choices[choice])
    for source in 0..<sourceCount { revised.apply([.arrival(epoch, from: source), live, match(0), match(1)]) }
    if sourceCount > 1 {
      let link = Link(leader: MatchKey(.number(1)), isSwapped: true)
      revised.apply(.link(MatchKey(.number(1), source: 1), link))
    }
    var afresh = revised
    var seen = (revisions: 0, values: 0, steam: 0)
    for _ in 0..<3000 {
      let event = Self.next(&random, at: revised.now, sourceCount: sourceCount)
      revised.apply(event)
      for place in afresh.workings.sittings.indices { afresh.workings.sittings[place].lineCount = 0 }
      afresh.apply(event)
      try #require(revised.counts == afresh.counts)
      for slot in revised.slots(of: nil) {
        for market in Market.allCases {
          var summary = revised.summary(at: slot, market)
          let expected = afresh.summary(at: slot, market)
          try #require(summary.expiry <= expected.expiry)
          summary.expiry = expected.expiry
          try #require(summary == expected)
          if revised.workings.place(of: slot, market) != nil { seen.revisions += 1 }
          if summary.value != nil { seen.values += 1 }
          if summary.steam != nil { seen.steam += 1 }
        }
      }
    }
    #expect(seen.revisions > 3000 && seen.steam > 100 && seen.values > 10, "\(seen)")
  }

  @Test func aCheckpointLeavesTheWorkingsBehind() {
    let board = board([match(1)] + (0..<12).map { quote(1, "b\($0 % 6)", 1.8 + Double($0) / 100, 1.9) })
    #expect(board.workings.place(of: 0, .moneyline) != nil)
    #expect(board.checkpoint.workings.sittings.isEmpty)
    #expect(board.checkpoint.reports == board.reports)
  }

  @Test func removingFromAConsensusLeavesWhatTheOthersMake() {
    var random = SeededRandom(seed: 1)
    let books = (0..<9).map { _ in PerOutcome { _ in Double(random.below(5)) } }
    for gone in books.indices {
      var all = Consensus()
      var others = Consensus()
      for index in books.indices { all.add(books[index]) }
      for index in books.indices where index != gone { others.add(books[index]) }
      all.remove(books[gone])
      #expect((0..<8).map { all.values(at: $0) } == (0..<8).map { others.values(at: $0) })
      #expect(
        (0..<8).map { all.values(at: $0).draw } == books.indices.filter { $0 != gone }.map { books[$0].draw }.sorted())
    }
  }

  /// Mostly ordinary prices from a short list, so that books copy and tie, and now and then anything else.
  private static func next(_ random: inout SeededRandom, at now: Instant, sourceCount: Int) -> Event {
    let number = random.below(2)
    let id = MatchID.number(Int64(number))
    if random.chance(0.1) { return .arrival(now + .seconds(random.uniform(0, 8)), from: random.below(sourceCount)) }
    if random.chance(0.002) { return .progress(id, Progress(status: .live, score: "\(random.below(3))-0")) }
    let book = random.below(books.count)
    var quote = Quote(book: Book(books[book]), market: Market.allCases[random.below(3)])
    if random.chance(0.01) { return .quote(id, quote) }
    if quote.offer.market != .moneyline { quote.offer.line = Line(book % 3 == 0 || random.chance(0.02) ? 3.5 : 2.5)! }
    let hasDraw = number == 0 && quote.offer.market == .moneyline && !random.chance(0.003)
    let share = random.chance(0.002) ? 0.8 : 0.48 + Double(random.below(5)) * 0.01 + (random.chance(0.03) ? 0.025 : 0)
    let total = (book == 2 && random.chance(0.3) ? 1.035 : random.chance(0.005) ? 1.4 : 1.05) - (hasDraw ? 0.25 : 0)
    quote.offer.prices = prices(
      1 / (share * total), hasDraw ? 3.8 + Double(random.below(3)) / 10 : nil, 1 / ((1 - share) * total))
    if hasDraw { quote.offer.flags.insert(.threeWay) }
    if random.chance(0.02) { quote.offer.flags.insert([.suspended, .lastTraded][random.below(2)]) }
    if random.chance(0.5) { quote.offer.time = now - .seconds(book == 5 ? 595 : 0) }
    if book == 2 {
      var liquidity = Liquidity()
      liquidity.sizes[.teamA] = random.chance(0.1) ? 0.5 : 40
      quote.liquidity = liquidity
    }
    return .quote(id, quote)
  }
}
