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
    self.paths = paths
    self.options = options
    source = Source(name: Self.title(of: paths), dropsFinished: options.isLive)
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
    let items = Handoff<(reader: Int, Item)>(capacity: 8)
    defer { items.close() }
    await store.apply([.health(SourceHealth(isLive ? .live : .reading))], from: id)
    for (reader, group) in groups.enumerated() {
      detachThread {
        read(group, keepsTime: !store.followsClock) { item in item.map { items.send((reader, $0)) } ?? !items.isClosed }
      }
    }

    var running = groups.count
    var failures: [Mistake] = []
    var leftOut: [String] = []
    var isRecording = false
    var strangers = 0
    var firstProblem: String?
    var hasMatches = false
    var watch = PipeWatch(pipes: groups.count)
    while running > 0, let (reader, item) = await items.receive() {
      switch item {
      case .events(let decoded):
        firstProblem = firstProblem ?? decoded.problems.first
        hasMatches = hasMatches || decoded.events.contains { $0.fixture != nil }
        watch.note(decoded.events, from: reader)
        strangers += await store.apply(decoded, from: id).strangers
      case .recorded(let decoded):
        isRecording = true
        await store.play(decoded)
      case .progress(let note): await store.apply([.health(SourceHealth(.reading, note: note))], from: id)
      case .end(let mistakes, let notes):
        running = running - 1
        failures = failures + mistakes
        leftOut = leftOut + notes
        guard groups.count > 1 else { break }
        await store.apply(watch.end(reader, source: id, on: store.board), from: id)
        await store.note(.connection, "\(groups[reader].last ?? "") has ended")
      }
    }
    // A recording says for itself how its sources were at the end.
    guard running == 0, !isRecording || !failures.isEmpty else { return }
    if isRecording { await store.apply([.session([source])], from: id) }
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

  /// `send` says whether anyone is still listening; given nil, it does no more than that.
  private func read(_ paths: [String], keepsTime: Bool, send: @escaping (Item?) -> Bool) {
    let size = paths.filter { $0 != "-" && !FileReader.isPipe($0) }.reduce(0) { $0 + ((try? File($1).size) ?? 0) }
    var held = OpenGroup()
    var progressAt = uptimeMicroseconds() + 300_000
    let reader = FileReader(options: options) { decoded, reader in
      var decoded = decoded
      let isRecording = reader.decoder.format == .recording
      if !keepsTime, reader.decoder.format != .native || !isLive { decoded.events.removeAll(where: \.isAboutPlayback) }
      if !keepsTime { held.holdBack(from: &decoded.events) }
      if !isLive, !isRecording, uptimeMicroseconds() > progressAt {
        progressAt = uptimeMicroseconds() + 200_000
        _ = send(
          .progress(
            size > 0 ? min(1, Double(reader.bytesRead) / Double(size)).percent(0) : "\(reader.bytesRead >> 20) MB"))
      }
      return send(decoded.isEmpty ? nil : isRecording && keepsTime ? .recorded(decoded) : .events(decoded))
    }
    var failures: [Mistake] = []
    for path in paths {
      do { try reader.read(path) } catch { failures.append(error) }
    }
    reader.finish()
    _ = send(.end(failures: failures, leftOut: reader.decoder.leftOut))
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
