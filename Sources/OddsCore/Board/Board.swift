/// Every match and quote at one moment: a value that only events change.
///
/// It is stored by column. An update touches a few small records that hold no references, and a copy shares its pages.
package struct Board: Sendable {
  package struct SourceState: Equatable, Sendable {
    package let source: Source
    package internal(set) var health = SourceHealth(.connecting)
    /// Its prices came in real time. A recording may tell that only by the health that it reports.
    var isLive: Bool
    /// How many matches it lists, and how many of them share a row with another source's.
    package internal(set) var matches = 0
    package internal(set) var linkedMatches = 0
    var generation: UInt16 = 0
    var followed: Set<MatchID>?
    /// The least real of the matches that it has listed since its last snapshot.
    var listedProvenance = Provenance.real
  }

  package struct Counts: Equatable, Sendable {
    package internal(set) var matches = 0
    package internal(set) var inPlay = 0
    /// Markets with an arbitrage that is large enough to announce.
    package internal(set) var arbitrages = 0
    /// Markets with value.
    package internal(set) var values = 0
  }

  /// One effect of an event.
  struct Change {
    enum Kind {
      /// New on the board, or at a new start time.
      case placed
      case described
      /// Gone from the board, or into the row of another source's match.
      case removed(into: Slot?)
      /// It has other quotes than it had, and there is no list of those that went.
      case replaced
      case quoted(BookID, Market, isAlternate: Bool, rung: Int?)
      /// Its order book is new.
      case deepened
      /// Its source's prices became usable, or stopped being so.
      case trusted
      case repriced

      var isRemoval: Bool { if case .removed = self { true } else { false } }
    }

    let slot: Slot
    let kind: Kind
  }

  struct MarketSlot: Hashable {
    let slot: Slot
    let market: Market
  }

  /// When a match needs another look.
  struct Deadline: Comparable {
    let time: Instant
    let slot: Slot

    static func < (a: Deadline, b: Deadline) -> Bool { (a.time, a.slot) < (b.time, b.slot) }
  }

  /// The part of a match that changes rarely and holds text.
  struct Listing: Sendable {
    var key = MatchKey(.number(0))
    var fixture: Fixture?
    /// As its source wrote them.
    var givenTeams: Teams?
    var searchText = SearchText()
  }

  /// The part of a match that every update reads.
  struct MatchState: Sendable {
    var quotes = QuotePool.Block()
    var start = Instant.distantPast
    /// Its entry in `deadlines`; any other entry for the slot is obsolete.
    var deadline = Instant.distantFuture
    var dropsAt = Instant.distantFuture
    var openedAt = Instant.distantFuture
    /// When its open history bucket ends; the distant past until it has a history.
    var historyCloses = Instant.distantPast
    var generation: UInt16 = 0
    var source: UInt8 = 0
    var status = MatchStatus.scheduled
    var isInUse = false
    /// False while quotes wait for their match.
    var isListed = false
    var isUnfollowed = false
    var awaitsCommit = false
    var hasGivenOpening = false
    /// It finished on a live board.
    var isClosed = false
    var stoppage: Stoppage?
    /// Its moneyline has been three-way.
    var hasDraw = false
    var isAmbiguous = false
    var hasBeenInPlay = false
    var hasLadders = false
    var standing = Standing.alone

    /// It is a row of the table.
    var isShown: Bool { isListed && standing != .member }
  }

  package internal(set) var sources: [SourceState]
  package internal(set) var counts = Counts()
  package internal(set) var tally = Tally()
  /// The time of the latest arrival. It never goes back, so that rewinding can go by it.
  package internal(set) var clock = Instant.distantPast
  /// How far the system clock is ahead of `clock`.
  package internal(set) var shift = Interval.zero
  package internal(set) var timekeeping: Timekeeping
  /// The effects of the last event.
  var changes: [Change] = []
  var relistings: [Relisting] = []
  var turns: [Turn] = []

  var pricer: Pricer
  var workings = Workings()
  var books: BookTable
  var indexes: [MatchIndex]
  var listings = PagedArray(blank: Listing())
  var states = PagedArray(blank: MatchState())
  var summaries = InlineArray<3, PagedArray<Summary>>(repeating: PagedArray(blank: Summary()))
  var histories = PagedArray(blank: History())
  var plays = PagedArray(blank: Play())
  var quotes = QuotePool()
  var ladders = PagedArray(blank: Ladders())
  var rungCount = 0
  var ties = PagedArray(blank: Ties())
  var linkedRowCount = 0
  var arbitrages = Set<MarketSlot>()
  var depths: [Slot: Depth] = [:]
  var slotCount = 0
  var vacantSlots: [Slot] = []
  /// Slots whose quotes wait for their match.
  var orphanCount = 0
  var deadlines = Heap<Deadline>()
  package var currentSource: SourceID = 0
  var group: Event.Group?
  var uncommitted: [Slot] = []
  var newestQuoteTime = Instant.distantPast
  var isInBacklog = false
  /// There has been a spread or a total.
  package internal(set) var hasOtherMarkets = false

  package init(sources: [Source], rules: PricingRules = PricingRules()) {
    self.sources = sources.map { SourceState(source: $0, isLive: $0.kind.isLive) }
    timekeeping = Timekeeping(of: sources)
    books = BookTable(rules: rules)
    indexes = sources.map { _ in MatchIndex() }
    pricer = Pricer(rules: rules)
  }

  /// The time that quotes' ages are measured from.
  package var now: Instant { if case .stopped(let time) = timekeeping { time } else { clock + shift } }
  /// Between a `begin` and its `commit`.
  package var isMidGroup: Bool { group != nil }
  package var rules: PricingRules { pricer.rules }
  package var quotedBooks: [Book] { books.inUse }

  /// The `clock` at which the board next changes without an event.
  package var nextDeadline: Instant? { timekeeping.isStopped ? nil : deadlines.least.map { $0.time - shift } }

  /// About how much a copy comes to hold for itself once every price has changed.
  package var byteCount: Int {
    states.byteCount + summaries[0].byteCount * (hasOtherMarkets ? 3 : 1) + histories.byteCount + quotes.byteCount
      + rungCount * Ladders.bytesPerRung + deadlines.byteCount + min(listings.byteCount, 256 << 10)
  }

  /// The row that shows the match.
  package func slot(of key: MatchKey) -> Slot? {
    ownSlot(of: key).map { states[$0].standing == .member ? ties[$0].row : $0 }
  }

  /// Where the match is kept as its own source has it.
  func ownSlot(of key: MatchKey) -> Slot? {
    guard indexes.indices.contains(key.source), let slot = indexes[key.source][key.id], states[slot].isListed
    else { return nil }
    return slot
  }

  package func key(at slot: Slot) -> MatchKey { listings[slot].key }
  @inline(__always) package func summary(at slot: Slot, _ market: Market) -> Summary { summaries[market.index][slot] }

  func history(at slot: Slot) -> History { states[slot].historyCloses == .distantPast ? History() : histories[slot] }

  /// The order of the board: by start time, then by id.
  func startsEarlier(_ a: Slot, _ b: Slot) -> Bool {
    let first = states[a].start
    let second = states[b].start
    return first == second ? listings[a].key < listings[b].key : first < second
  }
}
