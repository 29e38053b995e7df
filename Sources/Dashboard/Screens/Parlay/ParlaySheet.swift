import Engine
import TerminalKit

/// A parlay's legs, its figures at the best book, and then each book's. The slip and `oddstop price` share it.
struct ParlaySheet {
  let parlay: Parlay
  let odds: OddsFormat
  let calendar: Calendar
  let width: Int

  private var best: Parlay.Offer? { parlay.offers.first }

  /// With their titles.
  var legs: [Text] {
    let rows = parlay.legs.map { leg in
      let isShort = width < 100
      let fair = leg.reference.map { ($0.isModelled ? "~" : "") + odds.text(ofChance: $0.chance) }
      return [
        Text((isShort ? leg.fixture.withShortNames : leg.fixture).label(of: leg.pick), .bold),
        Text(leg.leg.map { odds.text($0.price) } ?? "-", .bold), Text(fair ?? "-"),
        Text(leg.row?.figure.percent(signed: true) ?? "-"), Text(leg.pushChance?.percent() ?? "", .faint),
        Text("\(leg.fixture.billing(short: isShort)), \(calendar.text(for: leg.fixture))", .faint),
      ]
    }
    return table(["LEG", "PRICE", "FAIR", "EDGE", "PUSH", "GAME"], rows, figures: 1...4)
  }

  var figures: [Text] {
    let fair = parlay.chance.map { Text((odds.written(1 / $0), .bold), ("  \($0.percent($0 < 0.01 ? 3 : 1))", .faint)) }
    let price = best.map { offer in
      let reward = offer.reward.map {
        ", with the \($0.title)" + (offer.boosted.map { ", so \(odds.written($0))" } ?? "")
      }
      return Text(odds.written(offer.odds), .bold) + (offer.book.map { Text(" at ") + Text($0) } ?? Text())
        + Text(reward ?? "")
    }
    let figures: KeyValuePairs<String, Text?> = [
      "Price": price, "Fair": fair,
      "Edge": best?.edge.map { Text(edge: $0, stake: best?.stake, expecting: $0 * (best?.stake ?? 0)) },
      "Take": parlay.valueAt.flatMap { Price($0) }.map {
        Text(orBetter: $0, in: odds, isBoosted: $0.boosted(by: parlay.promotion.reward) != nil)
      },
    ]
    let remarks = [parlay.why].compactMap { $0?.sentence } + parlay.caveats.map(\.sentence)
    return [Text](labelled: figures)
      + remarks.flatMap { Text.wrapping($0, Style(.amber), to: width - 2) }
  }

  /// With their titles. Empty where there is only one.
  var books: [Text] {
    guard parlay.offers.count > 1 else { return [] }
    let rows = parlay.offers.map { offer in
      [
        offer.book.map { Text($0) } ?? Text(), Text(odds.written(offer.odds), .bold),
        Text(offer.chance.map { odds.written(1 / $0) } ?? "-"),
        Text(offer.edge?.percent(signed: true) ?? "-", offer.stake > 0 ? .signal : .plain),
        Text(offer.stake > 0 ? offer.stake.stakeText : ""),
      ]
    }
    return table(["BOOK", "PRICE", "FAIR", "EDGE", "STAKE"], rows, figures: 1...4)
  }

  private func table(_ titles: [String], _ rows: [[Text]], figures: ClosedRange<Int>) -> [Text] {
    [Text](table: [titles.map { Text($0, .heading) }] + rows, rightAligned: Set(figures))
  }

}

/// What `oddstop price --parlay` prints.
package func printedParlay(_ parlay: Parlay, options: ViewOptions, now: Instant) -> String {
  let sheet = ParlaySheet(
    parlay: parlay, odds: options.odds, calendar: Calendar(now: now, options: options), width: 120)
  let parts = [sheet.legs, sheet.figures, sheet.books].filter { !$0.isEmpty }
  return printed(Array(parts.joined(separator: [Text()])), isASCII: options.isASCII)
}
