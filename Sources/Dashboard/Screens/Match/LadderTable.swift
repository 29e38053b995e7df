import Engine
import TerminalKit

/// A bet at each of its lines: the best prices, the fair chance and how many books quote it.
struct LadderTable {
  let detail: OpenMatch
  let outcome: Selection
  let odds: OddsFormat

  /// Books that merely differ on the main line are no ladder.
  var isWorthShowing: Bool {
    detail.ladder.lines.count > 1
      && (detail.ladder.bet.isSideBet || detail.ladder.appraisals.contains(where: \.quote.isAlternate))
  }

  var fullHeight: Int { detail.ladder.lines.count + 1 }

  /// The line in focus stays in view.
  func lines(size: Size) -> [Text] {
    let all = detail.ladder.lines.sorted { $0.line < $1.line }
    let focus = all.firstIndex { $0.line == detail.shown.summary.line }
    let room = max(1, size.height - 1)
    let first = max(0, min((focus ?? 0) - room / 2, all.count - room))
    let outcomes = detail.ladder.bet.selections
    let bookWidth = min(14, (size.width - 27) / outcomes.count - 8)

    var head = Text.rule(Text(), width: size.width)
    let titles = row(
      line: detail.ladder.bet.market == .spread ? "HOME" : "LINE",
      prices: outcomes.map { (Text($0.title, .faint), "") }, bookWidth: bookWidth,
      fair: "FAIR " + outcome.title.prefix(1), books: "BOOKS", style: .faint)
    head.overlay(titles + Text(" "), at: 0)
    if all.count > room {
      let count = Text(" \(all.count) lines ", .faint)
      if titles.width + count.width + 2 < size.width { head.overlay(count, at: size.width - count.width - 1) }
    }
    return [head]
      + all.indices.dropFirst(first).prefix(room).map { index in
        row(of: all[index], outcomes: outcomes, bookWidth: bookWidth).fitted(to: size.width).selected(
          if: index == focus)
      }
  }

  private func row(of pricing: LinePricing, outcomes: [Selection], bookWidth: Int) -> Text {
    let prices = outcomes.map { outcome in
      let isValue = pricing.hasValue && pricing.edge?.selection == outcome
      let price = Text(pricing.best.prices[outcome].map(odds.text) ?? "", isValue ? Style(.amber, .bold) : .plain)
      return (price, pricing.best.books[outcome]?.title ?? "")
    }
    let fair = pricing.fair
    let isVague = pricing.best.margin ?? 0 > PricingRules.widestMargin && fair?.isModelled != true
    let chance = fair?.chances[outcome].map { (fair?.isModelled == true ? "~" : "") + $0.percent() }
    let line = row(
      line: pricing.line.text(in: detail.ladder.bet.market), prices: prices, bookWidth: bookWidth,
      fair: isVague ? "" : chance ?? "", books: String(pricing.usableBooks),
      style: .plain)
    if pricing.announcesArbitrage { return line + Text(" ") + Text("ARB", Style(.amber, [.bold, .reverse])) }
    if pricing.hasValue { return line + Text(" ◆", Style(.amber)) }
    if pricing.quotes.contains(where: \.isFarAbove) { return line + Text(" far above", Style(.amber)) }
    let why =
      pricing.usableBooks > 0 ? nil : pricing.quotes.first?.exclusion
    return line + Text(why.map { " " + $0.name } ?? "", .faint)
  }

  private func row(
    line text: String, prices: [(Text, String)], bookWidth: Int, fair: String, books: String, style: Style
  ) -> Text {
    var line = Text()
    line.add(text, style == .plain ? Style(.blue) : style, width: 7, .right)
    for (price, book) in prices {
      line += price.fitted(to: max(7, price.width + 1), .right)
      if bookWidth > 3 { line.add(" " + book, .faint, width: bookWidth + 1) }
    }
    line.add(fair, style, width: 8, .right)
    line.add(books, style, width: 6, .right)
    return line
  }
}
