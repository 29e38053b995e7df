import Engine
import TerminalKit

/// How the best edge of one side follows from the other books' prices.
struct EdgeWorking {
  private let detail: OpenMatch
  private let options: ViewOptions
  private let rates: ExchangeRates
  private let outcome: Selection
  private let best: (quote: Appraisal, edge: Edge)?
  /// The listed bet, if it is value.
  private let value: Opportunity?

  init(_ detail: OpenMatch, options: ViewOptions, rates: ExchangeRates, outcome: Selection) {
    best = detail.shown.bestEdge(on: outcome)
    value = best.flatMap { detail.value(on: outcome, of: $0.quote) }
    (self.detail, self.options, self.rates, self.outcome) = (detail, options, rates, outcome)
  }

  var isModelled: Bool { best?.edge.isModelled == true }
  var isAboveNothing: Bool { best?.edge.size ?? 0 > 0 }

  var title: Text {
    guard let (quote, edge) = best else { return Text(" Edge ", .faint) }
    let name = detail.fixture.name(of: Pick(outcome, in: report.bet, at: quote.quote.line))
    return Text(
      (" Edge on \(name) ", edge.isSignal ? .signal : .heading),
      (edge.isModelled ? "modelled " : "", Style(.violet)))
  }

  /// The books that have been moved take what room is left.
  func lines(width: Int, height: Int) -> [Text] {
    guard let (quote, edge) = best, let price = quote.quote.price(of: outcome),
      let pricing = report.valuation.pricing(at: quote.quote.line)
    else { return [Text(" " + whyNoEdge, .faint)] }
    let reference = edge.reference
    let net = price.net(of: quote.fee)
    let afterFee = quote.fee.rate > 0 ? ", which is \(odds(net)) after its fee" : ""
    let push = pricing.pushChance.map { " A push returns \($0.percent()) of stakes." } ?? ""
    let offer =
      " \(odds(price.decimal))\(quote.book.atTitle)\(afterFee), against \(reference.books.counting("other book"))."
    let sums =
      [Text(" " + steps(to: reference))] + caution(in: reference) + blend(of: reference)
      + [
        sum(of: edge, net: net), stake(on: edge, net: net, at: quote),
      ].compactMap(\.self)
      + (edge.why == nil ? value?.caveatLines(width: width) ?? [] : [])
    let moves = moves(
      of: pricing.judges(of: quote), to: pricing.line, width: width, height: max(1, height - 1 - sums.count))
    return [Text((offer, .plain), (push, .faint))] + moves + sums
  }

  /// The same bet's edge under each way of finding the fair price, or where those do not fit their range.
  func byMethod(width: Int) -> Text {
    let edges = detail.methods.compactMap { method, valuation in
      let same = valuation.appraisals.first { $0.quote == best?.quote.quote }
      return same.flatMap { valuation.edge(of: $0, on: outcome) }.map { (method: method, size: $0.size) }
    }
    guard let low = edges.map(\.size).min(), let high = edges.map(\.size).max() else { return Text() }
    let each = edges.reduce(Text(" By each method:", .faint)) {
      $0 + Text((" \($1.method.rawValue) ", .faint), ($1.size.percent(signed: true), .plain))
    }
    guard each.width > width else { return each }
    let range = "\(low.percent(signed: true)) to \(high.percent(signed: true))"
    return Text(
      (" By the \(edges.count) ways to take out the vig, the edge is ", .faint), (range, .plain), (".", .faint))
  }

  private var report: BetReport { detail.shown }

  private func odds(_ value: Double) -> String { options.odds.exactText(value) }

  private var whyNoEdge: String {
    if report.appraisals.isEmpty { return "No book quotes this market; m shows the next." }
    let reason = report.summary.exclusion?.reason ?? report.summary.doubt?.reason
    return reason.map { "No signal: \($0)." }
      ?? "An edge needs a firm price, and another book that judges it and differs."
  }

  /// Each book's chance at its own line and at the bet's, the lowest first. Books that say the same share an entry.
  private func moves(of judges: [Judge], to line: Line, width: Int, height: Int) -> [Text] {
    guard judges.contains(where: \.isMoved) else { return [] }
    func words(_ judge: Judge) -> String {
      let own =
        "\(judge.quote.quote.line.text(in: report.bet.market, for: outcome)) \(judge.ownChances[outcome]?.percent() ?? "")"
      return own + (judge.isMoved ? " → \(judge.chances[outcome]?.percent() ?? "")" : "")
    }
    func rank(_ judge: Judge) -> (Double, Int, String) {
      (judge.chances[outcome] ?? 0, judge.quote.role == .sharp ? 0 : 1, judge.quote.book.key)
    }
    let sorted = judges.sorted { rank($0) < rank($1) }
    let groups = Dictionary(grouping: sorted, by: words)
    let entries = sorted.filter { groups[words($0)]?.first?.quote == $0.quote }.map { judge in
      let more = (groups[words(judge)]?.count ?? 1) - 1
      return Text(
        ("  " + judge.quote.book.title + (more > 0 ? " and \(more) more " : " "), .faint), (words(judge), .plain))
    }
    var lines = [Text(" At \(line.text(in: report.bet.market, for: outcome)):", Style(.violet))]
    for (place, entry) in entries.enumerated() {
      let rest = Text("  +\(entries.count - place)…", .faint)
      let isLastLine = lines.count == height
      if lines[lines.count - 1].width + entry.width + (isLastLine && place < entries.count - 1 ? rest.width : 0) > width
      {
        guard !isLastLine else { return lines.dropLast() + [lines[height - 1] + rest] }
        lines.append(Text())
      }
      lines[lines.count - 1] += entry
    }
    return lines
  }

  /// How the fair chance follows from the books' own.
  private func steps(to reference: Reference) -> String {
    let median = reference.median.percent(2)
    let lowest = reference.lowest.percent(2)
    let sharp = reference.sharp.percent(2)
    let crowd = "Median \(median), lowest \(lowest), midway \(reference.crowd.percent(2))"
    let chance = reference.chanceByRule.percent(2)
    let isCrowdLower = reference.crowd < reference.sharp
    return switch reference.rule {
    case .plain: "Without this book, the fair chance is \(chance)."
    case .soft: "\(crowd). None of them is sharp."
    case .sharp where isCrowdLower: "\(crowd); halfway to sharp \(sharp) is \(chance)."
    case .sharp: "\(crowd); a sharp book has only \(chance)."
    case .ownSharp: "\(crowd); at most its own sharp \(sharp)."
    }
  }

  private func caution(in reference: Reference) -> [Text] {
    guard let shift = reference.shift, shift > 0 else { return [] }
    return [
      Text(
        " Less a tenth of the \((shift * 100).fixed(2)) points that they were moved: \(reference.marketChance.percent(2))."
      )
    ]
  }

  private func blend(of reference: Reference) -> [Text] {
    guard let opinion = reference.opinion else { return [] }
    let words =
      " Your model has \(opinion.model.percent(2)); at a weight of \(opinion.weight.trimmed(2)), \(opinion.blend.percent(2))."
    return [Text(words, Style(.violet))]
  }

  /// Only decimal odds can be multiplied. Any others are put as the chance at which they break even.
  private func sum(of edge: Edge, net: Double) -> Text {
    let (chance, needed) = (edge.reference.chance.percent(2), (1 / net).percent(2))
    let sum =
      options.odds == .decimal
      ? " \(odds(net)) × \(chance) − 1 = " : " \(odds(net)) needs \(needed); \(chance) / \(needed) − 1 = "
    return Text((sum, .plain), (edge.size.percent(signed: true), Style(edge.isSignal ? .green : .plain, .bold)))
  }

  private func stake(on edge: Edge, net: Double, at quote: Appraisal) -> Text? {
    if let why = edge.why { return Text(" No signal: \(why).", Style(.amber)) }
    guard edge.isSignal else { return edge.isModelled ? nil : Text(" With no edge, Kelly stakes nothing.", .faint) }
    let payout =
      options.odds == .decimal ? "/ \(odds(net - 1))" : "× \((1 / net).percent()) / \((1 - 1 / net).percent())"
    let sum = "\(edge.size.percent()) \(payout) × \(options.staking.kelly.trimmed(3))"
    let stake =
      value?.stakes?.total ?? options.staking.kellyStake(edge: edge.size, on: outcome, at: quote, rates: rates)
    return Text(" Kelly \(sum) of a bankroll of \(options.staking.bankroll.fixed(0)): ")
      + Text(
        (stake.map { "stake \($0.stakeText)" } ?? "no stake", .bold),
        (value?.caveats.contains { $0.tag == "held" } == true ? " more" : "", .bold),
        (quote.available(on: outcome).map { " of \($0.text) on offer" } ?? "", .faint))
  }
}
