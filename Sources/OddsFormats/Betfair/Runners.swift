import OddsCore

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
