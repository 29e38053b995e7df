import Engine
import History
import Platform
import Storage
import Testing

struct KeepingTests {
  private let folder: Scratch
  private let game = match(1, "Owls", "Foxes")

  init() throws { folder = try Scratch() }

  @Test func onlyChangesAreKeptEvenAcrossARestart() throws {
    var first = Run(folder)
    first.poll(at: 0, [game, quote(1, "north", 2.1, 1.8), quote(1, "south", 2, 1.8)])
    first.poll(at: 60, [game, quote(1, "north", 2.1, 1.8), quote(1, "south", 2.05, 1.8)])
    try first.write()
    var second = Run(folder)
    second.poll(at: 600, [game, quote(1, "north", 2.1, 1.8), quote(1, "south", 2, 1.8)])
    second.poll(at: 660, [game, quote(1, "south", 2, 1.8, flags: .suspended)])
    second.poll(at: 720, [])
    try second.write()
    #expect(
      try second.changes() == [
        "0 1 north 2.1", "0 1 south 2", "60 1 south 2.05", "600 1 south 2", "660 1 north withdrawn",
        "660 1 south suspended", "720 1 south withdrawn",
      ])
    let spells = try second.file.spells(of: "test", within: .distantPast ... .distantFuture)
    #expect(spells == [epoch...epoch + .seconds(60), epoch + .seconds(600)...epoch + .seconds(720)])
  }

  @Test func changesOfOneBatchKeepTheirOrder() throws {
    var run = Run(folder)
    run.poll(at: 0, [game])
    run.push(at: 5, quote(1, "north", 2.1, 1.8), quote(1, "north", 2.2, 1.7), quote(1, "north", 2.1, 1.8))
    try run.write()
    #expect(try run.changes() == ["5 1 north 2.1", "5 1 north 2.2", "5 1 north 2.1"])
  }

  @Test func aGameKeepsItsSidesWhenItsSourceExchangesThem() throws {
    var first = Run(folder)
    first.poll(at: 0, [game, quote(1, "north", 2.1, 1.8), rung("north", Bet(.spread), 1.5, 1.9, 1.95)])
    try first.write()
    var second = Run(folder)
    let exchanged = match(1, "Foxes", "Owls")
    second.poll(at: 60, [exchanged, quote(1, "north", 1.8, 2.1), rung("north", Bet(.spread), -1.5, 1.95, 1.9)])
    second.push(at: 70, quote(1, "north", 1.7, 2.3), rung("north", Bet(.spread), -1.5, nil, nil))
    try second.write()
    #expect(try second.changes() == ["0 1 north 2.1", "0 1 north 1.9", "70 1 north withdrawn", "70 1 north 2.3"])
  }

  @Test func anIdThatGoesToAnotherGameBeginsAnotherHistory() throws {
    var run = Run(folder)
    run.poll(at: 0, [game, quote(1, "north", 2.1, 1.8)])
    run.poll(at: 100_000, [match(1, "Owls", "Foxes", in: 3000), quote(1, "north", 2.1, 1.8)])
    run.poll(at: 100_060, [match(1, "Hares", "Larks", in: 3000), quote(1, "north", 3, 1.4)])
    try run.write()
    #expect(try run.changes("odds>1") == ["0 1 north 2.1", "100000 1#2 north 2.1", "100060 1#3 north 3"])
  }

  @Test func linkedListingsAreOneGameUntilTheUserSplitsThem() throws {
    var run = Run(folder, sources: ["one", "two"])
    run.poll(at: 0, from: 1, [match(7, "Foxes", "Owls"), quote(7, "south", 1.7, 2.2)])
    run.poll(at: 1, [game, quote(1, "north", 2.1, 1.8)])
    run.push(at: 2, .link(matchKey(1, 7), Link(leader: matchKey(0, 1), isSwapped: true)))
    try run.write()
    #expect(try run.changes() == ["0 7 south 1.7", "1 7 north 1.8"])

    run.push(at: 3, .link(matchKey(1, 7), nil))
    try run.write()
    #expect(try run.changes() == ["0 7 south 1.7", "1 1 north 2.1"])

    run.push(at: 4, .link(matchKey(1, 7), Link(leader: matchKey(0, 1), isSwapped: true)))
    run.poll(at: 60, [])
    run.push(at: 61, .link(matchKey(1, 7), nil))
    try run.write()
    #expect(try run.file.games().count == 1)
  }

  @Test func aBookThatIsNoLongerAskedForIsOutOfSightAndNotWithdrawn() throws {
    var wide = Run(folder, request: "us,eu")
    wide.poll(at: 0, [game, quote(1, "north", 2.1, 1.8), quote(1, "south", 2, 1.8)])
    try wide.write()
    var narrow = Run(folder, request: "us")
    func states(at seconds: Double) throws -> [PriceChange.State] {
      narrow.poll(at: seconds, [game, quote(1, "north", 2.1, 1.8)])
      try narrow.write()
      var tape = Tape(of: Focus(Bet(.moneyline)), rules: PricingRules(), end: narrow.board.now)
      tape.play(try narrow.file.filled(narrow.file.games()[0]), until: narrow.board.now)
      return tape.lineHistory.changes.filter { $0.book == Book("south") }.map(\.state)
    }
    try wide.write(at: 5)
    #expect(try states(at: 5) == [.open])
    #expect(try states(at: 100) == [.open, .stale])
    #expect(try narrow.changes().count == 2)
  }

  @Test func aRoundThatFailsLosesNothing() throws {
    var run = Run(folder)
    run.poll(at: 0, [game, quote(1, "north", 2.1, 1.8)])
    try run.write()
    let other = try Database(path: folder.path + "/history.sqlite", creates: false, secondsToWait: 1)
    try other.run(
      "CREATE TRIGGER full BEFORE INSERT ON moves WHEN new.odds_a = 230000 BEGIN SELECT RAISE(ABORT, ''); END")
    run.push(at: 1, quote(1, "north", 2.2, 1.7))
    run.push(at: 2, quote(1, "north", 2.3, 1.6))
    #expect(throws: StorageError.self) { try run.write() }
    try other.run("DROP TRIGGER full")
    run.push(at: 3, quote(1, "north", 2.4, 1.5))
    try run.write()
    #expect(try run.changes() == ["0 1 north 2.1", "1 1 north 2.2", "2 1 north 2.3", "3 1 north 2.4"])
  }

  @Test func aSleepIsAGapAfterWhichASocketIsKeptAgain() throws {
    var run = Run(folder)
    run.poll(at: 0, [game, quote(1, "north", 2.1, 1.8)])
    run.push(at: 5, live, .backlog(true))
    run.push(at: 100, quote(1, "north", 2.2, 1.7))
    run.push(at: 102, .backlog(false))
    run.push(at: 110, quote(1, "north", 2.3, 1.6))
    try run.write()
    #expect(try run.changes() == ["0 1 north 2.1", "102 1 north 2.2", "110 1 north 2.3"])
    #expect(try run.file.spells(of: "test", within: .distantPast ... .distantFuture).count == 2)
  }

  @Test func aClockThatIsSetBackLosesNoChange() throws {
    for (seconds, price) in [(3000.0, 2.1), (0, 2.2), (10, 2.3)] {
      var run = Run(folder)
      run.poll(at: seconds, [game, quote(1, "north", price, 1.7)])
      try run.write()
    }
    #expect(try Run(folder).changes() == ["3000 1 north 2.1", "3000 1 north 2.2", "3000 1 north 2.3"])
  }

  @Test func oddstopsThatAreSentOtherDecimalsDoNotTakeTurns() throws {
    var runs = [Run(folder), Run(folder)]
    for step in 0..<8 {
      let price = step < 4 ? [1.90909, 1.91] : [1.86957, 1.87]
      runs[step % 2].poll(at: Double(step * 10), [game, quote(1, "north", price[step % 2], 1.9)])
      try runs[step % 2].write()
    }
    #expect(try runs[0].changes() == ["0 1 north 1.909", "40 1 north 1.87"])
    runs[0].poll(at: 100, [game, quote(1, "north", 1.872, 1.9)])
    try runs[0].write()
    #expect(try runs[0].changes().last == "100 1 north 1.872")
  }

  @Test func aRematchThatIsFirstSeenOverLeavesTheFirstResult() throws {
    var run = Run(folder)
    for day in [0.0, 3] { run.poll(at: day * 86400 + 9000, [match(1, in: day * 1440, status: .finished)]) }
    try run.write()
    #expect(try run.file.games().map(\.fixture.start) == [epoch, epoch + .hours(72)])
  }

  @Test func aLinkToTheOtherGameOfADoubleheaderJoinsNeitherToTheOther() throws {
    for leader in 1...2 {
      var run = Run(folder, sources: ["one", "two"])
      run.poll(at: Double(leader), [game, match(2, "Owls", "Foxes", in: 300)])
      run.poll(at: Double(leader), from: 1, [match(7, "Owls", "Foxes")])
      run.push(at: Double(leader), .link(matchKey(1, 7), Link(leader: matchKey(0, leader), isSwapped: false)))
      try run.write()
    }
    #expect(try Run(folder).file.games().map { $0.ids.map(\.description) } == [["1"], ["2", "7"]])
  }

  @Test func aBookIsNotWithdrawnWhileAnotherSourceHasIt() throws {
    var run = Run(folder, sources: ["one", "two"])
    for source in [0, 1] as [SourceID] { run.poll(at: 0, from: source, [game, quote(1, "north", 2.1, 1.8)]) }
    run.push(at: 1, .link(matchKey(1, 1), Link(leader: matchKey(0, 1), isSwapped: false)))
    run.poll(at: 60, from: 1, [])
    run.poll(at: 120, [])
    try run.write()
    #expect(try run.changes() == ["0 1 north 2.1", "120 1 north withdrawn"])
  }

  @Test func simulatedPricesMakeNoFile() throws {
    var fixture = try #require(game.fixture)
    fixture.provenance = .simulated
    var run = Run(folder)
    run.poll(at: 0, [.fixture(.number(1), fixture), quote(1, "north", 2.1, 1.8)])
    run.push(at: 1, quote(1, "north", 2.2, 1.8))
    try run.write()
    #expect(Paths.names(in: folder.path).isEmpty)
  }

  /// Each sees every change a little late, and writes when it likes. Some die with what they have not written.
  @Test(arguments: 0..<6 as Range<UInt64>, [true, false]) func fourOddstopsKeepEachChangeOnce(
    seed: UInt64, isShared: Bool
  ) throws {
    var random = SeededRandom(seed: seed)
    var runs = (0..<4).map { _ in Run(folder) }
    let pause = isShared ? 0.1 : 1
    var (price, prices) = (0, [Double]())
    for step in 0..<100 {
      price = (price + 1 + random.below(2)) % 3
      prices.append([2, 2.1, 2.2][price])
      let time = Double(step) * pause
      let poll =
        (isShared ? [Event.answered(at: epoch + .seconds(time))] : []) + [game, quote(1, "north", prices[step], 1.7)]
      for place in runs.indices { runs[place].poll(at: time + random.uniform(0, 0.7) * pause, poll) }
      for place in runs.indices where random.chance(0.4) { try runs[place].write() }
      if random.chance(0.2) { runs[1 + random.below(3)] = Run(folder) }
    }
    for place in runs.indices { try runs[place].write() }
    #expect(try runs[0].changes().map { Double($0.split(separator: " ")[3]) } == prices)
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func threeOddstopsKeepEachChangeOfABurstOnce(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    var runs = (0..<3).map { _ in Run(folder) }
    var prices = [2.5]
    for place in runs.indices { runs[place].poll(at: 0, [game, quote(1, "north", 2.5, 1.2)]) }
    let delays = runs.map { _ in random.uniform(0, 0.05) }
    for step in 0..<500 {
      prices.append([2.6, 2.7, 2.6, 2.8, 3.1][step % 5])
      for place in runs.indices {
        runs[place].push(at: 5 + Double(step) * 0.003 + delays[place], quote(1, "north", prices[step + 1], 1.2))
        if random.chance(0.005) { try runs[place].write() }
      }
    }
    for place in runs.indices { try runs[place].write() }
    #expect(try runs[0].changes().map { Double($0.split(separator: " ")[3]) } == prices)
  }

  @Test func aLinkThatWasMadeFromTheCacheIsKept() throws {
    var run = Run(folder, sources: ["one", "two"])
    run.push(at: 0, game)
    run.push(at: 0, from: 1, match(7, "Owls", "Foxes"))
    run.push(at: 0, .link(matchKey(1, 7), Link(leader: matchKey(0, 1), isSwapped: false)))
    run.poll(at: 1, from: 1, [match(7, "Owls", "Foxes")])
    run.poll(at: 2, [game])
    try run.write()
    #expect(try run.file.games().map(\.ids.count) == [2])
  }

  @Test func ageKeepsOpeningsClosesAndLineChanges() throws {
    var run = Run(folder)
    func line(at second: Int) -> Double { (1234..<1237).contains(second) ? 9 : 8.5 }
    func price(at second: Int) -> Double { 1.5 + Double(second) / 10_000 }
    run.poll(at: 0, [match(1, in: 60)])
    for second in 1..<3700 { run.push(at: Double(second), total(1, "north", line(at: second), price(at: second), 1.9)) }
    try run.write()
    func kept(after days: Double) throws -> [Int] {
      try run.file.tidy(at: epoch + .hours(days * 24), seconds: 60)
      return try run.changes().compactMap { Int($0.prefix { $0 != " " }) }
    }
    #expect(try kept(after: 13).count == 3699)
    let always = Array(1...100) + [1234, 1237, 3599, 3699]
    #expect(try kept(after: 15) == (always + stride(from: 299, to: 3500, by: 300)).sorted())
    #expect(try kept(after: 91) == always)
  }

  @Test func atItsSizeTheOldestGamesGo() throws {
    var run = Run(folder, megabytes: 0.4)
    for id in 0..<40 {
      run.poll(at: Double(id * 1000), [match(id, in: Double(id * 17 + 60))])
      for step in 1...400 { run.push(at: Double(id * 1000 + step), quote(id, "north", 2 + Double(step) / 100, 1.2)) }
      try run.write()
      try run.file.tidy(at: run.board.now, seconds: 60)
    }
    let kept = try run.file.games().map(\.ids[0].description)
    #expect((5..<35).contains(kept.count) && kept == (40 - kept.count..<40).map(String.init))
    #expect(try run.changes().count { !$0.hasSuffix("withdrawn") } == kept.count * 400)
    run.file.close()
    #expect(Paths.size(of: folder.path + "/history.sqlite") ?? .max <= 400_000)
  }

  @Test func aRecordedSourceOfNoKindIsWatchedForAsLongAsItIsUp() throws {
    var run = Run(folder, kind: .replay)
    run.push(at: 0, .begin(.snapshot), game, quote(1, "north", 2.1, 1.8), .commit, live)
    run.push(at: 60, quote(1, "north", 2.2, 1.7))
    try run.write(at: 90)
    #expect(try run.file.spells(of: "test", within: .distantPast ... .distantFuture) == [epoch...epoch + .seconds(90)])
  }
}
