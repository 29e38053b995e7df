import Platform

/// Runs the user's command for each alert. The alert is its standard input, and never part of its command line.
final class AlertCommand: Sendable {
  private struct State {
    var waiting: [(input: [UInt8], ticket: AlertGate.Ticket?)] = []
    /// Started as they are needed, and kept until `finish`.
    var workers: [Worker] = []
    var running = 0
    var isOverflowing = false
    /// The uptime, in microseconds, by which all must be over. Set by `finish`.
    var deadline: Int64?
  }

  static let mostRunning = 4
  static let mostWaiting = 200

  private let command: String
  private let seconds: Double
  private let gate: AlertGate?
  private let warn: @Sendable (String) -> Void
  private let state = Locked(State())

  init(_ command: String, seconds: Double = 10, gate: AlertGate? = nil, warn: @escaping @Sendable (String) -> Void) {
    self.command = command
    self.seconds = seconds
    self.gate = gate
    self.warn = warn
  }

  /// Does nothing once `finish` has been called.
  func run(input: [UInt8], ticket: AlertGate.Ticket? = nil) {
    let startsOverflowing = state.withLock { state in
      guard state.deadline == nil else { return false }
      guard state.waiting.count < Self.mostWaiting else { return !exchange(&state.isOverflowing, with: true) }
      state.waiting.append((input, ticket))
      let wanted = min(state.running + state.waiting.count, Self.mostRunning)
      if state.workers.count < wanted { state.workers.append(Worker { self.work() }) }
      return false
    }
    state.signal()
    if startsOverflowing {
      warn("--on-alert cannot keep up; it is not run for alerts beyond \(Self.mostWaiting) waiting")
    }
  }

  /// Waits for the commands that are due, for at most the time that one of them may take.
  func finish() async {
    await gate?.finish()
    let workers = state.withLock { state in
      state.deadline = state.deadline ?? uptimeMicroseconds() + Int64(seconds * 1e6)
      return state.workers
    }
    state.signal()
    for worker in workers { await worker.join() }
  }

  private func work() {
    while let job = nextJob() {
      let tickets = [job.ticket].compactMap(\.self)
      if gate?.claim(tickets).isEmpty != false {
        let failure = runShell(command, input: job.input, seconds: job.seconds)
        gate?.release(tickets, asSent: failure == nil)
        if let failure { warn("the --on-alert command \(failure)") }
      }
      state.withLock { $0.running -= 1 }
    }
  }

  /// Blocks until there is one. Nil when the worker should end.
  private func nextJob() -> (input: [UInt8], ticket: AlertGate.Ticket?, seconds: Double)? {
    state.when {
      !$0.waiting.isEmpty || $0.deadline != nil
    } _: { state in
      let secondsLeft = state.deadline.map { Double($0 - uptimeMicroseconds()) / 1e6 } ?? seconds
      guard !state.waiting.isEmpty, secondsLeft > 0 else { return nil }
      state.running += 1
      if state.waiting.count == 1 { state.isOverflowing = false }
      let (input, ticket) = state.waiting.removeFirst()
      return (input, ticket, secondsLeft)
    }
  }
}
