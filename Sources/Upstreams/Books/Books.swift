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

  /// A list may be this much further behind than is known.
  private static let listSlack = Interval.seconds(30)

  private(set) var entries: [Symbol: Entry] = [:]
  private var listing = Snapshot(Decoded())
  /// The socket's word that a contract is halted holds until a list from after this time calls it open.
  private var halts: [Symbol: Instant] = [:]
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
            if entry.askedAt == nil { entry.heardAt = max(entry.heardAt, time - Self.listSlack) }
          } else {
            doubted.append(contract.symbol)
          }
          entries[contract.symbol] = entry
        }
        entries[contract.symbol]?.rungs.append(place)
      }
    }
    halts = halts.filter { entries[$0.key] != nil && $0.value > time }
    return (old.keys.sorted(), doubted)
  }

  /// For another socket. What was halted stays so.
  mutating func forgetBooks() { entries = [:] }

  mutating func note(_ trading: BookNews.Trading, of symbol: Symbol, at now: Instant) {
    guard entries[symbol] != nil, halts[symbol] != .distantFuture else { return }
    halts[symbol] = trading == .resumed ? nil : trading == .paused ? now + Self.listSlack : .distantFuture
  }

  /// A list's own prices as of `time`, suspended where a socket has said so since.
  func applyingHalts(to list: Snapshot, asOf time: Instant) -> Snapshot {
    let halted = list.rungs.filter { $0.contracts.contains { halts[$0.symbol] ?? time > time } }
    var list = list
    for place in list.decoded.events.indices where !halted.isEmpty {
      guard case .quote(let match, var quote) = list.decoded.events[place],
        halted.contains(where: { $0.match == match && $0.market == quote.market })
      else { continue }
      quote.flags.insert(.suspended)
      list.decoded.events[place] = .quote(match, quote)
    }
    return list
  }

  /// The list, with these books' prices in place of its own.
  mutating func snapshot(at now: Instant) -> Snapshot {
    shown = listing.rungs.map { quote(of: $0) }
    let games = listing.decoded.events.filter { $0.fixture != nil }
    let quotes = zip(listing.rungs, shown).filter { !$1.isWithdrawal }.map { Event.quote($0.match, $1) }
    var snapshot = listing
    snapshot.decoded.events = games + games.compactMap { $0.matchID.map { hearing(of: $0, at: now) } } + quotes
    let lacking = entries.values.count { $0.book?.isCrossed != false && $0.askedAt == nil }
    let notes = [listing.note, lacking > 0 ? "no sound order book for \(lacking.counting("contract"))" : nil]
    snapshot.note = String(notes: notes, separator: "; ")
    return snapshot
  }

  /// The quotes that these symbols have changed since the board was last told.
  mutating func changes(by symbols: some Sequence<Symbol>) -> [Event] {
    var events: [Event] = []
    for place in symbols.flatMap({ entries[$0]?.rungs ?? [] }) {
      let quote = quote(of: listing.rungs[place])
      if exchange(&shown[place], with: quote) != quote { events.append(.quote(listing.rungs[place].match, quote)) }
    }
    return events
  }

  /// A match is heard as of the book of it that was heard longest ago.
  func hearing(of match: MatchID, at now: Instant) -> Event {
    let times = symbols(of: match).compactMap { entries[$0].flatMap { $0.book == nil ? nil : $0.heardAt } }
    return .heardOf(match, age: now - (times.min() ?? now))
  }

  private func quote(of rung: Rung) -> Quote {
    var quote = rung.quote { entries[$0]?.book.flatMap { $0.isCrossed ? nil : $0 } }
    if rung.contracts.contains(where: { halts[$0.symbol] != nil }) { quote.flags.insert(.suspended) }
    return quote
  }
}
