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
    guard board.states[slot].isListed, !board.isInBacklog, board.circumstances(at: slot).outage == nil else { return }
    for index in rules.indices {
      let market = rules[index].market
      if rules[index].needsPrices, board.summary(at: slot, market).best.isEmpty { continue }
      if !rules[index].filter.matches(slot, on: board, market: market, stars: stars) {
        rules[index].holdsFor.remove(slot)
      } else if rules[index].holdsFor.insert(slot).inserted, let report = board.report(at: slot) {
        let filter = rules[index].filter.text
        fire(
          Self.alert(
            .filter(filter, market),
            "\(Self.describe(report, market, prefersEdge: rules[index].filter.asksForValue)) [\(filter)]", report, board
          ))
      }
    }
    guard let waiting = targets.isEmpty ? nil : targets[board.key(at: slot)], let report = board.report(at: slot) else {
      return
    }
    for target in waiting {
      guard let pricing = report[target.market].lines.first(where: { $0.line == target.line }),
        let price = pricing.best[target.outcome]
      else { continue }
      if target.isBelow ? price > target.price : price < target.price {
        reached.remove(target)
      } else if reached.insert(target).inserted {
        let book = report.books[pricing.bestBooks[target.outcome]]
        let text =
          Self.offer(target.outcome, price, book, report.fixture, target.market, target.line)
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
    _ outcome: Outcome, _ price: Price, _ book: Book, _ fixture: Fixture, _ market: Market, _ line: Line
  )
    -> String
  {
    "\(fixture.name(of: outcome, market: market, line: line)) \(OddsFormat.decimal.text(price))" + book.atName
  }

  /// The most notable thing about the market.
  private static func describe(_ report: MatchReport, _ market: Market, prefersEdge: Bool) -> String {
    let summary = report[market].summary
    let fixture = report.fixture
    if let profit = summary.arbitrage, !prefersEdge { return "\(market.rawValue) arbitrage of \(profit.percent(2))" }
    if let edge = report[market].lines.first(where: { $0.line == summary.edgeLine })?.edge, edge.size > 0 {
      return offer(edge.outcome, edge.price, report.books[edge.book], fixture, market, summary.edgeLine)
        + ", edge \(edge.size.percent())"
    }
    let prices = Outcome.allCases.compactMap { summary.best[$0] }.map(OddsFormat.decimal.text)
    return prices.isEmpty ? fixture.status.rawValue : prices.joined(separator: " / ")
  }
}
