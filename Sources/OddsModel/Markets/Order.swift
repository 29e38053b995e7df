/// Where a quote stands against the one held for its book and market, or against that one's withdrawal.
public enum Order {
  case current
  /// It is ignored. A run of these is a sign that the held one is no longer the book's price.
  case lateByTime, lateBySequence
  /// It is ignored too, but is such a sign by itself: the sender has started to count again.
  case restarted

  /// Sequence numbers are compared only within one snapshot.
  public init(of new: Quote, after held: Quote, comparesSequence: Bool = true, at now: Instant) {
    if comparesSequence, let sequence = new.sequence, let last = held.sequence, sequence <= last {
      self = Self.withoutAdvance(new, after: held, hasFallenFar: last > 200 && sequence < last / 2)
      guard self == .current else { return }
    }
    guard let time = new.time, let last = held.time, time < last else {
      self = .current
      return
    }
    self = new.flags.contains(.retimed) || held.isInFuture(at: now) ? .current : .lateByTime
  }

  /// For a sequence number that is no higher than the held one.
  private static func withoutAdvance(_ new: Quote, after held: Quote, hasFallenFar: Bool) -> Order {
    let isGivenUp = held.flags.contains(.outOfOrder)
    let isLater = new.time.flatMap { time in held.time.map { time > $0 } }
    if new.sequence == held.sequence {
      // A doubled message must not bring back what has since been withdrawn or given up.
      let isGone = held.isWithdrawal && !new.isWithdrawal || isGivenUp
      return isGone && isLater != true ? .lateBySequence : .current
    }
    // Once the held quote has been given up, a later time is proof enough.
    if isLater == true { return isGivenUp ? .current : .restarted }
    return isLater == nil && hasFallenFar ? .restarted : .lateBySequence
  }
}
