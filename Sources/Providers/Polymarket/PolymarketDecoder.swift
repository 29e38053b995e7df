import OddsFeeds
import OddsFormats

/// Reads Polymarket's listings, order books and socket messages. A price is the inverse of the best ask.
struct PolymarketDecoder: RecordDecoder, Sendable {
  /// A rung among those of all games.
  private struct Place: Hashable, Comparable {
    let game, rung: Int

    static func < (a: Place, b: Place) -> Bool { (a.game, a.rung) < (b.game, b.rung) }
  }

  private static let book = Book("polymarket")
  /// Soccer's spreads and totals, and some leagues' props, are in sibling events, whose slugs are the game's and these.
  private static let siblingEndings = ["-more-markets", "-player-props"]

  /// Where the next page of a listing starts.
  private(set) var nextCursor: String?
  private(set) var leagues: PolymarketLeagues
  private(set) var games: [PolymarketGame] = []
  /// Listings that are not known to be something else than a game, and yet could not be read as one.
  private(set) var unreadable = 0

  private var placeOfGame: [MatchID: Int] = [:]
  private var placeOfSlug: [String: Int] = [:]
  private var placeOfToken: [String: Place] = [:]
  /// By the slug of their game, which may come later, and then by their ending.
  private var siblings: [String: [String: [PolymarketMarket]]] = [:]
  /// A game is built again for each sibling, and each of its faults is named once.
  private var faults = Set<String>()
  /// Those heard for each token, which outrank the prices of a listing.
  private var books: [String: OrderBook] = [:]
  private var resolved = Set<String>()
  /// The tokens last heard of in a saved reply, which no socket kept true.
  private var polled = Set<String>()
  private var others = 0
  private let isSaved: Bool

  /// With no leagues, it reads saved replies.
  init(leagues: PolymarketLeagues? = nil) {
    self.leagues = leagues ?? PolymarketLeagues(asked: nil)
    isSaved = leagues == nil
  }

  static func recognises(_ json: JSON) -> Bool {
    json["event_type"].exists || json["asset_id"].exists || json["conditionId"].exists || json["next_cursor"].exists
      || json["slug"].exists && (json["title"].exists || json["question"].exists) || json["events"].first["slug"].exists
      || PolymarketLeagues.isEntry(json)
  }

  /// The tokens whose prices are wanted.
  var tokens: [String] { Set(games.flatMap(\.rungs).filter(\.isOpen).flatMap(\.allTokens)).sorted() }

  var rungs: [Rung] { games.flatMap { game in game.rungs.map { rung($0, of: game.id) } } }

  /// Every game and quote. A listing's own prices lag, so they are forgotten unless they may stand in for missing books.
  mutating func board(keepingListed: Bool) -> [Event] {
    for game in games.indices where !keepingListed {
      for rung in games[game].rungs.indices where games[game].rungs[rung].isOpen {
        games[game].rungs[rung].asks = BySelection()
      }
    }
    return games.flatMap { game in [.fixture(game.id, game.fixture)] + game.rungs.map { quote($0, of: game.id) } }
  }

  /// Keeps the soonest games whose main lines fit, and then their other lines by rank. Returns what it drops.
  mutating func keepSoonest(upTo mostTokens: Int) -> (games: Int, lines: Int) {
    var room = mostTokens
    func fits(_ rungs: [PolymarketLine]) -> Bool {
      room -= rungs.filter(\.isOpen).flatMap(\.allTokens).count
      return room >= 0
    }
    var kept = games.sorted { $0.fixture.start < $1.fixture.start }.filter { fits($0.rungs.filter(\.isMain)) }
    let all = kept.map(\.rungs)
    for index in kept.indices { kept[index].rungs.removeAll { $0.isOpen && !$0.isMain } }
    for rank in PolymarketLine.Rank.allCases where rank != .main {
      for index in kept.indices {
        kept[index].rungs += all[index].filter { $0.isOpen && $0.rank == rank && fits([$0]) }
      }
    }
    let dropped = (games: games.count - kept.count, lines: all.joined().count - kept.map(\.rungs).joined().count)
    games = []
    placeOfGame = [:]
    placeOfSlug = [:]
    placeOfToken = [:]
    for game in kept { hold(game) }
    return dropped
  }

  var unread: UnreadMarkets { games.flatMap(\.unread).reduce(into: UnreadMarkets()) { $0.add($1) } }

  var leftOut: String? {
    let count = others + unreadable + siblings.keys.count { placeOfSlug[$0] == nil }
    if count > 0 {
      return count.counting("Polymarket listing") + " other than a game between two sides with a start time"
    }
    guard games.isEmpty else { return nil }
    return books.isEmpty && !leagues.isEmpty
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
        decoded.events.append(quote(games[place.game].rungs[place.rung], of: games[place.game].id))
      }
    } else if PolymarketLeagues.isEntry(json) {
      leagues.add(entry: json)
    } else if json["outcomes"].exists || json["question"].exists {
      read(event: json["events"].first, markets: [json], into: &decoded)
    } else if json["events"].isArray || json["id"].exists {
      nextCursor = json["next_cursor"].name
      for event in json["events"].isArray ? json["events"].elements : json.oneOrMany {
        read(event: event, markets: Array(event["markets"].elements), into: &decoded)
      }
    } else {
      throw Mistake(
        json["error"].name.map { "Polymarket says \($0.quoted)" } ?? "not a Polymarket event, market or message")
    }
  }

  private mutating func read(event: JSON, markets: [JSON], into decoded: inout Decoded) {
    let slug = event["slug"].name
    if let slug, let ending = Self.siblingEndings.first(where: slug.hasSuffix) {
      let parent = String(slug.dropLast(ending.count))
      siblings[parent, default: [:]][ending] = markets.map(PolymarketMarket.init)
      if let place = placeOfSlug[parent] { list(games[place], slug: parent, into: &decoded) }
    } else if let game = PolymarketGame(event: event, markets: markets, leagues: leagues) {
      list(game, slug: slug, into: &decoded)
    } else if Self.isPlainlyNoGame(event, markets: markets) {
      others += 1
    } else {
      unreadable += 1
    }
  }

  /// Such as a future, or a game's side event, whose title reads "A vs. B - Exact Score".
  private static func isPlainlyNoGame(_ event: JSON, markets: [JSON]) -> Bool {
    guard let title = event["title"].name else { return false }
    return title.contains(" - ") || !title.contains(" vs") && markets.allSatisfy { $0["sportsMarketType"].isNull }
  }

  private mutating func list(_ game: PolymarketGame, slug: String?, into decoded: inout Decoded) {
    var game = game
    let ofSiblings = slug.flatMap { siblings[$0] } ?? [:]
    for fault in game.buildLadders(adding: Self.siblingEndings.flatMap { ofSiblings[$0] ?? [] })
    where faults.insert(fault).inserted {
      decoded.skip(fault)
    }
    let isListedAgain = placeOfGame[game.id] != nil
    hold(game)
    if let slug { placeOfSlug[slug] = placeOfGame[game.id] }
    decoded.events.append(.fixture(game.id, game.fixture))
    for rung in game.rungs {
      decoded.events.append(quote(rung, of: game.id))
      guard isListedAgain, !rung.isAlternate, rung.bet.market != .moneyline else { continue }
      // The main line may have been an alternate before.
      let former = Quote(book: Self.book, bet: rung.bet, line: rung.line, flags: .alternate)
      decoded.events.append(.quote(game.id, former))
    }
  }

  /// In place of any earlier listing of it.
  private mutating func hold(_ game: PolymarketGame) {
    let place = placeOfGame[game.id] ?? games.count
    if place == games.count {
      games.append(game)
    } else {
      for token in exchange(&games[place], with: game).rungs.flatMap(\.allTokens) { placeOfToken[token] = nil }
    }
    placeOfGame[game.id] = place
    for (index, rung) in game.rungs.enumerated() {
      for token in rung.allTokens { placeOfToken[token] = Place(game: place, rung: index) }
    }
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
