import OddsFormats

/// Reads ESPN's scoreboard, and its summary of one game.
struct ESPNDecoder: RecordDecoder {
  /// By the first part of a `uid`, as in "s:20~l:28".
  private static let sports = [
    "s:1": "baseball", "s:20": "american football", "s:40": "basketball", "s:70": "ice hockey", "s:600": "soccer",
    "s:850": "tennis",
  ]

  private(set) var leftOut: String?
  private(set) var hasReadScoreboard = false
  private var books = BookCache()
  /// The sport that was asked for, which stands where a reply names none.
  private let sport: String?

  init(sport: String? = nil) { self.sport = sport }

  static func recognises(_ json: JSON) -> Bool {
    json["events"].isArray && (json["leagues"].isArray || json["events"].first["competitions"].isArray)
      || json["header"]["competitions"].isArray
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    let header = json["header"]
    if header["competitions"].isArray {
      let odds = Array(json["pickcenter"].elements) + json["odds"].elements
      return read(header, in: header["league"], odds: odds, box: json["boxscore"], into: &decoded)
    }
    guard json["events"].isArray else { throw Mistake("not an ESPN scoreboard: it has no events") }
    hasReadScoreboard = true
    if !json["events"].first.exists { leftOut = "an ESPN scoreboard with no games" }
    for event in json["events"].elements { read(event, in: json["leagues"].first, into: &decoded) }
  }

  /// A fight card or a tournament is one event with many games. A summary has its `odds` and `box` beside it.
  private mutating func read(
    _ event: JSON, in league: JSON, odds: [JSON] = [], box: JSON? = nil, into decoded: inout Decoded
  ) {
    let name = (event["name"].name ?? "an event").quoted
    let title = league["abbreviation"].name ?? league["name"].name
    let uid = event["uid"].name ?? league["uid"].name ?? ""
    let sport = Self.sports[String(uid.prefix { $0 != "~" })] ?? sport ?? title.flatMap(League.named)?.sport
    var games = event["competitions"].elements.map { (json: $0, league: title) }
    for draw in event["groupings"].elements {
      games += draw["competitions"].elements.map { ($0, Self.tour(of: draw, listedUnder: title)) }
    }
    // A tournament is listed before its draw is made.
    if games.isEmpty, sport != "tennis" || !event["id"].exists { decoded.skip("\(name): it has no games") }
    for (game, league) in games {
      do {
        guard let id = (games.count == 1 ? event : game)["id"].matchID else { throw Mistake("no id") }
        try add(
          ESPNGame(game, in: event, box: box, sport: sport), as: id, league: league, odds: odds + game["odds"].elements,
          into: &decoded)
      } catch { decoded.skip("\(name): \(error)") }
    }
  }

  /// Each tour's scoreboard has all the draws of a tournament that they share.
  private static func tour(of draw: JSON, listedUnder league: String?) -> String? {
    guard league == "ATP" || league == "WTA", let slug = draw["grouping"]["slug"].name else { return league }
    return slug.hasPrefix("womens") ? "WTA" : slug.hasPrefix("mens") ? "ATP" : league
  }

  private mutating func add(
    _ game: ESPNGame, as id: MatchID, league: String?, odds listed: [JSON], into decoded: inout Decoded
  ) throws(Mistake) {
    var fixture = try game.fixture()
    fixture.league = league
    var quotes: [Quote?] = []
    for json in listed where json.isObject {
      guard let book = books.book(named: json["provider"]["name"].name ?? "ESPN") else { continue }
      let odds = ESPNOdds(json: json, book: book, codes: game.codes)
      if fixture.opening == nil, !odds.opening.isEmpty { fixture.opening = odds.opening }
      for market in Market.gameLines {
        do { quotes.append(try odds.quote(in: market)) } catch {
          decoded.skip("\(fixture.title.printable), \(book.name.printable): \(error)")
        }
      }
    }
    decoded.events.append(.fixture(id, fixture))
    for case var quote? in quotes where quote.hasPrices {
      // These are prices from before the game.
      if fixture.status != .scheduled { quote.flags.insert(.suspended) }
      decoded.events.append(.quote(id, quote))
    }
  }
}
