import OddsModel

/// Sources that list the same three games, each with the sides as it likes. Every source has two books of its own, and
/// one book comes by them all. The books' clocks are right, whatever the system's is set to. No game has a score
/// model, since the prices at its lines are drawn apart.
struct SimulatedFeeds {
  private static let games = [
    ("Alder", "Birch", "basketball"), ("Cedar", "Dunmore", "handball"), ("Elmton", "Foxley", "ice hockey"),
  ]

  var random: SeededRandom
  var now = epoch
  /// The kinds of quote that it has made.
  private(set) var made = Set<String>()

  init(seed: UInt64) { random = SeededRandom(seed: seed) }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[random.below(values.count)] }

  mutating func anyGame() -> MatchID { .number(Int64(random.below(Self.games.count))) }

  mutating func fixture(of id: MatchID) -> Fixture {
    let (first, second, sport) = Self.games[Int(id.description)!]
    var fixture = Fixture(teamA: first, teamB: second, start: epoch + .hours(100))
    if random.chance(0.4) { fixture.teams = Teams(second, first) }
    fixture.sport = sport
    fixture.hasDraw = sport == "handball"
    return fixture
  }

  /// Most of the games, with some quotes for each.
  mutating func listing(from source: SourceID) -> [Event] {
    Self.games.indices.filter { _ in random.chance(0.85) }.flatMap { game in
      let key = matchKey(source, game)
      let fixture = fixture(of: key.id)
      return [.fixture(key.id, fixture)] + (0..<4).map { _ in quote(on: key, fixture) }
    }
  }

  mutating func quote(on key: MatchKey, _ fixture: Fixture) -> Event {
    let book = pick(["timed\(key.source.index)", "dear\(key.source.index)", "everywhere"])
    let kind = pick(["moneyline", "moneyline", "moneyline", "spread", "total", "total", "prop"])
    let market = Market(rawValue: kind) ?? .total
    let hasDraw = market == .moneyline && random.chance(["handball": 0.85, "ice hockey": 0.5][fixture.sport!] ?? 0)
    var quote = Quote(
      book: Book(book), bet: kind == "prop" ? Bet(.total, subject: "Ann Ray", stat: "points") : Bet(market),
      time: time(at: book))
    if market != .moneyline {
      quote.line = Line(NaiveBoard.line(pick([2.5, 2.5, 2.5, 3.5]), in: market, of: fixture))!
      if random.chance(0.25) { quote.flags.insert(.alternate) }
    }
    let isTurned = market != .total && fixture.teamA > fixture.teamB
    let share = (isTurned ? 0.45 : 0.55) + random.uniform(-0.04, 0.04)
    let scale = hasDraw ? 0.77 : 1.03
    // Unrounded, so that no book comes back to an old price and is taken for a ghost.
    func price(_ chance: Double) -> Price? { Price(1 / chance) }
    let (first, second) = market.sides
    let size: Double? = pick([nil, nil, nil, nil, 20_000, 0.5])
    quote[first].back = PriceLadder(price(share * scale), size: size)
    quote[second].back = PriceLadder(price((1 - share) * scale))
    if hasDraw { quote[.draw].back = PriceLadder(price(random.uniform(0.25, 0.27))) }
    made.formUnion([hasDraw ? "three-way" : kind, quote.isAlternate ? "alternate" : kind, size == nil ? kind : "size"])
    return .quote(key.id, quote)
  }

  /// With no prices, in the place of a quote that stands.
  func retraction(of offer: NaiveBoard.Offer, on key: MatchKey, _ fixture: Fixture, isSuspension: Bool) -> Event {
    let place = offer.place
    let bet = Bet(
      place.market, subject: place.subject, stat: place.subject.map { _ in "points" }, hasDraw: place.isRegulation)
    var quote = Quote(
      book: Book(place.book), bet: bet, flags: isSuspension ? .suspended : [], time: time(at: place.book))
    if let line = place.alternateLine {
      quote.line = Line(NaiveBoard.line(line, in: place.market, of: fixture))!
      quote.flags.insert(.alternate)
    }
    return .quote(key.id, quote)
  }

  private func time(at book: String) -> Instant? { book.hasPrefix("dear") ? nil : now }
}
