import OddsFormats
import OddsModel
import Platform
import Testing
import Wire

@testable import OddsFeeds

extension ServerReply {
  fileprivate func body(inPiecesOf size: Int = 1 << 16) -> [UInt8] {
    stride(from: 0, to: length, by: size).flatMap { piece($0..<min($0 + size, length)) ?? [] }
  }
}

@Suite(.timeLimit(.minutes(1))) struct RelayTests {
  private let clock = ManualClock()
  private let everything = 0..<Int.max

  @Test(arguments: [1, 2, 7, 1000]) func everyPageOfAnEditionIsThatPageWrittenAlone(pieceSize: Int) {
    let events = (0..<5).map { quote($0, "north", 2, 1.5) }
    for first in 0...6 {
      let edition = Edition(of: events, wanted: first..<7)
      for start in first...7 {
        for end in start...7 {
          let reply = edition.reply(with: start..<end)
          #expect(reply.body(inPiecesOf: pieceSize) == JSONWriter.array(of: events.prefix(end).dropFirst(start)))
          #expect(reply.headers["x-total-count"] == "5")
        }
      }
    }
  }

  @Test func aCrowdSharesOneEditionThatWasBegunAfterItCame() async {
    let editions = Editions(clock: clock)
    let begun = Locked([Range<Int>]())
    let mayFinish = Promise<Void>()
    let write: Editions.Writer = { _, wanted in
      begun.withLock { $0.append(wanted) }
      await mayFinish.value
      return Edition(of: [], wanted: wanted)
    }
    let first = Task { await editions.next(of: .matches(.full), entries: everything, by: write) }
    await eventually { begun.withLock { $0.count } == 1 }
    let crowd = (1...400).map { n in Task { await editions.next(of: .matches(.full), entries: n..<n + 1, by: write) } }
    await eventually { await editions.waiting.count == 400 }
    mayFinish.fulfil(())
    let shared = await crowd[0].value
    for request in crowd { #expect(await request.value === shared) }
    #expect(await first.value !== shared)
    #expect(begun.withLock { $0 } == [everything, 1..<401])
  }

  @Test(arguments: [true, false]) func aNewEditionWaitsForRoomButNotForEver(readerFinishes: Bool) async throws {
    let editions = Editions(clock: clock, budget: 1)
    @Sendable func ask() async -> ServerReply? {
      await editions.next(of: .matches(.full), entries: everything) { Edition(of: [match(1)], wanted: $1) }?
        .reply(with: everything)
    }
    var replies: [ServerReply?] = []
    for _ in 0..<Editions.fewEditions { replies.append(await ask()) }
    let late = Task { await ask() }
    await eventually { clock.sleeperCount == 1 }
    #expect(await editions.waiting.count == 1)
    if readerFinishes { replies.removeLast() }
    clock.advance(by: readerFinishes ? .seconds(1) : Editions.patience)
    #expect(await late.value?.body().isEmpty == false)
    #expect(replies.map { $0?.piece(0..<1) != nil } == (readerFinishes ? [true, true] : [false, true, true]))
  }

  @Test func anAnswerHasEveryPriceThatCameBeforeItsRequest() async {
    let store = await liveStore([match(1)], clock: clock)
    let relay = Relay(store: store, settings: Relay.Settings(), clock: clock)
    var request = ServerRequest()
    request.path = "/odds"
    await withTaskGroup { [request] group in
      for book in 1...100 {
        group.addTask {
          await store.apply([quote(1, "book\(book)", 2, 1.5)], from: 0)
          let text = String(decoding: await relay.answer(request).body(), as: UTF8.self)
          #expect(text.contains("\"book\(book)\""))
        }
      }
    }
  }

  @Test func changesThatWaitAreCappedAndKeepTheirNetEffect() {
    var pending = PendingChanges([match(1)])
    for _ in 0..<3 * PendingChanges.mostEvents / 100 {
      pending.add(Array(repeating: quote(1, "north", 2, 1.5), count: 100))
      #expect(pending.latest.count <= PendingChanges.mostEvents)
    }
    pending.add([quote(1, "north", 3, 1.5)])
    #expect(pending.messages().flatMap(\.events) == [.begin(.together), match(1), quote(1, "north", 3, 1.5), .commit])
  }

  @Test func aLargeRoundIsSharedUntilAClientFallsAsFarBehindAgain() {
    func round(_ price: Double) -> [RelayMessage] {
      PendingChanges((0..<10_000).map { quote($0, "north", price, 1.5) }).messages()
    }
    func sent(_ rounds: [[RelayMessage]]) -> [[UInt8]] {
      var client = RelayClient(.plain)
      for round in rounds { client.add(round) }
      return Array(AnyIterator { client.nextMessage() })
    }
    let large = round(2)
    let small = [RelayMessage([quote(1, "north", 3, 1.5)])]
    #expect(sent([large, small]) == (large + small).map { $0.text(in: .plain) })
    #expect(sent([large, large, large, large]).joined().count == sent([large]).joined().count)
  }
}
