import OddsModel

/// Seeded events of every kind, over a few matches so that they collide often.
struct RandomEvents {
  var random: SeededRandom
  private(set) var now = epoch
  /// Also sets the clock, exchanges sides and reports backlogs.
  var isUnruly = false
  /// Sends quotes out of order by `seq`, and often enough for a book to be given up.
  var isDisorderly = false
  private let sources: [Source]

  init(seed: UInt64, sources: [Source] = [testSource]) {
    random = SeededRandom(seed: seed)
    self.sources = sources
  }

  mutating func next() -> Event {
    let number = random.below(12)
    let id = Self.id(number)
    switch random.below(600) {
    case ..<60: return .fixture(id, fixture(number))
    case ..<75: return .progress(id, progress())
    case ..<85: return .removal(id)
    case ..<100: return .health(SourceHealth(pick([.live, .live, .live, .polling, .reconnecting, .syncing, .ended])))
    case ..<150:
      now = now + .seconds(Double(random.below(60) + 1))
      return .arrival(now, from: SourceID(random.below(sources.count)))
    case ..<155: return .following(random.chance(0.6) ? nil : Set((0..<8).map { _ in Self.id(random.below(12)) }))
    case ..<163: return .begin(pick([.snapshot, .together, .together, .message, .message]))
    case ..<190: return random.chance(0.7) ? .commit : .endOfMessage
    case ..<195: return .depth(id, depth())
    case ..<196: return .session(sources)
    case ..<199 where isUnruly && random.chance(0.3): return .backlog(random.chance(0.3))
    case ..<199 where isUnruly: return .clockSet(shift: .minutes(pick([-5, 0, 5])))
    default: return .quote(id, quote(isMostlyThreeWay: number % 2 == 0))
    }
  }

  private static func id(_ number: Int) -> MatchID { MatchID(number < 9 ? "\(number)" : "game-\(number)") }

  private mutating func pick<Value>(_ values: [Value]) -> Value { values[random.below(values.count)] }
  private mutating func status() -> MatchStatus { pick([.scheduled, .scheduled, .scheduled, .live, .live, .finished]) }

  private mutating func fixture(_ number: Int) -> Fixture {
    let start = epoch + .minutes(Double(random.below(5)))
    let teams = ["Home \(number)", "Away \(number)"]
    let home = isUnruly && random.chance(0.1) ? 1 : 0
    return Fixture(teamA: teams[home], teamB: teams[1 - home], start: start, status: status())
  }

  private mutating func progress() -> Progress {
    let stoppage: Stoppage?? = pick([nil, nil, .some(nil), .some(nil), .suspended, .cancelled])
    return Progress(status: status(), score: random.chance(0.5) ? "\(random.below(3))-0" : nil, stoppage: stoppage)
  }

  private mutating func depth() -> [Runner] {
    var runner = Runner(.teamA)
    runner.traded = Double(random.below(100))
    return [runner]
  }

  private mutating func quote(isMostlyThreeWay: Bool) -> Quote {
    let book = Book("b\(random.below(5))")
    let market: Market = pick([.moneyline, .moneyline, .spread, .total])
    var quote = Quote(book: book, bet: Bet(market))
    if random.chance(0.2) { quote.bet = Bet(market, period: Period(pick(["1st half", "H1", "2nd half"]))) }
    if market != .moneyline, random.chance(0.3) {
      quote.flags.insert(.alternate)
      quote.line = Line(pick([2.5, 3.5, 4.5]))!
    }
    if isDisorderly, random.chance(0.6) { quote.sequence = Int64(random.below(10)) }
    if random.chance(0.04) { return quote }
    if random.chance(0.08) { quote.flags.insert(.suspended) }
    if quote.flags.contains(.suspended), random.chance(0.4) { return quote }

    let share = random.chance(0.08) ? 0.85 : random.uniform(0.42, 0.52)
    let isThreeWay = quote.bet.market == .moneyline && random.chance(isMostlyThreeWay ? 0.85 : 0.1)
    let scale = isThreeWay ? 0.77 : 1.04
    func odds(_ chance: Double) -> Double { (100 / chance).rounded() / 100 }
    let draw = isThreeWay ? odds(random.uniform(0.25, 0.29)) : nil
    quote.prices = sides(of: market, odds(share * scale), odds((1 - share) * scale))
    if let draw { quote[.draw].back = PriceLadder(Price(draw)) }
    if market != .moneyline { quote.line = Line(pick([2.5, 2.5, 3.5]))! }
    if random.chance(0.2) {
      let (first, second) = market.sides
      quote[first].back = PriceLadder(quote.price(of: first), size: pick([0.5, 40, 900.25]))
      quote[second].lay = PriceLadder(Price(3))
    }
    if random.chance(0.5) { quote.time = now - .seconds(Double(random.below(isDisorderly ? 700 : 10))) }
    return quote
  }
}
