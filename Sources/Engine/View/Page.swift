import Analysis
import Ledger

/// What the screen wants to show next.
package struct PageRequest: Sendable {
  package var query = Query()
  package var cursor = Cursor()
  package var moves: [Cursor.Move] = []
  /// In rows, and for the slate in lines.
  package var height = 0
  /// How many fields on from the selected one the Futures tab is to go.
  package var fieldSteps = 0
  package var holdsOrder = false
  /// The selected bet keeps its line, whatever comes and goes around it.
  package var pinsSelection = false
  package var wantsGrid = false
  package var wantsSlate = false
  /// That of the slate's days.
  package var zone = Zone.utc
  package var wantsBooks = false
  /// With no match open, the selection is wanted as if it were.
  package var wantsPreview = false
  package var wantsWorking = true
  package var arbitrageCount = 0
  package var openMatch: MatchKey?
  /// What to show of it. Nil leaves the choice to the board.
  package var focus: Focus?
  /// The row of the Value tab that it was opened from.
  package var openBet: Opportunity.ID?
  package var wantsChart = true
  package var wantsLog = false
  package var wantsHappenings = false
  package var wantsAlerts = false
  /// The open bets on the Ledger tab's screen.
  package var openBets: [LedgerEntry] = []
  /// The bet that is being typed.
  package var question: BetQuestion?
  /// The parlay on show.
  package var slip: ParlaySlip?
  /// The offer that both are priced with.
  package var promotion = Promotion()
  /// The places of the model's rows on screen.
  package var modelRows: Range<Int>?
  /// The method that the user has switched to.
  package var devig: Devig?
  /// The books that the user has picked, if any; nil leaves them as they were at the start.
  package var myBooks: Set<String>?
  package var wording: AlertWording?
  /// A moment in the past to show instead of the present.
  package var playhead: Instant?

  package init() {}

  var staking: Staking { wording?.staking ?? Staking() }
  var odds: OddsFormat { wording?.odds ?? .decimal }
}

/// One screenful of the board. It is a copy, so holding it never makes the store copy anything.
package struct Page: Sendable {
  package struct Row: Equatable, Sendable {
    package let key: MatchKey
    package let fixture: Fixture
    package let summary: Summary
    package let trend: Trend
    package let hasAlternatesOrSideBets: Bool
    package let members: [Member]
    package internal(set) var isStarred = false
    package internal(set) var hasTarget = false
    package internal(set) var grid: GridRow?
    package internal(set) var slate: SlateRow?
  }

  package struct Counts: Equatable, Sendable {
    package var matches = 0
    package var inPlay = 0
    /// Those of the matches that are futures or races, and those that are races.
    package var fields = 0, races = 0
    /// Markets with an arbitrage that is large enough to announce.
    package var arbitrages = 0
    /// Markets with value.
    package var values = 0
  }

  package struct BetRow: Equatable, Sendable {
    /// As it last stood, if it has gone.
    package let bet: Opportunity
    package let isGone: Bool

    package init(bet: Opportunity, isGone: Bool) {
      self.bet = bet
      self.isGone = isGone
    }
  }

  package var rows: [Row] = []
  /// In place of the rows, on the Value tab.
  package var bets: [BetRow] = []
  package var isSearching = false
  /// In place of the rows, on the Props tab.
  package var props: [PropRow] = []
  /// In place of the rows, on the Futures tab.
  package var field: FieldPage?
  /// The names of the games in view that have yet to start.
  package var gamesInView: [MatchKey] = []
  package var cursor = Cursor()
  /// The bet of the selected row, where that is not simply the market on show.
  package var selectedFocus: Focus?
  /// The prop by which alone the filter has found the selected game.
  package var selectedPlayersProp: Focus?
  package var rowCount = 0
  /// How many of those are near bets.
  package var nearCount = 0
  /// What all of the slate takes, unless that is more than any screen has.
  package var slateLines: Int?
  /// The filter has found its games by their players alone.
  package var findsPlayers = false
  /// All that have quotes, where they were asked for.
  package var books: [Book] = []
  /// The first that has prices, where the one on show has none in the rows on screen.
  package var quotedMarket: Market?
  package var counts = Counts()
  package var hasOtherMarkets = false
  /// All the names of each starred row.
  package var stars: [[MatchKey]] = []
  /// The user's splits and joins have a say on this board.
  package var canLink = false
  package var sources: [SourceState] = []
  package var boardTime = Instant.distantPast
  /// What turns a steady time, such as the playhead, into the time of day.
  package var clockShift = Interval.zero
  package var rules = PricingRules()
  package var arbitrages: [Opportunity] = []
  package var detail: OpenMatch?
  /// What tells the selected or the open match from others of its series.
  package var tag = ""
  package var answer: BetAnswer?
  package var slip: SlipPage?
  package var model: ModelPage?
  package var targets: [PriceTarget] = []
  package var log: [LogEntry] = []
  package var happenings: [Happening]?
  package var alerts = AlertListing()
  /// By the ids of the bets that were asked about.
  package var standings: [Int64: LedgerStanding] = [:]
  /// By the steady clock.
  package var clock = Instant.distantPast
  package var skipped = 0
  package var alertCount = 0
  /// The latest alert or warning.
  package var news: LogEntry?
  /// The time that rewinding can reach.
  package var reach: ClosedRange<Instant>?
  package var replay: ReplayStatus?
  /// When asking again would give another order.
  package var refreshAt: Instant?
  /// When the first change that this page shows was applied.
  package var changedAt: Instant?
  package var quotesApplied = 0

  package init() {}

  /// Each source's own name for the matches on show.
  package var keys: [MatchKey] {
    let shown =
      rows.map { ($0.key, $0.members) }
      + [detail.map { ($0.key, $0.members) }, field.map { ($0.key, $0.members) }].compactMap(\.self)
    let named = [answer?.worth?.match].compactMap(\.self) + (slip?.parlay?.legs.map(\.match) ?? [])
    let others = bets.map(\.bet.match) + props.map(\.id.match) + (model?.rows.compactMap(\.match) ?? [])
    // A list of props is as yet empty for the games whose props are fetched only once they are in view.
    let awaited = rows.isEmpty ? gamesInView.prefix(60) : []
    return shown.flatMap { key, members in members.isEmpty ? [key] : members.map(\.key) } + others + named + awaited
  }

  package var selectedBet: BetRow? { bets.first { $0.bet.id == cursor.bet } }
  package var selectedProp: PropRow? { props.first { $0.id == cursor.prop } }
  package var selectedRow: Row? { rows.first { $0.key == cursor.match } }
}

extension PricedBoard {
  package func row(at slot: Slot, market: Market) -> Page.Row? {
    guard let fixture = board.namedFixture(at: slot) else { return nil }
    let summary = summary(at: slot, fixture.isField ? .outright : market)
    return Page.Row(
      key: board[slot].key, fixture: fixture, summary: summary,
      trend: market == .moneyline ? Trend(board.history(at: slot), summary: summary) : Trend(),
      hasAlternatesOrSideBets: hasMoreThanMainLines(at: slot), members: board.members(at: slot))
  }
}
