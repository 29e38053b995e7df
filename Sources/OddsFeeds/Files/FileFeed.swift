import OddsCore
import OddsFormats
import Platform

/// Files and pipes that together make one board.
package struct FileFeed: Feed {
  private enum Item {
    case events(Decoded)
    case recorded(Decoded)
    case progress(String)
    /// One reader has finished.
    case end(failures: [Mistake], leftOut: [String])
  }

  package let source: Source

  private let paths: [String]
  private let options: ReadingOptions

  /// With `followsPipes`, a pipe is a live source until it ends, and not merely a slow file.
  package init(paths: [String], options: ReadingOptions, followsPipes: Bool) {
    var options = options
    options.isLive = followsPipes && paths.contains(where: FileReader.isPipe)
    (self.paths, self.options, source) = (
      paths, options, Source(name: Self.title(of: paths), dropsFinished: options.isLive)
    )
  }

  package var isLive: Bool { options.isLive }

  static func title(of paths: [String]) -> String {
    (paths.first.map { $0 == "-" ? "stdin" : Paths.name(of: $0) } ?? "")
      + (paths.count > 1 ? " +\(paths.count - 1)" : "")
  }

  package func run(into store: MatchStore, as id: SourceID) async {
    // Live pipes may never end, so each has a reader; the files go first, with the first of them.
    let pipes = isLive ? paths.filter(FileReader.isPipe) : []
    let groups = [paths.filter { !pipes.contains($0) } + pipes.prefix(1)] + pipes.dropFirst().map { [$0] }
    let items = Handoff<Item>(capacity: 8)
    defer { items.close() }
    await store.apply([.health(SourceHealth(isLive ? .live : .reading))], from: id)
    for group in groups { detachThread { read(group, keepsTime: !store.followsClock, into: items) } }

    var (running, failures, leftOut, isRecording, strangers) = (groups.count, [Mistake](), [String](), false, 0)
    var (firstProblem, hasMatches) = (String?.none, false)
    while running > 0, let item = await items.receive() {
      switch item {
      case .events(let decoded):
        firstProblem = firstProblem ?? decoded.problems.first
        hasMatches = hasMatches || decoded.events.contains { if case .fixture = $0 { true } else { false } }
        strangers += await store.apply(decoded, from: id).strangers
      case .recorded(let decoded):
        isRecording = true
        await store.play(decoded)
      case .progress(let note): await store.apply([.health(SourceHealth(.reading, note: note))], from: id)
      case .end(let mistakes, let notes):
        (running, failures, leftOut) = (running - 1, failures + mistakes, leftOut + notes)
      }
    }
    // A recording says for itself how its sources were at the end.
    guard running == 0, !isRecording || !failures.isEmpty else { return }
    var health = SourceHealth(
      .ended, cause: failures.isEmpty ? nil : failures.map(\.description).joined(separator: "; "))
    if hasMatches {
      for note in leftOut { await store.note(.warning, "\(source.name): skipped \(note)") }
    } else {
      let reason =
        leftOut.first.map { "\(source.name) holds only \($0)" }
        ?? firstProblem.map { "nothing usable: \($0)" }
        ?? (strangers > 0 ? "\(source.name) holds quotes but no matches; give the file of matches too" : nil)
      health.cause = health.cause ?? reason
      if health.cause != nil { health.state = .failed }
    }
    await store.apply([.health(health)], from: id)
  }

  private func read(_ paths: [String], keepsTime: Bool, into items: Handoff<Item>) {
    let size = paths.filter { $0 != "-" && !FileReader.isPipe($0) }.reduce(0) { $0 + ((try? File($1).size) ?? 0) }
    var (held, progressAt) = (OpenGroup(), uptimeMicroseconds() + 300_000)
    let reader = FileReader(options: options) { decoded, reader in
      var decoded = decoded
      let isRecording = reader.decoder.format == .recording
      if !keepsTime, reader.decoder.format != .native || !isLive { decoded.events.removeAll(where: \.isAboutPlayback) }
      if !keepsTime { held.holdBack(from: &decoded.events) }
      if !isLive, !isRecording, uptimeMicroseconds() > progressAt {
        progressAt = uptimeMicroseconds() + 200_000
        items.send(
          .progress(
            size > 0 ? min(1, Double(reader.bytesRead) / Double(size)).percent(0) : "\(reader.bytesRead >> 20) MB"))
      }
      return decoded.isEmpty
        ? !items.isClosed : items.send(isRecording && keepsTime ? .recorded(decoded) : .events(decoded))
    }
    var failures: [Mistake] = []
    for path in paths {
      do { try reader.read(path) } catch { failures.append(error) }
    }
    reader.finish()
    items.send(.end(failures: failures, leftOut: reader.decoder.leftOut))
  }
}

/// The events of a group whose end has not been read yet. A live board takes a group only whole.
private struct OpenGroup {
  private var events: [Event] = []

  mutating func holdBack(from batch: inout [Event]) {
    var start: Int? = events.isEmpty ? nil : -events.count
    for index in batch.indices {
      switch batch[index] {
      case .begin: start = start ?? index
      case .commit, .health: start = nil
      default: break
      }
    }
    guard start != nil || !events.isEmpty else { return }
    let ready = events.count + (start ?? batch.count)
    events += batch
    let count = events.count > 10 * Limits.matches ? events.count : ready
    batch = Array(events[..<count])
    events.removeFirst(count)
  }
}

extension Event {
  /// A file's own clock and sources mean nothing on a board that follows the real one.
  fileprivate var isAboutPlayback: Bool {
    switch self {
    case .arrival, .session: true
    default: false
    }
  }
}
