import OddsCore
import Platform

/// Sends alerts from a task of its own, so that a slow target never holds up the board.
final class Notifier: Sendable {
  static let timeToFinish = Interval.seconds(5)

  private let clock: any TimeSource
  private let courier: any Courier
  private let warn: @Sendable (String) async -> Void
  private let digest = Locked(Digest())
  private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
  private let isFinishing = Locked(false)
  private let sending = Locked<Task<Void, Never>?>(nil)

  init(_ courier: any Courier, clock: any TimeSource, warn: @escaping @Sendable (String) async -> Void) {
    self.courier = courier
    self.clock = clock
    self.warn = warn
    sending.withLock { $0 = Task { await self.run() } }
  }

  func add(_ line: String) {
    digest.withLock { $0.add(line) }
    wakeUps.continuation.yield()
  }

  /// Sends what waits, whatever the rate, and gives up after `timeToFinish`.
  func finish() async {
    guard let task = sending.withLock({ $0.take() }) else { return }
    isFinishing.withLock { $0 = true }
    wakeUps.continuation.yield()
    wakeUps.continuation.finish()
    let deadline = alarm(at: clock.now + Self.timeToFinish) { task.cancel() }
    await task.value
    deadline.cancel()
  }

  private func run() async {
    var isFailing = false
    var reminder: Task<Void, Never>?
    for await _ in wakeUps.stream {
      reminder?.cancel()
      while !Task.isCancelled, let line = takeDueLine() {
        let failure = await courier.deliver(line)
        if let failure, !isFailing {
          await warn("--notify could not send an alert: \(Task.isCancelled ? "no answer in time" : failure)")
        }
        isFailing = failure != nil
      }
      reminder = digest.withLock { $0.dueAt }.map { alarm(at: $0) { self.wakeUps.continuation.yield() } }
    }
    reminder?.cancel()
  }

  private func takeDueLine() -> String? {
    let now = clock.now
    let isLastChance = isFinishing.withLock { $0 }
    return digest.withLock { isLastChance || $0.dueAt ?? now <= now ? $0.take(at: now) : nil }
  }

  private func alarm(at time: Instant, ring: @escaping @Sendable () -> Void) -> Task<Void, Never> {
    Task { [clock] in if (try? await clock.sleep(until: time)) != nil { ring() } }
  }
}
