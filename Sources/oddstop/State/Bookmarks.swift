import OddsCore
import OddsFormats

/// The user's stars and price alerts.
struct Bookmarks: Equatable, Sendable {
  /// A match by the name of its source, since a source's number lasts only for one run.
  struct Match: Hashable, Sendable {
    let source: String
    let id: MatchID
  }

  struct Target: Equatable, Sendable {
    let source: String
    /// Its source's number is zero.
    let target: PriceTarget
  }

  static let version: Int64 = 1

  var stars: [Match] = []
  var targets: [Target] = []

  init() {}

  init?(_ bytes: [UInt8]) {
    let isRead = try? JSONParser().parse(bytes) { json in
      guard json["version"].integer == Self.version, json["stars"].isArray, json["alerts"].isArray else { return false }
      for star in json["stars"].elements {
        guard let source = star["source"].string, let id = star["matchID"].matchID else { return false }
        stars.append(Match(source: source, id: id))
      }
      for alert in json["alerts"].elements {
        guard let source = alert["source"].string, let id = alert["matchID"].matchID,
          let market = alert["market"].string.flatMap(Market.init),
          let line = alert["line"].number.flatMap(Line.init),
          let outcome = alert["outcome"].string.flatMap(Outcome.init), let price = alert["price"].price
        else { return false }
        let target = PriceTarget(
          match: MatchKey(id), market: market, line: line, outcome: outcome, price: price,
          isBelow: alert["below"].bool == true)
        targets.append(Target(source: source, target: target))
      }
      return true
    }
    if isRead != true { return nil }
  }

  var text: [UInt8] {
    JSONWriter.line { writer in
      writer.write("version", Self.version)
      writer.array("stars", stars) { writer, star in
        writer.object {
          $0.write("source", star.source)
          $0.write("matchID", star.id)
        }
      }
      writer.array("alerts", targets) { writer, entry in
        writer.object {
          $0.write("source", entry.source)
          $0.write("matchID", entry.target.match.id)
          $0.write("market", entry.target.market.rawValue)
          $0.write("line", entry.target.line.value)
          $0.write("outcome", entry.target.outcome.rawValue)
          $0.write("price", entry.target.price)
          $0.flag("below", entry.target.isBelow)
        }
      }
    }
  }

  mutating func setStar(_ key: MatchKey, _ isSet: Bool, source: String) {
    let match = Match(source: source, id: key.id)
    stars = stars.filter { $0 != match } + (isSet ? [match] : [])
  }

  mutating func setTarget(_ target: PriceTarget, _ isSet: Bool, source: String) {
    var target = target
    target.match.source = 0
    targets =
      targets.filter { $0.source != source || !$0.target.isForSameBet(as: target) }
      + (isSet ? [Target(source: source, target: target)] : [])
  }

  /// Those that belong to these sources.
  func resolved(among sources: [String]) -> (stars: Set<MatchKey>, targets: [PriceTarget]) {
    let keys = stars.compactMap { star in sources.firstIndex(of: star.source).map { MatchKey(star.id, source: $0) } }
    let placed = targets.compactMap { entry in
      sources.firstIndex(of: entry.source).map { number in
        var target = entry.target
        target.match.source = number
        return target
      }
    }
    return (Set(keys), placed)
  }
}
