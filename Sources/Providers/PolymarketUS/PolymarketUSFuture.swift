import OddsFormats

/// The markets of Polymarket US that ask one question, each of its own runner.
struct PolymarketUSFuture {
  let id: MatchID
  let title: String
  let known: (future: Future, year: Int)?

  private let ends: Instant
  private let league: League?
  private var entries: [(slug: String, runner: String, contract: Contract)]

  /// It also lists elections and the like as futures.
  static func isRunner(_ market: JSON) -> Bool {
    market["sportsMarketType"] == "futures" && (market["category"].isNull || market["category"] == "sports")
  }

  /// With this one runner. A slug reads "tec-mlb-champ-2030-09-27-owl".
  init(market: JSON) throws(Mistake) {
    let long = market.side(isLong: true)
    guard let slug = market["slug"].name, let title = market["question"].name, let ends = market["endDate"].instant,
      let long, let runner = market["title"].name ?? long["team"]["name"].name
    else { throw Mistake("it has no slug, question, end, long side or runner") }
    guard long["description"].name != "No" else { throw Mistake("its long side is not the yes") }
    let words = slug.split(separator: "-").map(String.init)
    let code = long["team"]["league"].name ?? words.dropFirst().first ?? ""
    // Two leagues or seasons may ask the same question.
    let stem = words.dropLast().prefix { $0.count != 4 || Int($0) == nil }
    id = MatchID((stem + [CivilTime(ends).year.description] + title.parts).joined(separator: "-"))
    (self.title, self.ends) = (title, ends)
    league = League.named(code, at: "polymarket-us")
    known = Self.future(titled: title, under: code, ends: ends)
    entries = [(slug, runner, Contract(polymarketUS: market))]
  }

  /// `code` is its league's or its tour's.
  static func future(titled title: String, under code: String, ends: Instant) -> (future: Future, year: Int)? {
    let sport = League.named(code, at: "polymarket-us")?.sport ?? (code == "pga" ? "golf" : code)
    return PolymarketTitle.future(titled: title, tags: [sport], ends: ends)
  }

  /// A market that comes again takes its own place.
  mutating func add(_ other: PolymarketUSFuture) {
    entries.removeAll { entry in other.entries.contains { $0.slug == entry.slug } }
    entries += other.entries
  }

  /// It never says for sure that a runner has lost, so a closed one is only suspended.
  func events() throws(Mistake) -> [Event] {
    let quotes = entries.map { _, runner, contract in
      var quote = Quote(book: PolymarketUSDecoder.book, bet: Bet(runner: runner), flags: .polled)
      quote.fee = contract.feeRate.map(Fee.perContract)
      guard contract.isOpen else {
        quote.flags.insert(.suspended)
        return quote
      }
      let costs: BySelection<Double> = [.yes: contract.yes.cost, .no: contract.no.cost]
      quote.prices = costs.map { Price(1 / $0) }
      return quote
    }
    return [.fixture(id, try fixture())] + quotes.filter { !$0.isWithdrawal }.map { .quote(id, $0) }
  }

  private func fixture() throws(Mistake) -> Fixture {
    let runners = entries.map { Field.Runner($0.runner) }
    if let known { return try known.future.fixture(in: known.year, runners: runners, settles: ends) }
    return try Fixture(future: title, runners: runners, isExclusive: false, settles: ends, league: league)
  }
}

/// Those gathered from some replies, whose lists mix them and cut them into pages.
struct PolymarketUSFutures {
  private(set) var all: [PolymarketUSFuture] = []
  private var places: [MatchID: Int] = [:]

  /// `areWhole` for the markets of an event, which replace all that was known of it.
  mutating func read(_ markets: [JSON], areWhole: Bool, faults: inout Decoded) {
    var seen = Set<MatchID>()
    for market in markets {
      do {
        let future = try PolymarketUSFuture(market: market)
        let isFresh = seen.insert(future.id).inserted && areWhole
        if let place = places[future.id] {
          if isFresh { all[place] = future } else { all[place].add(future) }
        } else {
          places[future.id] = all.count
          all.append(future)
        }
      } catch { faults.skip("\(market["slug"].name?.quoted ?? "a market"): \(error)") }
    }
  }
}

extension [PolymarketUSFuture] {
  /// One that makes no field costs no other.
  func append(to decoded: inout Decoded) {
    for future in self {
      do { decoded.events += try future.events() } catch { decoded.skip("\(future.title.quoted): \(error)") }
    }
  }
}
