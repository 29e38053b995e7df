import OddsCore
import TerminalKit

/// How the user wants the board shown at the start.
package struct ViewOptions: Sendable {
  package var query = Query()
  package var odds = OddsFormat.decimal
  package var isASCII = false
  package var zone = Zone.local
  package var staking = Staking()
  /// Unless it was asked for, the market on show gives way to one that the board has.
  package var isMarketChosen = false
  /// The keys of the books that the user has picked. Nil where `--only-books` has named them.
  package var myBooks: Set<String>? = []
  /// Tells the user that the board is being recorded.
  package var isRecording: @Sendable () -> Bool = { false }

  /// The most that one match's alternates and props cost, from a source that fetches them only when asked.
  package var creditsForMoreBets: [SourceID: Int] = [:]

  package init() {}
}

/// What the dashboard asks of the program around it.
package enum Effect: Equatable, Sendable {
  case quit, retry, redraw, ring
  case copy(String)
  case setStar(MatchKey, Bool)
  /// Sets the target of a bet, or with `isSet` off removes it.
  case setTarget(PriceTarget, isSet: Bool)
  /// The user has split a row, or joined two.
  case link([LinkChoice])
  case setMyBooks(Set<String>)
  case ledger(LedgerChange)
  case playback(PlaybackCommand)
  /// These matches are on screen now.
  case focus([MatchKey])
  case fetchMoreBets([MatchKey])
}

/// Everything that the user has chosen, and the page that it led to. It does no I/O.
struct DashboardState {
  /// What the rows of the first screen are.
  enum Listing: Equatable {
    case table, grid, ledger
    case bets(BetMode)
  }

  enum Screen: Equatable {
    case table
    case match(MatchKey)
    case log, venues, books, happenings, alerts
  }

  /// Navigation holds the order still for this long.
  static let orderHold = Interval.seconds(1)
  private static let messageLasts = Interval.seconds(6)

  var options: ViewOptions
  var size: Size
  var screen = Screen.table
  var prompt: Prompt?
  var form: SlipForm?
  var ledger = LedgerView()
  var selectedEntry: Int64?
  var grouping = LedgerTotals.Grouping.book
  var happenings: HappeningScreen?
  /// By the board's steady clock.
  var lastLook: Instant?
  /// How far the help is scrolled, while it is shown.
  var helpOffset: Int?
  var showsGrid = false
  /// How many books the grid is scrolled by.
  var gridOffset = 0
  /// How many the last frame left off its right edge.
  var hiddenBooks = 0
  /// Nil leaves it to the room that there is.
  var showsPreview: Bool?
  /// A row has had a draw, and so each takes three lines of the grid.
  private(set) var hasDraws = false
  /// Until then, the selected bet keeps its line of the list.
  var pinnedUntil = Instant.distantPast
  var showsFrameRate = false
  var showsArbitrages = true
  var isOrderLocked = false
  var cursor = Cursor()
  var moves: [Cursor.Move] = []
  var navigatedAt = Instant.distantPast
  /// How far the match's books, or the log, are scrolled.
  var offset = 0
  var outcome = Outcome.teamA
  /// The open match's bet and line. Nil until its first page has chosen them.
  var focus: BetLine?
  /// The row of the Value tab that the match was opened from.
  var openBet: Opportunity.ID?
  var isChoosingBet = false
  /// The row that waits for another to be joined to it.
  var joining: Subject?
  /// A place in `PriceChart.spans`.
  var zoom = 0
  /// `o` goes round the four formats of sportsbooks, and cents too for those who started with them.
  let oddsFormats: [OddsFormat]
  var playhead: Instant?
  /// Nil until the user switches.
  var devig: Devig?
  /// Until the user acts, or the board has settled, the selection is the first row and not whichever match came first.
  var isSelectionFixed = false
  private(set) var page = Page()
  private(set) var message: (line: Text, until: Instant)?
  private var settlesAt: Instant?

  init(options: ViewOptions, size: Size) {
    self.options = options
    self.size = size
    oddsFormats = OddsFormat.allCases.filter { $0 != .cents || options.odds == .cents }
  }

  var layout: ScreenLayout { ScreenLayout(self) }

  var listing: Listing {

    switch options.query.tab {
    case .value: .bets(BetMode(options.query.search))
    case .ledger: .ledger
    case .all, .inPlay, .starred: showsGrid ? .grid : .table
    }
  }

  /// The match that keys act on.
  var subject: Subject? {
    switch screen {
    case .table: page.selectedRow.map { Subject($0, market: options.query.market) } ?? page.detail.map(Subject.init)
    case .match: page.detail.map(Subject.init)
    case .log, .venues, .books, .happenings, .alerts: nil
    }
  }

  /// The chosen outcome, unless that is a draw which this bet lacks.
  var shownOutcome: Outcome { outcome == .draw && subject?.summary.isThreeWay != true ? .teamA : outcome }

  var showsPresent: Bool { playhead == nil && page.replay == nil }

  /// The time of day that the screen shows: the board's, where that is in the past.
  func shownTime(at now: Instant) -> Instant { (playhead ?? page.replay?.playhead ?? now) + page.clockShift }

  mutating func say(_ text: String, _ style: Style = .plain, at now: Instant) {
    message = (Text(text, style), now + Self.messageLasts)
  }

  mutating func nextRequest(at now: Instant) -> PageRequest {
    if let settlesAt, settlesAt <= now, options.query.sort == .start { isSelectionFixed = true }
    var request = PageRequest()
    request.query = options.query
    let layout = layout
    let isList = options.query.tab == .value
    request.cursor = isSelectionFixed || isList ? cursor : Cursor()
    request.moves = exchange(&moves, with: [])
    request.height = layout.rowCapacity
    request.pinsSelection = now < pinnedUntil
    request.arbitrageCount = screen == .table ? max(0, layout.stripHeight - 1) : 0
    request.wantsGrid = screen == .table && listing == .grid
    request.wantsBooks = request.wantsGrid || screen == .books || options.myBooks?.isEmpty == false
    // The keys that act on a match need it in the list too, where no row has one.
    request.wantsPreview = screen == .table && (isList || layout.preview != nil)
    request.holdsOrder = isOrderLocked || now < navigatedAt + Self.orderHold
    request.playhead = playhead
    if case .match(let key) = screen { request.openMatch = key }
    request.focus = focus
    request.openBet = openBet
    let isScrolling = now < navigatedAt + BatchUpdateCoordinator.scrollLingers
    request.wantsChart = screen == .table ? layout.preview != nil && !isScrolling : !isChoosingBet
    request.myBooks = options.myBooks
    request.wording = AlertWording(staking: options.staking, odds: options.odds)
    request.devig = devig
    request.wantsLog = screen == .log
    request.wantsHappenings = screen == .happenings && happenings == nil
    request.wantsAlerts = screen == .alerts
    if listing == .ledger {
      request.openBets = ledger.entries[LedgerScreen(self).visible].filter { $0.result == .open }
    }
    return request
  }

  mutating func accept(_ new: Page, at now: Instant) -> [Effect] {
    var effects: [Effect] = new.alertCount > page.alertCount ? [.ring] : []
    if let news = new.news, news != page.news {
      say(news.text, Style(news.kind == .alert ? .amber : .red, .bold), at: now)
    }
    if let message, message.until <= now { self.message = nil }
    if new.rows.isEmpty || new.sources.contains(where: { $0.health.state == .reading }) {
      settlesAt = nil
    } else {
      settlesAt = settlesAt ?? now + .seconds(1)
    }
    if new.keys != page.keys { effects.append(.focus(new.keys)) }
    if case .match(let key) = screen, let leader = new.detail?.key, leader != key {
      // The match has joined the row of an earlier source.
      screen = .match(leader)
    }
    page = new
    cursor = new.cursor
    if case .match = screen { focus = new.detail?.focus ?? focus }
    if screen == .table, prompt == nil, form == nil, let bet = new.selectedBet?.bet { outcome = bet.legs[0].outcome }
    if options.query.market == .moneyline,
      new.rows.contains(where: { $0.summary.isThreeWay && !$0.summary.prices.isEmpty })
    {
      hasDraws = true
    }
    openOnQuotedMarket()
    acceptHappenings()
    return effects
  }

  /// Once, when every source has had its say.
  private mutating func openOnQuotedMarket() {
    let isLoading = page.sources.contains(where: \.health.isLoading)
    guard !options.isMarketChosen, !isLoading,
      page.quotedMarket != nil || page.rows.contains(where: { !$0.summary.prices.isEmpty })
    else { return }
    options.isMarketChosen = true
    options.query.chosenMarket = page.quotedMarket ?? options.query.chosenMarket
  }
}
