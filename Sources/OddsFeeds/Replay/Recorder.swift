import Engine
import OddsFormats
import Platform

/// Appends all that the store is given to a file, from a thread of its own.
package final class Recorder: Sendable {
  private struct State {
    var batches: [[Event]] = []
    var backlog = 0
    var isEnding = false
    var endsAt: Instant?
    /// Why it stopped early.
    var failure: String?
  }

  /// With this many events waiting, the disk has stalled.
  private static let longestBacklog = 5_000_000

  private let path: String
  private let file: File
  private let state = Locked(State())
  private let writer = Locked(Worker?.none)

  package init(path: String) throws(Mistake) {
    self.path = path
    do {
      // Holding a pipe's reading end would hide that its reader has gone.
      file = try File(
        path, flags: (Paths.kind(of: path) == .stream ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND, mode: 0o644)
      guard file.kind == .regular else { return }
    } catch { throw Mistake("cannot record to \(path): \(error)") }
    guard file.tryLock() else { throw Mistake("another oddstop is recording to \(path); choose another file") }
    guard file.size > 0 else { return }
    guard RecordingWriter.canAppend(toFileStarting: (try? file.read(at: 0)) ?? []) else {
      throw Mistake("\(path) is not a recording that this oddstop reads, and is left as it is; choose another file")
    }
    let tail = (try? file.read(at: max(0, file.size - 65536))) ?? []
    do { try file.write(RecordingWriter.gap(afterTail: tail)) } catch {
      throw Mistake("cannot record to \(path): \(error)")
    }
  }

  /// `time` is nil for a board of files, whose events bring their own times.
  package func start(on store: MatchStore, at time: Instant?) async {
    let board = await store.board
    var sources = board.sources.map(\.source)
    for index in sources.indices { sources[index].hasRecordedLinks = board.wantsLinks }
    append([.session(sources)])
    await store.observe { $0.received = { [self] in append($0) } }
    let worker = Worker { [self] in
      guard let failure = writeAll(from: time ?? RecordingWriter.noTime) else { return }
      Task { await store.note(.warning, "the recording to \(path) has stopped: \(failure)") }
    }
    writer.withLock { $0 = worker }
  }

  /// Returns, once all is on disk, what stopped the recording early if anything did.
  package func finish(at time: Instant?) async -> String? {
    state.withLock { state in
      state.isEnding = true
      state.endsAt = time
    }
    state.signal()
    await writer.withLock { $0 }?.join()
    return state.withLock { $0.failure }
  }

  package var isRecording: Bool { state.withLock { $0.failure == nil } }

  private func append(_ events: [Event]) {
    state.withLock { state in
      guard state.failure == nil else { return }
      state.batches.append(events)
      state.backlog += events.count
      if state.backlog > Self.longestBacklog {
        state.failure = "the disk cannot keep up"
        state.batches = []
      }
    }
    state.signal()
  }

  private func writeAll(from time: Instant) -> String? {
    var writer = RecordingWriter(at: time)
    while true {
      let work = state.when {
        !$0.batches.isEmpty || $0.isEnding || $0.failure != nil
      } _: { state in
        defer {
          state.batches = []
          state.backlog = 0
        }
        return state
      }
      if let failure = work.failure { return failure }
      for event in work.batches.joined() { writer.write(event) }
      if let end = work.endsAt { writer.mark(end) }
      do { try file.write(writer.take()) } catch {
        state.withLock { $0.failure = error.description }
        return error.description
      }
      if work.isEnding { return nil }
    }
  }
}
