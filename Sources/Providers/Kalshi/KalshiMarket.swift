import OddsFormats

/// One of Kalshi's markets: a side wins, a side wins by over so much, or the total is over so much.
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
  var team: (id: String, sport: String)? {
    for (key, value) in json["custom_strike"].members {
      guard let id = value.name, let key = key.name, key.hasSuffix("_team") || key.hasSuffix("_competitor") else {
        continue
      }
      return (id, String(key.prefix { $0 != "_" }))
    }
    return nil
  }

  /// Kalshi's own time is when it expects the game to be over.
  var start: Instant? { json["occurrence_datetime"].instant.map { $0 - .hours(3) } }

  func line() throws(Mistake) -> Line {
    guard json["strike_type"].isNull || json["strike_type"] == "greater" || json["strike_type"] == "structured" else {
      throw Mistake("it has no line to be over")
    }
    return try wording.lineToBeOver(beside: json["floor_strike"].number)
  }

  /// Buying No is selling Yes, so its size is that of the bid.
  func contract(feeMultiplier: Double) -> Contract {
    Contract(
      yes: Contract.Ask(cost: json["yes_ask_dollars"].number, count: json["yes_ask_size_fp"].number),
      no: Contract.Ask(cost: json["no_ask_dollars"].number, count: json["yes_bid_size_fp"].number),
      isOpen: json["status"] == "active", feeRate: Self.takerFee * feeMultiplier, symbol: ticker)
  }
}
