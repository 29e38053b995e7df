import OddsBoard
import Storage

/// Follows a board's events and takes notes for the history. It only copies, so that the board hardly waits.
package struct Historian: Sendable {
  /// Files do not say when nobody was watching, so a silence of this length counts as a gap.
  private static let longestSilence = Interval.hours(10)

  /// Nil for all, whatever their prices are. Otherwise only the real prices of these are noted.
  private let sourceNames: Set<String>?
  private var notes: [Note] = []
  private var spells: [SourceID: (name: String, span: ClosedRange<Instant>, isLive: Bool)] = [:]
  private var leaders: [MatchKey: MatchKey] = [:]
  private var wasUp = Set<SourceID>()
  private var isInSnapshot = false
  private var age = Interval.zero
  private var answeredAt: Instant?
  private var lastArrival = Instant.distantPast

  package init(of sourceNames: Set<String>? = nil) { self.sourceNames = sourceNames }

  /// For an event that the board has just taken.
  package mutating func follow(_ event: Event, _ changes: [Change], on board: Board) {
    let source = board.currentSource
    let wasInSnapshot = exchange(&isInSnapshot, with: board.group == .snapshot)
    switch event {
    case .arrival: lastArrival = board.now
    case .aged(let age): self.age = age
    case .answered(let time): answeredAt = time
    case .commit where wasInSnapshot: return noteAll(of: source, on: board)
    case .health(let health): follow(health, of: source, on: board)
    case .link(let key, _): noteLink(of: key, on: board)
    case .backlog(true): for source in spells.keys { endSpell(of: source) }
    case .backlog(false):
      // A socket or a pipe has caught up. A poll is yet to come.
      for source in wasUp.sorted() where board.sources[source].health.state == .live { noteAll(of: source, on: board) }
    case .session:
      for source in spells.keys { endSpell(of: source) }
      (leaders, wasUp) = ([:], [])
      return
    case .quote(let id, let quote) where !isInSnapshot && !changes.isEmpty,
      .rest(let id, let quote, _) where !isInSnapshot && !changes.isEmpty:
      note(quote, of: MatchKey(id, source: source), on: board)
    default: break
    }
    for change in changes where !isInSnapshot {
      if case .relisted(let key, false) = change.kind, isWatching(key.source, on: board) {
        noteListing(key, at: board.timeOfDay ?? Instant(microseconds: 0), on: board)
      }
    }
  }

  package mutating func takeNotes() -> [Note] { exchange(&notes, with: []) }

  /// Its notes have been lost, so nothing counts as watched until the next snapshot.
  package mutating func loseSight() { spells = [:] }

  /// Says that the sources that are being watched still are.
  package mutating func noteSpells(on board: Board, at now: Instant) {
    lastArrival = max(lastArrival, now)
    for source in spells.keys {
      noteSpell(of: source)
      // A socket is heard all the time.
      guard board.sources.has(source), board.sources[source].health.state == .live else { continue }
      notes.append(.heard(source: board.sources[source].source.name, nil, Hearing(time: lastArrival)))
    }
  }

  private func isWatching(_ source: SourceID, on board: Board) -> Bool {
    board.sources[source].isLive ? spells[source] != nil : sourceNames == nil
  }

  private mutating func follow(_ health: SourceHealth, of source: SourceID, on board: Board) {
    guard board.sources[source].isLive else { return noteSpell(of: source) }
    guard health.isUp else {
      wasUp.remove(source)
      return endSpell(of: source)
    }
    // A recording that names no kinds tells that a source is live only after its first snapshot.
    spells[source]?.isLive = true
    // A relay's own source comes back with no snapshot.
    if wasUp.insert(source).inserted, spells[source] == nil { noteAll(of: source, on: board) }
  }

  private mutating func noteAll(of source: SourceID, on board: Board) {
    let name = board.sources[source].source.name
    guard sourceNames?.contains(name) != false, board.timeOfDay != nil else { return }
    let (age, shared) = (exchange(&age, with: .zero), answeredAt.take())
    let time = shared ?? board.now
    let hearing = Hearing(time: time, age: max(.zero, age - (board.now - time)))
    let keys = board.keys(of: source)
    for key in keys { noteListing(key, at: time, isShared: shared != nil, on: board) }
    notes.append(.heard(source: name, Set(keys.map(\.id)), hearing))
    let isNewSpell = spells[source] == nil
    if isNewSpell { spells[source] = (name, time...max(time, board.now), board.sources[source].isLive) }
    // A link that was made from the cache, or while either source was down, could not be kept then.
    let members = isNewSpell ? keys.compactMap(board.slot(of:)).flatMap { board[$0].keys } : keys
    for key in members where isNewSpell || leaders[key] == nil { noteLink(of: key, on: board) }
  }

  private mutating func noteListing(_ key: MatchKey, at time: Instant, isShared: Bool = false, on board: Board) {
    guard let fixture = board.ownFixture(of: key) else {
      leaders[key] = nil
      return notes.append(.gone(board.name(of: key), at: time))
    }
    guard sourceNames == nil || fixture.provenance == .real else { return }
    // Prices that have no time have no history.
    let quotes = board.timeOfDay == nil ? [] : board.quotes(of: key)
    notes.append(.listed(board.name(of: key), fixture, quotes, at: time, isShared: isShared))
  }

  private mutating func note(_ quote: Quote, of key: MatchKey, on board: Board) {
    guard isWatching(key.source, on: board), board.timeOfDay != nil else { return }
    var time = board.now
    if !board.sources[key.source].isLive {
      // A saved poll is of one moment. In any other file, a quote's own time is when it came.
      if !quote.flags.contains(.polled), let own = quote.time { time = min(own, time) }
      extendSpell(ofFile: key.source, named: board.sources[key.source].source.name, to: time)
    }
    // It may have withdrawn any number of runners.
    if quote.isBare, board.ownFixture(of: key)?.isField == true { return noteListing(key, at: time, on: board) }
    notes.append(
      .quoted(board.name(of: key), Note.Place(of: quote.key), board.quotes(of: key, beside: quote), at: time))
  }

  /// A match that leaves a row because its leader has gone is still the same game.
  private mutating func noteLink(of key: MatchKey, on board: Board) {
    guard let slot = board.slot(of: key) else { return }
    let link = board[slot].link(of: key.source)
    if let old = exchange(&leaders[key], with: link?.leader), board.slot(of: old) ?? slot != slot {
      notes.append(.split(board.name(of: key)))
    }
    if let link {
      notes.append(.linked(board.name(of: key), to: board.name(of: link.leader), isSwapped: link.isSwapped))
    }
  }

  private mutating func extendSpell(ofFile source: SourceID, named name: String, to time: Instant) {
    if let last = spells[source]?.span.upperBound, time - last > Self.longestSilence { endSpell(of: source) }
    let span = spells[source]?.span ?? time...time
    spells[source] = (name, min(span.lowerBound, time)...max(span.upperBound, time), false)
  }

  private mutating func noteSpell(of source: SourceID) {
    guard let (name, span, isLive) = spells[source] else { return }
    notes.append(.watched(source: name, span.lowerBound...max(span.upperBound, isLive ? lastArrival : .distantPast)))
  }

  private mutating func endSpell(of source: SourceID) {
    noteSpell(of: source)
    spells[source] = nil
  }
}

extension Board {
  func name(of key: MatchKey) -> NamedMatch { NamedMatch(source: sources[key.source].source.name, id: key.id) }
}
