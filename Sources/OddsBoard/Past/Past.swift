import OddsModel

/// What a row's best prices have been. Its quotes can no longer tell, so it is noted before they change.
struct Past: Sendable {
  /// Prices that arrive this soon after the first are still the opening: books do not all load at the same instant.
  private static let openingLasts = Interval(microseconds: 1_000_000)

  /// A market that has none here opens at the prices that have stood since `changedAt`.
  private(set) var openings: [Market: Opening] = [:]
  /// The same for each runner of a field.
  private(set) var runnerOpenings: [Bet: Price] = [:]
  private(set) var history: CoarseHistory?
  /// When the prices last changed.
  private(set) var changedAt = Instant.distantPast
  private var openedAt: Instant?
  /// Which of a sport's two moneylines it is the past of.
  private var isThreeWay = false

  init() {}

  /// An earlier run's. Nothing is known of the time between the runs.
  init(_ saved: PriceHistory, at now: Instant) {
    (openings, runnerOpenings) = (saved.openings, saved.runnerOpenings)
    isThreeWay = saved.openings[.moneyline]?.prices[.draw] != nil
    history = CoarseHistory(saved)
    history?.advance(to: now, standing: Prices())
    changedAt = now
    // Otherwise the prices of this run's first second would be taken for the opening.
    openedAt = min(saved.start, now - .minutes(1))
  }

  /// Whether the prices that stand are the market's opening, and must be noted before they change.
  func wantsOpening(of market: Market, at now: Instant) -> Bool {
    openedAt.map { now - $0 >= Self.openingLasts } == true && openings[market] == nil
  }

  func wantsOpening(ofRunner bet: Bet, at now: Instant) -> Bool {
    wantsOpening(of: .outright, at: now) && runnerOpenings[bet] == nil
  }

  mutating func open(runner bet: Bet, at price: Price?) { runnerOpenings[bet] = price }

  /// A non-runner shortens all the others, which is no move of theirs.
  mutating func reduceOpenings(from old: Field?, to new: Field) {
    for gone in new.runners where gone.status == .removed && old?.runner(named: gone.name)?.status == .active {
      runnerOpenings = runnerOpenings.mapValues { new.reduced($0, by: gone) ?? $0 }
    }
  }

  func wantsHistory(at now: Instant) -> Bool { history?.nextClose ?? .distantFuture <= now }

  mutating func noteChange(at now: Instant, isFirst: Bool) {
    changedAt = now
    if openedAt == nil || isFirst && openings.isEmpty && runnerOpenings.isEmpty { openedAt = now }
    // A file without times has no history.
    if history == nil, now != .distantPast { history = CoarseHistory(opened: now) }
  }

  mutating func open(_ market: Market, at opening: Opening?) { openings[market] = opening }

  mutating func extendHistory(to time: Instant, standing prices: Prices) {
    history?.advance(to: time, standing: prices)
  }

  /// The other moneyline's prices are no move.
  mutating func show(threeWay: Bool) {
    if exchange(&isThreeWay, with: threeWay) != threeWay { (openings[.moneyline], history) = (nil, nil) }
  }

  mutating func swapSides() {
    for (market, opening) in openings {
      openings[market] = Opening(
        line: MarketKey(Bet(market), at: opening.line).swapped.line, prices: opening.prices.swapped)
    }
    history = nil
  }

  mutating func move(by step: Interval) {
    changedAt.move(by: step)
    openedAt?.move(by: step)
    history?.move(by: step)
  }
}
