import Analysis

/// The order of the table's rows. Start order costs nothing for each price; any other is rebuilt at most once a second.
struct RowOrder {
  private static let rebuildInterval = Interval.seconds(1)
  /// Up to this size, a new or changed fixture need not wait for the next rebuild.
  private static let smallBoard = 5000

  private(set) var rows: [Slot] = []
  private var byStart: [Slot] = []
  /// Every match, shown or not, in the order of the query.
  private var ranked: [Slot] = []
  /// Those that have come, gone or changed their start since `byStart` was made.
  private var moved: Set<Slot>
  /// The first match to have left each slot since the last page, with any row that it has joined.
  private var gone: [Slot: Slot?] = [:]
  private var query: Query?
  private var builtAt = Instant.distantPast
  private var hasNewFixtures = false
  private var hasNewPrices = false
  private var kept: Slot?

  init(_ board: Board) { moved = Set(board.slots) }

  /// When the order wants rebuilding, if it does.
  var dueAt: Instant? {
    let dependsOnPrices = query?.dependsOnPrices == true
    let isCheap = query?.selectsAll != false && !dependsOnPrices || byStart.count < Self.smallBoard
    if hasNewFixtures, isCheap, !dependsOnPrices || rows.isEmpty { return .distantPast }
    return hasNewFixtures || hasNewPrices ? builtAt + Self.rebuildInterval : nil
  }

  mutating func follow(_ change: Change) {
    switch change.kind {
    case .removed(_, let heir):
      if gone[change.slot] == nil { gone.updateValue(heir, forKey: change.slot) }
      fallthrough
    case .placed:
      moved.insert(change.slot)
      hasNewFixtures = true
    case .described: if query?.selectsAll == false { hasNewFixtures = true }
    case .quoted(let key): if key.bet.isProp, query?.filter.mayNamePlayer == true { hasNewPrices = true }
    case .repriced, .trusted, .replaced, .committed, .relisted: break
    }
  }

  mutating func noteNewPrices() { if query?.dependsOnPrices == true { hasNewPrices = true } }

  mutating func noteNewStars() { hasNewFixtures = true }

  /// Brings `rows` up to date. The `selected` match stays on show even when it stops matching an unchanged query.
  mutating func refresh(
    _ priced: PricedBoard, query: Query, stars: Set<MatchKey>, keeping selected: Slot?, isHeld: Bool, at now: Instant
  ) {
    if !gone.isEmpty { dropWhatHasGone(from: priced.board) }
    if let kept, kept != selected { hasNewFixtures = true }
    let isNewQuery = query != self.query
    guard isNewQuery || (!isHeld || rows.isEmpty) && dueAt.map({ $0 <= now }) == true else { return }
    // Typing a filter changes which rows show, and need not sort them again.
    if !isHeld || !moved.isEmpty || self.query?.ranks(like: query) != true {
      builtAt = now
      hasNewPrices = false
      placeWhatHasMoved(on: priced.board)
      ranked = query.ranking(of: byStart, on: priced)
    }
    self.query = query
    hasNewFixtures = false
    kept = selected.flatMap { isNewQuery || query.selects($0, on: priced, stars: stars) ? nil : $0 }
    rows = query.selectsAll ? ranked : ranked.filter { $0 == kept || query.selects($0, on: priced, stars: stars) }
  }

  /// Every match.
  mutating func inOrderOfStart(on board: Board) -> [Slot] {
    // The ranking no longer follows from `moved`, so it is made afresh when it is next on show.
    if !moved.isEmpty { query = nil }
    placeWhatHasMoved(on: board)
    return byStart
  }

  /// A held order may not keep a removed match, whose slot may by now be another's. The row that it has joined takes its
  /// place, where the order lacks that.
  private mutating func dropWhatHasGone(from board: Board) {
    var absentHeirs = Set(gone.values.compactMap(\.self).filter { board.isListed($0) && board[$0].isLinked })
    if !absentHeirs.isEmpty { absentHeirs.subtract(rows.lazy.filter { [gone] in gone[$0] == nil }) }
    rows = rows.compactMap { slot in
      guard let heir = gone[slot] else { return slot }
      return heir.flatMap { absentHeirs.remove($0) }
    }
    gone = [:]
  }

  /// Merges new and moved matches into the start order.
  private mutating func placeWhatHasMoved(on board: Board) {
    guard !moved.isEmpty else { return }
    var isMoved = BySlot(blank: false)
    for slot in moved { isMoved[slot] = true }
    var rest = byStart.filter { !isMoved[$0] }[...]
    byStart.removeAll(keepingCapacity: true)
    for slot in exchange(&moved, with: []).filter(board.isListed).sorted().sorted(by: board.startsEarlier) {
      let place = rest.partitionPoint { board.startsEarlier(slot, $0) }
      byStart += rest[..<place]
      byStart.append(slot)
      rest = rest[place...]
    }
    byStart += rest
  }
}
