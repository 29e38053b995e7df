import Engine
import TerminalKit

/// The arithmetic behind an arbitrage or an edge, laid out so that it can be checked by hand.
struct Working {
  private let detail: OpenMatch
  private let report: BetReport
  private let options: ViewOptions
  private let rates: ExchangeRates
  private let outcome: Selection
  private let opened: Opportunity?
  private let arbitrage: Opportunity?
  /// The listed bet whose edge is worked out, if that is value.
  private let value: Opportunity?
  private let isOpenedBetGone: Bool

  init(_ detail: OpenMatch, options: ViewOptions, rates: ExchangeRates, outcome: Selection, isOpenedBetGone: Bool) {
    opened = detail.opportunity.flatMap { $0.bet == detail.focus.bet ? $0 : nil }
    arbitrage = detail.signals.first { $0.kind == .arbitrage }
    value = detail.shown.bestEdge(on: outcome).flatMap { detail.value(on: outcome, of: $0) }
    self.isOpenedBetGone = isOpenedBetGone
    self.detail = detail
    report = detail.shown
    self.options = options
    self.rates = rates
    self.outcome = outcome
  }

  /// The bet that was opened comes first. An arbitrage and an edge are both worked out, as far as there are lines.
  func lines(width: Int, height: Int) -> [Text] {
    func section(_ part: (title: Text, body: [Text])) -> [Text] { [Text.rule(part.title, width: width)] + part.body }
    let sums = section(explainEdge()).filled(to: 5) + (value?.caveatLines(width: width) ?? [])
    let edge = sums + [edgesByMethod]
    let arbitrage = arbitrage.map { section(explain($0, width: width)) }
    let other = opened.flatMap { PairWorking($0, options: options) }.map { section(($0.title, $0.lines(width: width))) }
    let gone = isOpenedBetGone ? [Text(" The bet that you opened has gone.", Style(.red, .bold))] : []
    guard let cover = other ?? arbitrage else { return Array((gone + edge).prefix(height)) }
    let hasValue = report.bestEdge(on: outcome).flatMap { report.valuation.edge(of: $0, on: outcome) } ?? 0 > 0
    let parts = opened?.kind == .value ? [sums, cover] : hasValue ? [cover, edge] : [cover]
    return Array((gone + parts.joined()).prefix(height))
  }

  private func explain(_ arbitrage: Opportunity, width: Int) -> (Text, [Text]) {
    let hasFee = arbitrage.legs.contains { $0.fee.rate != 0 }
    let stakeWidth = 9 + (arbitrage.stakes?.amounts.map { Self.amount($0).count }.max() ?? 0)
    var lines: [Text] = []
    for (leg, ticket) in arbitrage.legsWithTickets {
      let name = detail.fixture.name(of: leg.selection, market: arbitrage.bet.market, line: leg.line)
      var line = Text(" ")
      line.add(name, width: max(8, min(24, width - stakeWidth - (hasFee ? 56 : 43))))
      line.add(" " + leg.book.title, .faint, width: 14)
      line.add(odds(leg.price.decimal), .bold, width: 7, .right)
      if hasFee {
        let fee = leg.fee.isPerContract ? "fee" : (leg.fee.rate * 100).trimmed(1) + "%"
        line.add(leg.fee.rate > 0 ? " −\(fee) = \(odds(leg.net))" : "", width: 14)
      }
      line.add((1 / leg.net).percent(2), width: 7, .right)
      if let ticket {
        line.add(" stake \(Self.amount(ticket.cost))", .bold, width: stakeWidth)
        line.add("pays \(ticket.prize.fixed(2))")
      }
      lines.append(line)
    }
    lines += [verdict(on: arbitrage)] + arbitrage.caveatLines(width: width)
    let limit = Text(arbitrage.goodFor.map { "good for \($0.text) in all\(arbitrage.atMost) " } ?? "")
    return (Text(" Arbitrage \(arbitrage.figure.percent(2, signed: true)) ", Style(.amber, .bold)) + limit, lines)
  }

  private func verdict(on arbitrage: Opportunity) -> Text {
    let cost = 1 / (1 + arbitrage.exactReturn)
    let sum = " \(options.odds == .decimal ? "1/odds" : "The chances") add up to \(cost.percent(2))."
    guard let plan = arbitrage.stakes else { return Text(sum) }
    let level = arbitrage.bet.market == .moneyline ? "tie" : "push"
    let note =
      plan.makesLessOnTie
      ? " on a \(level), else \(plan.profit.fixed(2, signed: true))"
      : plan.total > Double(options.staking.stake) ? "  (\(options.staking.stake) rounds to a loss)" : ""
    let worst = Style(
      plan.worstProfit >= Money.halfCent ? .green : plan.worstProfit <= -Money.halfCent ? .red : .plain, .bold)
    return Text(
      ("\(sum) Worst case on \(Self.amount(plan.total)): ", .plain),
      (plan.worstProfit.fixed(2, signed: true), worst), (note, .faint))
  }

  /// Only contracts cost a part of a unit.
  private static func amount(_ value: Double) -> String { value.fixed(value == value.rounded() ? 0 : 2) }

  private func explainEdge() -> (Text, [Text]) {
    guard let best = report.bestEdge(on: outcome), let price = best.quote.price(of: outcome),
      let reference = report.valuation.pricing(at: best.quote.line)?.reference(for: best, on: outcome)
    else { return (Text(" Edge ", .faint), [Text(" " + whyNoEdge, .faint)]) }
    let name = detail.fixture.name(of: Pick(outcome, in: report.bet, at: best.quote.line))
    let net = price.net(of: best.fee)
    let (chance, edge) = (reference.chance, reference.edge(net: net))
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
        " \(odds(price.decimal))\(best.book.atTitle)\(afterFee), against \(reference.books.counting("other book"))."
      ),
      Text(" " + steps(to: reference)), sum,
      kelly(edge: edge, net: net, at: best),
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
    let median = reference.median.percent(2)
    let lowest = reference.lowest.percent(2)
    let sharp = reference.sharp.percent(2)
    let crowd = "Median \(median), lowest \(lowest), midway \(reference.crowd.percent(2))"
    let chance = reference.chance.percent(2)
    let isCrowdLower = reference.crowd < reference.sharp
    return switch reference.rule {
    case .plain: "Without this book, the fair chance is \(chance)."
    case .soft: "\(crowd). None of them is sharp."
    case .sharp where isCrowdLower: "\(crowd); halfway to sharp \(sharp) is \(chance)."
    case .sharp: "\(crowd); a sharp book has only \(chance)."
    case .ownSharp: "\(crowd); at most its own sharp \(sharp)."
    }
  }

  private func kelly(edge: Double, net: Double, at quote: Appraisal) -> Text {
    let share = kellyShare(edge: edge, netOdds: net)
    guard share > 0 else { return Text(" With no edge, Kelly stakes nothing.", .faint) }
    let payout =
      options.odds == .decimal ? "/ \(odds(net - 1))" : "× \((1 / net).percent()) / \((1 - 1 / net).percent())"
    let sum = "\(edge.percent()) \(payout) × \(options.staking.kelly.trimmed(3))"
    let stake = value?.stakes?.total ?? options.staking.kellyStake(edge: edge, on: outcome, at: quote, rates: rates)
    let available = quote.available(on: outcome)
    return Text(" Kelly \(sum) of a bankroll of \(options.staking.bankroll.fixed(0)): ")
      + Text(
        (stake.map { "stake \(Self.amount($0))" } ?? "no stake", .bold),
        (available.map { " of \($0.text) on offer" } ?? "", .faint))
  }

  /// The same bet's edge under each way of finding the fair price.
  private var edgesByMethod: Text {
    guard let best = report.bestEdge(on: outcome) else { return Text() }
    var line = Text()
    for (method, valuation) in detail.methods {
      let same = valuation.appraisals.first { $0.quote == best.quote }
      guard let edge = same.flatMap({ valuation.edge(of: $0, on: outcome) }) else { continue }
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
