import Engine
import TerminalKit

/// A bet at each of its lines: the best prices and how many books quote it. The line and the fair chance are those of
/// the chosen side.
struct LadderTable {
  private static let priceWidth = 7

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
    let outcomes = detail.sides
    let bookWidth = max(0, min(14, (size.width - 27) / outcomes.count - 8))

    var head = Text.rule(Text(), width: size.width)
    var titles = Text("LINE", .heading).fitted(to: 7, .right)
    let width = Self.priceWidth + bookWidth - 1
    for side in outcomes {
      titles +=
        Text("  ") + Text(detail.title(of: side, width: width), .heading(isChosen: side == outcome)).fitted(to: width)
    }
    titles += Text(figures: ["CHANCE", "BOOKS"], .heading, widths: [8, 6])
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
      let price = Text(pricing.best.prices[outcome].map(odds.text) ?? "", isValue ? .signal : .plain)
      return (
        price, Text(pricing.best.books[outcome] ?? .unnamed, within: bookWidth, link: pricing.best.links[outcome])
      )
    }
    let (fair, market) = (pricing.fair, detail.ladder.bet.market)
    let isVague = pricing.best.margin ?? 0 > PricingRules.widestMargin && fair?.isModelled != true
    let chance = fair?.chances[outcome].map { (fair?.isModelled == true ? "~" : "") + $0.percent() }
    let line = row(
      line: pricing.line.seen(by: outcome, in: market).text(in: market), prices: prices, bookWidth: bookWidth,
      fair: isVague ? "" : chance ?? "", books: String(pricing.usableBooks))
    if pricing.announcesArbitrage { return line + Text(" ") + Text("ARB", .badge) }
    if pricing.hasValue { return line + Text(" ◆", Style(.amber)) }
    if pricing.quotes.contains(where: \.isFarAbove) { return line + Text(" far above", Style(.amber)) }
    let why =
      pricing.usableBooks > 0 ? nil : pricing.quotes.first?.exclusion
    return line + Text(why.map { " " + $0.name } ?? "", .faint)
  }

  private func row(line text: String, prices: [(Text, Text)], bookWidth: Int, fair: String, books: String) -> Text {
    var line = Text(text, Style(.blue)).fitted(to: 7, .right)
    for (price, book) in prices {
      line += price.fitted(to: max(Self.priceWidth, price.width + 1), .right) + Text(" ")
      line += (bookWidth > 3 ? book : Text()).fitted(to: bookWidth)
    }
    return line + Text(figures: [fair, books], .plain, widths: [8, 6])
  }
}

extension OpenMatch {
  /// Those of the bet in focus, in the order that the slate has its teams.
  var sides: [Selection] {
    let bet = shown.bet
    return bet.market != .total && fixture.listsVisitorFirst ? bet.selections.reversed() : bet.selections
  }

  /// For the head of its column.
  func title(of side: Selection, width: Int) -> String {
    Text(name: fixture.shortName(of: side), width: width).text.trimmed
  }
}
