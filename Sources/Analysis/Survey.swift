import OddsBoard

/// The headlines of all a board's rows, for its counts, orders and filters. It catches up with the rows that have changed
/// a few at a time, so a flood of updates to one row costs no more than one.
package struct Survey: Sendable {
  /// One row, as it was last seen.
  struct Entry: Equatable, Sendable {
    var key: MatchKey?
    var status: MatchStatus?
    var score: String?
    var stoppage: Stoppage?
    /// In the order of the markets, as far as the last that has quotes.
    var headlines: [Headline] = []

    subscript(market: Market) -> Headline { market.index < headlines.count ? headlines[market.index] : Headline() }
  }

  /// What has become of a row since it was last seen.
  package struct Turn {
    let slot: Slot
    let old, new: Entry
  }

  package struct Place: Hashable, Sendable {
    package let slot: Slot
    package let market: Market
  }

  /// The markets with an arbitrage that is large enough to announce, and those with value.
  package private(set) var arbitrages = Set<Place>()
  package private(set) var values = Set<Place>()
  /// Those where either waits for a source to be heard.
  private(set) var unconfirmed = Set<Place>()
  private var entries = BySlot(blank: Entry())
  private var isWaiting = BySlot(blank: false)
  private var queue = ArraySlice<Slot>()

  /// It has yet to look at any of them.
  package init(of board: Board) { startAgain(on: board) }

  package var backlog: Int { queue.count }

  /// For each change that an event made. A row that has gone is gone at once, since its slot may go to another.
  package mutating func follow(_ change: Change) -> Turn? {
    if case .removed = change.kind { return set(Entry(), at: change.slot) }
    enqueue(change.slot)
    return nil
  }

  /// Looks at the rows that have waited longest, until it has been through about this many quotes.
  package mutating func catchUp(with priced: PricedBoard, quotes budget: Int) -> [Turn] {
    var turns: [Turn] = []
    var rest = budget
    while rest > 0, let slot = queue.popFirst() {
      isWaiting[slot] = false
      rest -= 1
      // Its commit will bring it back.
      guard priced.board.isListed(slot), !priced.board[slot].awaitsCommit else { continue }
      rest -= priced.board[slot].quoteCount
      turns.append(set(Self.entry(at: slot, on: priced), at: slot))
    }
    return turns
  }

  /// Its rules have changed. The old headlines stand until each is replaced.
  package mutating func startAgain(on board: Board) {
    for slot in board.slots { enqueue(slot) }
  }

  func headline(at slot: Slot, _ market: Market) -> Headline { entries[slot][market] }

  private static func entry(at slot: Slot, on priced: PricedBoard) -> Entry {
    let row = priced.board[slot]
    let last = row.topics.map(\.market).max()
    let headlines = Market.allCases.prefix(last.map { $0.index + 1 } ?? 0).map {
      priced.summary(at: slot, $0).headline
    }
    return Entry(
      key: row.key, status: row.status, score: row.fixture?.score, stoppage: row.fixture?.stoppage, headlines: headlines
    )
  }

  private mutating func enqueue(_ slot: Slot) {
    if !exchange(&isWaiting[slot], with: true) { queue.append(slot) }
  }

  private mutating func set(_ new: Entry, at slot: Slot) -> Turn {
    let old = exchange(&entries[slot], with: new)
    for market in Market.allCases {
      let place = Place(slot: slot, market: market)
      if old[market].announcesArbitrage { arbitrages.remove(place) }
      if new[market].announcesArbitrage { arbitrages.insert(place) }
      if old[market].value != nil { values.remove(place) }
      if new[market].value != nil { values.insert(place) }
      if old[market].isUnconfirmed { unconfirmed.remove(place) }
      if new[market].isUnconfirmed { unconfirmed.insert(place) }
    }
    return Turn(slot: slot, old: old, new: new)
  }
}
