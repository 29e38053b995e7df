import Engine
import OddsFeeds
import Platform
import Storage
import Upstreams

/// Sends alerts from a task of its own, so that a slow target never holds up the board. Each line is made as it goes
/// out, of the alerts that still stand then.
actor Notifier {
  static let timeToFinish = Interval.seconds(5)
  private static let longestBackoff = Interval.minutes(1)

  private let courier: any Courier
  private let store: MatchStore
  private let gate: AlertGate?
  private let file: StateFile?
  private let clock: any TimeSource
  private let digest = Locked(Digest())
  private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
  private var sending: Task<Void, Never>?
  private var pace = Throttle(burst: 5, pause: .seconds(10))
  /// Stays whole where the courier has no daily limit.
  private var budget = DailyBudget()
  private var isBudgetUnsaved = false
  private var isHeldBack = false
  /// How many tries in a row have failed.
  private var failures = 0
  private var retryAt = Instant.distantPast
  /// The target has asked for nothing to be sent before this.
  private var bannedUntil = Instant.distantPast
  /// Set by `finish`.
  private var deadline: Instant?

  /// The daily budget is kept in `folder`.
  init(_ courier: any Courier, store: MatchStore, gate: AlertGate? = nil, folder: String?, clock: any TimeSource) {
    self.courier = courier
    self.store = store
    self.gate = gate
    self.clock = clock
    file = courier.hasDailyLimit ? folder.map(StateFile.init(folder:)) : nil
  }

  func start() async {
    sending = Task { await run() }
    let add: AlertGate.Pass = { [digest, weak gate, wakeUps = wakeUps.continuation] alert, ticket in
      if let pushedOut = digest.withLock({ $0.add(alert, ticket: ticket) }) { gate?.waive(pushedOut) }
      wakeUps.yield()
    }
    if let gate {
      await gate.start(taking: \.announced, passingTo: add)
    } else {
      await store.observe { $0.announced = { add($0, nil) } }
    }
  }

  /// Sends what waits, at any pace that the daily budget allows, and gives up after `timeToFinish`.
  func finish() async {
    guard let task = sending.take() else { return }
    await gate?.finish()
    deadline = clock.now + Self.timeToFinish
    retryAt = .distantPast
    wakeUps.continuation.yield()
    let timer = clock.alarm(at: clock.now + Self.timeToFinish) { task.cancel() }
    await task.value
    timer.cancel()
    await dropWhatOthersSend()
    let left = digest.withLock { $0 }
    let unsent = await store.review(left.alerts).standing.count
    if unsent > 0 { await warn("ends with \((unsent + left.surplus).counting("alert")) not sent") }
  }

  private func run() async {
    var reminder: (time: Instant, task: Task<Void, Never>)?
    defer { reminder?.task.cancel() }
    for await _ in wakeUps.stream {
      let next = await sendWhatIsDue()
      if let deadline, next ?? deadline >= deadline { return }
      // A cancelled sleep is slow to give back its memory, so a storm of alerts must not make one each.
      guard let next, next < reminder?.time ?? .distantFuture || reminder?.time ?? next <= clock.now else { continue }
      reminder?.task.cancel()
      reminder = (next, clock.alarm(at: next) { [wakeUps = wakeUps.continuation] in wakeUps.yield() })
    }
  }

  /// Returns when to look again, if anything still waits.
  private func sendWhatIsDue() async -> Instant? {
    while !Task.isCancelled, digest.withLock({ !$0.alerts.isEmpty }) {
      let due = max(retryAt, bannedUntil, deadline == nil ? pace.dueAt : .distantPast)
      guard due <= clock.now else { return due }
      if case let wait = await waitForBudget(), wait > .zero { return clock.now + wait }
      guard await sendLine() else { return clock.now + pace.pause }
    }
    return nil
  }

  /// False where all that waits is out of sight.
  private func sendLine() async -> Bool {
    let waiting = digest.withLock { $0 }
    let review = await store.review(waiting.alerts)
    digest.withLock { $0.remove(review.gone, judgedIn: waiting) }
    guard !review.standing.isEmpty else {
      digest.withLock { $0.surplus -= waiting.surplus }
      return !review.gone.isEmpty
    }
    let paceAfterLine = pace.afterOne(at: clock.now)
    let hold = budgetAfterLine.wait(at: clock.wall)
    let sumsUp = hold > .zero || paceAfterLine.dueAt > clock.now
    let covered = await claim(sumsUp ? review.standing : Array(review.standing.prefix(1)), in: waiting)
    guard let first = covered.first else {
      await dropWhatOthersSend()
      return true
    }
    let surplus = sumsUp ? waiting.surplus : 0

    let failure = await courier.deliver(await line(for: first.alert, others: covered.count - 1 + surplus, hold: hold))
    await release(covered.compactMap { waiting.tickets[$0.subject] }, asSent: failure == nil)
    if failure == nil { await spendBudget() }
    if failure?.isFinal != false {
      pace = paceAfterLine
      digest.withLock { digest in
        digest.remove(covered.map(\.subject), judgedIn: waiting)
        digest.surplus -= surplus
      }
    }
    await backOff(after: failure)
    return true
  }

  /// Returns those that are this oddstop's to send. The rest go back to the gate.
  private func claim(_ alerts: [AlertReview.Entry], in waiting: Digest) async -> [AlertReview.Entry] {
    let tickets = alerts.compactMap { waiting.tickets[$0.subject] }
    guard let gate, !tickets.isEmpty else { return alerts }
    let refused = await offloaded { gate.claim(tickets) }.map(\.alert.subject)
    digest.withLock { $0.remove(refused, judgedIn: waiting) }
    return alerts.filter { !refused.contains($0.subject) }
  }

  /// Another oddstop may have summed up in one line all that waits here.
  private func dropWhatOthersSend() async {
    guard let gate else { return }
    let waiting = digest.withLock { $0 }
    let taken = await offloaded { gate.takeBack(from: Array(waiting.tickets.values)) }
    digest.withLock { digest in
      digest.remove(taken.map(\.alert.subject), judgedIn: waiting)
      if digest.alerts.isEmpty { digest.surplus = 0 }
    }
  }

  private func release(_ tickets: [AlertGate.Ticket], asSent isSent: Bool) async {
    guard let gate, !tickets.isEmpty else { return }
    await offloaded { gate.release(tickets, asSent: isSent) }
  }

  /// The alert is never cut, as its caveat may come last. A phone has no header to say that a price cannot be had.
  private func line(for alert: Alert, others: Int, hold: Interval) async -> String {
    let parts = [
      await store.provenance(of: alert).label.map { "[\($0)]" },
      alert.text.printable,
      others > 0 ? "(and \(others.counting("more alert")))" : nil,
      hold > .zero ? "(daily budget: no more for \(hold.brief))" : nil,
    ]
    return (parts.compactMap { $0 } + alert.links.map(\.text)).joined(separator: " ")
  }

  private func backOff(after failure: Failure?) async {
    failures = failure == nil ? 0 : failures + 1
    guard let failure else { return }
    let backoff = min(.seconds(0.5 * Double(1 << min(failures, 10))), Self.longestBackoff)
    if !failure.isFinal { retryAt = clock.now + backoff }
    bannedUntil = clock.now + (failure.retryAfter ?? .zero)
    guard failures == 1 else { return }
    let plan = failure.isFinal || deadline != nil ? "" : "; it is tried again while the alert stands"
    await warn("could not send an alert: \(Task.isCancelled ? "no answer in time" : failure.cause)\(plan)")
  }

  // MARK: The daily budget

  private var budgetAfterLine: DailyBudget {
    var after = budget
    if courier.hasDailyLimit { after.spend(at: clock.wall) }
    return after
  }

  private func waitForBudget() async -> Interval {
    // Another oddstop may have drawn on it.
    if budget.wait(at: clock.wall) == .zero, !isBudgetUnsaved, let file,
      let saved = try? await offloadedToDisk(file.read)
    {
      budget = DailyBudget(restedAt: saved.state.budgetRestedAt)
    }
    let wait = budget.wait(at: clock.wall)
    if wait > .zero, !exchange(&isHeldBack, with: true) {
      await warn("is holding alerts back for its daily budget; one line every \(budget.pace.pause.brief) sums them up")
    }
    return wait
  }

  private func spendBudget() async {
    budget = budgetAfterLine
    if budget.wait(at: clock.wall) == .zero { isHeldBack = false }
    guard let file, !isBudgetUnsaved else { return }
    do {
      let saved = try await offloadedToDisk { [wall = clock.wall] () throws(StorageError) in
        try file.change { state in
          var budget = DailyBudget(restedAt: state.budgetRestedAt)
          budget.spend(at: wall)
          state.budgetRestedAt = budget.pace.restedAt
        }
      }
      budget = DailyBudget(restedAt: saved.budgetRestedAt)
    } catch {
      isBudgetUnsaved = true
      await warn("cannot save its daily budget: " + file.words(for: error))
    }
  }

  private func warn(_ text: String) async { await store.note(.warning, "--notify " + text) }
}
