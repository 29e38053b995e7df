import OddsModel
import Platform
import Testing

@testable import OddsFeeds
@testable import Providers
@testable import Upstreams

struct SideListTests {
  private let clock = ManualClock()
  private let requests = Locked(0)
  private let failure = Locked<Failure?>(nil)
  private let games: [VenueGame]

  init() throws {
    games = try (1...3).map { number in
      var game = try VenueGame(
        id: .number(Int64(number)), home: "Owls", away: "Foxes", start: epoch + .hours(Double(number)),
        league: VenueLeague("NBA", at: "kalshi"))
      game[Bet(.total, subject: "Ann Ray", stat: "points"), .zero].offer(Price(2), on: .over)
      return game
    }
  }

  private func lists(nextGames: Int = 0) -> SideLists {
    SideLists([[]], pollInterval: .seconds(15), nextGames: nextGames, clock: clock)
  }

  private func poll(_ lists: SideLists) async -> [VenueGame] {
    await lists.bets(of: games) { [self] _ throws(Failure) in
      requests.withLock { $0 += 1 }
      if let failure = failure.withLock({ $0 }) { throw failure }
      return SideLists.List(games: games, time: clock.wall, problem: nil)
    }
  }

  @Test func onlyTheGamesInViewAreAskedForAndTheyGoSomeMinutesAfterLeavingIt() async {
    let lists = lists()
    #expect(await poll(lists).isEmpty && requests.withLock { $0 } == 0)
    await lists.focus(on: [.number(2)])
    await eventually { await poll(lists).map(\.id) == [.number(2)] }
    await lists.focus(on: [])
    #expect(await poll(lists).count == 1)
    clock.advance(by: .minutes(5))
    #expect(await poll(lists).isEmpty && requests.withLock { $0 } == 1)
  }

  @Test func aPriceKeepsTheTimeOfItsListAndGoesWhenThatIsOld() async {
    let lists = lists(nextGames: 1)
    let askedAt = clock.wall
    #expect(await poll(lists).map(\.id) == [.number(1)])
    clock.advance(by: .seconds(15))
    let events = await poll(lists).flatMap { $0.events(of: Book("kalshi")) }
    let quotes = events.compactMap { if case .quote(_, let quote) = $0 { quote } else { nil } }
    #expect(quotes.map { [$0.time, $0.heardAt] } == [[askedAt, askedAt]])
    clock.advance(by: .minutes(2))
    #expect(await poll(lists).isEmpty)
  }

  @Test func aListThatFailsGoesAtOnceAndARefusalIsWaitedOut() async {
    let lists = lists(nextGames: 1)
    #expect(await poll(lists).count == 1)
    failure.withLock { $0 = Failure("HTTP 429", retryAfter: .minutes(2), scope: .venue) }
    clock.advance(by: .seconds(30))
    await eventually { await poll(lists).isEmpty }
    #expect(await lists.note == "some side bets are missing: HTTP 429")
    clock.advance(by: .minutes(1))
    #expect(await poll(lists).isEmpty)
    await lists.close()
    #expect(requests.withLock { $0 } == 2)
  }
}
