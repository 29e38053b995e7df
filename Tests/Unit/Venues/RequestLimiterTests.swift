import OddsFeeds
import OddsModel
import Testing
import Upstreams

@testable import Providers

struct RequestLimiterTests {
  private let limiter = RequestLimiter()

  @Test(arguments: [1, 3]) func requestsKeepTheirGapAfterABurst(burst: Int) {
    let pace = Pace(gap: .seconds(1), burst: burst)
    for start in [epoch, epoch + .minutes(1)] {
      for _ in 0..<burst { #expect(limiter.delay(at: start, pace: pace) == nil) }
      #expect(limiter.delay(at: start, pace: pace) == start + .seconds(1))
      #expect(limiter.delay(at: start + .seconds(1), pace: pace) == nil)
      #expect(limiter.delay(at: start + .seconds(1), pace: pace) == start + .seconds(2))
    }
  }

  @Test func pollsTakeTurns() {
    let starts = [0, 0, 1, 60].map { limiter.turn(lasting: .seconds(3), at: epoch + .seconds($0)) }
    #expect(starts.map { ($0 - epoch).seconds } == [0, 3, 6, 60])
  }

  @Test func aRefusalHoldsTheOtherLeaguesUntilItEndsOrItsOwnIsAnswered() {
    limiter.noteRefusal("no", of: "nba", until: epoch + .seconds(10))
    limiter.noteAnswer(to: "nfl")
    #expect(limiter.refusal(for: "nba", at: epoch) == nil)
    #expect(limiter.refusal(for: "nfl", at: epoch + .seconds(4)) == Failure("no", retryAfter: .seconds(6)))
    #expect(limiter.refusal(for: "nfl", at: epoch + .seconds(10)) == nil)
    limiter.noteAnswer(to: "nba")
    #expect(limiter.refusal(for: "nfl", at: epoch) == nil)
  }
}
