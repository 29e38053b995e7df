import Analysis
import OddsBoard
import OddsFormats
import OddsModel
import Pricing
import Testing

@testable import Engine

struct LinkedBoardTests {
  private static let sources = ["one", "two", "three"].map { Source(name: $0, kind: .pushed) }
  private static let linking = rules { $0.linksSources = true }
  private let first = MatchKey(.number(1))
  private let second = MatchKey(.number(7), source: 1)

  /// The Owls at home to the Foxes, which the second source has the other way round.
  private func linked(_ ofFirst: [Event], _ ofSecond: [Event]) -> Board {
    var board = Board(sources: Self.sources, rules: Self.linking)
    board.apply([.arrival(epoch, from: 0), live, match(1, "Owls", "Foxes", in: 60)] + ofFirst)
    board.apply([.arrival(epoch, from: 1), live, match(7, "Foxes", "Owls", in: 60)] + ofSecond)
    board.apply(.link(second, Link(leader: first, isSwapped: true)))
    return board
  }

  @Test func sidesArePutRightAndEachQuoteKeepsItsSourcesHealth() {
    var board = linked([quote(1, "north", 2.1, 1.8)], [quote(7, "south", 2.1, 1.8)])
    #expect(board.matchCount == 1 && board.counts.arbitrages == 1)
    #expect(board.moneyline.summary.best == prices(2.1, nil, 2.1))
    board.apply(.health(SourceHealth(.reconnecting)))
    #expect(board.moneyline.summary.best == prices(2.1, nil, 1.8) && board.counts.arbitrages == 0)
    board.apply([live, .arrival(epoch, from: 0), .health(SourceHealth(.reconnecting))])
    #expect(board.moneyline.summary.best == prices(1.8, nil, 2.1))
  }

  @Test func aSwappedSpreadMeetsTheOppositeLine() {
    let theirs = Quote(
      book: Book("south"), bet: Bet(.spread), line: Line(1.5)!, prices: prices(1.7, nil, 2.2), flags: .alternate)
    let board = linked([rung("north", Bet(.spread), -1.5, 2.0, 1.85, flags: [])], [.quote(.number(7), theirs)])
    #expect(board.reports[0][.spread].lines.map(\.best.prices) == [prices(2.2, nil, 1.85)])
  }

  @Test func aTeamsTotalIsOneBetUnderEitherSourcesName() throws {
    func goals(of team: String, on id: Int64, _ book: String, _ over: Double, _ under: Double) -> Event {
      let bet = Bet(.total, subject: team, stat: "goals")
      return .quote(.number(id), Quote(book: Book(book), bet: bet, line: Line(2.5)!, prices: overUnder(over, under)))
    }
    var board = linked(
      [goals(of: "Owls", on: 1, "north", 2.15, 1.7)],
      [match(7, "Foxes", "Alder Owls", in: 60), goals(of: "Foxes", on: 7, "south", 1.7, 2.15)])
    let cache = Valuations(rules: board.rules)
    func arbitrages(after event: Event) -> [String] {
      _ = cache.follow(board.apply(event), at: board.now)
      return PricedBoard(board, cache: cache).opportunities(Search([.arbitrage])).map {
        "\($0.bet.title) \($0.figure.fixed(3))"
      }
    }
    #expect(arbitrages(after: live) == [])
    #expect(arbitrages(after: goals(of: "Alder Owls", on: 7, "south", 1.7, 2.15)) == ["Owls goals 0.075"])
    #expect(board.reports[0].sideBets.map(\.bet.title) == ["Foxes goals", "Owls goals"])
    #expect(arbitrages(after: .link(second, nil)) == [])
    #expect(board.reports.map { $0.sideBets.map(\.bet.subject) } == [["Owls"], ["Alder Owls", "Foxes"]])
  }

  @Test func oneBookByTwoSourcesHasItsUsableAndThenItsNewestPrice() {
    var board = linked(
      [quote(1, "north", 2.2, 1.7, time: epoch - .seconds(30))],
      [quote(7, "North", 2.2, 1.7, time: epoch - .seconds(5))])
    #expect(board.moneyline.appraisals.map(\.quote.prices) == [prices(1.7, nil, 2.2)])
    board.apply(.health(SourceHealth(.reconnecting)))
    #expect(board.moneyline.summary.best == prices(2.2, nil, 1.7))
    board.apply([live, quote(7, "north", 2.2, 1.7, time: epoch, flags: .suspended)])
    #expect(board.moneyline.summary.best.isEmpty)
  }

  @Test func aGoalThatOneSourceKnowsOfOutdatesTheOthersPrices() {
    var board = linked([quote(1, "north", 2.1, 1.8)], [quote(7, "south", 1.8, 2.1)])
    board.apply([.arrival(epoch + .seconds(5), from: 1), .progress(.number(7), Progress(status: .live, score: "1-0"))])
    board.apply(quote(7, "south", 1.5, 2.7))
    #expect(board.reports[0].fixture.score == "0-1")
    #expect(board.moneyline.summary.best == prices(2.7, nil, 1.5) && board.counts.arbitrages == 0)
  }

  @Test(arguments: [SourceHealth.State.live, .reconnecting])
  func aGoalThatOneSourceDisallowsOutdatesTheOthersPrices(stateOfFirst: SourceHealth.State) {
    func score(_ id: Int64, _ score: String) -> Event { .progress(.number(id), Progress(status: .live, score: score)) }
    var board = linked([score(1, "1-0"), quote(1, "north", 1.6, 2.4)], [score(7, "0-1"), quote(7, "south", 2.4, 1.6)])
    board.apply([.arrival(epoch + .seconds(5), from: 0), .health(SourceHealth(stateOfFirst))])
    board.apply([.arrival(epoch + .seconds(9), from: 1), score(7, "0-0"), quote(7, "south", 1.75, 2.1)])
    #expect(board.reports[0].fixture.score == "0-0" && board.counts.arbitrages == 0)
    board.apply([.arrival(epoch + .seconds(20), from: 0), live, score(1, "0-0"), score(1, "1-0")])
    #expect(board.reports[0].fixture.score == "1-0")
  }

  @Test(arguments: [(MatchStatus.live, "0-1"), (.finished, "2-0")])
  func aSourceThatIsDownGivesOnlyAFinalScore(status: MatchStatus, shown: String) {
    let board = linked(
      [.progress(.number(1), Progress(status: status, score: "2-0")), .health(SourceHealth(.reconnecting))],
      [.progress(.number(7), Progress(status: .live, score: "1-0"))])
    #expect(board.reports[0].fixture.score == shown)
  }

  @Test func pollsGiveNoSignalOnceAnySourceSaysThatTheGameHasStarted() {
    var board = linked([quote(1, "north", 2.1, 1.8, flags: .polled)], [quote(7, "south", 2.1, 1.8, flags: .polled)])
    board.apply([match(7, "Foxes", "Owls", in: 40), .arrival(epoch + .minutes(39), from: 1)])
    #expect(board.counts.arbitrages == 1)
    board.apply(.arrival(epoch + .minutes(41), from: 1))
    #expect(board.counts.arbitrages == 0)
  }

  @Test(arguments: [match(7, "Foxes", "Hawks", in: 60), match(7, "Foxes", "Owls", in: 300), .removal(.number(7))])
  func aMemberThatMayBeAnotherGameLeavesAtOnce(change: Event) {
    var board = linked([quote(1, "north", 2.1, 1.8)], [quote(7, "south", 2.1, 1.8)])
    board.apply(change)
    #expect(board.counts.arbitrages == 0 && board.reports.allSatisfy(\.members.isEmpty))
  }

  @Test func aRowKeepsItsDrawWhenAnotherMemberLeaves() {
    var withDraw = Fixture(teamA: "Owls", teamB: "Foxes", start: epoch + .minutes(60))
    withDraw.hasDraw = true
    var board = linked([.fixture(.number(1), withDraw), quote(1, "north", 2.1, 1.8)], [quote(7, "south", 2.1, 1.8)])
    board.apply([.arrival(epoch, from: 2), live, match(9, "Owls", "Foxes", in: 60)])
    board.apply([.link(matchKey(2, 9), Link(leader: first, isSwapped: false)), .removal(.number(9))])
    #expect(board.reports.map(\.fixture.hasDraw) == [true] && board.counts.arbitrages == 0)
  }

  @Test func aRelaysClientLosesTheOrderBookWithTheRow() throws {
    let depth = [(Selection.teamA, 2.1), (.teamB, 1.8)].map { selection, best in
      Runner(selection, back: PriceLadder([best, best - 0.1].map { PriceLadder.Level(Price($0)!, size: 50) }))
    }
    var board = linked([quote(1, "north", 2.1, 1.8)], [quote(7, "south", 2.1, 1.8), .depth(.number(7), depth)])
    var sent = board.slots.flatMap(board.outboundState)
    func relayed() throws -> [[Runner]?] {
      try read([JSONWriter.array(of: sent)]).board.reports.map {
        $0[.moneyline].valuation.orderBook.map { Array($0.quote.runners) }
      }
    }
    #expect(try relayed() == [depth.map(\.swapped).reversed()])
    var outbox = Outbox()
    _ = outbox.apply(.health(SourceHealth(.reconnecting)), to: &board)
    sent += outbox.take()
    #expect(try relayed() == [nil])
  }

  @Test func aRelaysClientTakesABooksOlderPriceWhenTheSourceOfItsNewerGoesDown() throws {
    var origin = linked(
      [quote(1, "north", 2.2, 1.7, time: epoch - .seconds(30))],
      [quote(7, "north", 2.2, 1.7, time: epoch - .seconds(5))])
    var client = board(origin.outboundState(at: origin.firstSlot))
    #expect(client.moneyline.summary.best == prices(1.7, nil, 2.2))
    var outbox = Outbox()
    _ = outbox.apply(.health(SourceHealth(.reconnecting)), to: &origin)
    var decoder = NativeDecoder(for: .pushed)
    client.apply(try decoder.decode(whole: JSONWriter.array(of: outbox.take()), name: "relay").events)
    #expect(client.moneyline.summary.best == prices(2.2, nil, 1.7))
  }

  @Test func linksAreIgnoredUnlessAskedForAndAreRecorded() throws {
    let link = Event.link(second, Link(leader: first, isSwapped: true))
    var writer = RecordingWriter(at: epoch)
    for event in [.session(Self.sources), match(1), .arrival(epoch, from: 1), match(7), link, .link(second, nil), link]
    { writer.write(event) }
    let bytes = writer.take()
    #expect(try read([bytes]).board.matchCount == 2)
    #expect(
      try read([bytes], rules: Self.linking).board.reports.map { $0.members.map(\.isSwapped) } == [[false, true]])
  }

  /// Whatever happens, the sources' own matches are as on a board with no links, each row holds what its members
  /// give, and a relay's client has the same rows.
  @Test(arguments: 0..<12 as Range<UInt64>) func rowsFollowTheirMembers(seed: UInt64) {
    var events = RandomEvents(seed: seed, sources: Self.sources)
    events.isUnruly = seed % 2 == 0
    var random = SeededRandom(seed: seed + 100)
    var board = Board(sources: Self.sources, rules: Self.linking)
    var plain = Board(sources: Self.sources)
    var client = Board(sources: [Source(name: "relay", kind: .replay)])
    var order = RowOrder(board)
    var outbox = Outbox()
    var linkedRows = 0
    func key() -> MatchKey { MatchKey(.number(Int64(random.below(5))), source: SourceID(random.below(3))) }
    for step in 0..<1500 {
      let isLink = random.chance(0.1) && !board.isMidGroup
      let event =
        isLink
        ? .link(key(), random.chance(0.15) ? nil : Link(leader: key(), isSwapped: random.chance(0.5))) : events.next()
      for change in outbox.apply(event, to: &board) { order.follow(change) }
      plain.apply(event)
      client.apply(outbox.take())
      guard step % 10 == 0, !board.isMidGroup else { continue }

      order.refresh(board.priced, query: Query(), stars: [], keeping: nil, isHeld: step % 30 != 0, at: board.clock)
      #expect(order.rows.allSatisfy(board.isListed) && Set(order.rows).count == order.rows.count)
      let rows = board.slots
      #expect(rows.count == board.matchCount)
      #expect(rows.flatMap { board[$0].keys }.sorted() == plain.slots.map { plain[$0].key }.sorted())
      #expect(board.sources.map(\.linkedMatches).reduce(0, +) == rows.flatMap(board.members).count)
      #expect(Set(client.slots.map { client[$0].key.id }) == Set(rows.map { board.publicID(of: board[$0].key) }))
      for row in rows {
        let members = board.members(at: row)
        guard !members.isEmpty else { continue }
        linkedRows += 1
        var offered: [QuoteKey: [Prices]] = [:]
        for member in members {
          let own = board.quotes(of: member.key)
          #expect(Set(own.map(\.key)) == Set(plain.quotes(of: member.key).map(\.key)))
          for quote in own.map({ member.isSwapped ? $0.swapped : $0 }) {
            offered[quote.key, default: []].append(quote.prices)
          }
        }
        let held = board.standingQuotes(at: row)
        #expect(held.allSatisfy { offered[$0.key]?.contains($0.prices) == true })
        let relayed = client.quotes(of: MatchKey(board.publicID(of: board[row].key)))
        #expect(Set(relayed.map(\.key.withoutDraw)) == Set(held.map(\.key.withoutDraw)))
        // In play, a source's quote may start to lag with no event, and the client then sees that for itself.
        for quote in relayed where !quote.flags.contains(.suspended) && !board[row].hasBeenInPlay {
          #expect(held.contains { $0.key == quote.key && $0.hasPrices(of: quote) })
        }
      }
    }
    #expect(linkedRows > 20)
  }

  @Test func steamIsSeenInARowWhoseSourcesHaveOneQuoteEach() {
    var board = Board(sources: Self.sources, rules: Self.linking)
    let leader = MatchKey(.number(1))
    for source in Self.sources.sourceIDs {
      board.apply([.arrival(epoch, from: source), live, match(1), quote(1, "b\(source.index)", 2, 1.85)])
    }
    for source in Self.sources.sourceIDs.dropFirst() {
      board.apply(.link(MatchKey(.number(1), source: source), Link(leader: leader, isSwapped: false)))
    }
    for source in Self.sources.sourceIDs {
      board.apply([.arrival(epoch, from: source), quote(1, "b\(source.index)", 1.8, 2.05)])
    }
    #expect(board.slot(of: leader).map { board.priced.summary(at: $0, .moneyline).steam } == .teamA)
  }
}
