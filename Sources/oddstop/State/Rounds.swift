import OddsModel

/// Runs a keeper's rounds, on request and by the clock. They take turns, so an older view never follows a newer one.
@MainActor final class Rounds {
  typealias Round = @MainActor () async -> Void

  private var last: Task<Void, Never>?
  private var repeating: Task<Void, Never>?

  var areRepeating: Bool { repeating != nil }

  func run(_ round: @escaping Round) async {
    let next = Task { [last] in
      await last?.value
      await round()
    }
    last = next
    await next.value
  }

  func start(every pause: Interval, on clock: any TimeSource, _ round: @escaping Round) {
    repeating = Task {
      while (try? await clock.sleep(until: clock.now + pause)) != nil { await run(round) }
    }
  }

  func stop() async {
    repeating?.cancel()
    await repeating.take()?.value
  }
}
