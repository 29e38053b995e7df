import Platform

/// Runs the user's command for each alert. The alert is its standard input, and never part of its command line.
final class AlertCommand: Sendable {
  static let mostRunning = 4
  static let mostWaiting = 200

  private let command: String
  private let seconds: Double
  private let warn: @Sendable (String) -> Void
  private let state = Locked((waiting: [[UInt8]](), running: 0, isOverflowing: false, deadline: Int64.max))

  init(_ command: String, seconds: Double = 10, warn: @escaping @Sendable (String) -> Void) {
    self.command = command
    self.seconds = seconds
    self.warn = warn
  }

  func run(input: [UInt8]) {
    let (startsWorker, startsOverflowing) = state.withLock { state in
      guard state.waiting.count < Self.mostWaiting else { return (false, !exchange(&state.isOverflowing, with: true)) }
      state.waiting.append(input)
      guard state.running < Self.mostRunning else { return (false, false) }
      state.running += 1
      return (true, false)
    }
    if startsOverflowing {
      warn("--on-alert cannot keep up; it is not run for alerts beyond \(Self.mostWaiting) waiting")
    }
    if startsWorker { detachThread(work) }
  }

  /// Waits for the commands that are due, for at most the time that one of them may take.
  func finish() async {
    state.withLock { $0.deadline = uptimeMicroseconds() + Int64(seconds * 1e6) }
    await offloaded { [state] in
      state.when {
        $0.running == 0
      } _: { _ in
      }
    }
  }

  @Sendable private func work() {
    while let (input, limit) = state.withLock({ state -> ([UInt8], Double)? in
      let limit = min(seconds, Double(state.deadline - uptimeMicroseconds()) / 1e6)
      if !state.waiting.isEmpty, limit > 0 { return (state.waiting.removeFirst(), limit) }
      state.running = state.running - 1
      state.isOverflowing = false
      return nil
    }) {
      if let failure = runShell(command, input: input, seconds: limit) { warn("the --on-alert command \(failure)") }
    }
    state.signal()
  }
}
