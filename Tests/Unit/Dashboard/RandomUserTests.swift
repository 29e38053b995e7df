import Analysis
import Engine
import Ledger
import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

/// A replay whose recording has runs with different sources, so that a source's place means another as it goes on.
@MainActor struct RandomUserTests {
  private static let runs = [["one", "two", "three"], ["four"], ["two", "one"]].map { names in
    names.map { Source(name: $0, kind: .pushed) }
  }

  /// Each source lists the same three games, and one of its own.
  private func start(_ sources: [Source], on screen: Screen) async {
    let games = sources.sourceIDs.flatMap { source in
      [
        .arrival(epoch, from: source), live,
        match(9, "Lions \(source.index)", "Bears \(source.index)", in: 600 * Double(source.index + 1)),
      ]
        + (1...3).flatMap { [match($0), quote($0, "b\(source.index)", 1.8 + Double(source.index) / 5, 2.1)] }
    }
    await screen.store.play(Decoded(events: [.session(sources)] + games))
    await screen.store.finishLinking()
    await screen.pass(1)
  }

  private func screen() async -> Screen {
    let clock = ManualClock()
    var settings = MatchStore.Settings()
    settings.timeline = Timeline()
    settings.rules.linksSources = true
    let store = MatchStore(sources: [Source(name: "replay", kind: .replay)], settings: settings, clock: clock)
    let screen = await Screen(store: store, clock: clock, size: Size(width: 100, height: 24))
    await start(Self.runs[0], on: screen)
    return screen
  }

  @Test(arguments: [("U", "Split 1 one 2 two 3 three"), ("JGJ", "Enter joins"), ("J", "Press J on the row")])
  func whatWasAskedOfOneRunIsNotAnsweredInTheNext(keys: String, question: String) async {
    let screen = await screen()
    if keys == "JGJ" { await screen.press(.end, .up) }
    await screen.type(keys)
    #expect(screen.lines[23].contains(question))
    await start(Self.runs[1], on: screen)
    #expect(!screen.lines[23].contains(question))
    await screen.press(.enter)
    #expect(!screen.effects.contains { if case .link = $0 { true } else { false } })
  }

  @Test func aBookThatArrivesDoesNotTakeTheTick() async {
    let screen = await Screen([match(1), quote(1, "north", 2, 1.8), quote(1, "south", 2, 1.8)])
    await screen.press("B")
    await screen.press(.down)
    await screen.apply(quote(1, "east", 2, 1.8))
    await screen.pass(1)
    await screen.press(" ")
    #expect(screen.effects.last == .setMyBooks(["south"]))
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func noKeysTrapOrNameASourceThatHasGone(seed: UInt64) async {
    let screen = await screen()
    var sources = Self.runs[0]
    var targets: [PriceTarget] = []
    screen.perform = { [store = screen.store, weak screen] effect in
      switch effect {
      case .link(let choices):
        let shown = screen?.coordinator.state.page.sources ?? []
        #expect(choices.allSatisfy { shown.has($0.first.source) && shown.has($0.second.source) })
        await store.setLinkChoices(choices)
      case .setTarget(let target, let isSet):
        targets = targets.filter { $0 != target } + (isSet ? [target] : [])
        await store.setBookmarks(stars: [], targets: targets)
      default: break
      }
    }
    var user = RandomUser(seed: seed)
    var events = RandomEvents(seed: seed, sources: sources)
    for _ in 0..<150 {
      if events.random.chance(0.05) {
        sources = Self.runs[events.random.below(Self.runs.count)]
        events = RandomEvents(seed: events.random.next(), sources: sources)
        await start(sources, on: screen)
        screen.coordinator.show(Self.ledger(of: events.random.below(30)))
      }
      await screen.store.play(Decoded(events: [events.next(), events.next()]))
      screen.clock.advance(by: .seconds(events.random.uniform(0, 0.5)))
      await user.act(on: screen)
      #expect(
        screen.coordinator.state.layout.isTooSmall || screen.terminal.canvas != Canvas(size: screen.terminal.size))
    }
  }

  private static func ledger(of count: Int) -> LedgerView {
    var view = LedgerView()
    view.count = count
    view.entries = (0..<count).map { id in
      let fixture = Fixture(teamA: "Home 1", teamB: "Away 1", start: epoch + .minutes(61))
      var entry = noted(Pick(.teamA, in: Bet(.moneyline)), on: fixture, at: 2, book: "b0")
      entry.legs += Array(repeating: LedgerLeg(words: "Owls to win the cup"), count: id % 3 * id)
      entry.id = Int64(id)
      return entry
    }
    view.risks = GameRisk.all(of: view.entries, rates: ExchangeRates())
    return view
  }
}
