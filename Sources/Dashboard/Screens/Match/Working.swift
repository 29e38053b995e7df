import Engine
import TerminalKit

/// The arithmetic behind an arbitrage or an edge, laid out so that it can be checked by hand.
struct Working {
  /// With fewer lines, the books that were moved take the place of the other methods.
  private static let roomyHeight = 16

  private let detail: OpenMatch
  private let options: ViewOptions
  private let opened: Opportunity?
  private let arbitrage: Opportunity?
  private let edge: EdgeWorking
  private let isOpenedBetGone: Bool

  init(_ detail: OpenMatch, options: ViewOptions, rates: ExchangeRates, outcome: Selection, isOpenedBetGone: Bool) {
    opened = detail.opportunity.flatMap { $0.bet == detail.focus.bet ? $0 : nil }
    arbitrage = detail.opportunity?.spread == nil ? detail.signals.first { $0.kind == .arbitrage } : detail.opportunity
    edge = EdgeWorking(detail, options: options, rates: rates, outcome: outcome)
    self.isOpenedBetGone = isOpenedBetGone
    self.detail = detail
    self.options = options
  }

  /// The bet that was opened comes first. An arbitrage and an edge are both worked out, as far as there are lines.
  func lines(width: Int, height: Int) -> [Text] {
    func section(_ part: (title: Text, body: [Text])) -> [Text] { [Text.rule(part.title, width: width)] + part.body }
    let steps = section((edge.title, edge.lines(width: width, height: height - 2)))
    // A runner has no edge to work out.
    let sums = detail.fixture.isField ? [] : steps.filled(to: max(steps.count, 5))
    let whole =
      sums + (sums.isEmpty || edge.isModelled && height < Self.roomyHeight ? [] : [edge.byMethod(width: width)])
    let arbitrage = arbitrage.map { section(explain($0, width: width)) }
    let other = opened.flatMap { PairWorking($0, options: options) }.map { section(($0.title, $0.lines(width: width))) }
    let gone = isOpenedBetGone ? [Text(" The bet that you opened has gone.", Style(.red, .bold))] : []
    if let opened, let offer = RewardWorking(opened, odds: options.odds) {
      return Array(section((offer.title, offer.lines(width: width))).prefix(height))
    }
    guard let cover = other ?? arbitrage else { return Array((gone + whole).prefix(height)) }
    let parts = opened?.kind.isSingle == true ? [sums, cover] : edge.isAboveNothing ? [cover, whole] : [cover]
    return Array((gone + parts.joined()).prefix(height))
  }

  private func explain(_ arbitrage: Opportunity, width: Int) -> (Text, [Text]) {
    let hasFee = arbitrage.legs.contains { $0.fee.rate != 0 }
    let stakeWidth = 9 + (arbitrage.stakes?.amounts.map { $0.stakeText.count }.max() ?? 0)
    var lines: [Text] = []
    for (leg, ticket) in arbitrage.legsWithTickets {
      let side = detail.fixture.name(of: leg.selection, market: arbitrage.bet.market, line: leg.line)
      let name = arbitrage.spread == nil ? side : arbitrage.name(of: leg)
      var line = Text(" ")
      line.add(name, width: max(8, min(24, width - stakeWidth - (hasFee ? 56 : 43))))
      line += Text(" ") + Text(leg.book, within: 13, link: leg.link).fitted(to: 13)
      line.add(options.odds.exactText(leg.price.decimal), .bold, width: 7, .right)
      if hasFee {
        let fee = leg.fee.isPerContract ? "fee" : (leg.fee.rate * 100).trimmed(1) + "%"
        line.add(leg.fee.rate > 0 ? " −\(fee) = \(options.odds.exactText(leg.net))" : "", width: 14)
      }
      line.add((1 / leg.net).percent(2), width: 7, .right)
      if let ticket {
        line.add(" stake \(ticket.cost.stakeText)", .bold, width: stakeWidth)
        line.add("pays \(ticket.prize.fixed(2))")
      }
      lines.append(line)
    }
    // A field's legs may be more than there are lines.
    lines.insert(
      contentsOf: [verdict(on: arbitrage)] + arbitrage.caveatLines(width: width),
      at: arbitrage.spread == nil ? lines.count : 0)
    let limit = Text(arbitrage.goodFor.map { "good for \($0.text) in all\(arbitrage.atMost) " } ?? "")
    let size = arbitrage.figure.percent(2, signed: true)
    guard !arbitrage.isUnconfirmed else {
      return (Text(" Unconfirmed arbitrage \(size) ", .faint), lines.map(\.dimmed))
    }
    return (Text(" Arbitrage \(size) ", .signal) + limit, lines)
  }

  private func verdict(on arbitrage: Opportunity) -> Text {
    let cost = 1 / (1 + arbitrage.exactReturn)
    let inverses = options.odds == .decimal ? "1/odds" : "The chances"
    let sum =
      (arbitrage.legs.cost - cost).magnitude < 1e-9
      ? " \(inverses) add up to \(cost.percent(2))." : " They cost \(cost.percent(2)) of what they are sure to pay."
    guard let plan = arbitrage.stakes else { return Text(sum) }
    let level = arbitrage.bet.market == .moneyline ? "tie" : "push"
    let note =
      plan.makesLessOnTie
      ? " on a \(level), else \(plan.profit.fixed(2, signed: true))"
      : plan.total > Double(options.staking.stake) ? "  (\(options.staking.stake) rounds to a loss)" : ""
    let worst = Style(
      plan.worstProfit >= Money.halfCent ? .green : plan.worstProfit <= -Money.halfCent ? .red : .plain, .bold)
    return Text(
      ("\(sum) Worst case on \(plan.total.stakeText): ", .plain),
      (plan.worstProfit.fixed(2, signed: true), worst), (note, .faint))
  }
}
