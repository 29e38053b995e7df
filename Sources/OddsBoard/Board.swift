@_exported import Pricing

/// Every match and quote at one moment: a value that holds facts, and that only events change.
package struct Board: Sendable {
  /// When a match is to be dropped.
  struct Deadline: Comparable {
    let time: Instant
    let key: MatchKey

    static func < (a: Deadline, b: Deadline) -> Bool { (a.time, a.key) < (b.time, b.key) }
  }

  /// Those that it began with. They say what is linked, and which prices are noted as openings and history.
  package let rules: PricingRules
  package internal(set) var sources: [SourceState]
  package internal(set) var tally = Tally()
  /// The time of the latest arrival. It never goes back, so that rewinding can go by it.
  package internal(set) var clock = Instant.distantPast
  /// How far the system clock is ahead of `clock`.
  package internal(set) var shift = Interval.zero
  package internal(set) var timekeeping: Timekeeping
  /// The one whose events are coming.
  package internal(set) var currentSource: SourceID = 0
  package internal(set) var group: Event.Group?
  package internal(set) var isInBacklog = false
  /// There has been some market besides the moneyline.
  package internal(set) var hasOtherMarkets = false

  var rows: Rows
  var books = BookCensus()
  var deadlines = Heap<Deadline>()
  /// The rows that the open group has changed.
  var uncommitted: [Slot] = []
  /// How far the open snapshot is behind its source.
  var snapshotAge = Interval.zero
  var newestQuoteTime = Instant.distantPast
  /// Empty between events.
  var changes: [Change] = []

  package init(sources: [Source], rules: PricingRules = PricingRules()) {
    self.rules = rules
    self.sources = sources.map(SourceState.init)
    timekeeping = Timekeeping(of: sources)
    rows = Rows(sources: sources.count)
  }

  /// The time that quotes' ages are measured from.
  package var now: Instant { if case .stopped(let time) = timekeeping { time } else { clock + shift } }

  /// The time of day, if the events have named any. A recording of a file with no times is dated 1970.
  package var timeOfDay: Instant? { clock.microseconds > 0 ? clock + shift : nil }

  /// Between a `begin` and its `commit`.
  package var isMidGroup: Bool { group != nil }

  /// The `clock` at which it next changes without an event.
  package var nextDeadline: Instant? { timekeeping.isStopped ? nil : deadlines.least.map { $0.time - shift } }

  package var matchCount: Int { rows.listedCount }
  package var inPlayCount: Int { rows.inPlayCount }
  package var fieldCount: Int { rows.fieldCount }
  package var raceCount: Int { rows.raceCount }
  package var quoteCount: Int { books.quoteCount }
  /// In the order of their keys.
  package var quotedBooks: [Book] { books.named }

  /// About how much a copy comes to hold for itself once every price has changed.
  package var byteCount: Int { rows.slotCount * Row.usualBytes + quoteCount * MemoryLayout<HeldQuote>.stride }

  package func isQuoted(byBookWithKey key: String) -> Bool { books.contains(Book(key)) }
}

/// Finding rows.
extension Board {
  package subscript(slot: Slot) -> Row { rows[slot] }

  /// Those of the table, in no order.
  package var slots: [Slot] { rows.slots.filter { rows[$0].isListed } }

  /// Every slot's index is below this.
  package var slotCount: Int { rows.slotCount }

  /// It is a row of the table. A slot that was kept from an earlier event may not be.
  package func isListed(_ slot: Slot) -> Bool { slot.index < slotCount && rows[slot].isListed }

  /// The row that shows the match.
  package func slot(of key: MatchKey) -> Slot? { rows.slot(of: key).flatMap { rows[$0].isListed ? $0 : nil } }

  /// The other games between its two teams.
  package func rematches(of slot: Slot) -> [Slot] {
    let pairing = rows[slot].pairing
    return slots.filter { $0 != slot && rows[$0].pairing == pairing }
  }

  /// The order of the board: by start time, then by id.
  package func startsEarlier(_ a: Slot, _ b: Slot) -> Bool {
    rows[a].start == rows[b].start ? rows[a].key < rows[b].key : rows[a].start < rows[b].start
  }

  /// An id that is unique on the board: the source's own, behind the source's number where there are several.
  package func publicID(of key: MatchKey) -> MatchID {
    let isBare = sources.count == 1 || key.source == 0 && isOneSetOfFiles && numberedKey(key.id) == nil
    return isBare ? key.id : MatchID("\(key.source.index + 1):\(key.id)")
  }

  package func key(forPublicID id: MatchID) -> MatchKey? {
    sources.count == 1 ? MatchKey(id) : numberedKey(id) ?? (isOneSetOfFiles ? MatchKey(id) : nil)
  }

  /// Unlinked, they would be one source with no numbers, so the first keeps its ids as they are.
  private var isOneSetOfFiles: Bool { sources.allSatisfy { $0.source.jointName != nil } }

  private func numberedKey(_ id: MatchID) -> MatchKey? {
    let parts = id.description.split(separator: ":", maxSplits: 1)
    guard parts.count == 2, let number = Int(parts[0]), (1...sources.count).contains(number) else { return nil }
    return MatchKey(MatchID(String(parts[1])), source: SourceID(number - 1))
  }
}
