import OddsFormats

/// One of Kalshi's markets: a side or a runner wins, a side wins by over so much, or a count is over so much.
struct KalshiMarket {
  private static let takerFee = 0.07

  let json: JSON
  let wording: Wording

  init(json: JSON) {
    self.json = json
    wording = Wording(json["yes_sub_title"].name)
  }

  var ticker: String { json["ticker"].name ?? "" }
  var isTie: Bool { ticker.hasSuffix("-TIE") || wording.team == "Tie" }
  var isSettled: Bool { json["status"] == "finalized" || json["status"] == "settled" || json["status"] == "determined" }

  var teamName: String? { isTie || wording.team.isEmpty ? nil : wording.team }

  /// Its result where that is neither yes nor no, as when a game that was not played is settled at a fair price.
  var oddResult: String? { json["result"].name.flatMap { $0 == "yes" || $0 == "no" ? nil : $0 } }

  /// It is held under a key such as `basketball_team`, which tells the sport.
  var team: (id: String, sport: String)? { target(endingIn: ["_team", "_competitor"]) }
  var player: (id: String, sport: String)? { target(endingIn: ["_player"]) }

  /// From "Ann Ray: 2+", or from the name alone.
  var playerName: String { wording.text.prefix { $0 != ":" }.trimmed }

  /// "Owls vs Foxes", from "If Ann Ray records 2+ hits in the Owls vs Foxes professional baseball game".
  var gameInRules: String? {
    let ends: Set<Substring> = [
      "professional", "Pro", "college", "College", "NBA", "WNBA", "NFL", "NHL", "MLB", "game",
    ]
    let words = (json["rules_primary"].string ?? "").split(separator: " ").prefix { !ends.contains($0) }
    return words.lastIndex(of: "the").map { words[$0...].dropFirst().joined(separator: " ") }
  }

  /// It is neither on a number nor a parlay.
  var isOnRunner: Bool {
    json["floor_strike"].number == nil && json["cap_strike"].number == nil
      && json["mve_collection_ticker"].name == nil && !wording.text.isEmpty
  }

  var isUnopened: Bool { json["status"] == "inactive" || json["status"] == "initialized" }

  /// A market that has only closed may still go either way.
  var runnerStatus: Field.Runner.Status {
    !isSettled ? .active : json["result"] == "yes" ? .won : json["result"] == "no" ? .lost : .active
  }

  /// Kalshi's own time is when it expects the game to be over.
  var start: Instant? { json["occurrence_datetime"].instant.map { $0 - .hours(3) } }

  func line() throws(Mistake) -> Line {
    guard json["strike_type"].isNull || json["strike_type"] == "greater" || json["strike_type"] == "structured" else {
      throw Mistake("it has no line to be over")
    }
    let floor = json["floor_strike"].number
    guard let least = wording.least else { return try wording.lineToBeOver(beside: floor) }
    guard let line = try agreed("line", floor.flatMap(Line.moreThan), Line.moreThan(least - 1)) else {
      throw Mistake("it has no line to be over")
    }
    return line
  }

  /// Buying No is selling Yes, so its size is that of the bid.
  func contract(feeMultiplier: Double) -> Contract {
    Contract(
      yes: Contract.Ask(cost: json["yes_ask_dollars"].number, count: json["yes_ask_size_fp"].number),
      no: Contract.Ask(cost: json["no_ask_dollars"].number, count: json["yes_bid_size_fp"].number),
      isOpen: json["status"] == "active", feeRate: Self.takerFee * feeMultiplier, symbol: ticker)
  }

  private func target(endingIn suffixes: [String]) -> (id: String, sport: String)? {
    for (key, value) in json["custom_strike"].members {
      guard let id = value.name, let key = key.name, suffixes.contains(where: key.hasSuffix) else { continue }
      return (id, String(key.prefix { $0 != "_" }))
    }
    return nil
  }
}
