import OddsCore
import OddsFormats

/// The user's books, splits and joins. They have a file of their own, since the first release drops from state.json whatever
/// it does not know.
struct Choices: Stored, Equatable {
  struct Pair: Equatable, Sendable {
    let first, second: NamedMatch
    let verdict: LinkChoice.Verdict
    let firstTeams, secondTeams: Teams?
  }

  static let fileName = "choices.json"
  static let subject = "your books, splits and joins"
  static let version: Int64 = 1
  /// The oldest go first, as their games are long over.
  private static let mostPairs = 5000

  private(set) var pairs: [Pair] = []
  /// By their keys.
  var books = Set<String>()

  init() {}

  init?(_ bytes: [UInt8]) {
    let isRead = try? JSONParser().parse(bytes) { json in
      guard json["version"].integer == Self.version, json["links"].isArray else { return false }
      for link in json["links"].elements {
        guard let first = NamedMatch(link["first"]), let second = NamedMatch(link["second"]),
          let verdict = link["verdict"].string.flatMap(LinkChoice.Verdict.init)
        else { return false }
        pairs.append(
          Pair(
            first: first, second: second, verdict: verdict, firstTeams: Teams(link["firstTeams"]),
            secondTeams: Teams(link["secondTeams"])))
      }
      books = Set(json["books"].elements.compactMap(\.string).map(Book.key))
      return true
    }
    if isRead != true { return nil }
  }

  var text: [UInt8] {
    JSONWriter.line { writer in
      writer.write("version", Self.version)
      writer.array("books", books.sorted()) { $0.write(nil, $1) }
      writer.array("links", pairs) { writer, pair in
        writer.object {
          $0.write("first", pair.first)
          $0.write("second", pair.second)
          $0.write("verdict", pair.verdict.rawValue)
          $0.write("firstTeams", teams: pair.firstTeams)
          $0.write("secondTeams", teams: pair.secondTeams)
        }
      }
    }
  }

  /// Each replaces what was said of the same two matches before.
  mutating func add(_ choices: [LinkChoice], among sources: [Source]) {
    for choice in choices where sources.indices.contains(max(choice.first.source, choice.second.source)) {
      let ends = [choice.first, choice.second].map { NamedMatch(source: sources[$0.source].name, id: $0.id) }
      pairs.removeAll { Set([$0.first, $0.second]) == Set(ends) }
      pairs.append(
        Pair(
          first: ends[0], second: ends[1], verdict: choice.verdict, firstTeams: choice.firstTeams,
          secondTeams: choice.secondTeams))
    }
    pairs = pairs.suffix(Self.mostPairs)
  }

  func links(among sources: [Source]) -> [LinkChoice] {
    pairs.compactMap { pair in
      guard let first = pair.first.keys(among: sources).first, let second = pair.second.keys(among: sources).first
      else { return nil }
      return LinkChoice(
        first: first, second: second, verdict: pair.verdict, firstTeams: pair.firstTeams, secondTeams: pair.secondTeams)
    }
  }
}
