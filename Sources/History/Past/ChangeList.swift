import Storage

/// The changes of many games in order of time. Only the games that overlap in time are in memory together.
package struct ChangeList {
  package struct Row {
    /// The id that its first source gave it, with its number after that if an earlier game had the same.
    package let id: MatchID
    package let fixture: Fixture
    package let entry: PastGame.Entry
  }

  /// When a game next has a change. Of two at the same time, the older game's goes first.
  private struct Turn: Comparable {
    let time: Instant
    let game: Int

    static func < (a: Turn, b: Turn) -> Bool { (a.time, a.game) < (b.time, b.game) }
  }

  private let history: HistoryFile
  private let filter: Filter
  private let market: Market?
  private var games: [(past: PastGame, id: MatchID, fixture: Fixture)] = []
  private var entries: [Int: ArraySlice<PastGame.Entry>] = [:]
  private var turns = Heap<Turn>()

  /// With `sources`, only the games that one of them has listed.
  package init(of history: HistoryFile, at sources: Set<String>?, matching filter: Filter, in market: Market?)
    throws(StorageError)
  {
    (self.history, self.filter, self.market) = (history, filter, market)
    var taken = Set<MatchID>()
    for past in try history.games() {
      let own = past.ids[0]
      let id = taken.insert(own).inserted ? own : MatchID("\(own)#\(past.number)")
      guard past.listings.contains(where: { sources?.contains($0.match.source) != false }) else { continue }
      games.append((past, id, past.fixture))
      guard let time = try history.beginning(of: past, with: wanted(in: games.count - 1)) else { continue }
      turns.insert(Turn(time: time, game: games.count - 1))
    }
  }

  package mutating func next() throws(StorageError) -> Row? {
    while let game = turns.popLeast()?.game {
      let isOpen = entries[game] != nil
      if !isOpen {
        entries[game] = try history.filled(games[game].past, with: wanted(in: game)).entries.filter(admits)[...]
      }
      let entry = isOpen ? entries[game]?.popFirst() : nil
      if let time = entries[game]?.first?.time {
        turns.insert(Turn(time: time, game: game))
      } else {
        entries[game] = nil
      }
      if let entry { return Row(id: games[game].id, fixture: games[game].fixture, entry: entry) }
    }
    return nil
  }

  private func wanted(in place: Int) -> (QuoteKey) -> Bool {
    let game = Filter.Game(games[place].fixture, ids: games[place].past.ids + [games[place].id])
    return { [filter, market] in
      market ?? $0.bet.market == $0.bet.market && filter.admits($0.bet, at: $0.book, on: game)
    }
  }

  private func admits(_ entry: PastGame.Entry) -> Bool {
    let quote = entry.change.quote
    return quote.bet.selections.contains {
      filter.admits(Pick($0, in: quote.bet, at: quote.line), priced: quote.price(of: $0))
    }
  }
}
