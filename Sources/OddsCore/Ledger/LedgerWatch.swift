/// Follows the matches of noted bets event by event, since one batch may hold both the close and the result.
struct LedgerWatch: Sendable {
  /// A bet, and a row that is its match.
  private struct Tie {
    let entry: LedgerEntry
    var isSwapped: Bool
    var sighting: Sighting
    /// Its last fair price still held at the last look.
    var isFirm = false
  }

  private var entriesByDay: [Int64: [LedgerEntry]] = [:]
  private var ties: [Slot: [Tie]] = [:]
  /// The last sightings of rows that have left the board.
  private var departed: [Sighting] = []
  /// When some match next comes near its start, or reaches it.
  private var nextTurn = Instant.distantFuture
  private var timeBeforeEvent = Instant.distantPast

  var isIdle: Bool { entriesByDay.isEmpty }
  var hasMatches: Bool { !ties.isEmpty }

  mutating func watch(_ entries: [LedgerEntry], on board: Board) {
    let known = Dictionary(entriesByDay.values.joined().map { ($0.id, $0.placed) }) { first, _ in first }
    let kept = Set(entries.filter { known[$0.id] == $0.placed }.map(\.id))
    ties = ties.mapValues { $0.filter { kept.contains($0.entry.id) } }.filter { !$0.value.isEmpty }
    entriesByDay = Self.byDay(entries)
    search(board, for: Self.byDay(entries.filter { !kept.contains($0.id) }))
  }

  /// The board is at another moment of a replay.
  mutating func startAgain(on board: Board) {
    departed += exchange(&ties, with: [:]).values.joined().map(\.sighting)
    search(board, for: entriesByDay)
  }

  /// For the last event.
  mutating func follow(_ board: Board) {
    for change in board.changes {
      switch change.kind {
      case .removed(let row):
        part(from: change.slot)
        if let row { tie(row, to: entriesByDay, on: board) }
      case .placed, .described: tie(change.slot, to: entriesByDay, on: board)
      default: look(at: change.slot, on: board)
      }
    }
    if board.now >= nextTurn { lookAtAll(on: board) }
    timeBeforeEvent = board.now
  }

  mutating func takeSightings(on board: Board) -> [Sighting] {
    lookAtAll(on: board)
    return exchange(&departed, with: []) + ties.sorted { $0.key < $1.key }.flatMap { $0.value.map(\.sighting) }
  }

  private static func day(of time: Instant) -> Int64 { time.microseconds / 86_400_000_000 }

  private static func byDay(_ entries: [LedgerEntry]) -> [Int64: [LedgerEntry]] {
    Dictionary(grouping: entries) { day(of: $0.fixture.start) }
  }

  private mutating func search(_ board: Board, for entries: [Int64: [LedgerEntry]]) {
    timeBeforeEvent = board.now
    guard !entries.isEmpty else { return }
    for slot in 0..<board.slotCount { tie(slot, to: entries, on: board) }
  }

  private mutating func part(from slot: Slot) { departed += ties.removeValue(forKey: slot)?.map(\.sighting) ?? [] }

  private mutating func tie(_ slot: Slot, to entries: [Int64: [LedgerEntry]], on board: Board) {
    var kept: [Tie] = []
    for var tie in ties[slot] ?? [] {
      guard let isSwapped = board.isSwapped(slot, against: tie.entry) else {
        departed.append(tie.sighting)
        continue
      }
      tie.isSwapped = isSwapped
      kept.append(tie)
    }
    let start = board.states[slot].start
    let day = Self.day(of: start)
    for entry in (day - 1...day + 1).lazy.flatMap({ entries[$0] ?? [] }) {
      guard let isSwapped = board.isSwapped(slot, against: entry), !kept.contains(where: { $0.entry.id == entry.id })
      else { continue }
      kept.append(
        Tie(entry: entry, isSwapped: isSwapped, sighting: Sighting(id: entry.id, placed: entry.placed, start: start)))
    }
    ties[slot] = kept.isEmpty ? nil : kept
    look(at: slot, on: board)
  }

  private mutating func lookAtAll(on board: Board) {
    nextTurn = .distantFuture
    for slot in Array(ties.keys) { look(at: slot, on: board) }
  }

  private mutating func look(at slot: Slot, on board: Board) {
    guard var all = ties[slot], let fixture = board.standingFixture(at: slot) else { return }
    let listings = board.membersOrSelf(at: slot)
    let start = board.circumstances(at: slot).start
    for turn in [start - Sighting.closingSpell, start] where board.now < turn { nextTurn = min(nextTurn, turn) }
    for index in all.indices {
      let isSwapped = all[index].isSwapped
      all[index].sighting.start = start
      all[index].sighting.hasBegun = fixture.status != .scheduled || board.now >= start && fixture.stoppage == nil
      all[index].sighting.verdict = Verdict(
        on: all[index].entry, from: listings.map { ($0.fixture, $0.isSwapped != isSwapped) })
      price(&all[index], of: fixture, at: slot, on: board)
    }
    ties[slot] = all
  }

  private func price(_ tie: inout Tie, of fixture: Fixture, at slot: Slot, on board: Board) {
    let start = tie.sighting.start
    // Nothing changed the price between the last look and this event.
    if exchange(&tie.isFirm, with: false), let fair = tie.sighting.lastFair {
      tie.sighting.lastFair?.time = max(fair.time, min(timeBeforeEvent, start))
    }
    let state = board.states[slot]
    guard board.now < start, board.now >= start - Sighting.closingSpell, !fixture.isDateOnly,
      !state.hasBeenInPlay, !state.awaitsCommit,
      let quotes = LineQuotes(of: tie.entry, at: slot, isSwapped: tie.isSwapped, on: board),
      let chance = quotes.firmChance
    else { return }
    // A file may give the result first, and then only a quote's own time shows that it was made before the start.
    let isBeforePlay = quotes.witnesses.allSatisfy { $0.offer.time.map { $0 < start } ?? (state.status == .scheduled) }
    guard isBeforePlay else { return }
    tie.sighting.lastFair = TimedChance(chance, at: board.now)
    tie.isFirm = true
  }
}
