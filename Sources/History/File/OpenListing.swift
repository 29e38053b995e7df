import Linking
import OddsBoard
import Storage

/// A listing that is being written to, with how each of its quotes stands in the file.
final class OpenListing {
  private(set) var row: PastListing
  /// The source now has its sides the other way round.
  private(set) var isSwapped = false
  /// The writer's count of other oddstops' rounds, when it last read the file.
  var readAt: Int64?
  private var series: [Note.Place: [Series]] = [:]
  private var numbered: [Int64: (series: Series, blank: Quote)] = [:]
  private var lastNumber: Int64 = 0
  /// The time of its last change.
  private(set) var latest: Instant?
  /// That of the last one that has been read, which another oddstop may have written.
  private var readUntil: Instant?
  /// How many rows this oddstop has added.
  private(set) var written = 0

  init(_ row: PastListing) { self.row = row }

  /// Reads what other oddstops have added. False where the game has been dropped from the file.
  func catchUp(with database: Database, runBegan: Instant) throws(StorageError) -> Bool {
    guard let stored = try database.listings(where: "l.id = ?", [.integer(row.id)]).first else { return false }
    row = stored
    if try database.integer("SELECT max(number) FROM series WHERE listing = ?", [.integer(row.id)]) > lastNumber {
      for (number, blank) in try database.series(of: row.id) where numbered[number] == nil { add(blank, as: number) }
    }
    // Each quote's last change, and those that this oddstop may yet see.
    let standing = "(time, series) IN (SELECT max(time), series FROM moves WHERE listing = ?1 GROUP BY series)"
    let recent = ("time >= ?2", [Value((readUntil ?? runBegan) - Series.window)])
    for (clause, values) in (readUntil == nil ? [(standing, [])] : []) + [recent] {
      try database.moves(of: row.id, in: numbered.mapValues(\.blank), where: clause, values) { number, change in
        numbered[number]?.series.read(change, isBeforeRun: change.seen < runBegan)
        latest = max(latest ?? change.seen, change.seen)
      }
    }
    readUntil = latest
    return true
  }

  func describe(as new: Fixture, at time: Instant, in database: Database) throws(StorageError) {
    isSwapped = Sides(of: new, after: row.fixture) == .exchanged
    var listing = row
    listing.fixture = isSwapped ? new.swapped : new
    listing.gone = nil
    // Another oddstop may be a poll ahead.
    if let ended = row.ended, !new.isOver, time < ended + Series.window { listing.fixture = row.fixture }
    listing.began = listing.fixture.status == .scheduled ? nil : row.began ?? time
    listing.ended = listing.fixture.isOver ? row.ended ?? time : nil
    guard
      listing.fixture.values != row.fixture.values || listing.fixture.field != row.fixture.field
        || (listing.gone, listing.began, listing.ended) != (row.gone, row.began, row.ended)
    else { return }
    row = listing
    try database.update(row)
  }

  func markGone(at time: Instant, in database: Database) throws(StorageError) {
    row.gone = time
    try database.update(row)
  }

  /// The changes are all that stands in that place, or with nil in the whole match. `isCovered` tells whether this
  /// oddstop would have been sent a quote that it has never seen, and is nil where another may be watching that.
  func take(
    _ changes: [PriceChange], in place: Note.Place?, at time: Instant, isShared: Bool, into database: Database,
    isCovered: (QuoteKey) -> Bool?
  ) throws(StorageError) {
    var standing: [Int64] = []
    for change in changes.lazy.map({ $0.swapped(if: self.isSwapped) }) {
      let series = try series(for: change.quote, in: database)
      standing.append(series.number)
      try write(series.see(change, isShared: isShared), to: series, in: database)
    }
    let neighbours = place.map { series[$0.swapped(if: isSwapped)] ?? [] } ?? numbered.values.map(\.series)
    guard neighbours.count > standing.count else { return }
    let present = Set(standing)
    for series in neighbours where !present.contains(series.number) {
      guard let last = series.last, last.state != .withdrawn || series.sighting?.state != .withdrawn else { continue }
      guard series.sighting != nil || last.seen < time else { continue }
      let withdrawal = PriceChange(withdrawing: series.key, seen: time)
      switch series.sighting == nil ? isCovered(series.key) : true {
      case true: try write(series.see(withdrawal, isShared: isShared), to: series, in: database)
      case false where last.state != .withdrawn:
        try write(series.fit(PriceChange(last.quote, .stale, seen: time)), to: series, in: database)
      default: break
      }
    }
  }

  private func series(for quote: Quote, in database: Database) throws(StorageError) -> Series {
    if let known = series[Note.Place(of: quote.key)]?.first(where: { $0.key.bet == quote.bet }) { return known }
    let number = lastNumber + 1
    try database.addSeries(number, like: quote, to: row.id)
    return add(Quote(withdrawing: quote.key), as: number)
  }

  @discardableResult
  private func add(_ blank: Quote, as number: Int64) -> Series {
    let new = Series(number: number, key: blank.key)
    series[Note.Place(of: blank.key), default: []].append(new)
    numbered[number] = (new, blank)
    lastNumber = max(lastNumber, number)
    return new
  }

  private func write(_ change: PriceChange?, to series: Series, in database: Database) throws(StorageError) {
    guard let change else { return }
    try database.add(change, to: series.number, of: row.id)
    written += 1
    latest = max(latest ?? change.seen, change.seen)
  }
}

extension Note.Place {
  fileprivate func swapped(if isSwapped: Bool) -> Note.Place {
    isSwapped ? Note.Place(of: Quote(withdrawing: key).swapped.key) : self
  }
}

extension Fixture {
  var swapped: Fixture {
    var fixture = self
    fixture.teams = teams.swapped()
    fixture.score = score(isSwapped: true)
    fixture.periodScores = periodScores.map(\.swapped)
    fixture.winner = winner?.swapped
    return fixture
  }
}
