import OddsCore
import OddsFormats

/// Reads the events of Gemini Predictions, alone or in a list.
struct GeminiDecoder: VenueDecoder {
  static let title = "Gemini"
  static let book = Book("gemini")

  private static let markets: [Substring: Market] = ["M": .moneyline, "S": .spread, "T": .total]

  var slate: Slate

  static func recognises(_ json: JSON) -> Bool {
    isEvent(json) || isEvent(json["data"].first) || json["data"].isArray && json["pagination"]["offset"].exists
      || json["error"] == "Event not found" || json["result"] == "error" && json["reason"].isString
      || gameless(json) != nil
  }

  static func error(in json: JSON) -> String? {
    json["result"] == "error" ? json["message"].string : json["error"].string
  }

  static func gameless(_ json: JSON) -> String? {
    if json["bids"].first["amount"].exists || json["asks"].first["amount"].exists {
      return "an order book of Gemini's, which names no game"
    }
    let isAnswer =
      json["id"].isString && json["status"].integer != nil
      && json.members.allSatisfy { $0.key == "id" || $0.key == "status" || $0.key == "error" }
    let isQuote = json["s"].name?.lowercased().hasPrefix("gemi-") == true
    return isAnswer || isQuote ? "messages of Gemini's socket, which oddstop does not read" : nil
  }

  mutating func read(reply json: JSON) throws(Mistake) {
    guard json["data"].isArray || Self.isEvent(json) else { throw Mistake("not a list of Gemini's events") }
    if json["data"].isArray { slate.page = Page(of: json["data"], total: json["pagination"]["total"]) }
    // A winner holds its game's spread and total, which may be listed on their own as well.
    let listed = json["data"].isArray ? json["data"].elements : json.oneOrMany
    read(each: listed.flatMap { [$0] + $0["events"].elements }, namedBy: "ticker") { decoder, event throws(Mistake) in
      try decoder.read(event: event)
    }
  }

  private static func isEvent(_ json: JSON) -> Bool { json["ticker"].isString && json["contracts"].isArray }

  /// A game's ticker reads `NBA-3005042000-OWL-FOX-M`: league, start, both codes and the market.
  private mutating func read(event json: JSON) throws(Mistake) {
    guard Self.isEvent(json) else { throw Mistake("it has no ticker or no contracts") }
    let parts = (json["ticker"].name ?? "").split(separator: "-")
    let about = json["sportsMarket"]
    // A search for NBA finds the WNBA too.
    let isWanted = slate.asked.map { parts.first == $0.name[...] } ?? true
    guard isWanted, parts.count >= 5, parts[1].count == 10, parts[1].allSatisfy(\.isNumber) else {
      if isWanted, about["type"] == "moneyline" { throw Mistake("its ticker is not that of a game") }
      slate.others += 1
      return
    }
    let isFullGame = about["scope"]["type"].isNull || about["scope"]["type"] == "full_contest"
    let isOfOneTeam = about["type"] == "total" && about["subject"] == "team"
    guard parts.count == 5, let market = Self.markets[parts[4]], isFullGame, !isOfOneTeam else {
      let words = [about["scope"]["type"], about["subject"], about["type"]].compactMap(\.name)
      return slate.unread.add(words.isEmpty ? String(parts[4]) : words.joined(separator: " "))
    }
    let league = VenueLeague(String(parts[0]), at: "gemini", sport: about["sport"].name)
    var event = try GeminiEvent(
      json, id: MatchID(parts.dropLast().joined(separator: "-")), market: market, league: league)
    for contract in json["contracts"].elements {
      do { try event.add(contract: contract) } catch { slate.skip(contract["label"].name, because: error) }
    }
    slate.add(event.game)
  }
}
