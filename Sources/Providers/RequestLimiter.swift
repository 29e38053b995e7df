import OddsModel
import Platform
import Upstreams

/// How fast a venue may be asked from one address.
struct Pace: Sendable {
  /// Between two requests.
  var gap = Interval.zero
  /// How many may go at once after a lull.
  var burst = 1
  /// After a 429 that names no time.
  var penalty = Interval.minutes(1)
}

/// Keeps the requests of all of one venue's leagues to its pace. Its times are the steady clock's.
package final class RequestLimiter: Sendable {
  private struct State {
    var restedAt = Instant.distantPast
    var nextTurn = Instant.distantPast
    var refusal: (source: String, cause: String, until: Instant)?
  }

  private let state = Locked(State())

  package init() {}

  /// When a poll of several requests may begin. Polls take turns, so that each is short and its prices of one moment.
  func turn(lasting length: Interval, at now: Instant) -> Instant {
    state.withLock { state in
      let start = max(now, state.nextTurn)
      state.nextTurn = start + length
      return start
    }
  }

  /// Counts a request that may go now and returns nil, or else says when to ask again.
  func delay(at now: Instant, pace: Pace) -> Instant? {
    state.withLock { state in
      let throttle = Throttle(burst: pace.burst, pause: pace.gap, restedAt: state.restedAt)
      guard throttle.dueAt <= now else { return throttle.dueAt }
      state.restedAt = throttle.afterOne(at: now).restedAt
      return nil
    }
  }

  /// A venue that turns one league away has turned them all away.
  func noteRefusal(_ cause: String, of source: String, until: Instant) {
    state.withLock { $0.refusal = (source, cause, until) }
  }

  func noteAnswer(to source: String) {
    state.withLock { if $0.refusal?.source == source { $0.refusal = nil } }
  }

  /// The source that was refused keeps its own wait, which the user may cut short.
  func refusal(for source: String, at now: Instant) -> Failure? {
    guard let refusal = state.withLock({ $0.refusal }), refusal.source != source, now < refusal.until else {
      return nil
    }
    return Failure(refusal.cause, retryAfter: refusal.until - now)
  }
}
