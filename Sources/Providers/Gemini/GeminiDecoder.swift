import OddsFormats

/// Reads the events of Gemini Predictions, alone or in a list.
struct GeminiDecoder: VenueDecoder {
  static let title = "Gemini"
  static let book = Book("gemini")

  private static let markets: [Substring: Market] = ["M": .moneyline, "S": .spread, "T": .total]
  /// As in `REGS`, the spread in regulation time.
  private static let regulationMark = "REG"

  var slate: Slate
  private var unreadTickers = Set<String>()

  init(slate: Slate) { self.slate = slate }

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
    return isAnswer || isQuote ? "messages of Gemini's socket, which name no games" : nil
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

  /// With overtime or without, and not on a half or on one team's score.
  private static func isOnWholeGame(_ about: JSON, in league: VenueLeague) -> Bool {
    let scope = about["scope"]["type"]
    // The table has no cups of Gemini's, whose full contest would count extra time as no book does.
    let mayBeCup = league.sport == "soccer" && !league.isInTable
    guard scope.isNull || scope == "regulation" || scope == "full_contest" && !mayBeCup else { return false }
    return !(about["type"] == "total" && about["subject"] == "team")
  }

  /// A game's ticker reads `NBA-3005042000-OWL-FOX-M`: league, start, both codes and the market.
  private mutating func read(event json: JSON) throws(Mistake) {
    guard Self.isEvent(json) else { throw Mistake("it has no ticker or no contracts") }
    let ticker = json["ticker"].name ?? ""
    let parts = ticker.split(separator: "-")
    let about = json["sportsMarket"]
    // A list has all the leagues of its sport.
    let isWanted = slate.asked.map { parts.first == $0.name[...] } ?? true
    guard isWanted, parts.count >= 5, parts[1].count == 10, parts[1].allSatisfy(\.isNumber) else {
      if isWanted, about["type"] == "moneyline" { throw Mistake("its ticker is not that of a game") }
      slate.others.insert(ticker)
      return
    }
    // A total or a spread may be listed twice.
    guard !unreadTickers.contains(ticker) else { return }
    let league = VenueLeague(String(parts[0]), at: "gemini", sport: about["sport"].name)
    let kind = parts[4].trimmingPrefix(Self.regulationMark)
    guard parts.count == 5, let market = Self.markets[kind], Self.isOnWholeGame(about, in: league) else {
      let words = [about["scope"]["type"], about["subject"], about["type"]].compactMap(\.name)
      unreadTickers.insert(ticker)
      return slate.unread.add(words.isEmpty ? String(parts[4]) : words.joined(separator: " "))
    }
    _ = try agreed("type", about["type"].name, market.rawValue)
    var event = try GeminiEvent(
      json, id: MatchID(parts.dropLast().joined(separator: "-")), market: market, league: league,
      isOnRegulation: kind != parts[4] || about["scope"]["type"] == "regulation")
    for contract in json["contracts"].elements {
      do { try event.add(contract: contract) } catch { slate.skip(contract["label"].name, because: error) }
    }
    slate.add(event.game)
  }
}
