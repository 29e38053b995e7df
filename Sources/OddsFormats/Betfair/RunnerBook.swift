import OddsCore

/// What is on offer for one runner. A stream carries whichever of the three kinds of ladder was subscribed to.
struct RunnerBook {
  let id: Int64
  let handicap: Double
  private(set) var lastTraded: Double?
  private(set) var hasHadOffers = false
  private var allBacks = Ladder()
  private var shownBacks = Ladder()
  private var topBacks = Ladder()
  private var allLays = Ladder()
  private var shownLays = Ladder()
  private var topLays = Ladder()

  private var trades = Ladder()
  private var statedVolume = 0.0

  init(id: Int64, handicap: Double) {
    self.id = id
    self.handicap = handicap
  }

  /// In Betfair's PRO files `tv` is not the running total, so the trades themselves count where they are sent.
  @inline(__always) var volume: Double { trades.isEmpty ? statedVolume : (trades.total * 100).rounded() / 100 }

  /// Adds its prices at one level of the order book, of which the best is zero.
  @inline(__always) borrowing func describe(level number: Int, as outcome: Outcome, in level: inout Depth.Level) {
    if let back = !allBacks.isEmpty ? allBacks[number] : !shownBacks.isEmpty ? shownBacks[number] : topBacks[number] {
      level.back[outcome] = Price(back.price)
      level.backSizes[outcome] = back.size
    }
    if let lay = !allLays.isEmpty ? allLays[number] : !shownLays.isEmpty ? shownLays[number] : topLays[number] {
      level.lay[outcome] = Price(lay.price)
      level.laySizes[outcome] = lay.size
    }
  }

  /// Returns whether anything on show may have changed. Most messages are about deeper levels.
  mutating func apply(_ change: JSON) -> Bool {
    var isNew = false
    for (key, value) in change.members {
      if let isTopNew = applyOffers(key, value) {
        isNew = isNew || isTopNew || !hasHadOffers
        hasHadOffers = true
      } else if applyTrades(key, value) {
        isNew = true
      }
    }
    return isNew
  }

  /// Nil for a key that names no ladder of offers.
  @inline(__always) private mutating func applyOffers(_ key: JSON, _ value: JSON) -> Bool? {
    switch key {
    case "atb": allBacks.apply(value, keyedBy: .highestPrice)
    case "atl": allLays.apply(value, keyedBy: .lowestPrice)
    case "batb": topBacks.apply(value, keyedBy: .level)
    case "batl": topLays.apply(value, keyedBy: .level)
    case "bdatb": shownBacks.apply(value, keyedBy: .level)
    case "bdatl": shownLays.apply(value, keyedBy: .level)
    default: nil
    }
  }

  @inline(__always) private mutating func applyTrades(_ key: JSON, _ value: JSON) -> Bool {
    switch key {
    case "trd": _ = trades.apply(value, keyedBy: .highestPrice)
    case "tv": statedVolume = value.number ?? 0
    case "ltp": lastTraded = value.number
    default: return false
    }
    return true
  }
}

/// The runners of one market.
struct Runners {
  /// The runner of each outcome of one bet, as places in the list.
  typealias Places = PerOutcome<Int?>

  private static let book = Book("betfair_ex")
  private static let capacity = 1024

  private var books: [RunnerBook] = []

  func place(of id: Int64?, handicap: Double = 0) -> Int? {
    books.indices.first { books[$0].id == id && books[$0].handicap == handicap }
  }

  /// Returns whether anything on show may have changed.
  @inline(__always) mutating func apply(_ changes: JSON) -> Bool {
    var isNew = false
    for change in changes.elements {
      guard let id = change["id"].integer else { continue }
      let handicap = change["hc"].number ?? 0
      let index = place(of: id, handicap: handicap) ?? books.count
      guard index < Self.capacity else { continue }
      if index == books.count { books.append(RunnerBook(id: id, handicap: handicap)) }
      if books[index].apply(change) { isNew = true }
    }
    return isNew
  }

  /// The best offers, or in a market that has never had any, the last traded prices.
  func quote(of places: Places) -> Quote {
    guard books.indices.contains(where: { books[$0].hasHadOffers }) else {
      let traded = Prices { places[$0].flatMap { books[$0].lastTraded }.flatMap { Price($0) } }
      return Quote(book: Self.book, prices: traded, flags: .lastTraded)
    }
    let best = level(0, of: places)
    var liquidity = Liquidity()
    liquidity.sizes = best.backSizes
    liquidity.lay = best.lay
    liquidity.laySizes = best.laySizes
    liquidity.currency = .pounds
    var quote = Quote(book: Self.book, prices: best.back, flags: .orderBook)
    quote.liquidity = liquidity
    return quote
  }

  func depth(of places: Places) -> Depth {
    var depth = Depth()
    depth.levels.reserveCapacity(Depth.mostLevels)
    while depth.levels.count < Depth.mostLevels, case let next = level(depth.levels.count, of: places),
      next != Depth.Level()
    {
      depth.levels.append(next)
    }
    Outcome.each { outcome in
      if let volume = places[outcome].map({ books[$0].volume }), volume > 0 { depth.traded[outcome] = volume }
    }
    return depth
  }

  private func level(_ number: Int, of places: Places) -> Depth.Level {
    var level = Depth.Level()
    Outcome.each { outcome in
      if let place = places[outcome] { books[place].describe(level: number, as: outcome, in: &level) }
    }
    return level
  }
}
