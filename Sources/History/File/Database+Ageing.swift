import OddsModel
import Storage

/// What keeps the file small. Each call does one short piece of work, and returns false where there is none to do.
extension Database {
  /// From this long after its start, a game keeps one change of each quote in each span of this grain.
  private static let grains: [(age: Interval, grain: Interval)] = [
    (.hours(90 * 24), .hours(1)), (.hours(14 * 24), .minutes(5)),
  ]

  func thinOneGame(at now: Instant) throws(StorageError) -> Bool {
    for (age, grain) in Self.grains {
      for finer in [.zero] + Self.grains.map(\.grain) where finer < grain {
        // A source may give an old start to a game that it still lists.
        let due = "SELECT id FROM listings WHERE grain = ?1 AND start < ?2 AND listed < ?2 LIMIT 1"
        guard
          let listing = try listings(where: "l.id = (\(due))", [.integer(finer.microseconds), Value(now - age)]).first
        else { continue }
        try thin(listing, to: grain)
        return true
      }
    }
    return false
  }

  /// Games that no source lists any more go first.
  func dropOneGame(ifOver bytes: Int) throws(StorageError) -> Bool {
    guard try bytesInUse > bytes else { return false }
    let over =
      "SELECT game FROM listings l WHERE NOT EXISTS (SELECT 1 FROM listings WHERE game = l.game AND gone IS NULL)"
    let oldestOver = try integer(over + " ORDER BY start LIMIT 1")
    let game = try oldestOver > 0 ? oldestOver : integer("SELECT min(game) FROM listings")
    for table in ["moves", "series", "runners", "fields"] {
      try run("DELETE FROM \(table) WHERE listing IN (SELECT id FROM listings WHERE game = ?)", [.integer(game)])
    }
    try run("DELETE FROM listings WHERE game = ?", [.integer(game)])
    let oldest = Value(try integer("SELECT listed FROM listings ORDER BY id LIMIT 1"))
    let sources = "source IN (SELECT id FROM sources)"
    try run("DELETE FROM hearings WHERE \(sources) AND (time < ?1 OR ?1 = 0)", [oldest])
    try run("DELETE FROM spells WHERE \(sources) AND (ended < ?1 OR ?1 = 0)", [oldest])
    return game > 0
  }

  /// Free pages are used again, so they are given back only where the file is too large with them.
  func shrink(to bytes: Int) throws(StorageError) -> Bool {
    guard try self.bytes(inPages: "page_count") > bytes, try self.bytes(inPages: "freelist_count") > 0 else {
      return false
    }
    try run("PRAGMA incremental_vacuum(256)")
    return true
  }

  private var bytesInUse: Int64 {
    get throws(StorageError) { try bytes(inPages: "page_count") - bytes(inPages: "freelist_count") }
  }

  private func bytes(inPages count: String) throws(StorageError) -> Int64 {
    try integer("PRAGMA \(count)") * integer("PRAGMA page_size")
  }

  private func thin(_ listing: PastListing, to grain: Interval) throws(StorageError) {
    var (numbers, changes) = ([Int64](), [PriceChange]())
    try moves(of: listing.id, in: series(of: listing.id)) {
      numbers.append($0)
      changes.append($1)
    }
    for place in Spans(of: grain, from: listing.fixture.start).placesToDrop(among: changes) {
      try run(
        "DELETE FROM moves WHERE listing = ? AND time = ? AND series = ?",
        [.integer(listing.id), Value(changes[place].seen), .integer(numbers[place])])
    }
    try run("UPDATE listings SET grain = ? WHERE id = ?", [.integer(grain.microseconds), .integer(listing.id)])
  }
}
