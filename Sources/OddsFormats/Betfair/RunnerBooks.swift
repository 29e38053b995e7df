import OddsModel

/// The runners of one market.
struct RunnerBooks {
  private static let book = Book("betfair_ex")
  private static let capacity = 1024

  private var books: [RunnerBook] = []
  private var hasOffers = false
  /// Those whose prices the last changes may have moved.
  private(set) var moved: [Int64] = []

  func place(of id: Int64, handicap: Double = 0) -> Int? {
    books.indices.first { books[$0].id == id && books[$0].handicap == handicap }
  }

  /// Returns whether anything on show may have changed.
  mutating func apply(_ changes: JSON) -> Bool {
    moved.removeAll(keepingCapacity: true)
    for change in changes.elements {
      guard let id = change["id"].integer else { continue }
      let handicap = change["hc"].number ?? 0
      let index = place(of: id, handicap: handicap) ?? books.count
      guard index < Self.capacity else { continue }
      if index == books.count { books.append(RunnerBook(id: id, handicap: handicap)) }
      if books[index].apply(change) { moved.append(id) }
    }
    if !hasOffers, books.contains(where: \.hasHadOffers) {
      hasOffers = true
      moved = books.map(\.id)
    }
    return !moved.isEmpty
  }

  /// The best offers, or in a market that has never had any, the last traded prices.
  func quote(on market: MarketKey, places: BySelection<Int>) -> Quote {
    let runners = market.bet.selections.map { selection in
      guard let place = places[selection] else { return Runner(selection) }
      var runner = books[place].runner(as: selection)
      if !hasOffers { runner.back = PriceLadder(books[place].lastTraded.flatMap { Price($0) }) }
      return runner
    }
    var quote = Quote(market, runners: runners, by: Self.book)
    quote.flags = hasOffers ? .orderBook : .lastTraded
    quote.currency = hasOffers ? .pounds : nil
    return quote
  }
}
