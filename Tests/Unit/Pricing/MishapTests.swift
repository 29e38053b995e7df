import OddsFormats
import OddsModel
import Testing

/// Books that always agree, on a feed where something goes wrong for one of them in every round. The price jumps
/// between rounds, so any quote that outlives its round would make an arbitrage.
private struct UnluckyFeed {
  enum Mishap: CaseIterable {
    case lateAfterScore, lostInPlay, lostFromSnapshot, doubled, reordered, lateAfterWithdrawal
    case unreadable, notJSON, bookSwapped, matchSwapped, restarted
  }

  private(set) var now = epoch
  private var random: SeededRandom
  /// The chance of the Owls, who are at home unless the sides have been exchanged.
  private var chance = 0.64
  private var isSwapped = false
  private var goals = 0
  private var sequences: [Int]
  private var lastSent: [String]

  init(seed: UInt64, books: Int) {
    random = SeededRandom(seed: seed)
    sequences = Array(repeating: 1000, count: books)
    lastSent = Array(repeating: "", count: books)
  }

  var fixture: String {
    let teams = isSwapped ? ["Foxes", "Owls"] : ["Owls", "Foxes"]
    return #"{"matchID":1,"teamA":"\#(teams[0])","teamB":"\#(teams[1])","startTime":"\#(epoch.iso)","status":"live"}"#
  }

  mutating func pickMishap() -> Mishap { Mishap.allCases[random.below(Mishap.allCases.count)] }

  /// The lines of one round. Without `givesSign` the victim's quote is lost, and nothing tells of it.
  mutating func round(_ mishap: Mishap?, givesSign: Bool = true) -> [String] {
    now = now + .seconds(mishap == .lostInPlay ? 125 : 5)
    let victim = random.below(sequences.count)
    let previous = lastSent[victim]
    let overtaken = quote(victim, time: now - .seconds(1))
    if mishap != .matchSwapped { chance = chance > 0.7 ? random.uniform(0.62, 0.65) : random.uniform(0.76, 0.8) }
    if mishap == .matchSwapped { isSwapped.toggle() }
    if mishap == .restarted { sequences[victim] = 0 }
    var others = sequences.indices.filter { $0 != victim }.map { quote($0) }
    others.shuffle(using: &random)
    guard givesSign else { return together(others) }
    switch mishap {
    case nil, .restarted: return together(others + [quote(victim)])
    case .lateAfterScore:
      goals += 1
      return [#"{"matchID":1,"score":"\#(goals)-0"}"#] + others + [overtaken]
    case .lostInPlay: return others
    case .lostFromSnapshot: return together([fixture] + others, as: "snapshot")
    case .doubled: return ["[" + (others + [quote(victim)]).joined(separator: ",") + "]", previous]
    case .reordered: return together(others + [quote(victim)]) + [overtaken]
    case .lateAfterWithdrawal: return together(others + [quote(victim, price: "null")]) + [overtaken]
    case .unreadable: return together(others + [quote(victim, price: random.chance(0.5) ? #""SUSP""# : "0")])
    case .notJSON: return together(others + [quote(victim, price: "NaN")])
    case .bookSwapped: return together(others + [quote(victim, isMirrored: true)])
    case .matchSwapped: return [fixture] + others
    }
  }

  private func together(_ lines: [String], as group: String = "together") -> [String] {
    [#"{"oddstop":"begin","group":"\#(group)"}"#] + lines + [#"{"oddstop":"commit"}"#]
  }

  private mutating func quote(_ book: Int, time: Instant? = nil, price: String? = nil, isMirrored: Bool = false)
    -> String
  {
    sequences[book] += 1
    let home = isSwapped != isMirrored ? 1 - chance : chance
    let margin = 1.03 + 0.005 * Double(book)
    let odds = [home, 1 - home].map { price ?? (1 / ($0 * margin)).fixed(3) }
    let marks = #""seq":\#(sequences[book]),"time":"\#((time ?? now).iso)""#
    lastSent[book] = #"{"matchID":1,"bookmaker":"b\#(book)",\#(marks),"teamAOdds":\#(odds[0]),"teamBOdds":\#(odds[1])}"#
    return lastSent[book]
  }
}

struct MishapTests {
  /// Returns the alerts, and the number of rounds that ended with firm prices from two books.
  private func play(seed: UInt64, books: Int, givesSigns: Bool) async throws -> (alerts: [String], firmRounds: Int) {
    let clock = ManualClock()
    let store = await liveStore([], clock: clock, alerts: ["is:arb"])
    let alerts = await store.alertTexts()
    var options = ReadingOptions()
    options.kind = .pipe
    let decoder = FileDecoder(options: options)
    decoder.open(name: "pipe")
    var feed = UnluckyFeed(seed: seed, books: books)
    var firmRounds = 0
    for round in 0..<120 {
      let mishap = round == 0 ? nil : feed.pickMishap()
      let lines = (round == 0 ? [feed.fixture] : []) + feed.round(mishap, givesSign: givesSigns)
      clock.advance(by: feed.now - clock.now)
      for line in lines {
        var decoded = Decoded()
        try decoder.feed(Array((line + "\n").utf8), into: &decoded)
        await store.apply(decoded, from: 0)
      }
      if await store.board.moneyline.summary.edge != nil { firmRounds += 1 }
    }
    return (alerts.withLock { $0 }, firmRounds)
  }

  @Test(arguments: 1...5 as ClosedRange<UInt64>, [2, 3, 5])
  func honestBooksNeverShowAnArbitrage(seed: UInt64, books: Int) async throws {
    let (alerts, firmRounds) = try await play(seed: seed, books: books, givesSigns: true)
    #expect(alerts == [])
    #expect(firmRounds > 10)
  }

  @Test func withNoSignOfItsMishapsTheSameFeedDoesShowThem() async throws {
    #expect(try await play(seed: 1, books: 3, givesSigns: false).alerts.count > 5)
  }
}
