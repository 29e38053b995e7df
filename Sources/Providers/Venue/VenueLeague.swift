/// A league as one venue names it, with what the table of leagues knows of it.
struct VenueLeague: Sendable {
  let name: String
  let title: String
  let sport: String?
  let isInTable: Bool
  /// Set where it is these that are asked for, and no games.
  var futures: [Future] = []

  /// `title` and `sport` are the reply's own, which count where the table lacks the league.
  init(_ name: String, at provider: String, title: String? = nil, sport: String? = nil) {
    let known = League.all.first { $0.names[provider] == name }
    self.name = name
    self.title = known?.title ?? title ?? name.uppercased()
    self.sport = known?.sport ?? sport.map { League.usualName(ofSport: $0.lowercased()) }
    isInTable = known != nil
  }

  /// Its games go on until one side has won, and "A vs B" is played at B.
  var isAmerican: Bool { League.namesVisitorFirst(in: sport) }
}
