import OddsModel

package struct LogEntry: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case connection, rejected, warning, alert
  }

  package let time: Instant
  package let kind: Kind
  package let text: String
}

/// The latest entries, oldest first. A flood of one kind pushes out only its own.
struct EventLog: Sendable {
  private static let entriesOfEachKind = 200

  private(set) var entries: [LogEntry] = []
  private var counts: [LogEntry.Kind: Int] = [:]

  mutating func append(_ entry: LogEntry) {
    entries.append(entry)
    if counts[entry.kind, default: 0] < Self.entriesOfEachKind {
      counts[entry.kind, default: 0] += 1
    } else if let oldest = entries.firstIndex(where: { $0.kind == entry.kind }) {
      entries.remove(at: oldest)
    }
  }
}
