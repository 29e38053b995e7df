import OddsCore
import TerminalKit

/// The grid of the match view: best, fair and opening prices, and a row for each book.
struct BookList {
  private let state: DashboardState
  private let detail: OpenMatch
  private let report: BetReport
  private let width: Int
  private let outcomes: [Outcome]
  private let nameWidth: Int

  init(_ state: DashboardState, detail: OpenMatch, width: Int) {
    self.state = state
    self.detail = detail
    report = detail.shown
    self.width = width
    outcomes = report.appraisals.contains(where: \.offer.isThreeWay) ? Outcome.allCases : [.teamA, .teamB]
    nameWidth = min(
      max(10, report.appraisals.map { Text(detail.books[$0.book].name).width }.max() ?? 0), max(6, width - 64))
  }

  func summary() -> [Text] {
    let summary = report.summary
    let line = report.appraisals.isEmpty ? "" : summary.line.text(in: report.market)
    let titles = row("", line: "LINE", style: .faint) {
      ($0.title(in: report.market), $0 == state.shownOutcome ? Style(.blue, [.bold, .underline]) : .faint)
    }
    let fair = report.lines.first?.fair
    let isVague = summary.margin ?? 0 > PricingRules.widestMargin
    let method = isVague ? "a guess: the margin is too wide" : basisOfFairPrice
    let chosen = state.shownOutcome.title(in: report.market)
    let home = Outcome.teamA.title(in: report.market)
    let book =
      summary.best[state.shownOutcome] == nil ? "" : detail.books[summary.books[state.shownOutcome]].atName
    let move = summary.move.flatMap {
      $0.magnitude < 0.0005 ? nil : "   \(home) has moved \(($0 * 100).fixed(1, signed: true)) points"
    }
    var lines = [
      titles + figures("MARGIN", "CHANCE", "EDGE", "AGE", detail.leads.isEmpty ? "" : "LEAD", style: .faint),
      row("Best", line: line, style: .bold) { (text(summary.best[$0]), .bold) }
        + figures(summary.margin?.percent() ?? "", style: .bold)
        + Text(book.isEmpty ? "" : "   \(chosen)\(book)", Style(.green)),
      row("Fair", line: line) { outcome in (text(fair.flatMap { Price(1 / $0[outcome]) }), isVague ? .faint : .plain) }
        + Text(fair == nil ? "" : "   \(method)", .faint),
    ]
    guard !report.bet.isSideBet else { return lines }
    if detail.focus.line == nil {
      lines.append(row("Opening", line: "") { (text(summary.openingAtLine[$0]), .plain) } + Text(move ?? "", .faint))
    }
    let targets = state.page.targets.filter { $0.market == report.market }
    guard !targets.isEmpty else { return lines }
    return lines + [
      row("Alert", line: targets[0].line.text(in: report.market), style: Style(.blue)) { outcome in
        (targets.first { $0.outcome == outcome }.map { ($0.isBelow ? "<" : ">") + text($0.price) } ?? "", Style(.blue))
      }
    ]
  }

  private var basisOfFairPrice: String {
    let rules = state.page.rules
    let main = report.lines.first
    let sharps = report.appraisals.count { $0.role == .sharp && $0.offer.line == main?.line }
    let counted = sharps + report.appraisals.count { $0.role == .soft && $0.offer.line == main?.line }
    let books =
      sharps > 0 && sharps < counted
      ? "\(sharps) sharp of \(counted) books" : (main?.fairBooks ?? 0).counting(sharps > 0 ? "sharp book" : "book")
    return "\(rules.method.rawValue), from \(rules.sharp ?? books)"
  }

  /// The lines of each book. They are in order of name, so that no row moves when a price does.
  func books() -> [[Text]] {
    let names = detail.books
    // Most books repeat their main line in their ladder, which is worth a row only where it is the best price.
    let shown = report.appraisals.filter { appraisal in
      appraisal.doubt != .repeated || outcomes.contains { isBestAlone(appraisal, on: $0) }
    }
    return shown.sorted { names[$0.book].name < names[$1.book].name }.map { appraisal in
      [line(of: appraisal)] + liquidity(of: appraisal)
    }
  }

  private func isBestAlone(_ appraisal: Appraisal, on outcome: Outcome) -> Bool {
    guard let price = appraisal.offer.prices[outcome], price == report.summary.best[outcome] else { return false }
    return !report.appraisals.contains { $0.doubt != .repeated && $0.offer.prices[outcome] == price }
  }

  private func line(of appraisal: Appraisal) -> Text {
    let line = prices(of: appraisal)
    guard let reason = appraisal.reason else { return line + figures(of: appraisal) + remarks(on: appraisal) }
    // Why a price gives no signal matters more than the figures beside it.
    let why = Text("  " + reason, Style(appraisal.exclusion == nil ? .amber : .red))
    let whole = line + figures(of: appraisal)
    return whole.width + why.width <= width ? whole + why : line + why
  }

  private func liquidity(of appraisal: Appraisal) -> [Text] {
    guard let liquidity = appraisal.liquidity, report.appraisals.count > 1 || !OrderBook.isShown(in: detail) else {
      return []
    }
    guard liquidity.sizes != Sizes() else {
      return liquidity.lay.isEmpty ? [] : [row("  lay", line: "", style: .faint) { (text(liquidity.lay[$0]), .faint) }]
    }
    let lays = outcomes.map { liquidity.lay[$0].map(state.options.odds.text) ?? "-" }.joined(separator: " / ")
    return [
      row("  size", line: "", style: .faint) { (liquidity.available(on: $0)?.text ?? "", .faint) }
        + Text(liquidity.lay.isEmpty ? "" : "   lay \(lays)", .faint)
    ]
  }

  private func prices(of appraisal: Appraisal) -> Text {
    let offer = appraisal.offer
    let book = detail.books[appraisal.book]
    let isUsable = appraisal.exclusion == nil
    let name = book == .unnamed ? "(unnamed)" : book.name
    return row(name, line: offer.line.text(in: report.market), style: isUsable ? .plain : .faint) { outcome in
      let isValue = appraisal.edge(outcome) ?? 0 >= state.page.rules.valueEdge
      let isBest =
        appraisal.isBettable && offer.line == report.summary.line
        && offer.prices[outcome] == report.summary.best[outcome]
      let style: Style = !isUsable ? .faint : isValue ? Style(.amber, .bold) : isBest ? Style(.green, .bold) : .plain
      return (text(offer.prices[outcome]), style)
    }
  }

  private func figures(of appraisal: Appraisal) -> Text {
    let chance = appraisal.probabilities[state.shownOutcome]
    let lead = detail.leads[detail.books[appraisal.book]]
    return figures(
      appraisal.offer.margin?.percent() ?? "", chance > 0 ? chance.percent() : "",
      Outcome.allCases.compactMap(appraisal.edge).max()?.percent(signed: true) ?? "", age(of: appraisal),
      lead.map { $0.fixed($0.magnitude < 10 ? 1 : 0, signed: true) + "s" } ?? "",
      style: appraisal.exclusion == nil ? .plain : .faint)
  }

  private func age(of appraisal: Appraisal) -> String {
    let since = appraisal.offer.time ?? appraisal.changedAt
    return since == .distantPast || appraisal.doubt == .future ? "" : (state.page.boardTime - since).brief
  }

  private func remarks(on appraisal: Appraisal) -> Text {
    let remarks = [
      appraisal.role == .sharp ? "sharp" : appraisal.role == .copy ? "copy" : nil,
      appraisal.isBettable ? nil : "not yours",
      appraisal.offer.isAlternate ? "alt" : nil,
      appraisal.fee.rate == 0
        ? nil : appraisal.fee.isPerContract ? "fee" : "\((appraisal.fee.rate * 100).trimmed(1))% fee",
    ]
    return Text(" " + remarks.compactMap { $0 }.joined(separator: " "), .faint)
  }

  private func text(_ price: Price?) -> String { price.map(state.options.odds.text) ?? "" }

  private func row(_ name: String, line text: String, style: Style = .plain, cell: (Outcome) -> (String, Style)) -> Text
  {
    var line = Text(" ")
    line.add(name, style, width: nameWidth)
    if report.market != .moneyline { line.add(text, style, width: 8, .right) }
    for (text, style) in outcomes.map(cell) { line.add(text, style, width: max(8, text.count + 1), .right) }
    return line
  }

  private func figures(_ texts: String..., style: Style) -> Text {
    var line = Text()
    for (text, width) in zip(texts, [8, 7, 7, 5, detail.leads.isEmpty ? 0 : 7]) {
      line.add(text, style, width: width, .right)
    }
    return line
  }
}
