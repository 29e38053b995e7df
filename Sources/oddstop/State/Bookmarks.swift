import OddsCore
import OddsFormats

/// The user's stars and price alerts.
struct Bookmarks: Stored, Equatable {

  struct Target: Equatable, Sendable {
    let source: String
    /// Its source's number is zero.
    let target: PriceTarget
  }

  static let fileName = "state.json"
  static let subject = "stars and alerts"
  static let version: Int64 = 1

  var stars: [NamedMatch] = []
  var targets: [Target] = []

  init() {}

  init?(_ bytes: [UInt8]) {
    let isRead = try? JSONParser().parse(bytes) { json in
      guard json["version"].integer == Self.version, json["stars"].isArray, json["alerts"].isArray else { return false }
      for star in json["stars"].elements {
        guard let match = NamedMatch(star) else { return false }
        stars.append(match)
      }
      for alert in json["alerts"].elements {
        guard let source = alert["source"].string, let id = alert["matchID"].matchID,
          let market = alert["market"].string.flatMap(Market.init),
          let line = alert["line"].number.flatMap(Line.init),
          let outcome = alert["outcome"].string.flatMap(Outcome.init), let price = alert["price"].price
        else { return false }
        var target = PriceTarget(
          match: MatchKey(id), market: market, line: line, outcome: outcome, price: price,
          isBelow: alert["below"].bool == true)
        target.teams = Teams(alert["teams"])
        targets.append(Target(source: source, target: target))
      }
      return true
    }
    if isRead != true { return nil }
  }

  var text: [UInt8] {
    JSONWriter.line { writer in
      writer.write("version", Self.version)
      writer.array("stars", stars) { $0.write(nil, $1) }
      writer.array("alerts", targets) { writer, entry in
        writer.object {
          $0.write("source", entry.source)
          $0.write("matchID", entry.target.match.id)
          $0.write("market", entry.target.market.rawValue)
          $0.write("line", entry.target.line.value)
          $0.write("outcome", entry.target.outcome.rawValue)
          $0.write("price", entry.target.price)
          $0.flag("below", entry.target.isBelow)
          $0.write("teams", teams: entry.target.teams)
        }
      }
    }
  }

  /// A star is set under the row's first name, and taken away under all.
  mutating func setStar(_ isSet: Bool, on row: NamedRow) {
    stars.removeAll { row.contains($0) }
    if isSet { stars.append(row.leader) }
  }

  mutating func setTarget(_ target: PriceTarget, _ isSet: Bool, on row: NamedRow) {
    targets.removeAll { saved in
      row.place(saved.target, of: saved.source, under: target.match)?.isForSameBet(as: target) == true
    }
    guard isSet else { return }
    var saved = target.moved(to: MatchKey(row.leader.id), isSwapped: false)
    saved.teams = row.teams
    targets.append(Target(source: row.leader.source, target: saved))
  }

  /// Those that belong to these sources.
  func resolved(among sources: [Source]) -> (stars: Set<MatchKey>, targets: [PriceTarget]) {
    let placed = targets.flatMap { entry in
      NamedMatch(source: entry.source, id: entry.target.match.id).keys(among: sources).map {
        entry.target.moved(to: $0, isSwapped: false)
      }
    }
    return (Set(stars.flatMap { $0.keys(among: sources) }), placed)
  }
}
