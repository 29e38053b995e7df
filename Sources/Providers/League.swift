/// A league by its everyday name, with each provider's own name for it.
package struct League: Sendable {
  package let name: String
  package let title: String
  package let sport: String
  /// By the name of the provider. One that is missing does not cover it.
  let names: [String: String]

  package var isAtOddsAPI: Bool { names[Provider.oddsAPI.name] != nil }
  var isCollege: Bool { name.hasPrefix("ncaa") }

  /// In these sports "A vs B" is played at B.
  static func namesVisitorFirst(in sport: String?) -> Bool {
    ["american football", "baseball", "basketball", "ice hockey"].contains(sport)
  }

  /// The table's name for a sport as an American service calls it.
  static func usualName(ofSport sport: String) -> String {
    ["football": "american football", "american_football": "american football", "hockey": "ice hockey"][sport] ?? sport
  }

  package static func named(_ name: String) -> League? { all.first { $0.name == name.lowercased() } }

  /// By its everyday name, or by that provider's own.
  package static func named(_ name: String, at provider: String) -> League? {
    named(name) ?? all.first { $0.names[provider] == name }
  }

  /// The leagues that a word stands for: one, or all those of a sport that has no league of its own.
  package static func all(named word: String) -> [League] {
    word.lowercased() == "tennis" ? all.filter { $0.sport == "tennis" } : named(word).map { [$0] } ?? []
  }

  package static let words = all.map(\.name) + ["tennis"]
}
