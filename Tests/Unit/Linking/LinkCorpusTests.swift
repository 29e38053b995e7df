import OddsFormats
import OddsModel
import Platform
import Testing

private let corpus = fixturesFolder + "/../../../shared/linking"

/// Real fixtures of two sources with the known answers, which are read in place.
@Suite(.enabled(if: Paths.kind(of: corpus) != nil, "there is no linking corpus in ../shared/linking"))
struct LinkCorpusTests {
  private func lines(of path: String) throws -> [Substring] {
    try File(path).readToEnd(limit: .max).split(separator: 10).map { String(decoding: $0, as: UTF8.self)[...] }
  }

  /// A bare date becomes noon, marked as a date.
  private func marked(_ line: Substring) -> String {
    var pieces = line.utf8.split(separator: 34, omittingEmptySubsequences: false).map { String(Substring($0)) }
    guard let name = pieces.firstIndex(of: "startTime"), pieces[name + 2].count == 10 else { return String(line) }
    pieces[name + 2] += "T12:00:00Z"
    return "{\"dateOnly\":true," + pieces.joined(separator: "\"").dropFirst()
  }

  private func fixtures(in folder: String) throws -> [MatchKey: Fixture] {
    var fixtures: [MatchKey: Fixture] = [:]
    for (source, name) in ["a.jsonl", "b.jsonl"].enumerated() {
      let text = try lines(of: "\(folder)/\(name)").map(marked).joined(separator: "\n")
      for case .fixture(let id, let fixture) in try read([Array(text.utf8)]).decoded.events {
        fixtures[MatchKey(id, source: SourceID(source))] = fixture
      }
    }
    return fixtures
  }

  @Test func nearlyAllAreFoundAndNoneIsFalse() throws {
    var (found, pairs) = (0, 0)
    for name in Paths.names(in: corpus) where Paths.kind(of: "\(corpus)/\(name)/truth.tsv") != nil {
      let truth = try lines(of: "\(corpus)/\(name)/truth.tsv").dropFirst().map { line in
        let cells = line.split(whereSeparator: \.isWhitespace).map(String.init)
        let link = Link(leader: MatchKey(MatchID(cells[0])), isSwapped: cells[2] == "1")
        return (MatchKey(MatchID(cells[1]), source: 1), link)
      }
      let answers = Dictionary(uniqueKeysWithValues: truth)
      let whole = LinkedRows(try fixtures(in: "\(corpus)/\(name)"))
      #expect(whole.links.filter { answers[$0] != $1 } == [:], "\(name)")
      found += whole.links.count
      pairs += truth.count
      for seed in 1...3 {
        var random = SeededRandom(seed: UInt64(seed))
        var orphans = whole
        for (member, link) in truth { orphans.linker.set(nil, for: random.chance(0.5) ? member : link.leader) }
        orphans.settle()
        #expect(orphans.text == "", "\(name) without partners")
      }
    }
    #expect(pairs > 0 && found * 100 >= pairs * 98, "\(found) of \(pairs)")
  }
}
