import OddsModel
import Testing

@testable import OddsFeeds
@testable import Upstreams

/// 07:00 UTC, when a budget's day begins.
private let morning = epoch - .hours(2)

private func at(_ hour: Double) -> Instant { morning + .hours(hour - 7) }

/// The polls up to `end` of one that follows the pacing, by the slate as each poll shows it.
private func polls(from start: Instant, to end: Instant, knowing: (Instant) -> Pacing) -> [Instant] {
  var pacing = knowing(start)
  var last = pacing.mark(at: start, after: nil)
  var times: [Instant] = []
  while case let next = min(pacing.nextPoll(after: last), pacing.closingPolls(after: last.time).first ?? end),
    next < end
  {
    times.append(next)
    last = pacing.mark(at: next, after: last)
    pacing = knowing(next)
  }
  return times
}

struct PacingTests {
  private func wait(at hour: Double, flat: Double = 15, starts: [Double]) -> Double {
    let pacing = Pacing(flat: .minutes(flat), starts: starts.map(at), zone: .utc)
    return ((pacing.nextPoll(after: pacing.mark(at: at(hour), after: nil)) - at(hour)).seconds / 60).rounded()
  }

  @Test func itIsFasterBeforeAStartAndSlowerAtNightUnlessAGameIsNear() {
    #expect([12, 18.5, 19.5, 26].map { wait(at: $0, starts: [19]) } == [15, 5, 15, 45])
    #expect([23.5, 24.5, 26, 28.5].map { wait(at: $0, starts: [25]) } == [15, 5, 15, 45])
    #expect(wait(at: 18.5, flat: 2, starts: [19]) == 1)
  }

  @Test func aBusyEveningIsPaidForByTheAfternoon() {
    #expect([12, 19.5].map { wait(at: $0, starts: [19, 20, 21, 22, 23]) } == [19, 6])
  }

  @Test func theNightIsTheUsers() {
    let pacing = Pacing(flat: .minutes(15), zone: .newYork)
    #expect([9, 12, 26, 29].map { pacing.isNight(at: at($0)) } == [true, false, false, true])
  }

  @Test func startsThatFallTogetherHaveOneClosingPollAndARecentPollServes() {
    let pacing = Pacing(flat: .minutes(15), bets: [at(20), at(19), at(19) + .seconds(30), at(19)], zone: .utc)
    #expect(pacing.closingPolls(after: at(12)) == [at(19) - .minutes(1), at(20) - .minutes(1)])
    #expect(pacing.closingPolls(after: at(19) - .seconds(80)) == [at(20) - .minutes(1)])
  }

  @Test func anAbsenceIsNotMadeUpFor() {
    let pacing = Pacing(flat: .minutes(15), starts: (8..<31).map { at(Double($0)) }, zone: .utc)
    let back = pacing.mark(at: at(20), after: pacing.mark(at: at(8), after: nil))
    #expect(pacing.nextPoll(after: back) - at(20) > .minutes(14))
  }

  /// Games are listed late and dropped when they are over, and the clocks change on the second day.
  @Test(arguments: 0..<40 as Range<UInt64>) func noDayCostsMoreThanAtTheFlatPace(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let first = try #require(Instant(iso: random.chance(0.5) ? "2030-03-08T18:00:00Z" : "2030-11-01T18:00:00Z"))
    let flat = Interval.minutes([1.5, 4, 7, 15, 15, 45, 45, 90][random.below(8)])
    let games = (0..<random.below(40)).map { _ in
      let start = first + .minutes(Double(random.below(3 * 24 * 60)))
      return (start: start, listed: start - .hours(random.uniform(0, 30)), hasBet: random.chance(0.2))
    }
    let times = polls(from: first, to: first + .hours(72)) { now in
      Pacing(
        flat: flat, starts: games.filter { $0.listed <= now && now < $0.start + .hours(3) }.map(\.start),
        bets: games.filter { $0.hasBet && $0.start > now }.map(\.start), zone: .newYork)
    }
    for hours in [24.0, 48] {
      let day = Pacing(flat: flat, zone: .newYork).day(at: first + .hours(hours))
      let flatCount = (day.upperBound - day.lowerBound).seconds / flat.seconds
      #expect(Double(times.count(where: day.contains)) <= flatCount.rounded(.up))
      #expect(Double(times.count(where: day.contains)) > flatCount * 0.6)
    }
    #expect(zip(times, times.dropFirst()).allSatisfy { $1 - $0 >= .seconds(59.999) })
    for game in games where game.hasBet && game.start > first + .minutes(2) {
      #expect(times.contains { (game.start - .minutes(2)..<game.start).contains($0) })
    }
  }

  @Test func aPriceFromOutsideCannotMakeItRunForEver() {
    let pacing = Pacing(flat: .hours(1e9), zone: .utc)
    #expect(pacing.nextPoll(after: pacing.mark(at: epoch, after: nil)) == epoch + .hours(1e9))
  }
}
