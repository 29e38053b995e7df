import OddsModel
import Platform

/// One league's use of an account, and when it is next to be polled.
package final class CreditMeter: Sendable {
  /// What the other oddstops need to know of a poll.
  package struct Receipt: Equatable, Sendable {
    package var cost: Int
    /// What was left of the day's budget.
    var allowance: Interval?
    /// The one that its user chose.
    package var interval: Interval?
  }

  private struct Schedule {
    /// By the steady clock.
    var last: Pacing.Mark?
    var starts: [Instant] = []
    var bets: [Instant] = []
    /// That of the oddstop that made the last poll, for as long as it keeps to it.
    var othersInterval: Interval?
  }

  /// How long a league waits for another's first reply, which may never come.
  private static let patience = Interval.seconds(2)
  /// A poll of every league.
  private static let mostAtOnce = 18
  /// Another oddstop that is this late with a poll is taken to have ended.
  private static let lapse = Interval.seconds(10)

  private let account: CreditAccount
  private let league: Int
  /// Its prices move little, and none of its starts is worth a rush.
  private let isSlow: Bool
  private let zone: Zone
  private let clock: any TimeSource
  private let schedule = Locked(Schedule())

  /// `price` is what a poll is expected to cost.
  package init(
    on account: CreditAccount, price: Int, isSlow: Bool = false, reserve: Int, interval: Interval?, zone: Zone = .local,
    clock: any TimeSource
  ) {
    self.account = account
    self.isSlow = isSlow
    self.zone = zone
    self.clock = clock
    league = account.budget.withLock { budget in
      budget.reserve = reserve
      budget.chosenInterval = interval
      return budget.addLeague(price: price, isSlow: isSlow)
    }
  }

  package var price: Int { budget.price(of: league) }
  /// The one that was chosen, or else the flat pace's.
  package var interval: Interval { budget.interval * (isSlow ? CreditBudget.slowness : 1) }
  /// Polls that other oddstops make at the same moment could together go into the reserve.
  package var isNearReserve: Bool { !budget.affords(price * Self.mostAtOnce) }
  /// From the last poll to the next.
  package var wait: Interval { nextPoll.wait }

  package var summary: String? {
    let (wait, reason) = nextPoll
    let othersInterval = schedule.withLock { $0.othersInterval }
    if let othersInterval, othersInterval < wait {
      return budget.summary(at: othersInterval).map { $0 + " by another oddstop" }
    }
    let flat = budget.interval
    return budget.summary(at: flat).map { wait.brief == flat.brief ? $0 : "\($0); now \(wait.brief) \(reason)" }
  }

  package var receipt: Receipt {
    let allowance = schedule.withLock { $0.last?.allowance }
    return Receipt(cost: budget.lastCost(of: league), allowance: allowance, interval: budget.chosenInterval)
  }

  package func onChange(_ listener: @escaping @Sendable () -> Void) { account.onChange(listener) }
  package func shareCredits(through file: SharedFile) { account.share(through: file, at: clock.wall) }

  package func notePoll(costing cost: Int) { account.change { $0.notePoll(of: league, costing: cost) } }

  /// `time` is the steady clock's. Another oddstop's poll comes with its receipt.
  package func notePoll(at time: Instant, starts: [Instant], by receipt: Receipt?) {
    var (pacing, last) = pacing
    // The time since the last poll was spent by the slate as it was then known.
    if last == nil { pacing.starts = starts }
    let allowance = receipt?.allowance ?? pacing.mark(at: time + clock.shift, after: last.take()).allowance
    schedule.withLock { schedule in
      schedule.last = Pacing.Mark(time: time, allowance: allowance)
      schedule.starts = starts
      schedule.othersInterval = receipt?.interval
    }
  }

  /// Hears of the credits that others have spent, and of the starts of the games with an open bet. Returns whether its
  /// schedule has changed.
  package func catchUp(bets: [Instant]) -> Bool {
    account.reconcile(at: clock.wall)
    return schedule.withLock { schedule in
      let othersPoll = schedule.othersInterval.flatMap { interval in schedule.last.map { $0.time + interval } }
      let hasLapsed = othersPoll.map { $0 + Self.lapse < clock.now } ?? false
      if hasLapsed { schedule.othersInterval = nil }
      return exchange(&schedule.bets, with: bets) != bets || hasLapsed
    }
  }

  /// Makes a request, unless its cost would go into the reserve. The request tells how many credits it has left.
  package func spend<Reply: Sendable>(
    _ cost: Int, on request: @Sendable () async throws(Failure) -> (reply: Reply, left: Int?)
  ) async throws(Failure) -> Reply {
    account.reconcile(at: clock.wall)
    let claim = try await claim(cost)
    let askedAt = clock.now
    var told: Int?
    defer {
      account.change { $0.settle(claim, left: told) }
      if told != nil, let left = budget.left {
        let reading = CreditReading(left: left, askedAt: askedAt + clock.shift, answeredAt: clock.wall)
        account.reconcile(reading, at: clock.wall)
      }
    }
    let answer = try await request()
    told = answer.left
    return answer.reply
  }

  private var budget: CreditBudget { account.budget.withLock { $0 } }

  /// With the last poll by the system clock.
  private var pacing: (pacing: Pacing, last: Pacing.Mark?) {
    let schedule = schedule.withLock { $0 }
    var last = schedule.last
    last?.time.move(by: clock.shift)
    let bets = budget.affords(price) ? schedule.bets.filter { $0 > clock.wall } : []
    return (Pacing(flat: budget.flatInterval, starts: schedule.starts, bets: bets, zone: zone), last)
  }

  private var nextPoll: (wait: Interval, reason: String) {
    guard !isSlow else { return (interval, "for futures") }
    guard case (let pacing, let last?) = pacing else { return (interval, "") }
    let due = budget.chosenInterval.map { last.time + $0 } ?? pacing.nextPoll(after: last)
    if let closing = pacing.closingPolls(after: last.time).first, closing < due {
      return (closing - last.time, "for a bet's close")
    }
    let wait = due - last.time
    guard wait > interval else { return (wait, "before a start") }
    return (wait, [last.time, due].contains(where: pacing.isNight) ? "at night" : "to save for starts")
  }

  private func claim(_ cost: Int) async throws(Failure) -> CreditBudget.Claim {
    let deadline = clock.now + Self.patience
    while true {
      switch account.budget.withLock({ $0.claim(cost, impatient: clock.now >= deadline) }) {
      case .granted(let claim): return claim
      case .refused(let left):
        throw Failure(
          "stopped with \(left) credits left; lower --reserve to spend them", isFinal: true, scope: .process)
      case .undecided:
        do { try await clock.sleep(for: .milliseconds(20)) } catch { throw .cancelled }
      }
    }
  }
}

extension Int {
  /// A count from outside, within bounds where no sum overflows.
  package init(credits: Double) { self = credits > 0 ? Int(Swift.min(credits, 1e12)) : 0 }
}
