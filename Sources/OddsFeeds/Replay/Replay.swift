import Engine
import OddsFormats
import Platform

/// Plays recordings or Betfair files in their own time.
package final class Replay: Feed {
  private static let speeds = [0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 1000, 10_000]
  /// A wait longer than this for the next event is cut to a second.
  private static let longestGap = Interval.seconds(10)

  package let source: Source

  private let paths: [String]
  private let speed: Double
  private let start: Instant?
  private let stopsAtEnd: Bool
  private let clock: any TimeSource
  /// Nil only wakes the player.
  private let commands = AsyncStream.makeStream(of: PlaybackCommand?.self)

  /// Nil unless the files are all recordings or all Betfair's. With `start`, it begins there.
  package init?(paths: [String], speed: Double, start: Instant?, stopsAtEnd: Bool, clock: any TimeSource) {
    guard paths.allSatisfy(FileReader.canReadTwice),
      let format = paths.first.flatMap({ FileLook($0).format }),
      format == .recording || format == .betfair, paths.dropFirst().allSatisfy({ FileLook($0).format == format })
    else { return nil }
    source = Source(name: FileFeed.title(of: paths), kind: .replay)
    self.paths = paths
    self.speed = speed
    self.start = start
    self.stopsAtEnd = stopsAtEnd
    self.clock = clock
  }

  package func control(_ command: PlaybackCommand) { commands.continuation.yield(command) }

  package func run(into store: MatchStore, as id: SourceID) async {
    guard let index = await index(reportingTo: store), let span = index.span else { return }
    let charting = Task { await chart(index, for: store) }
    defer { charting.cancel() }
    var status = ReplayStatus(span: span, playhead: span.lowerBound, speed: speed, isPaused: false)
    var cursor = RecordingCursor(index.file, name: source.name, range: 0..<0)
    var tickedAt = clock.now
    var quietSince = tickedAt
    var timer: Task<Void, Never>?
    defer { timer?.cancel() }

    func seek(to time: Instant) async {
      status.playhead = min(max(time, span.lowerBound), span.upperBound)
      let moment = index.seek(to: status.playhead)
      cursor = moment.cursor
      await store.jump(to: moment.board, timeline: moment.timeline, status: status)
    }
    if let start { await seek(to: start) } else { cursor = index.seek(to: .distantPast).cursor }
    commands.continuation.yield(nil)
    for await command in commands.stream where !Task.isCancelled {
      let now = clock.now
      if !status.isPaused { status.playhead = min(status.playhead + (now - tickedAt) * status.speed, span.upperBound) }
      if command != nil { quietSince = now }
      if !status.isPaused, now - quietSince >= .seconds(1), let next = cursor.nextTime(),
        next - status.playhead > Self.longestGap * status.speed
      {
        status.playhead = next
      }
      switch command {
      case .togglePause: status.isPaused.toggle()
      case .step(let interval): await seek(to: status.playhead + interval)
      case .goTo(let time): await seek(to: time)
      case .goToEnd: await seek(to: span.upperBound)
      case .goToPlay(let match):
        if let time = index.startsOfPlay[match] {
          await seek(to: time)
        } else {
          await store.note(.warning, "this match is never in play in \(source.name)")
        }
      case .faster: status.speed = Self.speeds.first { $0 > status.speed } ?? status.speed
      case .slower: status.speed = Self.speeds.last { $0 < status.speed } ?? status.speed
      case nil: break
      }
      var due: [Event] = []
      while case let events = cursor.take(until: status.playhead), !events.isEmpty, !Task.isCancelled {
        due += events
        quietSince = now
        // As one batch where it can be, so that a relay's clients never get half of a poll.
        if due.count > 20_000 { await store.play(Decoded(events: exchange(&due, with: [])), status: status) }
      }
      await store.play(Decoded(events: due + [.arrival(status.playhead, from: 0)]), status: status)
      tickedAt = now
      timer?.cancel()
      if stopsAtEnd, status.playhead == span.upperBound { return }
      guard !status.isPaused, status.playhead < span.upperBound else { continue }
      let next = cursor.nextTime() ?? span.upperBound
      let wait = min(max((next - status.playhead) * (1 / status.speed), .milliseconds(10)), .seconds(0.5))
      timer = Task { if (try? await clock.sleep(until: now + wait)) != nil { commands.continuation.yield(nil) } }
    }
  }

  /// Charts reach back to the file's start once it has been read through for their sake, which playing does not wait for.
  private func chart(_ index: RecordingIndex, for store: MatchStore) async {
    guard let history = await store.historyFile else { return }
    let stop = StopSignal()
    await withTaskCancellationHandler {
      await offloaded { index.write(to: history, until: stop) }
    } onCancel: {
      stop.raise()
    }
    await store.noteHistoryIsWhole()
  }

  /// Nil, with the reason as the source's health, where the files cannot be played.
  private func index(reportingTo store: MatchStore) async -> RecordingIndex? {
    let rules = await store.board.rules
    let shares = Handoff<Int>(capacity: 200)
    async let result = offloaded { [self] in
      defer { shares.close() }
      var last = -1
      return Result { try prepare(rules: rules) { exchange(&last, with: Int($0 * 100)) == last || shares.send(last) } }
    }
    while let share = await shares.receive() {
      await store.apply([.health(SourceHealth(.reading, note: "\(share)%"))], from: 0)
    }
    do {
      let (index, converter) = try await result.get()
      await store.play(converter.problems)
      await store.play(index.problems)
      for note in converter.leftOut { await store.note(.warning, "\(source.name): skipped \(note)") }
      guard index.span != nil else { throw Mistake("\(source.name) holds nothing to play") }
      return index
    } catch {
      let cause =
        error is SystemError ? "cannot write a temporary copy: \(error); set TMPDIR to a folder with room" : "\(error)"
      await store.apply([.health(SourceHealth(.failed, cause: cause))], from: 0)
      return nil
    }
  }

  private func prepare(rules: PricingRules, progress: @escaping (Double) -> Bool) throws -> (
    RecordingIndex, RecordingConverter
  ) {
    var converter = RecordingConverter(name: source.name)
    if paths.count == 1, let file = try? File(paths[0]), RecordingWriter.canAppend(toFileStarting: try file.read(at: 0))
    {
      return (try RecordingIndex(file, name: source.name, rules: rules, progress: progress), converter)
    }
    let file = try converter.convert(paths) { progress($0 * 0.7) }
    return (try RecordingIndex(file, name: source.name, rules: rules) { progress(0.7 + $0 * 0.3) }, converter)
  }
}
