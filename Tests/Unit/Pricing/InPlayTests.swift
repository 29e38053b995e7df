import Analysis
import Testing

/// One game in play on two exchanges' sockets, which were heard just now.
private struct Sockets {
  var board = Board(
    sources: ["fast", "slow"].map { Source(name: $0, kind: .pushed) }, rules: rules { $0.linksSources = true })
  var now = epoch

  init(status: MatchStatus = .live, chances: [Double] = [0.5, 0.5], settling: Double = 10) {
    for (source, chance) in chances.enumerated() {
      push(source, [match(1, in: status == .live ? -30 : 30, status: status), .heardOf(.number(1), age: .zero)])
      move(source, to: chance)
      push(source, [live])
    }
    board.apply(.link(matchKey(1, 1), Link(leader: matchKey(0, 1), isSwapped: false)))
    hear(after: settling)
  }

  var signals: [Opportunity.Kind] { board.priced.opportunities(Search()).map(\.kind) }
  var delays: [Double?] { board.sources.map { $0.delay?.length.seconds } }

  mutating func push(_ source: Int, _ events: [Event]) { board.apply([.arrival(now, from: SourceID(source))] + events) }

  mutating func move(_ source: Int, to chance: Double, gap: Double = 0.02, after seconds: Double = 0) {
    now = now + .seconds(seconds)
    let costs = (chance + gap / 2, 1 - chance + gap / 2)
    push(source, [quote(1, ["smarkets", "betdaq"][source], 1 / costs.0, 1 / costs.1, flags: .orderBook)])
  }

  mutating func hear(after seconds: Double) {
    now = now + .seconds(seconds)
    for source in [0, 1] { push(source, [.heardOf(.number(1), age: .zero)]) }
  }
}

struct InPlayTests {
  @Test func aSignalMustOutlastTheDelayAndThenBeHeard() {
    var sockets = Sockets()
    sockets.move(0, to: 0.65, after: 1)
    #expect(sockets.signals.isEmpty && sockets.board.moneyline.valuation.awaited == [1])
    sockets.hear(after: 4.9)
    #expect(sockets.signals.isEmpty)
    sockets.now = sockets.now + .seconds(60)
    sockets.push(0, [])
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 0)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func beforePlayItNeedsOnlyToBeHeard() {
    var sockets = Sockets(status: .scheduled)
    sockets.move(0, to: 0.65, after: 1)
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 0.05)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func oneThatWasThereAtFirstSightWaitsToo() {
    var sockets = Sockets(chances: [0.65, 0.5], settling: 4)
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 1)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func oneThatLapsedWithinTheDelayStartsAgain() {
    var sockets = Sockets()
    sockets.move(0, to: 0.65, after: 1)
    sockets.move(0, to: 0.5, after: 3)
    sockets.move(0, to: 0.65, after: 1)
    sockets.hear(after: 1)
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 4)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func aSmallOneDoesNotVouchForTheLargeOneThatAGoalMakesOfIt() {
    var sockets = Sockets(chances: [0.56, 0.5])
    #expect(Set(sockets.signals) == [.value, .arbitrage])
    sockets.move(0, to: 0.68, after: 1)
    sockets.hear(after: 3)
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 2)
    #expect(Set(sockets.signals) == [.value, .arbitrage])
  }

  @Test(arguments: [false, true]) func theSamePriceWaitsAgainAfterItWasPulledOrItsSocketWasDown(wasPulled: Bool) {
    var sockets = Sockets(chances: [0.65, 0.5])
    sockets.now = sockets.now + .seconds(1)
    let pulled = Event.quote(.number(1), Quote(book: Book("smarkets")))
    sockets.push(0, [wasPulled ? pulled : .health(SourceHealth(.reconnecting))])
    sockets.move(0, to: 0.65, after: 0.05)
    sockets.push(0, [live])
    sockets.hear(after: 4)
    #expect(sockets.signals.isEmpty)
    sockets.hear(after: 1)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func aCachedListThatStandsInForASocketIsHeldAgainstThePricesOfItsTime() {
    var sockets = Sockets(status: .scheduled)
    func list(_ chance: Double) {
      sockets.push(1, [.begin(.snapshot), .aged(.seconds(15)), match(1, in: 30)])
      sockets.board.apply([quote(1, "betdaq", 1 / (chance + 0.01), 1 / (1.01 - chance)), .commit])
    }
    list(0.5)
    for source in [0, 1] { sockets.move(source, to: 0.62, after: 1) }
    sockets.hear(after: 1)
    sockets.move(0, to: 0.63, after: 1)
    list(0.5)
    sockets.push(1, [.health(SourceHealth(.polling))])
    sockets.hear(after: 1)
    #expect(sockets.signals.isEmpty && sockets.board.moneyline.valuation.awaited == [1])
  }

  @Test func pricesThatKeepTickingDoNotSilenceALastingOne() {
    var sockets = Sockets()
    for step in 0..<40 { sockets.move(0, to: 0.65 + 0.01 * Double(step % 2), after: 0.5) }
    sockets.hear(after: 0.1)
    #expect(sockets.signals.contains(.arbitrage))
  }

  @Test func theDelayIsTheLongestOfTheLastTenLagsAndASecond() {
    var sockets = Sockets()
    func score(_ number: Int, lag: Double) {
      sockets.move(0, to: number % 2 == 0 ? 0.65 : 0.5, after: 30)
      sockets.move(1, to: number % 2 == 0 ? 0.65 : 0.5, after: lag)
    }
    #expect(sockets.delays == [5, 5])
    score(0, lag: 8)
    #expect(sockets.delays == [5, 9])
    for number in 1...10 { score(number, lag: 0.5) }
    #expect(sockets.delays == [1, 1.5])
  }

  @Test func aBookThatComesBackByItselfTimesNothing() {
    var sockets = Sockets()
    sockets.move(0, to: 0.65, after: 1)
    sockets.move(0, to: 0.5, after: 20)
    #expect(sockets.board.sources.map { $0.delay?.count } == [0, 0])
  }

  @Test(arguments: [(MatchStatus.live, 0.1, true), (.live, 0.12, false), (.scheduled, 0.12, true)])
  func anEmptiedBookGivesNoneInPlay(status: MatchStatus, gap: Double, isSignal: Bool) {
    var sockets = Sockets(status: status)
    sockets.move(0, to: 0.66, after: 1)
    sockets.move(1, to: 0.5, gap: gap)
    sockets.hear(after: 30)
    #expect(sockets.signals.contains(.arbitrage) == isSignal)
    #expect(sockets.board.moneyline.appraisals.map(\.doubt) == [nil, isSignal ? nil : .emptied])
  }
}
