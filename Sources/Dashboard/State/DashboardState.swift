import Engine
import Ledger
import Linking
import TerminalKit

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
  /// The next run is to start with this value of a flag.
  case remember(String, value: String)
  case ledger(LedgerChange)
  case filterLedger(Filter)
  case playback(PlaybackCommand)
  /// These matches are on screen now.
  case focus([MatchKey])
  case fetchMoreBets([MatchKey])
  /// The slip is to be filled up with the best legs.
  case suggestLegs(upTo: Int)
}

/// What the screens share, and the page that it led to. It does no I/O.
struct DashboardState {
  private static let messageLasts = Interval.seconds(6)

  var mode = Mode.tab
  var overlay: Overlay?
  // A tab keeps its state while another screen is on show.
  var table = TableScreen()
  var slate = SlateScreen()
  var grid = GridScreen()
  var props = PropScreen()
  var fields = FieldScreen()
  var bets = BetScreen()
  var ledger = LedgerScreen()
  var navigation = Navigation()
  var painted = PaintedRows()

  var options: ViewOptions
  var size: Size
  /// The one that `v` goes back to.
  var layoutBeforeGrid: Layout?
  /// Nil leaves it to the room that there is.
  var showsPreview: Bool?
  var showsArbitrages = true
  var showsFrameRate = false
  var outcome = Selection.teamA
  /// A place in `PriceChart.spans`.
  var zoom = 0
  /// Counts through the exchanges, where a match has room for only one's order book.
  var orderBookTurn = 0
  var playhead: Instant?
  /// Nil until the user switches.
  var devig: Devig?
  /// The row that waits for another to be joined to it.
  var joining: Subject?
  var slip = ParlaySlip()
  /// At what happened, by the board's steady clock.
  var lastLook: Instant?
  /// When the alternates and props of each match were last asked for.
  var boughtAt: [MatchKey: Instant] = [:]
  /// `o` goes round the four formats of sportsbooks, and cents too for those who started with them.
  let oddsFormats: [OddsFormat]

  /// When the last key or page came.
  var now = Instant.distantPast
  /// What the coordinator has yet to carry out.
  var effects: [Effect] = []
  private(set) var page = Page()
  private var hasOpened = false
  private(set) var message: (line: Text, until: Instant)?

  init(options: ViewOptions, size: Size) {
    self.options = options
    self.size = size
    oddsFormats = OddsFormat.allCases.filter { $0 != .cents || options.odds == .cents }
  }

  var layout: ScreenLayout { ScreenLayout(self) }

  /// The match that keys act on.
  var subject: Subject? {
    if subjectsDetail == nil, isOnTab, let row = page.selectedRow {
      return Subject(
        key: row.key, fixture: row.fixture, members: row.members, summary: row.summary, isStarred: row.isStarred)
    }
    guard let open = page.detail else { return nil }
    return Subject(
      key: open.key, fixture: open.fixture, members: open.members, summary: open.shown.summary,
      isStarred: open.isStarred)
  }

  /// Nil where a row of the table or the grid has all that the keys need.
  var subjectsDetail: OpenMatch? { isOnTab && page.selectedFocus == nil ? nil : page.detail }

  var shownBet: Bet { subject?.bet ?? Bet(options.query.market) }

  /// The chosen outcome, as the bet on show has it.
  var shownOutcome: Selection { shownBet.selection(like: outcome) }

  var showsPresent: Bool { playhead == nil && page.replay == nil }

  /// The time of day that the screen shows: the board's, where that is in the past.
  var shownTime: Instant { (playhead ?? page.replay?.playhead ?? now) + page.clockShift }
  var calendar: Calendar { Calendar(now: shownTime, options: options) }
  var wording: AlertWording { AlertWording(staking: options.staking, odds: options.odds) }

  mutating func say(_ text: String, _ style: Style = .plain) { message = (Text(text, style), now + Self.messageLasts) }

  /// So that the keys of a screen are not hidden by old news.
  mutating func dismissMessage() { message = nil }

  mutating func nextRequest(at time: Instant) -> PageRequest {
    now = time
    var request = PageRequest()
    request.query = options.query
    request.wantsSlate = listing is SlateScreen
    request.query.spansMarkets = request.wantsSlate && slateMarket == nil
    request.zone = options.zone
    request.height = layout.rowCapacity
    request.wantsBooks = options.myBooks?.isEmpty == false
    request.myBooks = options.myBooks
    request.playhead = playhead
    request.wording = wording
    request.devig = devig
    navigation.ask(&request, at: now)
    screen.ask(&request, in: self)
    request.promotion = options.promotion
    if case .worth(let box) = overlay { request.question = box.question }
    if case .prompt(let prompt) = overlay, case .offer = prompt.purpose { request.wantsBooks = true }
    return request
  }

  mutating func accept(_ new: Page) {
    let old = exchange(&page, with: new)
    if new.alertCount > old.alertCount { effects.append(.ring) }
    if new.keys != old.keys { effects.append(.focus(new.keys)) }
    if let news = new.news, news != old.news { say(news.text, Style(news.kind == .alert ? .amber : .red, .bold)) }
    if let message, message.until <= now { self.message = nil }
    if !new.sources.elementsEqual(old.sources, by: { $0.source.name == $1.source.name }) { forgetMatches() }
    navigation.accept(new, at: now)
    grid.noteDraws(on: new, in: options.query.market)
    if !new.sources.contains(where: \.health.isLoading) {
      openOnFields()
      openInFittingLayout()
      openOnQuotedMarket()
    }
    var screen = screen
    mode = screen.acceptPage(in: &self) ?? mode
  }

  /// A key names its source by its place among them all, so with other sources it means another match, or none.
  private mutating func forgetMatches() {
    (joining, boughtAt, slip) = (nil, [:], ParlaySlip())
    guard case .prompt(let prompt) = overlay, prompt.isAboutMatches else { return }
    overlay = nil
    say("The sources have changed, so nothing was done")
  }

  /// Once: a board with no games opens on its futures or races.
  private mutating func openOnFields() {
    guard !hasOpened, page.counts.matches > 0 else { return }
    hasOpened = true
    if page.counts.fields == page.counts.matches, options.query.tab == .all { options.query.tab = .futures }
  }

  /// Once: a board of real leagues with spreads or totals opens as a slate.
  private mutating func openInFittingLayout() {
    guard options.layout == nil, !page.rows.isEmpty else { return }
    let isReal = !page.sources.contains { $0.provenance == .simulated || $0.source.kind == .pipe }
    let isLeague = page.hasOtherMarkets && page.rows.contains { $0.fixture.sport != nil && $0.fixture.league != nil }
    options.layout = isReal && isLeague ? .slate : .table
  }

  /// Once: the market on show gives way to one that the board has.
  private mutating func openOnQuotedMarket() {
    guard !options.isMarketChosen,
      page.quotedMarket != nil || page.rows.contains(where: { !$0.summary.prices.isEmpty })
    else { return }
    options.isMarketChosen = true
    options.query.chosenMarket = page.quotedMarket ?? options.query.chosenMarket
  }
}
