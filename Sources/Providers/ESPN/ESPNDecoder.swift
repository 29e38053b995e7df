import OddsCore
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
      return read(header, in: header["league"], odds: odds, into: &decoded)
    }
    guard json["events"].isArray else { throw Mistake("not an ESPN scoreboard: it has no events") }
    hasReadScoreboard = true
    if !json["events"].first.exists { leftOut = "an ESPN scoreboard with no games" }
    for event in json["events"].elements { read(event, in: json["leagues"].first, into: &decoded) }
  }

  /// A fight card or a tournament is one event with many games. A summary has its `odds` beside the event.
  private mutating func read(_ event: JSON, in league: JSON, odds: [JSON] = [], into decoded: inout Decoded) {
    let name = (event["name"].name ?? "an event").quoted
    let title = league["abbreviation"].name ?? league["name"].name
    let uid = event["uid"].name ?? league["uid"].name ?? ""
    let sport = Self.sports[String(uid.prefix { $0 != "~" })] ?? sport
    var games = event["competitions"].elements.map { (json: $0, league: title) }
    for draw in event["groupings"].elements {
      games += draw["competitions"].elements.map { ($0, Self.tour(of: draw, listedUnder: title)) }
    }
    // A tournament is listed before its draw is made.
    if games.isEmpty, sport != "tennis" || !event["id"].exists { decoded.skip("\(name): it has no games") }
    for (game, league) in games {
      do {
        guard let id = (games.count == 1 ? event : game)["id"].matchID else { throw Mistake("no id") }
        var fixture = try Self.fixture(of: game, in: event)
        fixture.league = league
        fixture.sport = sport
        add(fixture, as: id, odds: odds + game["odds"].elements, into: &decoded)
      } catch { decoded.skip("\(name): \(error)") }
    }
  }

  /// Each tour's scoreboard has all the draws of a tournament that they share.
  private static func tour(of draw: JSON, listedUnder league: String?) -> String? {
    guard league == "ATP" || league == "WTA", let slug = draw["grouping"]["slug"].name else { return league }
    return slug.hasPrefix("womens") ? "WTA" : slug.hasPrefix("mens") ? "ATP" : league
  }

  private static func fixture(of game: JSON, in event: JSON) throws(Mistake) -> Fixture {
    let sides = game["competitors"].elements.sorted { $0["homeAway"] == "home" && !($1["homeAway"] == "home") }
    let names = sides.compactMap { side in
      [side["team"], side["athlete"], side["roster"]].compactMap { $0["displayName"].name }.first
    }
    guard sides.count == 2, names.count == 2 else { throw Mistake("not a game of two sides") }
    guard let start = game["date"].instant ?? event["date"].instant else { throw Mistake("no date") }
    let state = (game["status"].exists ? game : event)["status"]["type"]
    var fixture = Fixture(teamA: names[0], teamB: names[1], start: start)
    fixture.status = state["state"] == "in" ? .live : state["state"] == "post" ? .finished : .scheduled
    fixture.isDateOnly = (game["timeValid"].bool ?? event["timeValid"].bool) == false
    if fixture.isDateOnly { fixture.start = Self.noon(ofEasternDayStarting: start) }
    fixture.stoppage = Self.stoppage(state)
    fixture.ending = Self.ending(state)
    if fixture.stoppage == .postponed || fixture.stoppage == .cancelled {
      fixture.status = .scheduled
    } else if fixture.status != .scheduled, let home = sides[0]["score"].name, let away = sides[1]["score"].name {
      fixture.score = "\(home)-\(away)"
    }
    return fixture
  }

  private mutating func add(_ fixture: Fixture, as id: MatchID, odds listed: [JSON], into decoded: inout Decoded) {
    var fixture = fixture
    var quotes: [Quote] = []
    for odds in listed where odds.isObject {
      guard let book = books.book(named: odds["provider"]["name"].name ?? "ESPN") else { continue }
      let moneyline = PerOutcome(odds["moneyline"]["home"], odds["moneyline"]["draw"], odds["moneyline"]["away"])
      let older = PerOutcome(odds["homeTeamOdds"], odds["drawOdds"], odds["awayTeamOdds"])
      let prices = Prices { outcome in
        guard !moneyline[outcome]["close"].exists else { return Self.american(moneyline[outcome]["close"]["odds"]) }
        return Self.american(older[outcome]["moneyLine"]) ?? older[outcome]["value"].price
      }
      quotes.append(
        Quote(book: book, prices: prices, flags: moneyline.draw.isObject || older.draw.isObject ? .threeWay : []))
      let opening = Prices { Self.american(moneyline[$0]["open"]["odds"]) }
      if fixture.opening == nil, !opening.isEmpty { fixture.opening = opening }
      quotes += Self.quote(
        .spread, odds["pointSpread"]["home"]["close"], odds["pointSpread"]["away"]["close"], book: book)
      quotes += Self.quote(.total, odds["total"]["over"]["close"], odds["total"]["under"]["close"], book: book)
    }
    decoded.events.append(.fixture(id, fixture))
    for var quote in quotes where !quote.offer.prices.isEmpty {
      // These are prices from before the game.
      if fixture.status != .scheduled { quote.offer.flags.insert(.suspended) }
      decoded.events.append(.quote(id, quote))
    }
  }

  /// ESPN puts a game with no time yet at midnight Eastern. Noon there is the same day in most of the world.
  private static func noon(ofEasternDayStarting midnight: Instant) -> Instant {
    [4, 5].contains(CivilTime(midnight).hour) ? midnight + .hours(12) : midnight
  }

  /// Marks a score that is not the one at full time, on which bets are settled.
  private static func ending(_ state: JSON) -> String? {
    switch state["name"] {
    case "STATUS_FINAL_AET": "extra time"
    case "STATUS_FINAL_PEN": "penalties"
    case "STATUS_FORFEIT": "forfeit"
    default: nil
    }
  }

  private static func stoppage(_ state: JSON) -> Stoppage? {
    switch state["name"] {
    case "STATUS_POSTPONED": .postponed
    case "STATUS_CANCELED", "STATUS_ABANDONED": .cancelled
    case "STATUS_SUSPENDED": .suspended
    default: state["state"] == "post" && state["completed"].bool == false ? .postponed : nil
    }
  }

  private static func american(_ json: JSON) -> Price? {
    json.number.map { Price(american: $0) } ?? (json.string?.lowercased().hasPrefix("ev") == true ? Price(2) : nil)
  }

  private static func quote(_ market: Market, _ first: JSON, _ second: JSON, book: Book) -> [Quote] {
    func line(_ side: JSON) -> Line? {
      side["line"] == "PK"
        ? .zero : side["line"].string.flatMap { Double(plain: $0.drop(while: \.isLetter)) }.flatMap(Line.init)
    }
    guard let held = line(first), line(second) == (market == .spread ? held.opposite : held) else { return [] }
    return [
      Quote(
        book: book, market: market, line: held, prices: Prices(american(first["odds"]), nil, american(second["odds"])))
    ]
  }
}
