/// Decides, after each event, which alerts have just come true. One fires again only after it has been seen false:
/// losing the prices, as in an outage, is not a crossing.
struct AlertJudge: Sendable {
  private struct Rule {
    let filter: Filter
    let market: Market
    let needsPrices: Bool
    var holdsFor = Set<Slot>()
  }

  private var rules: [Rule]
  private(set) var targets: [MatchKey: [PriceTarget]] = [:]
  private var reached = Set<PriceTarget>()

  /// A filter that asks for value or arbitrage and names no market looks in all of them.
  init(filters: [Filter], market: Market) {
    rules = filters.flatMap { filter in
      (filter.market.map { [$0] } ?? (filter.asksForSignal ? Market.allCases : [market]))
        .map { Rule(filter: filter, market: $0, needsPrices: filter.dependsOnPrices) }
    }
  }

  var isIdle: Bool { rules.isEmpty && targets.isEmpty }

  mutating func setTargets(_ all: [PriceTarget]) {
    targets = Dictionary(grouping: all, by: \.match)
    reached.formIntersection(all)
  }

  mutating func forget(_ slot: Slot) {
    for index in rules.indices { rules[index].holdsFor.remove(slot) }
  }

  /// Whatever is true from now on is news again.
  mutating func forgetAll() {
    for index in rules.indices { rules[index].holdsFor = [] }
    reached = []
  }

  mutating func judge(_ slot: Slot, on board: Board, stars: Set<MatchKey>, fire: (Alert) -> Void) {
    guard board.states[slot].isShown, !board.isInBacklog, board.circumstances(at: slot).outage == nil else { return }
    for index in rules.indices {
      let market = rules[index].market
      let hasPrices = !board.summary(at: slot, market).best.isEmpty || board.states[slot].hasLadders
      if rules[index].needsPrices, !hasPrices { continue }
      if !rules[index].filter.matches(slot, on: board, market: market, stars: stars) {
        rules[index].holdsFor.remove(slot)
      } else if rules[index].holdsFor.insert(slot).inserted, let report = board.report(at: slot, sideBets: .withSignals)
      {
        let filter = rules[index].filter
        let (bet, text) = Self.describe(report, market, prefersEdge: filter.asksForValue)
        fire(Self.alert(.filter(filter.text, bet), "\(text) [\(filter.text)]", report, board))
      }
    }
    let waiting = board.targets(at: slot, among: targets)
    guard !waiting.isEmpty, let report = board.report(at: slot, sideBets: .none) else { return }
    for (saved, target) in waiting {
      guard let pricing = report[target.market].lines.first(where: { $0.line == target.line }),
        let price = pricing.best[target.outcome]
      else { continue }
      if target.isBelow ? price > target.price : price < target.price {
        reached.remove(saved)
      } else if reached.insert(saved).inserted {
        let book = report.books[pricing.bestBooks[target.outcome]]
        let text =
          Self.offer(target.outcome, price, book, report.fixture, Bet(target.market), target.line)
          + " [target \(OddsFormat.decimal.text(target.price))]"
        fire(Self.alert(.target(target, reached: price, book: book), text, report, board))
      }
    }
  }

  private static func alert(_ cause: Alert.Cause, _ text: String, _ report: MatchReport, _ board: Board) -> Alert {
    Alert(
      time: board.alertTime, cause: cause, source: board.sources[report.key.source].source.name,
      text: "\(report.fixture.title): \(text)", match: (board.publicID(of: report.key), report))
  }

  private static func offer(
    _ outcome: Outcome, _ price: Price, _ book: Book, _ fixture: Fixture, _ bet: Bet, _ line: Line
  )
    -> String
  {
    "\(fixture.name(of: outcome, in: bet, line: line)) \(OddsFormat.decimal.text(price))" + book.atName
  }

  /// The most notable thing about the market, and the bet that it is in.
  private static func describe(_ report: MatchReport, _ market: Market, prefersEdge: Bool) -> (Bet, String) {
    let bets = [report[market]] + report.sideBets.filter { $0.market == market }
    let arbitrages = bets.flatMap { bet in bet.arbitrages.map { (bet: bet.bet, profit: $0.profit) } }
    if !prefersEdge, let (bet, profit) = arbitrages.min(by: { $0.profit > $1.profit }) {
      return (bet, "\(bet.title) arbitrage of \(profit.percent(2))")
    }
    let edges = bets.compactMap { bet in bet.bestLine.flatMap { line in line.edge.map { (bet.bet, line.line, $0) } } }
    if let (bet, line, edge) = edges.min(by: { $0.2.size > $1.2.size }), edge.size > 0 {
      let offer = offer(edge.outcome, edge.price, report.books[edge.book], report.fixture, bet, line)
      return (bet, "\(offer), edge \(edge.size.percent())")
    }
    let prices = Outcome.allCases.compactMap { report[market].summary.best[$0] }.map(OddsFormat.decimal.text)
    return (Bet(market), prices.isEmpty ? report.fixture.status.rawValue : prices.joined(separator: " / "))
  }
}
