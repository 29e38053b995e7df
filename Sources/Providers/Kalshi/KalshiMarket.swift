import OddsCore
import OddsFormats

/// One of Kalshi's markets: a side wins, a side wins by over so much, or the total is over so much.
struct KalshiMarket {
  private static let takerFee = 0.07

  let json: JSON

  var ticker: String { json["ticker"].name ?? "" }
  var isTie: Bool { ticker.hasSuffix("-TIE") }
  var isSettled: Bool { json["status"] == "finalized" || json["status"] == "settled" || json["status"] == "determined" }

  /// From "Boston" or "Boston wins by over 3.5 runs".
  var teamName: String? { isTie ? nil : json["yes_sub_title"].name?.split(separator: " wins").first?.trimmed }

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
    guard json["strike_type"].isNull || json["strike_type"] == "greater" || json["strike_type"] == "structured",
      let line = json["floor_strike"].number.flatMap(Line.moreThan)
    else { throw Mistake("it has no line to be over") }
    return line
  }

  /// Buying No is selling Yes, so its size is that of the bid.
  func contract(feeMultiplier: Double) -> Contract {
    Contract(
      yes: Contract.Ask(cost: json["yes_ask_dollars"].number, count: json["yes_ask_size_fp"].number),
      no: Contract.Ask(cost: json["no_ask_dollars"].number, count: json["yes_bid_size_fp"].number),
      isOpen: json["status"] == "active", feeRate: Self.takerFee * feeMultiplier)
  }
}
