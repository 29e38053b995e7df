import Platform
import Providers

/// The sources that the user named, with each bare league spelt out as its venues.
struct SourceWords {
  private(set) var all: [String] = []
  /// Those that the user did not name one by one. It is no failure that some of them are out of reach.
  private(set) var implied = Set<String>()

  init(_ settings: Settings) throws(Stop) {
    for word in settings.sources.isEmpty ? ["demo"] : settings.sources {
      guard Paths.kind(of: word) == nil else {
        all.append(word)
        continue
      }
      let leagues = League.all(named: word)
      var venues = leagues.flatMap { Self.venues(of: $0, settings: settings) }
      if leagues.isEmpty, Future.all(named: word).isEmpty {
        all.append(word)
      } else {
        if leagues.isEmpty { venues = Self.sources(ofFutures: word.lowercased(), at: settings.chosenVenues) }
        guard !venues.isEmpty else {
          throw .usage("none of --venues covers \(word); `oddstop sources` lists those that do")
        }
      }
      if settings.reading.wantsFutures { venues += (leagues.isEmpty ? [word] : venues).flatMap(Self.futures) }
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

  private static func sources(ofFutures word: String, at providers: [Provider]) -> [String] {
    providers.filter { !$0.futures(named: word).isEmpty }.map { "\($0.name):\(word)" }
  }

  /// The source of the futures that go with one of games, where its provider has any.
  private static func futures(beside source: String) -> [String] {
    let parts = source.split(separator: ":", maxSplits: 1).map(String.init)
    guard parts.count == 2, let provider = try? Provider(named: parts[0]),
      let league = League.named(parts[1], at: provider.name)
    else { return [] }
    return sources(ofFutures: Future.word(for: league), at: [provider])
  }
}
