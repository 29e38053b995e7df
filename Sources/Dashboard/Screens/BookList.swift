import OddsCore
import TerminalKit

/// The grid of the match view: best, fair and opening prices, and a row for each book.
struct BookList {
  private let state: DashboardState
  private let detail: Page.Detail
  private let report: MatchReport.MarketReport
  private let width: Int
  private let outcomes: [Outcome]
  private let nameWidth: Int

  init(_ state: DashboardState, detail: Page.Detail, width: Int) {
    self.state = state
    self.detail = detail
    report = detail.report[state.options.query.market]
    self.width = width
    outcomes = report.appraisals.contains(where: \.offer.isThreeWay) ? Outcome.allCases : [.teamA, .teamB]
    nameWidth = min(
      max(10, report.appraisals.map { Text(detail.report.books[$0.book].name).width }.max() ?? 0), max(6, width - 64))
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
      summary.best[state.shownOutcome] == nil ? "" : detail.report.books[summary.books[state.shownOutcome]].atName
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
      row("Opening", line: "") { (text(summary.openingAtLine[$0]), .plain) } + Text(move ?? "", .faint),
    ]
    if let depth = detail.report.depth, report.market == .moneyline {
      lines += [("Back size", depth.backSize), ("Lay size", depth.laySize)].map { name, sizes in
        row(name, line: "", style: .faint) {
          (sizes[$0] > 0 ? "£" + sizes[$0].fixed(sizes[$0] < 10 ? 2 : 0) : "", .faint)
        }
      }
      lines.insert(row("Lay", line: "") { (text(depth.lay[$0]), .plain) }, at: lines.count - 1)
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
    let books = sharps > 0 ? "\(sharps) sharp of \(counted.counting("book"))" : (main?.fairBooks ?? 0).counting("book")
    return "\(rules.method.rawValue), from \(rules.sharp ?? books)"
  }

  /// In order of name, so that no row moves when a price does.
  func books() -> [Text] {
    let names = detail.report.books
    return report.appraisals.sorted { names[$0.book].name < names[$1.book].name }.map { appraisal in
      let line = prices(of: appraisal)
      guard let reason = appraisal.reason else { return line + figures(of: appraisal) + remarks(on: appraisal) }
      // Why a price gives no signal matters more than the figures beside it.
      let why = Text("  " + reason, Style(appraisal.exclusion == nil ? .amber : .red))
      let whole = line + figures(of: appraisal)
      return whole.width + why.width <= width ? whole + why : line + why
    }
  }

  private func prices(of appraisal: Appraisal) -> Text {
    let offer = appraisal.offer
    let book = detail.report.books[appraisal.book]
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
    let lead = detail.leads[detail.report.books[appraisal.book]]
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
      appraisal.commission > 0 ? "\((appraisal.commission * 100).trimmed(1))% fee" : nil,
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
