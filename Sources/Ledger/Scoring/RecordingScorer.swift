import Analysis

package struct ScoredRecording: Sendable {
  /// The bets of each match.
  let matches: [[PaperBet]]
  package let books: Set<Book>
  package let isSimulated: Bool
}

/// Plays timed events, and paper-bets each value signal when it first shows. The board is looked at as each moment
/// ends, before anything later has been applied.
package struct RecordingScorer {
  /// How many times had prices of their own.
  package private(set) var moments = 0
  /// A quote came after much later ones, and so would be judged by prices that did not yet exist.
  package private(set) var hasLateQuote = false
  package private(set) var books = Set<Book>()

  private let filter: Filter
  private var board: Board
  private let valuations: Valuations
  private var linking = LinkKeeper()
  private var changed = Set<MatchKey>()
  private var followed: [MatchKey: FollowedMatch] = [:]
  private var replaced: [[PaperBet]] = []
  private var lastMoment = Instant.distantPast
  private var lastQuotedAt = Instant.distantPast
  /// Of the quotes that came together, only the newest tells when they came.
  private var newestOfGroup: Instant?

  package init(rules: PricingRules, filter: Filter) {
    self.filter = filter
    valuations = Valuations(rules: rules)
    board = Board(sources: [Source(name: "file", kind: .file)], rules: rules)
    board.apply(.health(SourceHealth(.reading)))
  }

  package var hasModel: Bool { board.rules.model != nil }

  package mutating func play(_ events: [Event]) {
    for event in events {
      if case .arrival(let time, _) = event, time > board.clock {
        endMoment()
        lastMoment = board.now
      }
      // The recorder has slept since the moment before this one.
      if event == .backlog(true) { for key in followed.keys { followed[key]?.loseSight(at: lastMoment) } }
      if case .quote(_, let quote) = event { note(quote) }
      apply(event)
      if board.group != .together, let time = newestOfGroup.take(), time + Quote.clockSlack < lastQuotedAt {
        hasLateQuote = true
      }
    }
  }

  /// A file that was cut off within a group has only half of those prices, so they are never compared.
  package mutating func finish() -> ScoredRecording {
    if !board.isMidGroup { endMoment() }
    let matches = replaced + followed.sorted { $0.key < $1.key }.map { $0.value.finalBets(at: board.now) }
    return ScoredRecording(matches: matches, books: books, isSimulated: board.sources.contains(where: \.isSimulated))
  }

  private mutating func endMoment() {
    if board.isMidGroup { apply(.arrival(board.clock, from: board.currentSource)) }
    while linking.hasWork(on: board) {
      for event in linking.nextEvents() { apply(event) }
    }
    // Prices with no time are looked at with the first that has one.
    guard board.timeOfDay != nil else { return }
    for key in changed.sorted() { followLinks(of: key) }
    for key in changed.sorted() { look(at: key) }
    changed = []
  }

  private mutating func note(_ quote: Quote) {
    books.insert(quote.book)
    guard let now = board.timeOfDay else { return }
    if now != lastQuotedAt { moments += 1 }
    lastQuotedAt = now
    if let time = quote.time { newestOfGroup = max(newestOfGroup ?? time, time) }
  }

  private mutating func apply(_ event: Event) {
    let changes = valuations.follow(board.apply(event), at: board.now)
    linking.follow(changes, on: board)
    for change in changes {
      if case .removed(let key, _) = change.kind { changed.insert(key) }
      if board.isListed(change.slot) { changed.insert(board[change.slot].key) }
    }
  }

  /// Bets go with a match that joins another's row, and stay in a row whose leader has gone.
  private mutating func followLinks(of key: MatchKey) {
    guard var match = followed[key] else { return }
    let heir = match.members.first { board.slot(of: $0.key) != nil }
    let name = heir?.key ?? key
    guard let slot = board.slot(of: name), board[slot].key != key, let fixture = board[slot].fixture
    else { return }
    let row = board[slot].key
    let wasSwapped = heir?.isSwapped == true
    let isSwapped = board.members(at: slot).contains { $0.key == name && $0.isSwapped }
    match.move(to: fixture, isSwapped: wasSwapped != isSwapped, joining: followed[row])
    followed[key] = nil
    followed[row] = match
    changed.insert(row)
  }

  private mutating func look(at key: MatchKey) {
    guard let slot = board.slot(of: key), board[slot].key == key, let fixture = board[slot].fixture
    else {
      followed[key]?.loseSight(at: board.now)
      return
    }
    if let old = followed[key], !old.isSameGame(as: fixture) {
      replaced.append(old.finalBets(at: board.now))
      followed[key] = nil
    }
    followed[key, default: FollowedMatch(fixture)].follow(
      fixture, at: slot, on: PricedBoard(board, cache: valuations), filter: filter)
  }
}
