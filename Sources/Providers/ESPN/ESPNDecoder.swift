import OddsCore
import OddsFormats

/// Reads ESPN's scoreboard.
struct ESPNDecoder: RecordDecoder {
  private(set) var leftOut: String?
  private var books = BookCache()

  init() {}

  static func recognises(_ json: JSON) -> Bool {
    json["events"].isArray && (json["leagues"].isArray || json["events"].first["competitions"].isArray)
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    guard json["events"].isArray else { throw Mistake("not an ESPN scoreboard: it has no events") }
    if !json["events"].first.exists { leftOut = "an ESPN scoreboard with no games" }
    let league = json["leagues"].first["abbreviation"].name ?? json["leagues"].first["name"].name
    for event in json["events"].elements {
      // A fight card or a tournament is one event with many competitions.
      let games =
        Array(event["competitions"].elements) + event["groupings"].elements.flatMap { $0["competitions"].elements }
      for game in games {
        do {
          try read(game, id: (games.count == 1 ? event : game)["id"].matchID, of: event, league: league, into: &decoded)
        } catch { decoded.skip("\((event["name"].name ?? "an event").quoted): \(error)") }
      }
    }
  }

  private mutating func read(_ game: JSON, id: MatchID?, of event: JSON, league: String?, into decoded: inout Decoded)
    throws(Mistake)
  {
    let sides = game["competitors"].elements.sorted { $0["homeAway"] == "home" && !($1["homeAway"] == "home") }
    let names = sides.compactMap { $0["team"]["displayName"].name ?? $0["athlete"]["displayName"].name }
    guard sides.count == 2, names.count == 2 else { throw Mistake("not a game of two sides") }
    guard let id, let start = game["date"].instant ?? event["date"].instant else { throw Mistake("no id or date") }
    let state = (game["status"].exists ? game : event)["status"]["type"]
    var fixture = Fixture(teamA: names[0], teamB: names[1], start: start, league: league)
    fixture.status = state["state"] == "in" ? .live : state["state"] == "post" ? .finished : .scheduled
    fixture.isDateOnly = game["timeValid"].bool == false
    if fixture.isDateOnly { fixture.start = Self.noon(ofEasternDayStarting: start) }
    fixture.stoppage = Self.stoppage(state)
    if fixture.stoppage == .postponed || fixture.stoppage == .cancelled {
      fixture.status = .scheduled
    } else if fixture.status != .scheduled, let home = sides[0]["score"].name, let away = sides[1]["score"].name {
      fixture.score = "\(home)-\(away)"
    }

    var quotes: [Quote] = []
    for odds in game["odds"].elements where odds.isObject {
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
