import Analysis
import Engine
import OddsFormats
import OddsModel
import Platform
import Testing

/// North and south both move from 2.20 and 1.70 to 1.80 and 2.10. Either's new prices beside the other's old ones
/// would be an arbitrage.
struct FileMomentsTests {
  private static let begin = #"{"oddstop":"begin","group":"together"}"#
  private static let commit = #"{"oddstop":"commit"}"#
  private static let opening = [
    #"{"matchID":1,"teamA":"Owls","teamB":"Foxes","startTime":"2020-05-04T19:00:00Z"}"#,
    price("north", 2.2, 1.7, at: "18:00:00"),
    price("south", 2.2, 1.7, at: "18:00:00"),
  ]

  private static func price(_ book: String, _ teamA: Double, _ teamB: Double, at time: String) -> String {
    #"{"matchID":1,"bookmaker":"\#(book)","teamAOdds":\#(teamA),"teamBOdds":\#(teamB),"time":"2020-05-04T\#(time)Z"}"#
  }

  private static func move(of book: String, at time: String) -> String { price(book, 1.8, 2.1, at: time) }

  private func store(files: Int = 1) -> MatchStore {
    var settings = MatchStore.Settings()
    settings.alerts = [Filter("is:arb")]
    let sources = (0..<files).map { Source(name: "file \($0)", kind: .file) }
    return MatchStore(sources: sources, settings: settings, clock: ManualClock())
  }

  private func alerts(on records: [String], piece: Int) async throws -> Int {
    let text = (Self.opening + records).joined(separator: "\n")
    let events = try read([Array(text.utf8)], piece: piece).decoded.events
    let store = store()
    let texts = await store.alertTexts()
    await store.apply([.health(SourceHealth(.reading))] + events, from: 0)
    return texts.withLock { $0.count }
  }

  @Test(arguments: [7, 100, Int.max])
  func quotesOfOneTimeAreComparedTogether(piece: Int) async throws {
    let first = Self.move(of: "north", at: "18:00:05")
    #expect(try await alerts(on: [first, Self.move(of: "south", at: "18:00:05")], piece: piece) == 0)
    #expect(try await alerts(on: [first, Self.move(of: "south", at: "18:00:06")], piece: piece) == 1)
  }

  @Test(arguments: [7, Int.max])
  func aPriceThatItsBookReplacesWithinOneTimeIsStillSeen(piece: Int) async throws {
    let records = [Self.move(of: "north", at: "18:00:05"), Self.price("north", 2.2, 1.7, at: "18:00:05")]
    #expect(try await alerts(on: records, piece: piece) == 1)
  }

  @Test(arguments: [7, Int.max])
  func aMarkedGroupIsWholeHoweverFarApartItsTimes(piece: Int) async throws {
    let moves = [Self.move(of: "north", at: "18:00:05"), Self.move(of: "south", at: "18:02:00")]
    #expect(try await alerts(on: [Self.begin] + moves + [Self.commit], piece: piece) == 0)
    #expect(try await alerts(on: moves, piece: piece) == 1)
  }

  @Test(arguments: [[begin], []])
  func aFileThatEndsWithinAMomentLosesNoQuote(start: [String]) throws {
    let records =
      Self.opening + start + [Self.move(of: "north", at: "18:00:05"), Self.move(of: "south", at: "18:00:05")]
    #expect(try read(text: records.joined(separator: "\n")).board.tally.quotes == 4)
  }

  @Test(arguments: [1, 2])
  func neitherWordOfProgressNorAnotherFileEndsAGroup(files: Int) async {
    let store = store(files: files)
    let texts = await store.alertTexts()
    let reading = Event.health(SourceHealth(.reading))
    await store.apply([reading, match(1), quote(1, "north", 2.2, 1.7), quote(1, "south", 2.2, 1.7)], from: 0)
    await store.apply([.begin(.together), quote(1, "north", 1.8, 2.1)], from: 0)
    await store.apply([reading, match(2)], from: SourceID(files - 1))
    await store.apply([quote(1, "south", 1.8, 2.1), .commit], from: 0)
    #expect(texts.withLock { $0 } == [])
    await store.apply([quote(1, "south", 2.2, 1.7)], from: 0)
    #expect(texts.withLock { $0.count } == 1)
  }
}
