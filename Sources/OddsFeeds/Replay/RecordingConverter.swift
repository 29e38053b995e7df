import OddsFormats
import Platform

/// Turns Betfair files and compressed recordings into one plain recording in order of time, where a seek is a jump.
struct RecordingConverter {
  /// When a run next has something to say. Of two at the same time, the one that began first goes first.
  private struct Turn: Comparable {
    let time: Instant
    let run: Int

    static func < (first: Turn, second: Turn) -> Bool { (first.time, first.run) < (second.time, second.run) }
  }

  let name: String
  private(set) var problems = Decoded()
  private(set) var leftOut: [String] = []

  init(name: String) { self.name = name }

  /// `progress` is given the share that is done, and returns false to stop.
  mutating func convert(_ paths: [String], progress: @escaping (Double) -> Bool) throws -> File {
    let draft = try File.temporary()
    let size = paths.reduce(1) { $0 + ((try? File($1).size) ?? 0) }
    var runs: [(start: Instant, range: Range<Int>)] = []
    var problems = Decoded()
    var failure: SystemError?
    var writer: RecordingWriter?
    var start = Instant.distantPast
    var latest = RecordingWriter.noTime
    var hasMatches = false
    var isBetfair = false
    var options = ReadingOptions()
    options.wantsFutures = true
    let reader = FileReader(options: options) { decoded, reader in
      var decoded = decoded
      isBetfair = isBetfair || reader.decoder.format == .betfair
      for event in exchange(&decoded.events, with: []) {
        if case .arrival(let time, _) = event { latest = writer == nil ? time : max(latest, time) }
        if event.fixture != nil { hasMatches = true }
        if writer == nil {
          writer = RecordingWriter(at: latest)
          start = latest
        }
        writer?.write(event)
      }
      problems.append(decoded)
      do throws(SystemError) { try draft.write(writer?.take() ?? []) } catch { failure = error }
      return failure == nil && progress(Double(reader.bytesRead) / Double(size))
    }
    reader.onFileEnd = {
      if writer.take() != nil { runs.append((start, (runs.last?.range.upperBound ?? 0)..<draft.size)) }
    }
    for path in paths { try reader.read(path) }
    if let failure { throw failure }
    self.problems = problems
    leftOut = reader.decoder.leftOut
    if !hasMatches, let reason = leftOut.first { throw Mistake("\(name) holds only \(reason)") }
    return try merge(
      runs.sorted { $0.start < $1.start }, of: draft,
      opening: isBetfair ? [.session([Source(name: name, kind: .replay)]), .health(SourceHealth(.ended))] : [])
  }

  /// Only the runs that overlap in time are open together.
  private func merge(_ runs: [(start: Instant, range: Range<Int>)], of draft: File, opening: [Event])
    throws(SystemError) -> File
  {
    let merged = try File.temporary()
    var cursors = [RecordingCursor?](repeating: nil, count: runs.count)
    var turns = Heap<Turn>()
    for (run, (start, _)) in runs.enumerated() { turns.insert(Turn(time: start, run: run)) }
    var writer = RecordingWriter(at: runs.first?.start ?? RecordingWriter.noTime)
    for event in opening { writer.write(event) }
    while let run = turns.popLeast()?.run {
      var cursor = cursors[run].take() ?? RecordingCursor(draft, name: name, range: runs[run].range)
      for event in cursor.take(until: turns.least?.time ?? .distantFuture) { writer.write(event) }
      if writer.byteCount > 1 << 16 { try merged.write(writer.take()) }
      guard let time = cursor.nextTime() else { continue }
      cursors[run] = cursor
      turns.insert(Turn(time: time, run: run))
    }
    try merged.write(writer.take())
    return merged
  }
}
