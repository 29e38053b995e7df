import OddsCore
import TerminalKit

/// The arithmetic behind an arbitrage or an edge, laid out so that it can be checked by hand.
struct Working {
  private let fixture: Fixture
  private let books: BookNames
  private let report: BetReport
  private let options: ViewOptions
  private let outcome: Outcome
  private let methods: [(method: Devig, appraisals: [Appraisal])]
  private let opened: Opportunity?
  private let isOpenedBetGone: Bool

  init(_ detail: OpenMatch, options: ViewOptions, outcome: Outcome, isOpenedBetGone: Bool) {
    opened = detail.opportunity.flatMap { $0.bet == detail.focus.bet ? $0 : nil }
    self.isOpenedBetGone = isOpenedBetGone
    fixture = detail.fixture
    books = detail.books
    report = detail.shown
    methods = detail.methods
    self.options = options
    self.outcome = outcome
  }

  /// The bet that was opened comes first. An arbitrage and an edge are both worked out, as far as there are lines.
  func lines(width: Int, height: Int) -> [Text] {
    func section(_ part: (title: Text, body: [Text])) -> [Text] { [Text.rule(part.title, width: width)] + part.body }
    let edge = section(explainEdge()).filled(to: 5) + [edgesByMethod]
    let arbitrage = report.arbitrages.max { $0.profit < $1.profit }.flatMap {
      report.summary.announcesArbitrage ? section(explain($0, width: width)) : nil
    }
    let other = opened.flatMap { PairWorking($0, options: options) }.map { section(($0.title, $0.lines(width: width))) }
    let gone = isOpenedBetGone ? [Text(" The bet that you opened has gone.", Style(.red, .bold))] : []
    guard let cover = other ?? arbitrage else { return Array((gone + edge).prefix(height)) }
    let hasValue = report.bestEdge(on: outcome)?.edge(outcome) ?? 0 > 0
    let parts = opened?.kind == .value ? [Array(edge.prefix(5)), cover] : hasValue ? [cover, edge] : [cover]
    return Array((gone + parts.joined()).prefix(height))
  }

  private func explain(_ arbitrage: Arbitrage, width: Int) -> (Text, [Text]) {
    let plan = StakePlan.profitable(
      arbitrage, from: options.staking.stake, canEndLevel: fixture.canEndLevel(in: report.bet))
    let hasFee = arbitrage.outcomes.contains { arbitrage.legs[$0]?.fee.rate != 0 }
    let stakeWidth = 8 + Self.amount(plan.total).count
    var lines: [Text] = []
    for outcome in arbitrage.outcomes {
      guard let leg = arbitrage.legs[outcome], let ticket = plan.tickets[outcome] else { continue }
      let name = fixture.name(of: outcome, market: arbitrage.market, line: arbitrage.line)
      var line = Text(" ")
      line.add(name, width: max(8, min(24, width - stakeWidth - (hasFee ? 56 : 43))))
      line.add(" " + books[leg.book].title, .faint, width: 14)
      line.add(odds(leg.price.decimal), .bold, width: 7, .right)
      if hasFee {
        let fee = leg.fee.isPerContract ? "fee" : (leg.fee.rate * 100).trimmed(1) + "%"
        line.add(leg.fee.rate > 0 ? " −\(fee) = \(odds(leg.net))" : "", width: 14)
      }
      line.add((1 / leg.net).percent(2), width: 7, .right)
      line.add(" stake \(Self.amount(ticket.cost))", .bold, width: stakeWidth)
      line.add("pays \(ticket.prize.fixed(2))")
      lines.append(line)
    }
    lines.append(verdict(on: plan, of: arbitrage))
    if let caveat = arbitrage.caveat(on: fixture, books: books) { lines.append(Text(" " + caveat, Style(.amber))) }
    let limit = Text(arbitrage.goodFor.map { "good for \($0.text) in all " } ?? "")
    return (Text(" Arbitrage \(arbitrage.profit.percent(2, signed: true)) ", Style(.amber, .bold)) + limit, lines)
  }

  private func verdict(on plan: StakePlan, of arbitrage: Arbitrage) -> Text {
    let note =
      if plan.profit < 0.005 {
        "  (too little on offer)"
      } else if plan.worstProfit < plan.profit - 0.005 {
        " on a \(arbitrage.market == .moneyline ? "tie" : "push"), else \(plan.profit.fixed(2, signed: true))"
      } else {
        plan.total > Double(options.staking.stake) ? "  (\(options.staking.stake) rounds to a loss)" : ""
      }
    let worst = Style(plan.worstProfit >= 0.005 ? .green : plan.worstProfit <= -0.005 ? .red : .plain, .bold)
    return Text(
      (
        " \(options.odds == .decimal ? "1/odds" : "The chances") add up to \(arbitrage.cost.percent(2)). Worst case on \(Self.amount(plan.total)): ",
        .plain
      ),
      (plan.worstProfit.fixed(2, signed: true), worst), (note, .faint))
  }

  /// Only contracts cost a part of a unit.
  private static func amount(_ value: Double) -> String { value.fixed(value == value.rounded() ? 0 : 2) }

  private func explainEdge() -> (Text, [Text]) {
    guard let best = report.bestEdge(on: outcome), let price = best.offer.prices[outcome],
      let reference = best.reference, let edge = best.edge(outcome)
    else { return (Text(" Edge ", .faint), [Text(" " + whyNoEdge, .faint)]) }
    let name = fixture.name(of: outcome, in: report.bet, line: best.offer.line)
    let net = price.net(of: best.fee)
    let chance = reference.chance(outcome)
    let afterFee = best.fee.rate > 0 ? ", which is \(odds(net)) after its fee" : ""
    // Only decimal odds can be multiplied. Any others are put as the chance at which they break even.
    var sum = Text(
      options.odds == .decimal
        ? " \(odds(net)) × \(chance.percent(2)) − 1 = "
        : " \(odds(net)) needs \((1 / net).percent(2)); \(chance.percent(2)) / \((1 / net).percent(2)) − 1 = ")
    if reference.isHalved, edge > 0 { sum.add("\((2 * edge).percent(signed: true)), halved as the books are few: ") }
    sum.add(edge.percent(signed: true), Style(edge > 0 ? .green : .plain, .bold))
    let lines = [
      Text(
        " \(odds(price.decimal))\(books[best.book].atTitle)\(afterFee), against \(reference.books.counting("other book"))."
      ),
      Text(" " + steps(to: reference)), sum,
      kelly(edge: edge, net: net, available: best.liquidity?.available(on: outcome)),
    ]
    return (Text(" Edge on \(name) ", edge > 0 ? Style(.amber, .bold) : .bold), lines)
  }

  private var whyNoEdge: String {
    if report.appraisals.isEmpty { return "No book quotes this market; m shows the next." }
    let reason = report.summary.exclusion?.reason ?? report.summary.doubt?.reason
    return reason.map { "No signal: \($0)." } ?? "An edge needs firm prices from two books that differ."
  }

  /// How the fair chance follows from the CHANCE column.
  private func steps(to reference: Reference) -> String {
    let median = reference.median[outcome].percent(2)
    let lowest = reference.lowest[outcome].percent(2)
    let sharp = reference.sharp[outcome].percent(2)
    let crowd = "Median \(median), lowest \(lowest), midway \(reference.crowd(outcome).percent(2))"
    let chance = reference.chance(outcome).percent(2)
    let isCrowdLower = reference.crowd(outcome) < reference.sharp[outcome]
    return switch reference.rule {
    case .plain: "Without this book, the fair chance is \(chance)."
    case .soft: "\(crowd). None of them is sharp."
    case .sharp where isCrowdLower: "\(crowd); halfway to sharp \(sharp) is \(chance)."
    case .sharp: "\(crowd); a sharp book has only \(chance)."
    case .ownSharp: "\(crowd); at most its own sharp \(sharp)."
    }
  }

  private func kelly(edge: Double, net: Double, available: Money?) -> Text {
    let share = kellyShare(edge: edge, netOdds: net)
    guard share > 0 else { return Text(" With no edge, Kelly stakes nothing.", .faint) }
    let payout =
      options.odds == .decimal ? "/ \(odds(net - 1))" : "× \((1 / net).percent()) / \((1 - 1 / net).percent())"
    let sum = "\(edge.percent()) \(payout) × \(options.staking.kelly.trimmed(3))"
    let stake = options.staking.kellyStake(edge: edge, net: net, available: available)
    return Text(" Kelly \(sum) of a bankroll of \(options.staking.bankroll.fixed(0)): ")
      + Text(("stake \(stake.fixed(0))", .bold), (available.map { " of \($0.text) on offer" } ?? "", .faint))
  }

  /// The same bet's edge under each way of finding the fair price.
  private var edgesByMethod: Text {
    guard let best = report.bestEdge(on: outcome) else { return Text() }
    var line = Text()
    for (method, appraisals) in methods {
      guard let edge = appraisals.first(where: { $0.book == best.book && $0.offer == best.offer })?.edge(outcome) else {
        continue
      }
      line += Text((" \(method.shortName) ", .faint), (edge.percent(signed: true), .plain))
    }
    return line
  }

  /// Decimal odds keep the places that the sums need.
  private func odds(_ value: Double) -> String {
    guard options.odds == .decimal else { return Price(value).map(options.odds.text) ?? "" }
    return value.trimmed(4).count > value.fixed(2).count ? value.trimmed(4) : value.fixed(2)
  }
}

extension Devig {
  fileprivate var shortName: String {
    switch self {
    case .multiplicative: "mult"
    case .additive: "add"
    case .oddsRatio: "ratio"
    case .auto, .power, .shin: rawValue
    }
  }
}
