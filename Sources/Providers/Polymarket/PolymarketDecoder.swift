import OddsCore
import OddsFormats

/// Reads Polymarket's listings, order books and socket messages. A price is the inverse of the best ask.
struct PolymarketDecoder: RecordDecoder, Sendable {
  /// Where the next page of a listing starts.
  private(set) var nextCursor: String?

  private static let book = Book("polymarket")

  private var bets: [(id: MatchID, bet: PolymarketGame.Bet)] = []
  private var betOfToken: [String: Int] = [:]
  /// The asks heard for each token, which outrank those of a listing. Nil stands for an empty side.
  private var asks: [String: Double?] = [:]
  /// Whole ask sides, kept only because older deltas carry no best price.
  private var levels: [String: Set<Double>] = [:]
  private var resolved = Set<String>()
  private var games = 0
  private var others = 0

  private let namesAwayFirst: Bool

  init(namesAwayFirst: Bool = false) { self.namesAwayFirst = namesAwayFirst }

  static func recognises(_ json: JSON) -> Bool {
    json["event_type"].exists || json["asset_id"].exists || json["conditionId"].exists || json["next_cursor"].exists
      || json["slug"].exists && (json["title"].exists || json["question"].exists) || json["events"].first["slug"].exists
  }

  /// The tokens whose prices are wanted.
  var tokens: [String] { betOfToken.filter { bets[$0.value].bet.isOpen }.keys.sorted() }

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
    for index in bets.indices where bets[index].bet.isOpen && !keepingListed {
      bets[index].bet.asks = PerOutcome(all: nil)
    }
    return bets.indices.map(quote)
  }

  /// Takes over what another decoder has heard of the tokens listed here.
  mutating func adoptBooks(of other: PolymarketDecoder) {
    asks = other.asks.filter { betOfToken[$0.key] != nil }
    levels = other.levels.filter { betOfToken[$0.key] != nil }
  }

  var leftOut: String? {
    if others > 0 {
      return others.counting("Polymarket listing") + " other than a game between two sides with a start time"
    }
    return games > 0 ? nil : "Polymarket messages, which name tokens but no teams; give the game's Gamma event file too"
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    if json["event_type"].exists || json["asset_id"].exists {
      for index in Set(readMessage(json).compactMap { betOfToken[$0] }).sorted() { decoded.events.append(quote(index)) }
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
    games += 1
    decoded.events.append(.fixture(game.id, game.fixture))
    for bet in game.bets {
      for token in Outcome.allCases.compactMap({ bet.tokens[$0] }) { betOfToken[token] = bets.count }
      bets.append((game.id, bet))
      decoded.events.append(quote(bets.count - 1))
    }
  }

  /// Returns the tokens that it touched.
  private mutating func readMessage(_ json: JSON) -> [String] {
    let token = json["asset_id"].string ?? ""
    if json["event_type"] == "market_resolved" {
      let tokens = json["assets_ids"].elements.compactMap(\.string)
      resolved.formUnion(tokens.filter { betOfToken[$0] != nil })
      return tokens
    }
    if json["asks"].isArray {
      levels[token] = Set(json["asks"].elements.filter { $0["size"].number != 0 }.compactMap { $0["price"].number })
      asks.updateValue(levels[token]?.min(), forKey: token)
      return [token]
    }
    var touched: [String] = []
    for change in [json] + json["price_changes"].elements + json["changes"].elements {
      let token = change["asset_id"].string ?? token
      if change["side"] == "SELL", !change["event_type"].exists, let price = change["price"].number,
        levels[token] != nil
      {
        if change["size"].number == 0 { levels[token]?.remove(price) } else { levels[token]?.insert(price) }
        asks.updateValue(levels[token]?.min(), forKey: token)
      } else if !change["best_ask"].exists {
        continue
      }
      if change["best_ask"].exists { asks.updateValue(change["best_ask"].number, forKey: token) }
      touched.append(token)
    }
    return touched
  }

  private func quote(_ index: Int) -> Event {
    let (id, bet) = bets[index]
    let prices = Prices { outcome in
      (bet.tokens[outcome].flatMap { asks[$0] } ?? bet.asks[outcome]).flatMap { Price(1 / $0) }
    }
    var quote = Quote(
      book: Self.book, market: bet.market, line: bet.line, prices: prices, flags: bet.isThreeWay ? .threeWay : [])
    if !bet.isOpen || Outcome.allCases.contains(where: { bet.tokens[$0].map(resolved.contains) == true }) {
      quote.offer.flags.insert(.suspended)
    }
    // A listing's prices lag by minutes.
    let isFromListing = Outcome.allCases.contains { bet.asks[$0] != nil && bet.tokens[$0].flatMap { asks[$0] } == nil }
    quote.offer.flags.insert(isFromListing ? .polled : .orderBook)
    quote.offer.commission = bet.fee
    return .quote(id, quote)
  }
}
