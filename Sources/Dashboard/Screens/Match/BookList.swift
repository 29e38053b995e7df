import Engine
import TerminalKit

/// The grid of the match view: best, fair and opening prices, and a row for each book.
struct BookList {
  private let state: DashboardState
  private let detail: OpenMatch
  private let report: BetReport
  private let outcome: Selection
  private let width: Int
  private let outcomes: [Selection]
  private let best: BySelection<Appraisal>
  private let appraisals: [Appraisal]
  private let nameWidth, cellWidth: Int

  init(_ state: DashboardState, detail: OpenMatch, outcome: Selection, width: Int) {
    self.outcome = outcome
    self.state = state
    self.detail = detail
    report = detail.shown
    let appraisals = detail.shown.appraisals
    self.appraisals = appraisals
    best = BySelection(report.bet.selections) { detail.shown.valuation.bestBet(on: $0, among: appraisals) }
    self.width = width
    outcomes = detail.sides
    cellWidth = report.bet.market.hasLine ? 13 : report.bet.hasDraw && width < 110 ? 9 : 12
    nameWidth = min(
      max(10, appraisals.map { Text($0.book.title).width }.max() ?? 0),
      max(report.bet.market.hasLine ? 11 : 6, width - 66))
  }

  func summary() -> [Text] {
    let summary = report.summary
    let line = appraisals.isEmpty ? nil : summary.line
    let titles = row("", style: .faint) { side in
      (detail.title(of: side, width: cellWidth - 1), .heading(isChosen: side == outcome))
    }
    let fair = report.lines.first?.fair
    let isVague = summary.margin ?? 0 > PricingRules.widestMargin
    let method = isVague ? "a guess: the margin is too wide" : basis(of: fair)

    let isOneLine = outcomes.allSatisfy { best[$0]?.quote.line == line }
    let holder = best[outcome].map { $0.book }.flatMap {
      $0 == .unnamed ? nil : "   \(name(of: outcome))\($0.atTitle)"
    }
    let heading =
      titles + figures("MARGIN", "CHANCE", "EDGE", "AGE", detail.history.leads.isEmpty ? "" : "LEAD", style: .heading)
    // CHANCE and EDGE are those of the chosen side.
    let side = Text(" for \(name(of: outcome))", Style(.blue))
    var lines = [
      heading + side.fitted(to: max(0, min(side.width, width - heading.width))),
      row("Best", style: .bold) { (text(best[$0]?.quote.prices[$0], at: best[$0]?.quote.line, for: $0), .bold) }
        + figures(isOneLine ? summary.margin?.percent() ?? "" : "", style: .bold) + Text(holder ?? "", Style(.green)),
      row("Fair") { side in
        (text(fair?.chances[side].flatMap { Price(1 / $0) }, at: line, for: side), isVague ? .faint : .plain)
      }
        + Text(fair == nil ? "" : "   \(method)", .faint),
    ]
    if !report.bet.isSideBet, detail.focus.line == nil {
      let opened = summary.opening?.line ?? summary.line
      lines.append(
        row("Opening") { (text(summary.opening?.prices[$0], at: opened, for: $0), .plain) } + Text(move, .faint))
    }
    let targets = state.page.targets.filter { $0.isOn(report.bet, in: detail.fixture.competition.sport) }
    guard !targets.isEmpty else { return lines }
    return lines + [
      row("Alert", style: Style(.blue)) { side in
        (
          targets.first { $0.pick.selection == side }.map {
            $0.price == nil
              ? $0.pick.lineText + (side == .over ? " or less" : " or more")
              : text($0.price, at: $0.pick.line, for: side, mark: $0.isBelow ? "<" : ">")
          } ?? "", Style(.blue)
        )
      }
    ]
  }

  private var move: String {
    let summary = report.summary
    if let former = summary.formerLine {
      let lines = [former, summary.latestLine].map { $0.text(in: report.bet.market, for: outcome) }
      return "   \(report.bet.market == .spread ? name(of: outcome) + " " : "")\(lines[0]) → \(lines[1])"
    }
    guard let move = summary.move, move.magnitude >= 0.0005 else { return "" }
    return
      "   \(name(of: report.bet.market.sides.first)) \(move > 0 ? "up" : "down") \((move.magnitude * 100).fixed(1)) points"
  }

  private func name(of side: Selection) -> String {
    detail.fixture.shortName(of: side)
  }

  private func basis(of fair: FairChances?) -> String {
    guard !detail.fixture.isField else {
      return "power, from the whole field at \((fair?.books ?? 0).counting("book"))"
    }
    let rules = state.page.rules
    let (sharps, counted) = (fair?.judges.count { $0.role == .sharp } ?? 0, fair?.judges.count ?? 0)
    let books =
      sharps > 0 && sharps < counted
      ? "\(sharps) sharp of \(counted) books" : (fair?.books ?? 0).counting(sharps > 0 ? "sharp book" : "book")
    return "\(rules.method.rawValue), from \(rules.sharp.map { Book($0).title } ?? books)"
      + (fair?.isModelled == true ? ", modelled" : "")
      + (report.lines.first?.forecast == nil ? "" : ", with your model")
  }

  /// The lines of each book: the user's own first, and by name, so that no row moves when a price does. A preview has
  /// no selection to move under, and few lines, so there the best prices come first.
  func books(bestFirst: Bool) -> [[Text]] {
    // Most books repeat their main line in their ladder, which is worth a row only where it is the best price.
    let shown = appraisals.filter { appraisal in
      appraisal.doubt != .repeated || outcomes.contains { isBestAlone(appraisal, on: $0) }
    }
    func rank(_ quote: Appraisal) -> (Int, Double, String) {
      let isLeg =
        detail.opportunity?.legs.contains { $0.book == quote.book && $0.line == quote.quote.line } == true
      let worth =
        quote.exclusion != nil ? -2 : isLeg ? .infinity : report.valuation.edge(of: quote, on: outcome)?.size ?? -1
      return (quote.isBettable ? 0 : 1, bestFirst ? -worth : 0, quote.book.title.lowercased())
    }
    return shown.map { (appraisal: $0, rank: rank($0)) }.sorted { $0.rank < $1.rank }.map(\.appraisal).map {
      appraisal in
      [line(of: appraisal)] + liquidity(of: appraisal)
    }
  }

  private func isBestAlone(_ appraisal: Appraisal, on outcome: Selection) -> Bool {
    guard let price = appraisal.quote.prices[outcome], price == report.summary.best[outcome] else { return false }
    return !appraisals.contains { $0.doubt != .repeated && $0.quote.prices[outcome] == price }
  }

  private func line(of appraisal: Appraisal) -> Text {
    let line = prices(of: appraisal)
    guard let reason = appraisal.reason else {
      let known = line + figures(of: appraisal)
      return known + remarks(on: appraisal, room: width - known.width)
    }
    if appraisal.exclusion == nil, appraisal.doubt == nil, let abstention = appraisal.abstention {
      let word = appraisal.isFarAbove ? Text(" far above", Style(.amber)) : Text(" " + abstention.rawValue, .faint)
      let whole = line + figures(of: appraisal) + Text("  " + reason, appraisal.isFarAbove ? Style(.amber) : .faint)
      return whole.width <= width ? whole : line + figures(of: appraisal) + word
    }
    // Why a price gives no signal matters more than the figures beside it.
    let why = Text("  " + reason, Style(appraisal.exclusion == nil ? .amber : .red))
    let whole = line + figures(of: appraisal)
    return whole.width + why.width <= width ? whole + why : line + why
  }

  private func liquidity(of appraisal: Appraisal) -> [Text] {
    let quote = appraisal.quote
    guard appraisals.count > 1 || detail.orderBooks.isEmpty else { return [] }
    guard quote.runners.contains(where: { $0.back.size != nil }) else {
      return quote.hasLay ? [row("  lay", style: .faint) { (text(quote[$0].lay.price), .faint) }] : []
    }
    let lays = outcomes.map { quote[$0].lay.price.map(state.options.odds.text) ?? "-" }.joined(separator: " / ")
    return [
      row("  size", style: .faint) { (appraisal.available(on: $0)?.text ?? "", .faint) }
        + Text(quote.hasLay ? "   lay \(lays)" : "", .faint)
    ]
  }

  private func prices(of appraisal: Appraisal) -> Text {
    let quote = appraisal.quote
    let book = appraisal.book
    let isUsable = appraisal.exclusion == nil
    let style: Style = isUsable && appraisal.isBettable ? .book : .faint
    let name =
      book == .unnamed
      ? Text("(unnamed)", style) : Text(book, within: nameWidth, link: quote.links[outcome], style: style)
    return row(name) { side in
      let isValue = report.valuation.edge(of: appraisal, on: side)?.isValue(by: state.page.rules) == true
      let isBest = appraisal.matches(best[side], on: side)
      let style: Style = !isUsable ? .faint : isValue ? .signal : isBest ? Style(.green, .bold) : .plain
      return (text(quote.price(of: side), at: quote.line, for: side), style)
    }
  }

  private func figures(of appraisal: Appraisal) -> Text {
    let chance = report.valuation.pricing(at: appraisal.quote.line)?.chances(of: appraisal)[outcome] ?? 0
    let lead = detail.history.leads[appraisal.book]
    return figures(
      appraisal.quote.margin?.percent() ?? "", chance > 0 ? chance.percent() : "",
      report.valuation.edge(of: appraisal, on: outcome).map {
        ($0.isModelled ? "~" : "") + $0.size.percent(signed: true)
      } ?? "", age(of: appraisal),
      lead.map(text(ofLead:)) ?? "",
      style: appraisal.exclusion == nil ? .plain : .faint)
  }

  private func text(ofLead seconds: Double) -> String {
    guard seconds.magnitude >= 10 else { return seconds == 0 ? "0" : seconds.fixed(1, signed: true) + "s" }
    return (seconds < 0 ? "-" : "+") + Interval.seconds(seconds.magnitude).brief
  }

  private func age(of appraisal: Appraisal) -> String {
    appraisal.quotedAt.flatMap { appraisal.doubt == .future ? nil : (state.page.boardTime - $0).brief } ?? ""
  }

  /// As many as fit, whole.
  private func remarks(on appraisal: Appraisal, room: Int) -> Text {
    let remarks = [
      appraisal.fee.rate == 0
        ? nil : appraisal.fee.isPerContract ? "has a fee" : "\((appraisal.fee.rate * 100).trimmed(1))% fee",
      appraisal.isBettable ? nil : "not my book",
      appraisal.role == .sharp ? "sharp" : nil,
      appraisal.quote.isAlternate ? "alternate line" : nil,
      appraisal.role == .copy ? "same as another" : nil,
    ]
    let fitting = remarks.compactMap(\.self).reduce("") { words, remark in
      let longer = words + (words.isEmpty ? " " : ", ") + remark
      return longer.count <= room ? longer : words
    }
    return Text(fitting, .faint)
  }

  private func text(_ price: Price?) -> String { price.map(state.options.odds.text) ?? "" }

  /// With the line as that side has it.
  private func text(_ price: Price?, at line: Line?, for side: Selection, mark: String = "") -> String {
    guard let price else { return "" }
    let odds = mark + text(price)
    guard report.bet.market.hasLine, let line else { return odds }
    return line.text(in: report.bet.market, for: side) + String(repeating: " ", count: max(1, 6 - odds.count)) + odds
  }

  private func row(_ name: String, style: Style = .plain, cell: (Selection) -> (String, Style)) -> Text {
    row(Text(name, style), cell: cell)
  }

  private func row(_ name: Text, cell: (Selection) -> (String, Style)) -> Text {
    var line = Text(" ") + name.fitted(to: nameWidth)
    for (text, style) in outcomes.map(cell) { line.add(text, style, width: max(cellWidth, text.count + 1), .right) }
    return line
  }

  private func figures(_ texts: String..., style: Style) -> Text {
    Text(
      figures: texts, style, widths: [8, 7, report.valuation.hasModel ? 8 : 7, 5, detail.history.leads.isEmpty ? 0 : 7])
  }
}
