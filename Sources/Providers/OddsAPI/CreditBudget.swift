import OddsCore

/// How often The Odds API may be asked.
struct CreditBudget {
  /// The credits that one poll takes.
  var cost: Int
  let reserve: Int
  let chosenInterval: Interval?
  var remaining: Int?

  var isAtReserve: Bool { remaining.map { $0 - cost < reserve } ?? false }

  /// Five minutes a credit, at which the free plan's 500 last 40 hours of watching. A plan that could go faster for a
  /// whole month does, down to the minute in which the service refreshes its prices.
  var interval: Interval {
    let month = Interval.hours(31 * 24) * (Double(cost) / Double(max(1, (remaining ?? 0) - reserve)))
    return chosenInterval ?? max(.minutes(1), min(.minutes(5 * Double(cost)), month))
  }

  var summary: String? {
    remaining.map {
      "\($0) credits, \((interval * Double(max(0, $0 - reserve) / cost)).brief) at a poll every \(interval.brief)"
    }
  }

  mutating func update(from headers: [String: String]) {
    func number(_ name: String) -> Int? {
      headers[name].flatMap { Double(plain: $0) }.map { Int(min(max($0, 0), 1e12)) }
    }
    remaining = number("x-requests-remaining") ?? remaining
    // A reply with no events is free, which says nothing of the next one.
    cost = max(1, number("x-requests-last").flatMap { $0 > 0 ? $0 : nil } ?? cost)
  }
}
