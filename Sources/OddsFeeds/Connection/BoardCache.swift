import OddsBoard
import OddsFormats
import Platform

/// The last good board of one source, on disk.
package final class BoardCache: Sendable {
  package struct Contents: Sendable {
    var savedAt: Instant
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
    path = "\(folder)/board-\(identity.fileHash).json"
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
  func save(_ board: Board, source: SourceID, at savedAt: Instant) async -> String? {
    guard board.matchCount <= Self.largestBoard else { return nil }
    return await offloaded { [self] in
      do throws(SystemError) {
        try Paths.replace(path, with: Self.text(of: board.usableEvents(of: source), savedAt: savedAt))
        return nil
      } catch {
        return hasWarned.withLock { exchange(&$0, with: true) } ? nil : "cannot write the cache \(path): \(error)"
      }
    }
  }

  private static func text(of events: [Event], savedAt: Instant) -> [UInt8] {
    JSONWriter.line { writer in
      writer.write("version", version)
      writer.write("savedAt", savedAt.iso)
      writer.array("matches", events.lazy.filter { $0.fixture != nil }) {
        $0.write(object: $1)
      }
      let odds = events.filter { $0.fixture == nil }.map { event in
        guard case .quote(let id, var quote) = event else { return event }
        // A price with no time of its own must not look new when it is read back.
        quote.time = quote.time ?? savedAt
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
      var contents = Contents(savedAt: savedAt, events: decoded.events)
      for entry in json["past"].elements {
        if let id = entry["matchID"].matchID { contents.past[id] = PriceHistory(entry) }
      }
      return contents
    }
  }
}
