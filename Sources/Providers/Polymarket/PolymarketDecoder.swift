import OddsCore
import OddsFormats

/// Reads Polymarket's listings, order books and socket messages. A price is the inverse of the best ask.
struct PolymarketDecoder: RecordDecoder, Sendable {
  /// Where the next page of a listing starts.
  private(set) var nextCursor: String?
  private(set) var unread = UnreadMarkets()

  private static let book = Book("polymarket")

  private var rungs: [(id: MatchID, start: Instant, rung: PolymarketGame.Rung)] = []
  private var rungOfToken: [String: Int] = [:]
  /// The asks heard for each token, which outrank those of a listing. Nil stands for an empty side.
  private var asks: [String: Double?] = [:]
  /// The contracts on offer at each ask, where a message has said.
  private var levels: [String: [Double: Double?]] = [:]
  private var resolved = Set<String>()
  private var games = Set<MatchID>()
  private var others = 0

  private let namesAwayFirst: Bool

  init(namesAwayFirst: Bool = false) { self.namesAwayFirst = namesAwayFirst }

  static func recognises(_ json: JSON) -> Bool {
    json["event_type"].exists || json["asset_id"].exists || json["conditionId"].exists || json["next_cursor"].exists
      || json["slug"].exists && (json["title"].exists || json["question"].exists) || json["events"].first["slug"].exists
  }

  /// The tokens whose prices are wanted.
  var tokens: [String] { rungOfToken.filter { rungs[$0.value].rung.isOpen }.keys.sorted() }

  /// From the reply of `/sports`: the series that holds a league's games, and which side its titles name first.
  static func league(_ name: String, inSports body: [UInt8]) -> (series: String?, namesAwayFirst: Bool) {
    let found = try? JSONParser().parse(body) { json in
      json.elements.first { $0["sport"].name == name }.map {
        ($0["series"].integer.map(String.init), $0["ordering"] == "away")
      }
    }
    return found ?? (nil, false)
  }

  /// Every quote. A listing's own prices lag, so they are forgotten unless they may stand in for missing books.
  mutating func quotes(keepingListed: Bool) -> [Event] {
    for index in rungs.indices where rungs[index].rung.isOpen && !keepingListed {
      rungs[index].rung.asks = PerOutcome(all: nil)
    }
    return rungs.indices.map(quote)
  }

  /// Keeps every main line, and of the others as many as fit, the soonest games' first. Returns how many it drops.
  mutating func keepLines(upTo mostTokens: Int) -> Int {
    var room = mostTokens - rungs.filter { $0.rung.isMain && $0.rung.isOpen }.flatMap(\.rung.allTokens).count
    var dropped = Set<Int>()
    for index in rungs.indices.sorted(by: { rungs[$0].start < rungs[$1].start })
    where !rungs[index].rung.isMain && rungs[index].rung.isOpen {
      room -= rungs[index].rung.allTokens.count
      if room < 0 { dropped.insert(index) }
    }
    let kept = rungs.indices.filter { !dropped.contains($0) }.map { rungs[$0] }
    rungs = []
    rungOfToken = [:]
    for entry in kept { add(entry) }
    return dropped.count
  }

  /// Takes over what another decoder has heard of the tokens listed here.
  mutating func adoptBooks(of other: PolymarketDecoder) {
    asks = other.asks.filter { rungOfToken[$0.key] != nil }
    levels = other.levels.filter { rungOfToken[$0.key] != nil }
  }

  var leftOut: String? {
    if others > 0 {
      return others.counting("Polymarket listing") + " other than a game between two sides with a start time"
    }
    return !games.isEmpty
      ? nil : "Polymarket messages, which name tokens but no teams; give the game's Gamma event file too"
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    if json["event_type"].exists || json["asset_id"].exists {
      for index in Set(readMessage(json).compactMap { rungOfToken[$0] }).sorted() {
        decoded.events.append(quote(index))
      }
    } else if json["outcomes"].exists || json["question"].exists {
      list(
        PolymarketGame(event: json["events"].first, markets: [json], leagueNamesAwayFirst: namesAwayFirst),
        into: &decoded)
    } else if json["events"].isArray || json["id"].exists {
      nextCursor = json["next_cursor"].name
      for event in json["events"].isArray ? json["events"].elements : json.oneOrMany {
        list(
          PolymarketGame(event: event, markets: Array(event["markets"].elements), leagueNamesAwayFirst: namesAwayFirst),
          into: &decoded)
      }
    } else {
      throw Mistake(
        json["error"].name.map { "Polymarket says \($0.quoted)" } ?? "not a Polymarket event, market or message")
    }
  }

  private mutating func list(_ game: PolymarketGame?, into decoded: inout Decoded) {
    guard let game else {
      others += 1
      return
    }
    let isListedAgain = !games.insert(game.id).inserted
    for type in game.unread { unread.add(type) }
    decoded.events.append(.fixture(game.id, game.fixture))
    for rung in game.rungs {
      add((game.id, game.fixture.start, rung))
      decoded.events.append(quote(rungs.count - 1))
      guard isListedAgain, !rung.isAlternate, rung.bet.market != .moneyline else { continue }
      // The main line may have been an alternate before.
      var former = Quote(book: Self.book, line: rung.line, flags: .alternate)
      former.bet = rung.bet
      decoded.events.append(.quote(game.id, former))
    }
  }

  private mutating func add(_ entry: (id: MatchID, start: Instant, rung: PolymarketGame.Rung)) {
    for token in entry.rung.allTokens { rungOfToken[token] = rungs.count }
    rungs.append(entry)
  }

  /// Returns the tokens that it touched.
  private mutating func readMessage(_ json: JSON) -> [String] {
    let token = json["asset_id"].string ?? ""
    if json["event_type"] == "market_resolved" {
      let tokens = json["assets_ids"].elements.compactMap(\.string)
      resolved.formUnion(tokens.filter { rungOfToken[$0] != nil })
      return tokens
    }
    if json["asks"].isArray {
      levels[token] = [:]
      for level in json["asks"].elements { setLevel(level, of: token) }
      asks.updateValue(levels[token]?.keys.min(), forKey: token)
      return [token]
    }
    var touched: [String] = []
    for change in [json] + json["price_changes"].elements + json["changes"].elements {
      let token = change["asset_id"].string ?? token
      if change["side"] == "SELL", !change["event_type"].exists, change["price"].exists, levels[token] != nil {
        setLevel(change, of: token)
        asks.updateValue(levels[token]?.keys.min(), forKey: token)
      } else if !change["best_ask"].exists {
        continue
      }
      if change["best_ask"].exists { asks.updateValue(change["best_ask"].number, forKey: token) }
      touched.append(token)
    }
    return touched
  }

  private mutating func setLevel(_ json: JSON, of token: String) {
    guard let price = json["price"].number else { return }
    let size = json["size"].number
    levels[token]?[price] = size == 0 ? .none : .some(size)
  }

  private func liquidity(of rung: PolymarketGame.Rung) -> Liquidity {
    var liquidity = Liquidity()
    for outcome in Outcome.allCases {
      guard let token = rung.tokens[outcome], case let ask?? = asks[token], case let contracts?? = levels[token]?[ask]
      else { continue }
      liquidity.sizes[outcome] = contracts * ask
      liquidity.currency = .dollars
    }
    return liquidity
  }

  private func quote(_ index: Int) -> Event {
    let (id, _, rung) = rungs[index]
    let prices = Prices { outcome in
      (rung.tokens[outcome].flatMap { asks[$0] } ?? rung.asks[outcome]).flatMap { Price(1 / $0) }
    }
    var quote = Quote(
      book: Self.book, line: rung.line, prices: prices, flags: rung.isThreeWay ? .threeWay : [])
    quote.bet = rung.bet
    quote.liquidity = liquidity(of: rung)
    if rung.isAlternate { quote.offer.flags.insert(.alternate) }
    if !rung.isOpen || Outcome.allCases.contains(where: { rung.tokens[$0].map(resolved.contains) == true }) {
      quote.offer.flags.insert(.suspended)
    }
    // A listing's prices lag by minutes.
    let isFromListing = Outcome.allCases.contains {
      rung.asks[$0] != nil && rung.tokens[$0].flatMap { asks[$0] } == nil
    }
    quote.offer.flags.insert(isFromListing ? .polled : .orderBook)
    quote.offer.fee = rung.fee.map(Fee.perContract)
    return .quote(id, quote)
  }
}
