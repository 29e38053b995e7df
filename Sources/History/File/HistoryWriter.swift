import Linking
import OddsModel
import Storage

/// Turns one oddstop's notes into rows. Each round is one transaction.
final class HistoryWriter {
  /// What this oddstop knows of a source.
  private final class Watch {
    let id: Int64
    let request: Int64
    /// The books and markets whose main lines it has been sent.
    var coverage = Set<QuoteKey>()
    /// A change has been written since the last hearing.
    var hasMoved = false

    init(id: Int64, request: Int64) { (self.id, self.request) = (id, request) }
  }

  /// While nothing changes, a hearing is kept no more often than this.
  private static let hearingPause = Interval.minutes(1)
  /// An oddstop that is running has moved the end of its spell within this long.
  private static let signOfLife = Interval.seconds(15)

  private let database: Database
  private let terms: HistoryFile.Terms
  private var watches: [String: Watch] = [:]
  /// The matches that this oddstop is watching, as their sources last listed them.
  private var fixtures: [NamedMatch: Fixture] = [:]
  /// Those that it has read from the file.
  private var listings: [NamedMatch: OpenListing] = [:]
  private var now = Instant.distantPast
  /// It changes whenever another oddstop has written.
  private var version: Int64 = 0
  private var runBegan: Instant?
  private var hasFirstVenue = false

  init(_ database: Database, terms: HistoryFile.Terms) { (self.database, self.terms) = (database, terms) }

  /// Returns whether they brought the file's first prices of a provider.
  func write(_ notes: [Note], at now: Instant) throws(StorageError) -> Bool {
    let before = fixtures
    (self.now, hasFirstVenue) = (now, false)
    do {
      try database.inTransaction { () throws(StorageError) in
        version = try database.integer("PRAGMA data_version")
        for note in notes { try write(note) }
      }
    } catch {
      // Where the file was never reached, all that is known of it still holds.
      if error != .busy { (fixtures, listings, watches) = (before, [:], [:]) }
      throw error
    }
    return hasFirstVenue
  }

  /// Games have been dropped or thinned, perhaps some that are open.
  func distrust() { for listing in listings.values { listing.readAt = nil } }

  private func write(_ note: Note) throws(StorageError) {
    switch note {
    case .listed(let match, let fixture, let quotes, let time, let isShared):
      guard let listing = try list(match, fixture, at: time) else { return }
      try watch(named: match.source).coverage.formUnion(quotes.lazy.filter { $0.isMain }.map { $0.key })
      try take(quotes, in: nil, of: listing, at: time, isShared: isShared)
    case .quoted(let match, let place, let quotes, let time):
      if let listing = try watched(match, at: time) { try take(quotes, in: place, of: listing, at: time) }
    case .gone(let match, let time): if let listing = try watched(match, at: time) { try remove(listing, at: time) }
    case .heard(let source, let ids, let hearing): try hear(source, listing: ids, hearing)
    case .watched(let source, let span): try watch(source, over: span)
    case .linked(let match, let leader, let isSwapped):
      guard let first = try watched(match, at: now), let second = try watched(leader, at: now) else { return }
      try database.link(first.row.id, to: second.row.id, isSwapped: isSwapped != (first.isSwapped != second.isSwapped))
    case .split(let match): if let listing = try watched(match, at: now) { try database.split(listing.row.id) }
    }
  }

  private func list(_ match: NamedMatch, _ fixture: Fixture, at time: Instant) throws(StorageError) -> OpenListing? {
    runBegan = runBegan ?? time
    var known = try open(match)
    if let old = known, !old.row.isSameGame(as: fixture, at: time) {
      try remove(old, at: time)
      known = nil
    }
    if known == nil { known = try find(match, fixture, of: watch(named: match.source), at: time) }
    try known?.describe(as: fixture, at: time, in: database)
    fixtures[match] = fixture
    return known
  }

  /// It is found again after a round that failed, and begun again if it was dropped for room.
  private func watched(_ match: NamedMatch, at time: Instant) throws(StorageError) -> OpenListing? {
    if let listing = try open(match) { return listing }
    guard let fixture = fixtures[match] else { return nil }
    return try list(match, fixture, at: time)
  }

  private func find(_ match: NamedMatch, _ fixture: Fixture, of watch: Watch, at time: Instant) throws(StorageError)
    -> OpenListing?
  {
    let earlier = try database.listings(named: match)
    var row = earlier.last { $0.isSameGame(as: fixture, at: time) }
    for other in earlier where other.id != row?.id && other.gone == nil { try remove(other, at: time) }
    if row == nil {
      let id = try database.add(fixture, as: match.id, of: watch.id, at: time)
      row = try database.listings(where: "l.id = ?", [.integer(id)]).first
    }
    listings[match] = row.map(OpenListing.init)
    return try open(match)
  }

  private func open(_ match: NamedMatch) throws(StorageError) -> OpenListing? {
    guard let listing = listings[match] else { return nil }
    guard exchange(&listing.readAt, with: version) != version else { return listing }
    if try !listing.catchUp(with: database, runBegan: runBegan ?? .distantPast) { listings[match] = nil }
    return listings[match]
  }

  private func take(
    _ quotes: [Quote], in place: Note.Place?, of listing: OpenListing, at time: Instant, isShared: Bool = false
  )
    throws(StorageError)
  {
    // The clock has been set back since its last change, and order matters more than the time.
    let seen = listing.latest.flatMap { $0 > now + Series.window ? $0 + .milliseconds(1) : nil } ?? time
    let changes = quotes.map { quote in
      var quote = quote
      if listing.row.fixture.stoppage != nil { quote.flags.insert(.suspended) }
      let isOld = quote.time.map { time - $0 > terms.staleAfter } == true
      return PriceChange(quote, PriceChange.State(of: quote, isOld: isOld), seen: seen)
    }
    let watch = try watch(named: listing.row.match.source)
    let written = listing.written
    let hasRival = place == nil ? try isWatchedOtherwise(watch, at: time) : false
    try listing.take(changes, in: place, at: seen, isShared: isShared, into: database) { key in
      place != nil || watch.coverage.contains(key) ? true : hasRival ? nil : false
    }
    if listing.written > written { watch.hasMoved = true }
  }

  private func remove(_ row: PastListing, at time: Instant) throws(StorageError) {
    if let listing = try open(row.match), listing.row.id == row.id { return try remove(listing, at: time) }
    let listing = OpenListing(row)
    if try listing.catchUp(with: database, runBegan: .distantFuture) { try remove(listing, at: time) }
  }

  private func remove(_ listing: OpenListing, at time: Instant) throws(StorageError) {
    try take([], in: nil, of: listing, at: time)
    try listing.markGone(at: time, in: database)
    if listings[listing.row.match] === listing {
      (listings[listing.row.match], fixtures[listing.row.match]) = (nil, nil)
    }
  }

  /// By an oddstop that asks it for other books or markets.
  private func isWatchedOtherwise(_ watch: Watch, at time: Instant) throws(StorageError) -> Bool {
    try database.integer(
      "SELECT count(*) FROM spells WHERE ended > ? AND source = ? AND request <> ?",
      [Value(time - Self.signOfLife), .integer(watch.id), .integer(watch.request)]) > 0
  }

  private func hear(_ source: String, listing ids: Set<MatchID>?, _ hearing: Hearing) throws(StorageError) {
    // A source that has only ever had simulated matches, or none, leaves no trace.
    guard let watch = try knownWatch(named: source) else { return }
    if let ids {
      let standing = try database.listings(where: "source = ? AND gone IS NULL", [.integer(watch.id)])
      for row in standing where !ids.contains(row.match.id) && row.listed < hearing.time {
        try remove(row, at: hearing.time)
        (listings[row.match], fixtures[row.match]) = (nil, nil)
      }
    }
    let last = try database.integer(
      "SELECT max(time) FROM hearings WHERE source = ? AND time < ?",
      [.integer(watch.id), Value(hearing.time + Self.hearingPause)])
    let isNews = ids != nil && exchange(&watch.hasMoved, with: false)
    guard isNews || (hearing.time - Self.hearingPause).microseconds >= last else { return }
    try database.run(
      "INSERT OR IGNORE INTO hearings VALUES (?, ?, ?)",
      [.integer(watch.id), Value(hearing.time), .integer(hearing.age.microseconds)])
  }

  private func watch(_ source: String, over span: ClosedRange<Instant>) throws(StorageError) {
    guard let watch = try knownWatch(named: source) else { return }
    try database.run(
      "INSERT INTO spells VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET ended = max(ended, excluded.ended)",
      [.integer(watch.id), Value(span.lowerBound), .integer(watch.request), Value(span.upperBound)])
  }

  private func knownWatch(named name: String) throws(StorageError) -> Watch? {
    if let watch = watches[name] { return watch }
    let id = try database.integer("SELECT id FROM sources WHERE name = ?", [.text(name)])
    if id > 0 { watches[name] = Watch(id: id, request: Int64(bitPattern: terms.requests[name]?.fingerprint ?? 0)) }
    return watches[name]
  }

  private func watch(named name: String) throws(StorageError) -> Watch {
    if let watch = try knownWatch(named: name) { return watch }
    try database.run("INSERT INTO sources (name) VALUES (?)", [.text(name)])
    var venues = 0
    try database.run("SELECT name FROM sources") { if $0.text(0).map(terms.isVenue) == true { venues += 1 } }
    if terms.isVenue(name), venues == 1 { hasFirstVenue = true }
    guard let watch = try knownWatch(named: name) else { throw .damaged }
    return watch
  }
}
