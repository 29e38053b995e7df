import Analysis
import OddsBoard
import OddsModel
import Pricing
import Testing

func field(
  _ names: [String], winners: Int? = 1, isComplete: Bool = true, title: String = "River Cup", league: String? = nil,
  sport: String? = nil, change: (inout Field.Runner) -> Void = { _ in }
) -> Event {
  var runners = names.map { Field.Runner($0) }
  for place in runners.indices { change(&runners[place]) }
  var fixture = Fixture(
    title: title, field: try! Field(runners, winners: winners, isComplete: isComplete), start: epoch + .hours(900),
    league: league)
  fixture.sport = sport
  return .fixture(.number(1), fixture)
}

func runner(_ name: String, _ book: String, yes: Double? = nil, no: Double? = nil, size: Double? = nil) -> Event {
  var quote = Quote(book: Book(book), bet: Bet(runner: name))
  quote[.yes].back = PriceLadder(yes.flatMap { Price($0) }, size: size)
  quote[.no].back = PriceLadder(no.flatMap { Price($0) }, size: size)
  return .quote(.number(1), quote)
}

struct FieldTests {
  private static let names = ["Owls", "Foxes", "Hares"]

  private func book(_ name: String, _ odds: Double?...) -> [Event] {
    zip(Self.names, odds).filter { $1 != nil }.map { runner($0, name, yes: $1) }
  }

  /// Each runner's bid and ask, in cents.
  private func exchange(_ name: String, _ markets: (Double, Double)..., size: Double? = 5000) -> [Event] {
    zip(Self.names, markets).map {
      runner($0, name, yes: 100 / $1.1, no: $1.0 > 0 ? 100 / (100 - $1.0) : nil, size: size)
    }
  }

  private func arbitrages(_ events: [Event]) -> [Opportunity] {
    board(events).priced.opportunities(Search([.arbitrage]))
  }

  private func chances(_ events: [Event]) -> [Double?] {
    let board = board(events)
    return board.priced.field(at: board.firstSlot)?.entries.map(\.fair) ?? []
  }

  private var rivals: [Event] { book("north", 2.1, 3.2, 4) + book("south", 1.8, 3.9, 4.4) }

  @Test func backingEveryRunnerNeedsAFieldThatIsKnownToBeWhole() throws {
    let row = try #require(arbitrages([field(Self.names)] + rivals).first)
    #expect(row.legs.map(\.book.name) == ["north", "south", "south"])
    #expect(row.stakes?.amounts == [48, 26, 23])
    #expect(arbitrages([field(Self.names, isComplete: false)] + rivals).isEmpty)
    #expect(arbitrages([field(Self.names, winners: nil)] + rivals).isEmpty)
    #expect(arbitrages([field(Self.names + ["Moles"])] + rivals).isEmpty)
    #expect(arbitrages([field(Self.names), runner("Moles", "south", yes: 50)] + rivals).isEmpty)
  }

  @Test func aRunnerThatIsOutHasNoPriceAndNeedsNoStake() {
    let listing = field(Self.names + ["Moles"]) { if $0.name == "Moles" { $0.status = .lost } }
    let events = [listing, runner("Moles", "north", yes: 1000)] + rivals
    #expect(arbitrages(events).first?.legs.count == 3)
    let board = board(events)
    #expect(board.priced.field(at: board.firstSlot)?[Bet(runner: "Moles")]?.best(on: .yes) == nil)
  }

  @Test(arguments: [Field.Runner.Status.removed, .lost])
  func aBookThatStillPricesARunnerWhoIsOutIsNoLeg(status: Field.Runner.Status) {
    let out = field(Self.names + ["Moles"]) { if $0.name == "Moles" { $0.status = status } }
    let events = [field(Self.names + ["Moles"]), runner("Moles", "north", yes: 8)] + rivals + [out]
    #expect(arbitrages(events).isEmpty)
    #expect(arbitrages(events + [runner("Moles", "north")]).count == 1)
  }

  @Test func aDeadHeatHasNoArbitrage() {
    #expect(arbitrages([field(Self.names) { if $0.name != "Hares" { $0.status = .won } }] + rivals).isEmpty)
  }

  @Test func aBookmakerWhoseOwnNosAreAnArbitrageIsNoLeg() {
    let events = [field(Self.names), runner("Owls", "north", no: 2.3)]
    #expect(arbitrages(events + [runner("Foxes", "north", no: 2.3)]).isEmpty)
    #expect(arbitrages(events + [runner("Foxes", "south", no: 2.3)]).count == 1)
  }

  @Test func aBookThatOffersTheFieldForTooLittleIsNoLeg() {
    #expect(arbitrages([field(Self.names)] + book("north", 2.5, 4, 5) + book("south", 1.8, 3.2, 5.1)).isEmpty)
  }

  @Test func noOnExclusiveRunnersNeedsItsFeesAndItsSizes() throws {
    let open = field(Self.names, isComplete: false)
    let row = try #require(arbitrages([open] + exchange("kalshi", (50, 51), (35, 36), (24, 25))).first)
    #expect(row.legs.map(\.selection) == [.no, .no, .no])
    #expect(arbitrages([open] + exchange("kalshi", (50, 51), (30, 31), (23, 24))).isEmpty)
    #expect(arbitrages([open] + exchange("kalshi", (50, 51), (35, 36), (24, 25), size: nil)).isEmpty)
    #expect(arbitrages([field(Self.names, winners: nil)] + exchange("kalshi", (50, 51), (35, 36), (24, 25))).isEmpty)
  }

  @Test func aMarginIsTakenOutOnlyOfAWholeField() throws {
    let fair = chances([field(Self.names)] + book("north", 1.6, 3, 6)).compactMap(\.self)
    #expect((fair.reduce(0, +) - 1).magnitude < 1e-6)
    // Each is its price's chance to one power.
    #expect(zip(fair, [0.581_35, 0.281_40, 0.137_25]).allSatisfy { ($0 - $1).magnitude < 0.01 })
    #expect(chances([field(Self.names, isComplete: false)] + rivals) == [nil, nil, nil])
    #expect(chances([field(Self.names)] + book("north", 1.6, 3, nil) + book("south", nil, 3, 6)) == [nil, nil, nil])
  }

  @Test func theChancesOfPlacesAddUpToTheirNumber() {
    let fair = chances([field(Self.names, winners: 2)] + book("north", 1.05, 1.3, 2)).compactMap(\.self)
    #expect((fair.reduce(0, +) - 2).magnitude < 1e-6 && fair.allSatisfy { $0 < 1 })
  }

  @Test func aFloorWithNoBidIsNoChance() throws {
    let fair = chances([field(Self.names)] + exchange("kalshi", (60, 61), (38, 39), (0, 2)))
    #expect(fair[2] == nil)
    #expect((try #require(fair[0]) - 0.605).magnitude < 1e-4)
  }

  @Test(arguments: [(1, 25.0, 6.0), (2, 25, 6.25), (1, 2.4, 8), (2, 2, 7.86)])
  func aNonRunnerCutsTheOpeningAsItDoesABet(winners: Int, factor: Double, left: Double) {
    var board = board([field(Self.names, winners: winners)] + book("north", 1.3, 3, 8))
    let later = field(Self.names, winners: winners) {
      if $0.name == "Foxes" { ($0.status, $0.factor) = (.removed, factor) }
    }
    board.apply([.arrival(epoch + .minutes(1), from: 0), later])
    #expect(board.opening(ofRunner: Bet(runner: "Hares"), at: board.firstSlot) == Price(left))
  }

  @Test(arguments: [(5.0, 1, nil), (30, 0, Doubt.old), (130, 0, nil)])
  func aFuturesOldPriceIsShownForAWhileAndGivesNoSignal(minutes: Double, signals: Int, doubt: Doubt?) throws {
    var fixture = try #require(field(Self.names).fixture)
    let settles = fixture.start
    fixture.field?.settles = settles
    let timed = rivals.map { event -> Event in
      guard case .quote(let id, var quote) = event else { return event }
      quote.time = epoch
      return .quote(id, quote)
    }
    let board = board([.fixture(.number(1), fixture)] + timed + [.arrival(epoch + .minutes(minutes), from: 0)])
    let best = board.priced.field(at: board.firstSlot)?.entries[0].best(on: .yes)
    #expect(board.priced.opportunities(Search([.arbitrage])).count == signals)
    #expect(best?.doubt == doubt && (best == nil) == (minutes > 120))
  }

  @Test func noValueIsClaimedInAField() {
    let crowd = (1...5).flatMap { book("book\($0)", 1.9 + Double($0) / 100, 3, 4) } + book("pinnacle", 2, 3.2, 4.4)
    let board = board([field(Self.names), runner("Hares", "north", yes: 5.2)] + crowd)
    #expect(board.priced.opportunities(Search([.value, .near], takesSmallest: true)).isEmpty)
  }

  @Test func anArbitrageWaitsForTheSourceThatHasNotBeenHeardSinceTheMove() {
    var board = Board(
      sources: [Source(name: "a", kind: .polled), Source(name: "b", kind: .polled)],
      rules: rules { $0.linksSources = true })
    func poll(_ source: SourceID, at seconds: Double, _ quotes: [Event]) {
      board.apply([.arrival(epoch + .seconds(seconds), from: source), .health(SourceHealth(.polling))])
      board.apply([.begin(.snapshot), field(Self.names)] + quotes + [.commit])
    }
    poll(0, at: 0, book("north", 2.1, 3.2, 4))
    poll(1, at: 1, book("south", 2.05, 3.2, 4))
    board.apply(.link(MatchKey(.number(1), source: 1), Link(leader: MatchKey(.number(1)), isSwapped: false)))
    poll(1, at: 20, book("south", 1.8, 3.9, 4.4))
    #expect(board.priced.opportunities(Search([.arbitrage])).isEmpty)
    #expect(board.summary(.outright).isUnconfirmed)
    poll(0, at: 30, book("north", 2.1, 3.2, 4))
    #expect(board.priced.opportunities(Search([.arbitrage])).count == 1)
  }

  /// Every set of so many of them.
  private func results(among names: ArraySlice<String>, count: Int) -> [Set<String>] {
    guard count > 0 else { return [[]] }
    return names.indices.flatMap { first in
      results(among: names[(first + 1)...], count: count - 1).map { $0.union([names[first]]) }
    }
  }

  @Test(arguments: 1...4 as ClosedRange<UInt64>)
  func everyArbitrageProfitsOnEveryResult(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    func between(_ low: Double, _ high: Double) -> Double { low + (high - low) * Double(random.below(1000)) / 1000 }
    var found: [Selection: Int] = [:]
    for _ in 0..<60 {
      let names = (0..<4 + random.below(5)).map { "Runner \($0)" }
      let (winners, isComplete) = (1 + random.below(2), random.below(4) > 0)
      let weights = names.map { _ in between(0.3, 1) }
      let chances = weights.map { $0 * Double(winners) / weights.reduce(0, +) }
      var events = [field(names, winners: winners, isComplete: isComplete)]
      for (name, chance) in zip(names, chances) {
        for book in ["north", "south", "east"] where random.below(12) > 0 {
          events.append(runner(name, book, yes: 1 / min(0.98, chance * between(0.9, 1.25))))
        }
        for venue in ["kalshi", "polymarket"] {
          let bid = (min(0.95, chance * between(0.9, 1.2)) * 100).rounded()
          let size = [3, 40, 900, 900, nil][random.below(5)] as Double?
          events.append(runner(name, venue, yes: 100 / (bid + 2), no: 100 / (100 - bid), size: size))
        }
      }
      let outsiders = isComplete ? [] : ["Outsider", "Another"]
      for row in board(events).priced.opportunities(Search([.arbitrage], takesSmallest: true)) {
        let stakes = try #require(row.stakes).amounts
        if row.bet == Bet(.outright) { found[row.pick.selection, default: 0] += 1 }
        #expect(zip(stakes, row.legs).allSatisfy { $0 > 0 && $0 <= $1.available?.amount ?? .infinity })
        #expect(row.legs.allSatisfy { $0.book.kind != .exchange || $0.available != nil })
        for won in results(among: (names + outsiders)[...], count: winners) {
          let paid = zip(stakes, row.legs).reduce(0.0) { sum, part in
            let (stake, cost, rate) = (part.0, 1 / part.1.price.decimal, part.1.book.usualFee.rate)
            let contracts = (stake / (cost + rate * cost * (1 - cost)) + 1e-3).rounded(.down)
            let wins = won.contains(part.1.pick.bet.subject ?? "") == (part.1.selection == .yes)
            return sum + (!wins ? 0 : rate > 0 ? contracts : stake / cost)
          }
          let total = stakes.reduce(0, +)
          #expect(paid > total && paid / total - 1 >= row.figure - 1e-6)
        }
      }
    }
    #expect(found[.yes, default: 0] > 5 && found[.no, default: 0] > 5)
  }
}
