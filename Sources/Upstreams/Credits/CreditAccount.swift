import OddsModel
import Platform

/// What the sources that use one key have in common.
package final class CreditAccount: Sendable {
  private struct Shared {
    let file: SharedFile
    var reading: CreditReading?

    func news(at now: Instant) -> CreditReading? {
      file.takeNews(limit: 4096).flatMap(CreditReading.read).flatMap { $0.answeredAt.isAhead(of: now) ? nil : $0 }
    }
  }

  let budget = Locked(CreditBudget())
  private let listeners = Locked([@Sendable () -> Void]())
  private let shared = Locked<Shared?>(nil)

  package init() {}

  /// How leagues of these prices would be polled on so many credits, and how long those last: over whole days, and if
  /// they are watched only just before starts.
  package static func pace(of prices: [Int], from credits: Int) -> (
    interval: Interval, lasts: Interval, least: Interval
  ) {
    var budget = CreditBudget()
    for price in prices { _ = budget.addLeague(price: price) }
    budget.recall(left: credits)
    let lasts = budget.lasts(at: budget.interval)
    return (budget.interval, lasts, lasts * (1 / Pacing.rush))
  }

  /// Any league's reply can change the interval and the summary of all.
  func onChange(_ listener: @escaping @Sendable () -> Void) { listeners.withLock { $0.append(listener) } }

  func change(_ body: (inout CreditBudget) -> Void) {
    budget.withLock(body)
    for listener in listeners.withLock({ $0 }) { listener() }
  }

  /// Every oddstop on the key tells the others what is left, whichever leagues it has.
  func share(through file: SharedFile, at now: Instant) {
    shared.withLock { shared in
      guard shared == nil else { return }
      shared = Shared(file: file)
      if let earlier = shared?.news(at: now) { change { $0.recall(left: earlier.left) } }
    }
  }

  /// Takes in what the others were told, and passes on what they lack, such as this process's `fresh` reading.
  func reconcile(_ fresh: CreditReading? = nil, at now: Instant) {
    shared.withLock { shared in
      guard let file = shared?.file else { return }
      let own = fresh ?? shared?.reading.flatMap { $0.answeredAt.isAhead(of: now) ? nil : $0 }
      let theirs = shared?.news(at: now)
      shared?.reading = own
      if let theirs, own.map(theirs.supersedes) != false {
        shared?.reading = theirs
        change { $0.hear(left: theirs.left) }
      } else if let own, theirs.map(own.supersedes) ?? (fresh != nil) {
        // A folder that cannot be written is reported with the poll.
        try? file.replace(with: own.bytes)
      }
    }
  }
}

extension Instant {
  /// By more than two oddstops' clocks can differ, as when the system clock has since been set back.
  package func isAhead(of now: Instant) -> Bool { self > now + .seconds(2) }
}
