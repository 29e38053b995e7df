import Engine
import OddsModel
import Platform
import Testing

struct AlertTests {
  private let clock = ManualClock()
  private let texts = Locked([String]())

  private func store(alerts: [String] = []) async -> MatchStore {
    let store = await liveStore(
      [match(1), quote(1, "north", 1.9, 1.9), quote(1, "south", 1.9, 1.9)], clock: clock, alerts: alerts)
    await store.observe { [texts] in $0.alerted = { alert in texts.withLock { $0.append(alert.text) } } }
    return store
  }

  @Test func oneShorterThanABatchIsStillLogged() async {
    await store(alerts: ["is:arb"]).apply([quote(1, "south", 2.2, 1.7), quote(1, "south", 1.9, 1.9)], from: 0)
    #expect(
      texts.withLock { $0 } == [
        "Home 1 v Away 1: moneyline arbitrage of 1.89%: Home 1 2.20 at south, stake 44; Away 1 1.90 at north, stake 51 [is:arb]"
      ])
  }

  @Test func aTargetFiresOncePerCrossingAndNeverOnAnUnusablePrice() async {
    let store = await store()
    await store.setBookmarks(stars: [], targets: [target(.teamA, 2)])
    await store.apply(
      [quote(1, "north", 2.5, 1.5, flags: .suspended)] + [2.0, 2.05, 1.95, 2.1].map { quote(1, "north", $0, 1.8) },
      from: 0)
    #expect(
      texts.withLock { $0 }
        == ["2.00 at north", "2.10 at north"].map { "Home 1 v Away 1: Home 1 \($0) [target 2.00]" })
  }

  @Test func anOutageAlertsOnceAndIsNoCrossing() async {
    let store = await store(alerts: ["is:arb"])
    await store.apply([quote(1, "south", 2.2, 1.7)], from: 0)
    for health in [
      SourceHealth(.reconnecting, cause: "refused"), SourceHealth(.reconnecting, cause: "reset"), SourceHealth(.live),
    ] {
      await store.apply([.health(health)], from: 0)
    }
    #expect(texts.withLock { Array($0.dropFirst()) } == ["test is down: refused"])
  }

  @Test func oneVenuesOutageIsNoCrossingForItsRow() async {
    let store = await liveStore(
      [match(1, "Owls", "Foxes"), quote(1, "north", 2.1, 1.8)], clock: clock, alerts: ["is:arb"], others: [testSource])
    let texts = await store.alertTexts()
    func count(_ words: String) -> Int { texts.withLock { $0.count { $0.hasSuffix(words) } } }
    await store.apply([live, match(1, "Owls", "Foxes"), quote(1, "south", 1.8, 2.1)], from: 1)
    let teams = Teams("Owls", "Foxes")
    await store.setBookmarks(
      stars: [], targets: [target(.teamB, 1.9, teams: teams, isBelow: true), target(.teamB, 2, teams: teams)])
    let down = Event.health(SourceHealth(.reconnecting))
    await store.apply([down, live, down, live, down], from: 1)
    #expect(["[is:arb]", "[target 1.90]", "[target 2.00]"].map(count) == [1, 0, 1])

    // The books that are left can still cross.
    await store.apply([quote(1, "west", 1.8, 2.1), quote(1, "west", 2, 1.8), quote(1, "west", 1.8, 2.1)], from: 0)
    #expect(count("[is:arb]") == 3)
  }

  @Test(arguments: [
    ([match(1, status: .finished), quote(1, "north", 2.2, 1.7)], 0),
    ([quote(1, "north", 2.2, 1.7, flags: .lastTraded)], 0),
    ([quote(1, "north", 2.2, 2.2)], 0),
    ([quote(1, "north", 1.3, 3.6), quote(1, "south", 3.6, 1.3)], 0),
    ([match(1, status: .live), quote(1, "north", 2.2, 1.7, flags: [.polled, .lastTraded])], 0),
    ([match(1, status: .live), quote(1, "north", 2.2, 1.7, flags: .polled)], 1),
    ([quote(1, "north", 2.3, 1.7, flags: .lastTraded), quote(1, "south", 2.1, 1.8)], 1),
  ])
  func aTargetWaitsForAPriceThatIsOnOffer(events: [Event], alerts: Int) async {
    let store = await liveStore([match(1)], clock: clock)
    let texts = await store.alertTexts()
    await store.setBookmarks(stars: [], targets: [target(.teamA, 2)])
    await store.apply(events, from: 0)
    #expect(texts.withLock { $0.count } == alerts)
  }

  @Test func aHockeyTargetStaysOnItsOwnMoneyline() async {
    var game = Fixture(teamA: "Home 1", teamB: "Away 1", start: epoch + .hours(5))
    game.sport = "ice hockey"
    func threeWay(_ draw: Double) -> Event {
      .quote(.number(1), Quote(book: Book("south"), prices: prices(2.25, draw, 2.6)))
    }
    let store = await liveStore([.fixture(.number(1), game), quote(1, "north", 1.8, 2), threeWay(4.2)], clock: clock)
    let texts = await store.alertTexts()
    await store.setBookmarks(stars: [], targets: [target(.teamA, 2), target(.draw, 4.5)])
    await store.apply([threeWay(4.6), .quote(.number(1), Quote(book: Book("north")))], from: 0)
    #expect(texts.withLock { $0 } == ["Home 1 v Away 1: regulation Draw 4.60 at south [target 4.50]"])
  }

  @Test func aTargetFollowsItsTeamAndNoOtherGame() async {
    let store = await liveStore([], clock: clock)
    let texts = await store.alertTexts()
    let onOwls = target(.teamA, 2, teams: Teams("Owls", "Foxes"))
    await store.setBookmarks(stars: [], targets: [onOwls])
    await store.apply([match(1, "Owls", "Foxes"), quote(1, "north", 1.7, 2.2), match(1, "Foxes", "Owls")], from: 0)
    await store.setBookmarks(stars: [matchKey(0, 1)], targets: [onOwls])
    await store.apply([quote(1, "north", 1.8, 2.1), quote(1, "north", 1.9, 1.9)], from: 0)
    await store.apply([match(1, "Hawks", "Bears"), quote(1, "north", 2.2, 1.7), quote(1, "north", 1.7, 2.2)], from: 0)
    #expect(texts.withLock { $0 } == ["Foxes v Owls: Owls 2.10 at north [target 2.00]"])
  }

  @Test func aPriceGoesStaleOnASilentBoard() async {
    let store = await liveStore([match(1), quote(1, "north", 1.9, 1.9, time: epoch)], clock: clock)
    clock.advance(by: .seconds(601))
    await eventually {
      clock.advance(by: .seconds(1))
      return await store.board.moneyline.summary.exclusion == .stale
    }
  }

  @Test func aPollThatHangsAlertsThoughItWasOverdueFirst() async {
    let store = await store()
    for health in [SourceHealth(.polling), SourceHealth(.syncing), SourceHealth(.reconnecting, cause: "no answer")] {
      await store.apply([.health(health)], from: 0)
    }
    #expect(texts.withLock { $0 } == ["test is down: no answer"])
  }

  @Test func whatANewChoiceOfBooksMakesTrueIsToldAtOnce() async {
    let store = await store(alerts: ["is:arb"])
    await store.setMyBooks(["north"])
    await store.apply([quote(1, "south", 2.2, 1.7)], from: 0)
    #expect(texts.withLock { $0.count } == 0)
    await store.setMyBooks([])
    #expect(texts.withLock { $0.count } == 1)
  }

  @Test func everyObserverHearsEachAlert() async {
    let store = await store(alerts: ["is:arb"])
    let others = await store.alertTexts()
    await store.apply([quote(1, "south", 2.2, 1.7)], from: 0)
    #expect([texts, others].map { $0.withLock { $0.count } } == [1, 1])
  }

  @Test func anAlertFiresAgainAfterASeekBack() async {
    let store = await store(alerts: ["is:arb"])
    let before = await store.board
    let status = ReplayStatus(span: epoch...epoch, playhead: epoch, speed: 1, isPaused: false)
    for _ in 0..<2 {
      await store.jump(to: before, timeline: Timeline(), status: status)
      await store.play(Decoded(events: [quote(1, "south", 2.2, 1.7)]), status: status)
    }
    #expect(texts.withLock { $0.count } == 2)
  }
}
