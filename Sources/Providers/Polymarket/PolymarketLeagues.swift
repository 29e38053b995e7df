import OddsFormats

/// What is known of Polymarket's leagues, from its list of sports and from the table.
struct PolymarketLeagues {
  /// Polymarket's name for the league that was asked for.
  private let asked: String?
  private var listed: [String: (series: String?, ordering: String?)] = [:]

  init(asked: String?) { self.asked = asked }

  static func isEntry(_ json: JSON) -> Bool { json["sport"].isString && json["series"].exists }

  static func tags(of event: JSON) -> [String] { event["tags"].elements.compactMap { $0["slug"].name } }

  var isEmpty: Bool { listed.isEmpty }
  /// That which holds the games of the league that was asked for.
  var series: String? { asked.flatMap { listed[$0]?.series } }

  mutating func add(entry: JSON) {
    guard let name = entry["sport"].name else { return }
    listed[name] = (entry["series"].integer.map(String.init), entry["ordering"].name)
  }

  func league(of event: JSON) -> League? {
    names(for: event).lazy.compactMap { name in League.all.first { $0.names["polymarket"] == name } }.first
  }

  func sport(of event: JSON) -> String? {
    league(of: event)?.sport ?? League.all.map(\.sport).first(where: Self.tags(of: event).contains)
  }

  func namesAwayFirst(_ event: JSON) -> Bool {
    let ordering = event["sport"]["ordering"].name ?? names(for: event).compactMap { listed[$0]?.ordering }.first
    return ordering.map { $0 == "away" } ?? League.namesVisitorFirst(in: league(of: event)?.sport)
  }

  /// What the event's league may be called, the surest first. A slug reads "nba-bos-det-2026-01-09".
  private func names(for event: JSON) -> [String] {
    let slugs = [event["slug"], event["seriesSlug"]].map { $0.name.map { String($0.prefix { $0 != "-" }) } }
    return ([event["sport"]["sport"].name] + slugs + [asked]).compactMap { $0 }
  }
}
