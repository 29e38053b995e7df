import OddsModel
import Platform

/// What the sources that use one key have in common.
package final class CreditAccount: Sendable {
  fileprivate let budget = Locked(CreditBudget())
  fileprivate let listeners = Locked([@Sendable () -> Void]())

  package init() {}

  /// How leagues of these prices would be polled on so many credits.
  package static func pace(of prices: [Int], from credits: Int) -> (interval: Interval, lasts: Interval) {
    var budget = CreditBudget()
    for price in prices { _ = budget.addLeague(price: price) }
    budget.recall(left: credits)
    return (budget.interval, budget.lasts)
  }
}

/// One league's use of an account.
package struct CreditMeter: Sendable {
  /// What a restart needs to know.
  struct Reading: Sendable {
    let left: Int
    let lastCost: Int
  }

  /// How long a league waits for another's first reply, which may never come.
  private static let patience = Interval.seconds(2)

  private let account: CreditAccount
  private let league: Int
  private let clock: any TimeSource

  /// `price` is what a poll is expected to cost.
  package init(on account: CreditAccount, price: Int, reserve: Int, interval: Interval?, clock: any TimeSource) {
    self.account = account
    self.clock = clock
    league = account.budget.withLock { budget in
      budget.reserve = reserve
      budget.chosenInterval = interval
      return budget.addLeague(price: price)
    }
  }

  package var price: Int { account.budget.withLock { $0.price(of: league) } }
  package var interval: Interval { account.budget.withLock { $0.interval } }
  package var summary: String? { account.budget.withLock { $0.summary } }

  var reading: Reading? {
    account.budget.withLock { budget in budget.left.map { Reading(left: $0, lastCost: budget.lastCost(of: league)) } }
  }

  /// Any league's reply can change the interval and the summary of all.
  func onChange(_ listener: @escaping @Sendable () -> Void) { account.listeners.withLock { $0.append(listener) } }

  func recall(_ reading: Reading) {
    change { budget in
      budget.recall(left: reading.left)
      budget.notePoll(of: league, costing: reading.lastCost)
    }
  }

  package func notePoll(costing cost: Int) { change { $0.notePoll(of: league, costing: cost) } }

  /// Makes a request, unless its cost would go into the reserve. The request tells how many credits it has left.
  package func spend<Reply: Sendable>(
    _ cost: Int, on request: @Sendable () async throws(Failure) -> (reply: Reply, left: Int?)
  ) async throws(Failure) -> Reply {
    let claim = try await claim(cost)
    var left: Int?
    defer { change { $0.settle(claim, left: left) } }
    let answer = try await request()
    left = answer.left
    return answer.reply
  }

  private func claim(_ cost: Int) async throws(Failure) -> CreditBudget.Claim {
    let deadline = clock.now + Self.patience
    while true {
      switch account.budget.withLock({ $0.claim(cost, impatient: clock.now >= deadline) }) {
      case .granted(let claim): return claim
      case .refused(let left):
        throw Failure("stopped with \(left) credits left; lower --reserve to spend them", isFinal: true)
      case .undecided:
        do { try await clock.sleep(for: .milliseconds(20)) } catch { throw Failure("cancelled") }
      }
    }
  }

  private func change(_ body: (inout CreditBudget) -> Void) {
    account.budget.withLock(body)
    for listener in account.listeners.withLock({ $0 }) { listener() }
  }
}

extension CreditMeter.Reading {
  init?(left: Double?, lastCost: Double?) {
    guard let left, let lastCost else { return nil }
    self.init(left: Int(credits: left), lastCost: Int(credits: lastCost))
  }
}

extension Int {
  /// A count from outside, within bounds where no sum overflows.
  package init(credits: Double) { self = credits > 0 ? Int(Swift.min(credits, 1e12)) : 0 }
}
