/// The order of the table's rows. Start order costs nothing for each price; any other is rebuilt at most once a second.
struct RowOrder: Sendable {
  private static let rebuildInterval = Interval.seconds(1)
  /// Up to this size, a new or changed fixture need not wait for the next rebuild.
  private static let smallBoard = 5000

  private(set) var rows: [Int32] = []
  private var byStart: [Int32] = []
  /// Every match, shown or not, in the order of the query.
  private var ranked: [Int32] = []
  /// Slots to be taken out of `byStart`, put into it, and taken out of `rows`.
  private var displaced: [Int32] = []
  private var unplaced: [Int32] = []
  /// Each with the row that it has joined, if any, which takes its place where the order is held and lacks it.
  private(set) var gone: [(slot: Int32, heir: Slot?)] = []
  /// Only the first match to leave a slot can be in `rows`.
  private var goneSlots = Set<Int32>()
  private var standIns = Set<Int32>()
  private var isPlaced: [Bool] = []
  private var highestSlot = 0
  private var query: Query?
  private var builtAt = Instant.distantPast
  private var hasNewFixtures = false
  private var hasNewPrices = false
  private var dependsOnPrices = false
  private var kept: Slot?

  init(_ board: Board) {
    highestSlot = board.slotCount
    unplaced = (0..<board.slotCount).filter { board.states[$0].isShown }.map(Int32.init)
  }

  /// When the order wants rebuilding, if it does.
  var dueAt: Instant? {
    let isCheap = query.map { $0.selectsAll && !dependsOnPrices } ?? true || byStart.count < Self.smallBoard
    if hasNewFixtures, isCheap, !dependsOnPrices || rows.isEmpty { return .distantPast }
    return hasNewFixtures || hasNewPrices ? builtAt + Self.rebuildInterval : nil
  }

  @inline(__always) mutating func note(_ change: Board.Change) {
    switch change.kind {
    case .quoted, .repriced, .trusted, .replaced: if dependsOnPrices { hasNewPrices = true }
    case .described: if query?.selectsAll == false { hasNewFixtures = true }
    case .placed, .removed: noteMove(change)
    case .deepened: break
    }
  }

  private mutating func noteMove(_ change: Board.Change) {
    let slot = Int32(change.slot)
    hasNewFixtures = true
    let wasPlaced = change.slot < isPlaced.count && isPlaced[change.slot]
    if wasPlaced { displaced.append(slot) }
    if displaced.count > 2 * isPlaced.count { displaced = Array(Set(displaced)) }
    if case .removed(let heir) = change.kind, wasPlaced || standIns.contains(slot), goneSlots.insert(slot).inserted {
      gone.append((slot, heir))
    }
    if case .placed = change.kind { unplaced.append(slot) }
    // Where nothing asks for the order, slots that come and go would pile up here.
    highestSlot = max(highestSlot, change.slot)
    if unplaced.count > 2 * highestSlot + 1000 { unplaced = Array(Set(unplaced)) }
  }

  mutating func noteNewStars() { hasNewFixtures = true }

  /// Brings `rows` up to date. The `selected` match stays on show even when it stops matching an unchanged query.
  mutating func refresh(
    _ board: Board, query: Query, stars: Set<MatchKey>, keeping selected: Slot?, isHeld: Bool, at now: Instant
  ) {
    if !gone.isEmpty { dropWhatHasGone(from: board) }
    if let kept, kept != selected { hasNewFixtures = true }
    let isNewQuery = query != self.query
    guard isNewQuery || (!isHeld || rows.isEmpty) && dueAt.map({ $0 <= now }) == true else { return }
    // Typing a filter changes which rows show, and need not sort them again.
    let keepsRanking = isHeld && displaced.isEmpty && unplaced.isEmpty && self.query?.ranks(like: query) == true
    self.query = query
    dependsOnPrices = query.dependsOnPrices
    hasNewFixtures = false
    kept = nil
    rows = []
    standIns = []
    if !keepsRanking {
      builtAt = now
      hasNewPrices = false
      ranked = []
      place(on: board)
      ranked = byStart
      if query.sort != .start {
        let market = query.market
        ranked.sortStably { query.rank(of: board.summary(at: Int($0), market)) }
      } else if query.isReversed {
        ranked.reverse()
      }
    }
    guard !query.selectsAll else {
      rows = ranked
      return
    }

    // In order of start, which is much the order of the board's memory.
    var isShown = [Bool](repeating: false, count: isPlaced.count)
    for slot in query.select(from: byStart, on: board, stars: stars) { isShown[Int(slot)] = true }
    if let selected, !isNewQuery, !isShown[selected] {
      kept = selected
      isShown[selected] = true
    }
    rows = ranked.filter { isShown[Int($0)] }
  }

  /// A held order may not keep a removed match, whose slot may by now be another's.
  private mutating func dropWhatHasGone(from board: Board) {
    var isInRows = [Bool](repeating: false, count: max(highestSlot + 1, board.slotCount))
    var isGone = isInRows
    var heirs: [Int32: Slot] = [:]
    for slot in rows { isInRows[Int(slot)] = true }
    for (slot, _) in gone { isGone[Int(slot)] = true }
    for case (let slot, let heir?) in gone where heir < board.slotCount && !isInRows[heir] && isInRows[Int(slot)] {
      guard board.states[heir].standing == .row else { continue }
      isInRows[heir] = true
      heirs[slot] = heir
      standIns.insert(Int32(heir))
    }
    rows = rows.compactMap { isGone[Int($0)] ? heirs[$0].map(Int32.init) : $0 }
    gone = []
    goneSlots = []
  }

  /// Merges new and moved matches into the start order.
  private mutating func place(on board: Board) {
    isPlaced += repeatElement(false, count: max(0, board.states.capacity - isPlaced.count))
    if !displaced.isEmpty {
      for slot in displaced { isPlaced[Int(slot)] = false }
      byStart.removeAll { !isPlaced[Int($0)] }
      displaced.removeAll()
    }
    var arriving: [Int32] = []
    for slot in unplaced where slot < board.slotCount && board.states[Int(slot)].isShown && !isPlaced[Int(slot)] {
      isPlaced[Int(slot)] = true
      arriving.append(slot)
    }
    unplaced = []
    arriving.sort { board.startsEarlier(Int($0), Int($1)) }

    // From the back, so that matches arriving in order move nothing.
    var end = byStart.count
    byStart += arriving
    for (earlier, slot) in arriving.enumerated().reversed() {
      var low = 0
      var high = end
      if end == 0 || board.startsEarlier(Int(byStart[end - 1]), Int(slot)) { low = end }
      while low < high {
        let middle = (low + high) / 2
        if board.startsEarlier(Int(byStart[middle]), Int(slot)) { low = middle + 1 } else { high = middle }
      }
      for index in (low..<end).reversed() { byStart[index + earlier + 1] = byStart[index] }
      byStart[low + earlier] = slot
      end = low
    }
  }
}

extension [Int32] {
  /// A radix sort: several times quicker than `sort` on a large board, and ties keep their order.
  fileprivate mutating func sortStably(by rank: (Int32) -> UInt32) {
    var entries = map { UInt64(rank($0)) << 32 | UInt64($0) }
    var sorted = entries
    for shift: UInt64 in [32, 43, 54] {
      var starts = [Int](repeating: 0, count: 2049)
      for entry in entries { starts[Int(entry &>> shift & 2047) + 1] += 1 }
      for digit in 1...2048 { starts[digit] += starts[digit - 1] }
      for entry in entries {
        let digit = Int(entry &>> shift & 2047)
        sorted[starts[digit]] = entry
        starts[digit] += 1
      }
      swap(&entries, &sorted)
    }
    self = entries.map { Int32(truncatingIfNeeded: $0) }
  }
}
