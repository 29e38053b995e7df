import Platform
import Providers

/// The sources that the user named, with each bare league spelt out as its venues.
struct SourceWords {
  private(set) var all: [String] = []
  /// Those that the user did not name one by one. It is no failure that some of them are out of reach.
  private(set) var implied = Set<String>()

  init(_ settings: Settings) throws(Stop) {
    for word in settings.sources.isEmpty ? ["demo"] : settings.sources {
      let leagues = Paths.kind(of: word) == nil ? League.all(named: word) : []
      guard !leagues.isEmpty else {
        all.append(word)
        continue
      }
      let venues = leagues.flatMap { Self.venues(of: $0, settings: settings) }
      guard !venues.isEmpty else {
        throw .usage("none of --venues covers \(word); `oddstop sources` lists those that do")
      }
      let further = venues.filter { !all.contains($0) && !settings.sources.contains($0) }
      all += further
      implied.formUnion(further)
    }
  }

  private static func venues(of league: League, settings: Settings) -> [String] {
    settings.chosenVenues
      .filter { provider in provider.leagues.contains { $0.key == league.name } }
      .map { "\($0.name):\(league.name)" }
  }
}
