import Linking
import OddsBoard
import Storage

extension HistoryFile {
  /// Without their changes, in the order in which they were first seen.
  package func games(starting span: ClosedRange<Instant> = .distantPast ... .distantFuture) throws(StorageError)
    -> [PastGame]
  {
    let all = try read { database throws(StorageError) in
      try database.listings(
        where: "game IN (SELECT game FROM listings WHERE start BETWEEN ? AND ?)",
        [Value(span.lowerBound), Value(span.upperBound)])
    }
    return Dictionary(grouping: all ?? [], by: \.game).sorted { $0.key < $1.key }.map { PastGame(listings: $1) }
  }

  /// That of its earliest game. Nil where it has none.
  package func firstStart() throws(StorageError) -> Instant? {
    var first: Instant?
    _ = try read { database throws(StorageError) in
      try database.run("SELECT min(start) FROM listings") { first = $0.instant(0) }
    }
    return first
  }

  /// What it has of a row's members, with the row's sides.
  package func past(of members: [Member], at now: Instant, with isWanted: (QuoteKey) -> Bool) throws(StorageError)
    -> PastGame?
  {
    if path == nil { try flush() }
    return try game(of: members, at: now).map { game throws(StorageError) in try filled(game, with: isWanted) }
  }

  /// The same, without their changes.
  package func game(of members: [Member], at now: Instant) throws(StorageError) -> PastGame? {
    let listings = try read { database throws(StorageError) in
      try members.map { member throws(StorageError) -> PastListing? in
        let all = try database.listings(named: NamedMatch(source: member.sourceName, id: member.key.id))
        var listing = all.last { $0.listed <= now && $0.isSameGame(as: member.fixture, at: now) }
        let isExchanged = listing.map { Sides(of: member.fixture, after: $0.fixture) } == .exchanged
        listing?.isSwapped = member.isSwapped != isExchanged
        return listing
      }
    }
    return listings.map { $0.compactMap(\.self) }.flatMap { $0.isEmpty ? nil : PastGame(listings: $0) }
  }

  /// With the changes of the quotes that are wanted, and the times at which they were watched.
  package func filled(_ game: PastGame, hearings: Bool = false, with isWanted: (QuoteKey) -> Bool = { _ in true })
    throws(StorageError) -> PastGame
  {
    var game = game
    _ = try read { database throws(StorageError) in
      for (place, listing) in game.listings.enumerated() {
        var changes: [PriceChange] = []
        try database.moves(of: listing.id, in: database.series(of: listing.id).filter { isWanted($1.key) }) {
          changes.append($1)
        }
        guard let first = changes.first?.seen, let last = changes.last?.seen else { continue }
        let span = first...max(last, listing.gone ?? .distantFuture)
        game.listings[place].changes = changes
        game.listings[place].spells = try database.spells(of: listing.match.source, within: span)
        if hearings { game.listings[place].hearings = try database.hearings(of: listing.sourceID, within: span) }
      }
    }
    return game
  }

  /// No change of the game bears an earlier time. Nil where it has no quote that is wanted.
  package func beginning(of game: PastGame, with isWanted: (QuoteKey) -> Bool) throws(StorageError) -> Instant? {
    try read { database throws(StorageError) in
      var times: [Instant] = []
      for listing in game.listings where try database.series(of: listing.id).contains(where: { isWanted($1.key) }) {
        try database.run(
          "SELECT min(time - max(coalesce(age, 0), 0)) FROM moves WHERE listing = ?", [.integer(listing.id)]
        ) {
          if let time = $0.instant(0) { times.append(time) }
        }
      }
      return times.min()
    } ?? nil
  }

  /// When some oddstop was watching the source.
  package func spells(of source: String, within span: ClosedRange<Instant>) throws(StorageError)
    -> [ClosedRange<Instant>]
  {
    try read { database throws(StorageError) in try database.spells(of: source, within: span) } ?? []
  }
}

extension Database {
  /// Those of several oddstops are joined where they overlap.
  fileprivate func spells(of source: String, within span: ClosedRange<Instant>) throws(StorageError)
    -> [ClosedRange<Instant>]
  {
    var spells: [ClosedRange<Instant>] = []
    try run(
      """
      SELECT began, ended FROM spells WHERE source = (SELECT id FROM sources WHERE name = ?) AND ended >= ? AND began <= ?
      ORDER BY began
      """, [.text(source), Value(span.lowerBound), Value(span.upperBound)]
    ) { row throws(StorageError) in
      guard let began = row.instant(0), let ended = row.instant(1), began <= ended else { throw .damaged }
      if let last = spells.last, began <= last.upperBound {
        spells[spells.count - 1] = last.lowerBound...max(last.upperBound, ended)
      } else {
        spells.append(began...ended)
      }
    }
    return spells
  }

  fileprivate func hearings(of source: Int64, within span: ClosedRange<Instant>) throws(StorageError) -> [Hearing] {
    var hearings: [Hearing] = []
    try run(
      "SELECT time, age FROM hearings WHERE source = ? AND time BETWEEN ? AND ? ORDER BY time",
      [.integer(source), Value(span.lowerBound), Value(span.upperBound)]
    ) { row throws(StorageError) in
      guard let time = row.instant(0), let age = row.instant(1) else { throw .damaged }
      hearings.append(Hearing(time: time, age: Interval(microseconds: age.microseconds)))
    }
    return hearings
  }
}
