import OddsCore
import TerminalKit

/// The arithmetic behind an arbitrage or an edge, laid out so that it can be checked by hand. It is in decimal odds.
struct Working {
  private let fixture: Fixture
  private let books: BookNames
  private let report: MatchReport.MarketReport
  private let options: ViewOptions
  private let outcome: Outcome
  private let methods: [(method: Devig, appraisals: [Appraisal])]

  init(_ detail: Page.Detail, options: ViewOptions, outcome: Outcome) {
    fixture = detail.report.fixture
    books = detail.report.books
    report = detail.report[options.query.market]
    methods = detail.methods
    self.options = options
    self.outcome = outcome
  }

  func lines(width: Int) -> [Text] {
    if report.summary.announcesArbitrage, let arbitrage = report.arbitrages.max(by: { $0.profit < $1.profit }) {
      let (title, body) = explain(arbitrage, width: width)
      return [Text.rule(title, width: width)] + body.filled(to: 4) + [edgeInBrief]
    }
    let (title, body) = explainEdge()
    return [Text.rule(title, width: width)] + body.filled(to: 4) + [edgesByMethod]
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
    guard let best = report.bestEdge(on: outcome), let price = best.offer.prices[outcome],
      let reference = best.reference, let edge = best.edge(outcome)
    else { return (Text(" Edge ", .faint), [Text(" " + whyNoEdge, .faint)]) }
    let name = fixture.name(of: outcome, market: report.market, line: best.offer.line)
    let net = price.net(ofCommission: best.commission)
    let chance = reference.chance(outcome)
    let afterFee = best.commission > 0 ? ", which is \(Self.odds(net)) after its fee" : ""
    var sum = Text(" \(Self.odds(net)) × \(chance.percent(2)) − 1 = ")
    if reference.isHalved, edge > 0 { sum.add("\((2 * edge).percent(signed: true)), halved as the books are few: ") }
    sum.add(edge.percent(signed: true), Style(edge > 0 ? .green : .plain, .bold))
    let lines = [
      Text(
        " \(Self.odds(price.decimal))\(books[best.book].atName)\(afterFee), against \(reference.books.counting("other book"))."
      ),
      Text(" " + steps(to: reference)), sum, kelly(edge: edge, net: net),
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

  private func kelly(edge: Double, net: Double) -> Text {
    let share = kellyShare(edge: edge, netOdds: net)
    guard share > 0 else { return Text(" With no edge, Kelly stakes nothing.", .faint) }
    let sum = "\(edge.percent()) / \(Self.odds(net - 1)) × \(options.kelly.trimmed(3))"
    let stake = (share * options.kelly * options.bankroll).rounded(.down)
    return Text(" Kelly \(sum) of a bankroll of \(options.bankroll.fixed(0)): ")
      + Text("stake \(stake.fixed(0))", .bold)
  }

  /// Below an arbitrage, where nothing else says which bet the edges are for.
  private var edgeInBrief: Text {
    guard let best = report.bestEdge(on: outcome) else { return Text() }
    return Text(" \(outcome.title(in: report.market))\(books[best.book].atName):", .faint) + edgesByMethod
  }

  /// The same bet's edge under each way of finding the fair price.
  private var edgesByMethod: Text {
    guard let best = report.bestEdge(on: outcome) else { return Text() }
    var line = Text()
    for (method, appraisals) in methods {
      guard let edge = appraisals.first(where: { $0.book == best.book })?.edge(outcome) else { continue }
      line += Text((" \(method.shortName) ", .faint), (edge.percent(signed: true), .plain))
    }
    return line
  }

  private static func odds(_ value: Double) -> String {
    value.trimmed(4).count > value.fixed(2).count ? value.trimmed(4) : value.fixed(2)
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
