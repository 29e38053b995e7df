import OddsBoard
import OddsFormats
import Platform

/// The last good board of one source, on disk.
package final class BoardCache: Sendable {
  package struct Contents: Sendable {
    var savedAt: Instant
    var credits: CreditMeter.Reading?
    package var events: [Event] = []
    /// Only a cache from before there was a history file has them.
    package var past: [MatchID: PriceHistory] = [:]

    var withoutEvents: Contents { Contents(savedAt: savedAt, past: past) }

    func events(freshAt now: Instant) -> [Event] {
      events.filter {
        now - savedAt <= ($0.fixture == nil ? SourceHealth.cachedOddsLast : SourceHealth.cachedFixturesLast)
      }
    }
  }

  static let version: Int64 = 2
  static let saveInterval = Interval.seconds(15)
  /// A larger board takes longer to read back than to fetch.
  private static let largestBoard = 20_000

  let path: String
  private let hasWarned = Locked(false)

  init(folder: String, identity: String) {
    // The identity may hold a secret, and so appears only as its hash (FNV-1a).
    let hash = identity.utf8.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    path = "\(folder)/board-\(String(hash, radix: 16)).json"
  }

  func load() async throws(Mistake) -> Contents? {
    Paths.sweepDrafts(in: Paths.parent(of: path))
    guard Paths.kind(of: path) == .regular else { return nil }
    guard
      let contents = await offloaded({ [path] in
        (try? File(path).readToEnd(limit: Limits.replyBytes)).flatMap(Self.contents)
      })
    else {
      throw Mistake("the cache \(path) cannot be read, and will be replaced")
    }
    return contents
  }

  /// Returns a warning, the first time that it fails.
  func save(_ board: Board, source: SourceID, as stamp: Contents) async -> String? {
    guard board.matchCount <= Self.largestBoard else { return nil }
    return await offloaded { [self] in
      do throws(SystemError) {
        try Paths.replace(path, with: Self.text(of: board.usableEvents(of: source), stamp: stamp))
        return nil
      } catch {
        return hasWarned.withLock { exchange(&$0, with: true) } ? nil : "cannot write the cache \(path): \(error)"
      }
    }
  }

  private static func text(of events: [Event], stamp: Contents) -> [UInt8] {
    JSONWriter.line { writer in
      writer.write("version", version)
      writer.write("savedAt", stamp.savedAt.iso)
      writer.write("creditsLeft", stamp.credits?.left)
      writer.write("lastCost", stamp.credits?.lastCost)
      writer.array("matches", events.lazy.filter { $0.fixture != nil }) {
        $0.write(object: $1)
      }
      let odds = events.filter { $0.fixture == nil }.map { event in
        guard case .quote(let id, var quote) = event else { return event }
        // A price with no time of its own must not look new when it is read back.
        quote.time = quote.time ?? stamp.savedAt
        return .quote(id, quote)
      }
      writer.array("odds", odds) { $0.write(object: $1) }
    }
  }

  package static func contents(of bytes: [UInt8]) -> Contents? {
    try? JSONParser().parse(bytes) { json throws(Mistake) in
      guard (1...version).contains(json["version"].integer ?? 0), let savedAt = json["savedAt"].instant else {
        return nil
      }
      var decoder = NativeDecoder()
      var decoded = Decoded()
      try decoder.decode(json, into: &decoded)
      let credits = CreditMeter.Reading(left: json["creditsLeft"].number, lastCost: json["lastCost"].number)
      var contents = Contents(savedAt: savedAt, credits: credits, events: decoded.events)
      for entry in json["past"].elements {
        if let id = entry["matchID"].matchID { contents.past[id] = PriceHistory(entry) }
      }
      return contents
    }
  }
}
