import OddsFormats
import OddsModel
import Platform
import Testing

@testable import OddsFeeds

struct MergeTests {
  private struct Counted: Comparable {
    let value: Int
    let comparisons: Locked<Int>

    static func == (first: Counted, second: Counted) -> Bool { first.value == second.value }
    static func < (first: Counted, second: Counted) -> Bool {
      first.comparisons.withLock { $0 += 1 }
      return first.value < second.value
    }
  }

  @Test func aHeapSortsInNLogNComparisons() {
    let comparisons = Locked(0)
    let values = (0..<2048).map { $0 * 7919 % 1000 }
    var heap = Heap<Counted>()
    for value in values { heap.insert(Counted(value: value, comparisons: comparisons)) }
    #expect(Array(AnyIterator { heap.popLeast()?.value }) == values.sorted())
    #expect(comparisons.withLock { $0 } <= 3 * 2048 * 11)
  }

  @Test func overlappingFilesArePlayedWholeAndInOrderOfTime() throws {
    let scratch = try Scratch()
    let definition =
      #"{"marketType":"MATCH_ODDS","status":"OPEN","marketTime":"2030-05-04T10:00:00Z","runners":["#
      + #"{"id":1,"sortPriority":1,"name":"Owls"},{"id":2,"sortPriority":2,"name":"Foxes"}]}"#
    let paths = try (0..<40).map { market in
      let messages = (0..<20).map { step in
        let time = 1_904_115_600_000 + market * 37 % 40 * 1000 + step * (1 + market % 3) * 1000
        let opening = step == 0 ? #""marketDefinition":\#(definition),"# : ""
        return #"{"op":"mcm","pt":\#(time),"mc":[{"id":"1.\#(market)",\#(opening)"#
          + #""rc":[{"id":1,"atb":[[\#(2 + step),50]]}]}]}"#
      }
      return try scratch.write(messages.joined(separator: "\n"), to: "1.\(market)")
    }
    func quotes(of paths: [String]) throws -> [(time: Instant, id: MatchID)] {
      var converter = RecordingConverter(name: "markets")
      let file = try converter.convert(paths) { _ in true }
      var cursor = RecordingCursor(file, name: "markets", range: 0..<file.size)
      var now = Instant.distantPast
      var quotes: [(time: Instant, id: MatchID)] = []
      while cursor.nextTime() != nil {
        for event in cursor.take() {
          if case .arrival(let time, _) = event { now = time }
          if case .quote(let id, _) = event { quotes.append((now, id)) }
        }
      }
      return quotes
    }
    let merged = try quotes(of: paths)
    let apart = try paths.flatMap { try quotes(of: [$0]) }
    #expect(merged.count >= 40 * 20)
    #expect(merged.map(\.time) == apart.map(\.time).sorted())
    #expect(
      Dictionary(grouping: merged, by: \.id).mapValues { $0.map(\.time) }
        == Dictionary(grouping: apart, by: \.id).mapValues { $0.map(\.time) })
  }
}
