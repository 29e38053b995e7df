import Engine
import Ledger
import OddsModel
import Pricing
import Testing

/// The screen's method of taking out a margin is the screen's alone.
struct MethodTests {
  private func close(viewedBy method: Devig?) async throws -> (shown: Double?, close: Double?) {
    let clock = ManualClock()
    let listing = match(1, in: 10)
    let store = await liveStore([listing, quote(1, "north", 1.2, 4.5), quote(1, "south", 1.22, 4.2)], clock: clock)
    var entry = noted(Pick(.teamB, in: Bet(.moneyline)), on: try #require(listing.fixture), at: 4.5)
    await store.watch(entry.followedLegs, holdings: [])
    var request = PageRequest()
    (request.devig, request.height) = (method, 1)
    _ = await store.page(request)
    clock.advance(by: .minutes(5))
    await store.apply([quote(1, "north", 1.21, 4.4)], from: 0)
    let shown = await store.page(request).rows.first?.summary.edge?.size
    clock.advance(by: .minutes(6))
    await store.apply([.progress(.number(1), Progress(status: .live))], from: 0)
    for news in await store.takeNews() { entry.take(news) }
    return (shown, entry.closingChance)
  }

  @Test func itDoesNotChangeTheLedgersClose() async throws {
    let (usual, switched) = (try await close(viewedBy: nil), try await close(viewedBy: .multiplicative))
    #expect(usual.shown != nil && usual.shown != switched.shown)
    #expect(usual.close != nil && usual.close == switched.close)
  }
}
