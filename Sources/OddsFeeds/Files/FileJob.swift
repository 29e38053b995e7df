import OddsBoard
import OddsFormats
import Platform

/// What one thread reads for a `FileFeed`: some files, and at most one followed pipe.
struct FileJob {
  enum Item {
    case events(Decoded)
    /// Events with sources and arrivals of their own.
    case recorded(Decoded)
    case progress(String)
    case end(
      failures: [Mistake], leftOut: [String], unread: [String], sheets: (warnings: [String], whyNoPrices: String?))
  }

  let paths: [String]
  let options: ReadingOptions
  /// That of the board that is being filled.
  let timekeeping: Timekeeping

  func run(sending items: Handoff<(job: Int, Item)>, as number: Int, until stop: StopSignal) {
    var progress = Progress(paths: paths)
    var onLiveBoard = LiveBoardAdapter(kind: options.kind)
    var delay = PipeDelay(replies: options.replies)
    let reader = FileReader(options: options, stop: stop) { decoded, reader in
      var decoded = decoded
      let format = reader.decoder.format
      if timekeeping == .wall { onLiveBoard.adapt(&decoded.events, from: format, savedAt: reader.savedAt) }
      if options.kind == .pipe {
        delay.account(for: &decoded.events, from: format, at: Instant(microseconds: wallMicroseconds()))
      }
      if options.kind == .file, format != .recording, let note = progress.note(bytesRead: reader.bytesRead) {
        items.send((number, .progress(note)))
      }
      guard !decoded.isEmpty else { return !items.isClosed }
      return items.send((number, format == .recording && timekeeping != .wall ? .recorded(decoded) : .events(decoded)))
    }
    var failures: [Mistake] = []
    for path in paths {
      reader.decoder.isFollowed = options.kind == .pipe && FileReader.isPipe(path)
      do { try reader.read(path) } catch { failures.append(error) }
    }
    reader.finish()
    let decoder = reader.decoder
    items.send(
      (
        number,
        .end(
          failures: failures, leftOut: decoder.leftOut, unread: decoder.unread,
          sheets: (decoder.warnings, decoder.whyNoPrices))
      ))
  }
}

/// Says now and then how much has been read.
private struct Progress {
  private let size: Int
  private var dueAt = uptimeMicroseconds() + 300_000

  init(paths: [String]) {
    size = paths.filter(FileReader.canReadTwice).reduce(0) { $0 + ((try? File($1).size) ?? 0) }
  }

  mutating func note(bytesRead: Int) -> String? {
    guard uptimeMicroseconds() > dueAt else { return nil }
    dueAt = uptimeMicroseconds() + 200_000
    return size > 0 ? min(1, Double(bytesRead) / Double(size)).percent(0) : "\(bytesRead >> 20) MB"
  }
}
