import OddsModel
import Platform

/// The right to make a request's next poll. It ends at once when its process dies, and soon after it is stopped.
struct PollClaim: Sendable {
  static let pause = Interval.milliseconds(100)
  /// Tries are counted and not time, so that a machine that stalls or sleeps robs nobody.
  static let patience = 30
  private static let heartbeat = Interval.milliseconds(250)

  private let lock: LockFile
  private let beating: Task<Void, Never>

  /// Waits for it. Nil if the task is cancelled, or once it is no longer needed.
  static func take(_ path: String, clock: any TimeSource, unless isNeedless: () -> Bool = { false })
    async throws(SystemError) -> PollClaim?
  {
    var lastSign: File.Version?
    var silentTries = 0
    while !Task.isCancelled, !isNeedless() {
      let lock = try LockFile(path)
      // The last holder may have finished only just now.
      if lock.take(), !lock.isRemoved { return isNeedless() ? nil : PollClaim(lock, clock: clock) }
      let sign = Paths.version(of: path)
      silentTries = exchange(&lastSign, with: sign) == sign ? silentTries + 1 : 0
      // The new file is not claimed until the next try, by when any rival has done with removing the old.
      if silentTries >= patience, unlink(path) != 0, errno != ENOENT { throw SystemError() }
      try? await clock.sleep(for: pause)
    }
    return nil
  }

  private init(_ lock: LockFile, clock: any TimeSource) {
    self.lock = lock
    beating = Task {
      repeat { lock.touch() } while (try? await clock.sleep(for: Self.heartbeat)) != nil
    }
  }

  /// This process was silent for too long, and another has taken over.
  var isLost: Bool { lock.isRemoved }

  func release() {
    beating.cancel()
    lock.release()
  }
}
