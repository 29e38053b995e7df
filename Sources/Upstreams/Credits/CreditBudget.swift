import OddsModel

/// The credits of one key, and how often the leagues that share it may be polled.
struct CreditBudget: Sendable {
  /// The credits that are set aside for a request until it is answered.
  struct Claim: Equatable, Sendable {
    let cost: Int
    fileprivate let repliesBefore: Int
  }

  enum Answer: Equatable {
    case granted(Claim)
    /// The replies that are on their way will tell whether there is enough.
    case undecided
    case refused(left: Int)
  }

  private struct League {
    var price: Int
    var isSlow = false
    /// Its last poll cost nothing, as when it is out of season.
    var isFree = false
  }

  /// A slow league is polled once in so many rounds.
  static let slowness = 4.0

  var reserve = 0
  var chosenInterval: Interval?
  private(set) var left: Int?

  private var leagues: [League] = []
  private var claimed = 0
  /// How many have told what is left, in this run.
  private var replies = 0

  /// What it costs to poll every league once. While all are free, what it would cost.
  private var round: Double {
    let paying = leagues.filter { !$0.isFree }
    let costs = (paying.isEmpty ? leagues : paying).map { Double($0.price) / ($0.isSlow ? Self.slowness : 1) }
    return max(1, costs.reduce(0, +))
  }

  /// Five minutes a credit, at which The Odds API's free 500 last 40 hours of watching. A plan that could go faster for
  /// a whole month does, down to the minute in which the service refreshes its prices.
  var flatInterval: Interval {
    let month = Interval.hours(31 * 24) * (round / Double(max(1, (left ?? 0) - reserve)))
    return max(Pacing.shortest, min(.minutes(5 * round), month))
  }

  var interval: Interval { chosenInterval ?? flatInterval }

  /// For how long what is left can be polled.
  func lasts(at interval: Interval) -> Interval {
    interval * (Double(max(0, (left ?? 0) - reserve)) / round).rounded(.down)
  }

  func summary(at interval: Interval) -> String? {
    left.map { "\($0) credits, \(lasts(at: interval).brief) at a poll every \(interval.brief)" }
  }

  func affords(_ cost: Int) -> Bool { left.map { $0 - cost >= reserve } ?? true }

  /// Returns the league's number.
  mutating func addLeague(price: Int, isSlow: Bool = false) -> Int {
    leagues.append(League(price: price, isSlow: isSlow))
    return leagues.count - 1
  }

  func price(of league: Int) -> Int { leagues[league].price }
  func lastCost(of league: Int) -> Int { leagues[league].isFree ? 0 : leagues[league].price }

  /// A poll that was free says nothing of the next one's price.
  mutating func notePoll(of league: Int, costing cost: Int) {
    if cost > 0 { leagues[league].price = cost }
    leagues[league].isFree = cost == 0
  }

  /// What an earlier run knew. It sets the pace but refuses nothing, as the plan may have renewed since.
  mutating func recall(left earlier: Int) { if replies == 0 { left = min(left ?? earlier, earlier) } }

  /// What another oddstop has just been told.
  mutating func hear(left told: Int) {
    left = told
    replies += 1
  }

  /// Until a reply has told what is left, requests go one at a time, unless the caller is `impatient`.
  mutating func claim(_ cost: Int, impatient: Bool) -> Answer {
    if let left, replies > 0 {
      guard left - claimed - cost >= reserve else { return claimed > 0 ? .undecided : .refused(left: left) }
    } else if claimed > 0, !impatient {
      return .undecided
    }
    claimed += cost
    return .granted(Claim(cost: cost, repliesBefore: replies))
  }

  mutating func settle(_ claim: Claim, left told: Int?) {
    claimed -= claim.cost
    assert(claimed >= 0)
    guard let told else { return }
    // Replies that overlap may come in any order, so only one that was asked for after all others can raise the count.
    left = claim.repliesBefore == replies ? told : min(left ?? told, told)
    replies += 1
  }
}
