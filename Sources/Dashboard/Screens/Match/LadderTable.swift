import OddsCore
import TerminalKit

/// A bet at each of its lines: the best prices, the fair chance and how many books quote it.
struct LadderTable {
  let detail: OpenMatch
  let outcome: Outcome
  let odds: OddsFormat

  /// Books that merely differ on the main line are no ladder.
  var isWorthShowing: Bool {
    detail.ladder.lines.count > 1
      && (detail.ladder.bet.isSideBet || detail.ladder.appraisals.contains(where: \.offer.isAlternate))
  }

  var fullHeight: Int { detail.ladder.lines.count + 1 }

  /// The line in focus stays in view.
  func lines(size: Size) -> [Text] {
    let market = detail.ladder.market
    let all = detail.ladder.lines.sorted { $0.line < $1.line }
    let focus = all.firstIndex { $0.line == detail.shown.summary.line }
    let room = max(1, size.height - 1)
    let first = max(0, min((focus ?? 0) - room / 2, all.count - room))
    let outcomes = all.contains(where: \.isThreeWay) ? Outcome.allCases : [.teamA, .teamB]
    let bookWidth = min(14, (size.width - 27) / outcomes.count - 8)

    var head = Text.rule(Text(), width: size.width)
    let titles = row(
      line: "LINE", prices: outcomes.map { (Text($0.title(in: market), .faint), "") }, bookWidth: bookWidth,
      fair: "FAIR " + outcome.title(in: market).prefix(1), books: "BOOKS", style: .faint)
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

  private func row(of pricing: LinePricing, outcomes: [Outcome], bookWidth: Int) -> Text {
    let prices = outcomes.map { outcome in
      let isValue = pricing.hasValue && pricing.edge?.outcome == outcome
      let price = Text(pricing.best[outcome].map(odds.text) ?? "", isValue ? Style(.amber, .bold) : .plain)
      return (price, pricing.best[outcome] == nil ? "" : detail.books[pricing.bestBooks[outcome]].title)
    }
    let isVague = pricing.margin ?? 0 > PricingRules.widestMargin
    let line = row(
      line: pricing.line.text(in: detail.ladder.market), prices: prices, bookWidth: bookWidth,
      fair: isVague ? "" : pricing.fair?[outcome].percent() ?? "", books: String(pricing.usableBooks), style: .plain)
    if pricing.announcesArbitrage { return line + Text(" ") + Text("ARB", Style(.amber, [.bold, .reverse])) }
    if pricing.hasValue { return line + Text(" ◆", Style(.amber)) }
    let why =
      pricing.usableBooks > 0 ? nil : detail.ladder.appraisals.first { $0.offer.line == pricing.line }?.exclusion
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
