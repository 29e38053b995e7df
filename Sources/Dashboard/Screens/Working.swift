import OddsCore
import TerminalKit

/// The arithmetic behind an arbitrage or an edge, laid out so that it can be checked by hand. It is in decimal odds.
struct Working {
  private let fixture: Fixture
  private let books: BookNames
  private let report: MatchReport.MarketReport
  private let options: ViewOptions
  private let outcome: Outcome

  init(_ match: MatchReport, options: ViewOptions, outcome: Outcome) {
    fixture = match.fixture
    books = match.books
    report = match[options.query.market]
    self.options = options
    self.outcome = outcome
  }

  func lines(width: Int) -> [Text] {
    let (title, body) =
      report.arbitrages.max { $0.profit < $1.profit }.map { explain($0, width: width) } ?? explainEdge()
    return [Text.rule(title, width: width)] + body
  }

  private func explain(_ arbitrage: Arbitrage, width: Int) -> (Text, [Text]) {
    let plan = arbitrage.profitablePlan(from: options.stake)
    let hasCommission = arbitrage.outcomes.contains { arbitrage.legs[$0]?.commission != 0 }
    var lines: [Text] = []
    for outcome in arbitrage.outcomes {
      guard let leg = arbitrage.legs[outcome] else { continue }
      let name = fixture.name(of: outcome, market: arbitrage.market, line: arbitrage.line)
      var line = Text(" ")
      line.add(name, width: max(8, min(24, width - (hasCommission ? 67 : 54))))
      line.add(" " + books[leg.book].name, .faint, width: 14)
      line.add(Self.odds(leg.price.decimal), .bold, width: 7, .right)
      if hasCommission {
        line.add(leg.commission > 0 ? " −\((leg.commission * 100).trimmed(1))% = \(Self.odds(leg.net))" : "", width: 14)
      }
      line.add((1 / leg.net).percent(2), width: 7, .right)
      line.add(" stake \(plan.stakes[outcome])", .bold, width: 8 + String(plan.total).count)
      line.add("pays \((Double(plan.stakes[outcome]) * leg.net).fixed(2))")
      lines.append(line)
    }
    lines.append(
      Text(" 1/odds add up to \(arbitrage.cost.percent(2)). Worst case on \(plan.total): ")
        + Text(plan.worstProfit.fixed(2, signed: true), Style(.green, .bold))
        + Text(plan.total == options.stake ? "" : "  (\(options.stake) rounds to a loss)", .faint))
    return (Text(" Arbitrage \(arbitrage.profit.percent(2, signed: true)) ", Style(.amber, .bold)), lines)
  }

  private func explainEdge() -> (Text, [Text]) {
    let name = fixture.name(of: outcome, market: report.market, line: report.summary.line)
    let offers = report.appraisals.filter { $0.offer.line == report.summary.line }.compactMap { offer in
      offer.edge(outcome).map { (offer, edge: $0) }
    }
    guard let (offer, edge) = offers.max(by: { $0.edge < $1.edge }), let price = offer.offer.prices[outcome],
      let chance = offer.reference?[outcome]
    else {
      let reason =
        report.appraisals.isEmpty
        ? "No book quotes this market; m shows the next."
        : "An edge needs usable prices from two books on an open match."
      return (Text(" Edge ", .faint), [Text(" " + reason, .faint)])
    }
    let net = price.net(ofCommission: offer.commission)
    let share = kellyShare(edge: edge, netOdds: net)
    let commission = offer.commission > 0 ? ", which is \(Self.odds(net))" : ""
    let hasExchange = offers.contains { $0.0.commission > 0 }
    let kelly = "\(edge.percent()) / \(Self.odds(net - 1)) × \(options.kelly.trimmed(3))"
    let stake = (share * options.kelly * options.bankroll).rounded(.down)
    let lines = [
      Text(
        " Best\(hasExchange ? " after commission" : "") is \(Self.odds(price.decimal))\(books[offer.book].atName)\(commission)."
      ),
      Text(" Without that book, the fair chance is \(chance.percent(2))."),
      Text(" \(Self.odds(net)) × \(chance.percent(2)) − 1 = ")
        + Text(edge.percent(signed: true), Style(edge > 0 ? .green : .plain, .bold)),
      share == 0
        ? Text(" With no edge, Kelly stakes nothing.", .faint)
        : Text(" Kelly \(kelly) of a bankroll of \(options.bankroll.fixed(0)): ")
          + Text("stake \(stake.fixed(0))", .bold),
    ]
    return (Text(" Edge on \(name) ", edge > 0 ? Style(.amber, .bold) : .bold), lines)
  }

  private static func odds(_ value: Double) -> String {
    value.trimmed(4).count > value.fixed(2).count ? value.trimmed(4) : value.fixed(2)
  }
}
