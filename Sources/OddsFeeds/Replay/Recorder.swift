import OddsCore
import OddsFormats
import Platform

/// Appends all that the store is given to a file, from a thread of its own.
package final class Recorder: Sendable {
  private struct State {
    var batches: [[Event]] = []
    var backlog = 0
    var endsAt: Instant??
    var failure: String?
    var isDone = false
  }

  /// With this many events waiting, the disk has stalled.
  private static let longestBacklog = 5_000_000

  private let path: String
  private let file: File
  private let state = Locked(State())

  package init(path: String) throws(Mistake) {
    self.path = path
    do {
      // Holding a pipe's reading end would hide that its reader has gone.
      file = try File(
        path, flags: (Paths.kind(of: path) == .stream ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND, mode: 0o644)
      guard file.kind == .regular else { return }
    } catch { throw Mistake("cannot record to \(path): \(error)") }
    guard file.lock(waits: false) else { throw Mistake("another oddstop is recording to \(path); choose another file") }
    guard file.size > 0 else { return }
    guard RecordingWriter.canAppend(toFileStarting: (try? file.read(at: 0)) ?? []) else {
      throw Mistake("\(path) is not a recording of this version, and is left as it is; choose another file")
    }
    let tail = (try? file.read(at: max(0, file.size - 65536))) ?? []
    try? file.write(RecordingWriter.gap(afterTail: tail))
  }

  /// `time` is nil for a board of files, whose events bring their own times.
  package func start(on store: MatchStore, at time: Instant?) async {
    let sources = await store.board.sources.map(\.source)
    append([.session(sources)])
    await store.observe { $0.received = { [self] in append($0) } }
    detachThread { [self] in
      if let failure = writeAll(from: time ?? RecordingWriter.noTime) {
        Task { await store.note(.warning, "the recording to \(path) has stopped: \(failure)") }
      }
    }
  }

  /// Returns, once all is on disk, what stopped the recording early if anything did.
  package func finish(at time: Instant?) async -> String? {
    state.withLock { $0.endsAt = .some(time) }
    state.signal()
    return await offloaded { [state] in state.when(\.isDone) { $0.failure } }
  }

  package var isRecording: Bool { state.withLock { !$0.isDone } }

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
        !$0.batches.isEmpty || $0.endsAt != nil || $0.failure != nil
      } _: { state in
        defer {
          state.batches = []
          state.backlog = 0
        }
        return state
      }
      var failure = work.failure
      for event in work.batches.joined() { writer.write(event) }
      if case let end?? = work.endsAt { writer.mark(end) }
      do { if failure == nil { try file.write(writer.take()) } } catch { failure = error.description }
      guard failure != nil || work.endsAt != nil else { continue }
      state.withLock {
        $0.failure = failure
        $0.isDone = true
      }
      state.signal()
      return failure
    }
  }
}
