import OddsFormats
import Upstreams

/// Reads Polymarket's listings, order books and socket messages. A price is the inverse of the best ask.
struct PolymarketDecoder: RecordDecoder, Sendable {
  /// A rung among those of all rows.
  private struct Place: Hashable, Comparable {
    let row, rung: Int

    static func < (a: Place, b: Place) -> Bool { (a.row, a.rung) < (b.row, b.rung) }
  }

  private static let book = Book("polymarket")

  /// Where the next page of a listing starts.
  private(set) var nextCursor: String?
  private(set) var listings: PolymarketListings
  private(set) var rows: [PolymarketRow] = []

  private var placeOfRow: [MatchID: Int] = [:]
  private var placeOfToken: [String: Place] = [:]
  /// Those heard for each token, which outrank the prices of a listing.
  private var books: [String: OrderBook] = [:]
  private var resolved = Set<String>()
  /// The tokens last heard of in a saved reply, which no socket kept true.
  private var polled = Set<String>()

  init(
    wanting wanted: PolymarketListings.Wanted = .everything, leagues: PolymarketLeagues = PolymarketLeagues(asked: nil)
  ) {
    listings = PolymarketListings(wanted: wanted, leagues: leagues)
  }

  private var isSaved: Bool { listings.wanted == .everything }

  static func recognises(_ json: JSON) -> Bool {
    json["event_type"].exists || json["asset_id"].exists || json["conditionId"].exists || json["next_cursor"].exists
      || json["slug"].exists && (json["title"].exists || json["question"].exists) || json["events"].first["slug"].exists
      || PolymarketLeagues.isEntry(json)
  }

  /// The tokens whose prices are wanted.
  var tokens: [String] { Set(rows.flatMap(\.rungs).filter(\.isOpen).flatMap(\.allTokens)).sorted() }

  var rungs: [Rung] { rows.flatMap { row in row.rungs.map { rung($0, of: row.id) } } }

  /// Every row and quote. A listing's own prices lag, so they are forgotten unless they may stand in for missing books.
  mutating func board(keepingListed: Bool) -> [Event] {
    for row in rows.indices where !keepingListed {
      for rung in rows[row].rungs.indices where rows[row].rungs[rung].isOpen {
        rows[row].rungs[rung].asks = BySelection()
      }
    }
    return rows.flatMap(events)
  }

  /// Keeps the soonest games whose main lines fit, and then their other lines by rank. Returns what it drops.
  mutating func keepSoonest(upTo mostTokens: Int) -> (games: Int, lines: Int) {
    var room = mostTokens
    func fits(_ rungs: [PolymarketLine]) -> Bool {
      room -= rungs.filter(\.isOpen).flatMap(\.allTokens).count
      return room >= 0
    }
    var kept = rows.sorted { $0.fixture.start < $1.fixture.start }.filter { fits($0.rungs.filter(\.isMain)) }
    let all = kept.map(\.rungs)
    for index in kept.indices { kept[index].rungs.removeAll { $0.isOpen && !$0.isMain } }
    for rank in PolymarketLine.Rank.allCases where rank != .main {
      for index in kept.indices {
        kept[index].rungs += all[index].filter { $0.isOpen && $0.rank == rank && fits([$0]) }
      }
    }
    let dropped = (games: rows.count - kept.count, lines: all.joined().count - kept.map(\.rungs).joined().count)
    rows = []
    placeOfRow = [:]
    placeOfToken = [:]
    for row in kept { hold(row) }
    return dropped
  }

  var unread: UnreadMarkets { rows.flatMap(\.unread).reduce(into: listings.unread) { $0.add($1) } }

  var leftOut: String? {
    if let leftOut = listings.leftOut { return leftOut }
    guard rows.isEmpty else { return nil }
    return books.isEmpty && !listings.leagues.isEmpty
      ? "Polymarket's list of sports, which has no games"
      : "Polymarket messages, which name tokens but no teams; give the game's Gamma event file too"
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    if json["event_type"].exists || json["asset_id"].exists {
      let tokens = try readMessage(json)
      if json["event_type"].exists {
        polled.subtract(tokens)
      } else if isSaved {
        polled.formUnion(tokens)
      }
      for place in Set(tokens.compactMap { placeOfToken[$0] }).sorted() {
        decoded.events.append(quote(rows[place.row].rungs[place.rung], of: rows[place.row].id))
      }
    } else if PolymarketLeagues.isEntry(json) {
      listings.leagues.add(entry: json)
    } else if json["outcomes"].exists || json["question"].exists {
      if let row = listings.read(market: json, into: &decoded) { list(row, into: &decoded) }
    } else if json["events"].isArray || json["id"].exists {
      nextCursor = json["next_cursor"].name
      for event in json["events"].isArray ? json["events"].elements : json.oneOrMany {
        if let row = listings.read(event: event, into: &decoded) { list(row, into: &decoded) }
      }
    } else {
      throw Mistake(
        json["error"].name.map { "Polymarket says \($0.quoted)" } ?? "not a Polymarket event, market or message")
    }
  }

  mutating func finish(into decoded: inout Decoded) {
    guard isSaved else { return }
    for row in listings.rowsOfLoneSiblings(into: &decoded) { list(row, into: &decoded) }
  }

  /// In place of any earlier listing of it.
  private mutating func list(_ row: PolymarketRow, into decoded: inout Decoded) {
    let old = placeOfRow[row.id].map { rows[$0] }
    hold(row)
    guard !row.fixture.isField else {
      let bets = Set(row.rungs.map(\.bet))
      let gone = (old?.rungs ?? []).filter { !bets.contains($0.bet) }.map { Quote(book: Self.book, bet: $0.bet) }
      decoded.events += [.begin(.message)] + gone.map { .quote(row.id, $0) } + events(of: row) + [.endOfMessage]
      return
    }
    decoded.events.append(.fixture(row.id, row.fixture))
    for rung in row.rungs {
      decoded.events.append(quote(rung, of: row.id))
      guard old != nil, !rung.isAlternate, rung.bet.market.hasLine else { continue }
      // The main line may have been an alternate before.
      let former = Quote(book: Self.book, bet: rung.bet, line: rung.line, flags: .alternate)
      decoded.events.append(.quote(row.id, former))
    }
  }

  private mutating func hold(_ row: PolymarketRow) {
    let place = placeOfRow[row.id] ?? rows.count
    if place == rows.count {
      rows.append(row)
    } else {
      for token in exchange(&rows[place], with: row).rungs.flatMap(\.allTokens) { placeOfToken[token] = nil }
    }
    placeOfRow[row.id] = place
    for (index, rung) in row.rungs.enumerated() {
      for token in rung.allTokens { placeOfToken[token] = Place(row: place, rung: index) }
    }
  }

  private func events(of row: PolymarketRow) -> [Event] {
    [.fixture(row.id, row.fixture)] + row.rungs.map { quote($0, of: row.id) }
  }

  /// Returns the tokens that it touched.
  private mutating func readMessage(_ json: JSON) throws(Mistake) -> [String] {
    var news: [BookNews] = []
    try PolymarketProtocol().read(json, into: &news)
    var touched: [String] = []
    for item in news {
      switch item {
      case .book(let token, let book):
        books[token] = book
        touched.append(token)
      case .change(let token, let change):
        // A log may begin after the opening book, and then only its word on the best ask can be used.
        if case .best(.ask, _) = change, books[token] == nil { books[token] = OrderBook() }
        try books[token]?.apply(change)
        if books[token] != nil { touched.append(token) }
      case .trading(let token, _):
        resolved.insert(token)
        touched.append(token)
      case .gap, .refusal, .reply, .failure: break
      }
    }
    return touched
  }

  /// Each answer is a token, with an order book of its own.
  private func rung(_ line: PolymarketLine, of id: MatchID) -> Rung {
    var blank = Quote(book: Self.book, bet: line.bet, line: line.line)
    if line.isAlternate { blank.flags.insert(.alternate) }
    if !line.isOpen || line.allTokens.contains(where: resolved.contains) { blank.flags.insert(.suspended) }
    blank.fee = line.fee.map(Fee.perContract)
    let contracts = line.tokens.selections.compactMap { selection in
      line.tokens[selection].map { Rung.Contract($0, yes: selection, no: nil, listed: books[$0]) }
    }
    return Rung(blank, of: id, contracts: line.isOpen || isSaved ? contracts : [])
  }

  private func quote(_ line: PolymarketLine, of id: MatchID) -> Event {
    var quote = rung(line, of: id).quote { books[$0] }
    let unheard = line.asks.selections.filter { line.tokens[$0].flatMap { books[$0] } == nil }
    for selection in unheard { quote[selection].back = PriceLadder(line.asks[selection].flatMap { Price(1 / $0) }) }
    // A listing's prices lag by minutes.
    if !unheard.isEmpty || !polled.isEmpty && line.allTokens.contains(where: polled.contains) {
      quote.flags = quote.flags.subtracting(.orderBook).union(.polled)
    }
    return .quote(id, quote)
  }
}
