import OddsModel

/// The order books of the rungs that a venue lists, and the quotes that they make.
struct Books: Sendable {
  struct Entry: Sendable {
    /// Nil until one has come, and from a gap until the next.
    var book: OrderBook?
    /// When a book was asked for that has not come yet.
    var askedAt: Instant?
    /// Nothing that happened to it before this has been missed.
    var heardAt = Instant.distantPast
    /// When the socket last said anything of it.
    var changedAt = Instant.distantPast
    var hasHadBook = false
    /// A list may go on for minutes calling a contract open, so the socket's word is kept for as long.
    var haltedUntil = Instant.distantPast
    /// Such a book is only kept from the board, since asking again would bring the same.
    var cameCrossed = false
    fileprivate var rungs: [Int] = []
    /// When its turn comes in each round.
    fileprivate var phase = Interval.zero

    enum Outcome {
      case moved
      case resized(turn: Instant)
      case ignored
      case spoilt(because: String)
    }

    mutating func take(_ change: OrderBook.Change, at now: Instant) -> Outcome {
      changedAt = now
      guard let before = book?.bests else {
        return askedAt == nil ? .spoilt(because: "a change came before its order book") : .ignored
      }
      do throws(Mistake) { try book?.apply(change) } catch { return .spoilt(because: error.description) }
      guard book.map({ $0.bests == before }) == true else { return .moved }
      let round = Books.round.microseconds
      return .resized(turn: Instant(microseconds: ((now - phase).microseconds / round + 1) * round) + phase)
    }

    mutating func hasBecomeCrossed() -> Bool {
      cameCrossed = cameCrossed && book?.isCrossed == true
      return !cameCrossed && book?.isCrossed == true
    }
  }

  /// New sizes reach the board once in each round, a part of the list at a time, so that no price waits behind them all.
  private static let round = Interval.seconds(1)
  private static let turns = 10

  private(set) var entries: [Symbol: Entry] = [:]
  private var listing = Snapshot(Decoded())
  /// As the board has them, in the order of the rungs.
  private var shown: [Quote] = []
  private var symbolsOfMatch: [MatchID: [Symbol]] = [:]

  func symbols(of match: MatchID) -> [Symbol] { symbolsOfMatch[match] ?? [] }

  func isAwaited(_ symbol: Symbol) -> Bool { entries[symbol]?.askedAt != nil }

  func matches(of symbol: Symbol) -> [MatchID] { entries[symbol]?.rungs.map { listing.rungs[$0].match } ?? [] }

  /// Nil for a symbol that is not listed.
  @discardableResult
  mutating func update<Result>(_ symbol: Symbol, _ change: (inout Entry) -> Result) -> Result? {
    entries.index(forKey: symbol).map { change(&entries.values[$0]) }
  }

  /// Takes a list that shows the venue as of `time`. Returns the symbols that it has lost, and those whose books are to
  /// be asked for: they have none, or one that has stood still while the list came to differ from it.
  mutating func relist(_ new: Snapshot, asOf time: Instant) -> (gone: [Symbol], doubted: [Symbol]) {
    var old = exchange(&entries, with: [:])
    var doubted: [Symbol] = []
    (listing, symbolsOfMatch) = (new, [:])
    for (place, rung) in new.rungs.enumerated() {
      for contract in rung.contracts {
        symbolsOfMatch[rung.match, default: []].append(contract.symbol)
        if entries[contract.symbol] == nil {
          var entry = old.removeValue(forKey: contract.symbol) ?? Entry()
          entry.rungs = []
          entry.phase = Self.round * (Double(place * Self.turns / new.rungs.count) / Double(Self.turns))
          if let book = entry.book, !book.isCrossed, entry.changedAt >= time || contract.listed.map(book.agrees) == true
          {
            entry.heardAt = max(entry.heardAt, time)
          } else {
            doubted.append(contract.symbol)
          }
          entries[contract.symbol] = entry
        }
        entries[contract.symbol]?.rungs.append(place)
      }
    }
    return (old.keys.sorted(), doubted)
  }

  /// For another socket. What was halted stays so.
  mutating func forgetBooks() {
    for symbol in entries.keys { update(symbol) { $0 = Entry(haltedUntil: $0.haltedUntil) } }
  }

  /// The list, with these books' prices in place of its own.
  mutating func snapshot(at now: Instant) -> Snapshot {
    shown = listing.rungs.map { quote(of: $0, at: now) }
    let games = listing.decoded.events.filter { $0.fixture != nil }
    let quotes = zip(listing.rungs, shown).filter { !$1.isWithdrawal }.map { Event.quote($0.match, $1) }
    var snapshot = listing
    snapshot.decoded.events = games + games.compactMap { $0.matchID.map { hearing(of: $0, at: now) } } + quotes
    let lacking = entries.values.count { $0.book?.isCrossed != false && $0.askedAt == nil }
    let notes = [listing.note, lacking > 0 ? "no sound order book for \(lacking.counting("contract"))" : nil]
    snapshot.note = notes.contains { $0 != nil } ? notes.compactMap(\.self).joined(separator: "; ") : nil
    return snapshot
  }

  /// The quotes that these symbols have changed since the board was last told.
  mutating func changes(by symbols: some Sequence<Symbol>, at now: Instant) -> [Event] {
    var events: [Event] = []
    for place in symbols.flatMap({ entries[$0]?.rungs ?? [] }) {
      let quote = quote(of: listing.rungs[place], at: now)
      if exchange(&shown[place], with: quote) != quote { events.append(.quote(listing.rungs[place].match, quote)) }
    }
    return events
  }

  /// A match is heard as of the book of it that was heard longest ago.
  func hearing(of match: MatchID, at now: Instant) -> Event {
    let times = symbols(of: match).compactMap { entries[$0].flatMap { $0.book == nil ? nil : $0.heardAt } }
    return .heardOf(match, age: now - (times.min() ?? now))
  }

  private func quote(of rung: Rung, at now: Instant) -> Quote {
    var quote = rung.quote { entries[$0]?.book.flatMap { $0.isCrossed ? nil : $0 } }
    if rung.contracts.contains(where: { entries[$0.symbol]?.haltedUntil ?? now > now }) {
      quote.flags.insert(.suspended)
    }
    return quote
  }
}
