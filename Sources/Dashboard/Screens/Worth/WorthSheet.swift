import Engine
import TerminalKit

/// What one bet is worth, a figure a line. The dashboard and `oddstop price` share it.
struct WorthSheet {
  let worth: Worth
  let odds: OddsFormat
  let calendar: Calendar

  func lines(width: Int) -> [Text] {
    let isShort = width < 100
    let fixture = isShort ? worth.fixture.withShortNames : worth.fixture
    let game = "  \(worth.fixture.billing(short: isShort)), \(calendar.text(for: worth.fixture))"
    let figures: KeyValuePairs<String, Text?> = [
      "Price": price, "Fair": fair, "Model": model, "Edge": edge, "Best": best, "Take": worst,
      "Hedge": hedge(on: fixture),
    ]
    let caveats = (worth.row?.caveats ?? []).filter { $0.tag != "model" } + (worth.hedge?.caveats ?? [])
    let remarks =
      [worth.why.map { (sentence: $0.sentence, style: Style(.amber)) }].compactMap(\.self)
      + caveats.distinct.map { ($0.sentence, $0.style) }
    return [Text((fixture.label(of: worth.pick), .bold), (game, .faint))]
      + [Text](labelled: figures)
      + remarks.flatMap { Text.wrapping($0, $1, to: width) }
  }

  private func offer(_ leg: Leg) -> Text {
    let place = leg.book == .unnamed ? Text() : Text(" at ") + Text(leg.book, link: leg.link)
    let net = leg.fee.rate > 0 ? Price(leg.net).map { ", \(odds.text($0)) after its fee" } : nil
    return Text(odds.text(leg.price), .bold) + place + Text(net ?? "", .faint)
  }

  private var price: Text? {
    guard let leg = worth.leg else { return nil }
    guard worth.isRewarded, let reward = worth.promotion.reward else { return offer(leg) }
    let boosted = leg.price.boosted(by: reward).map { ", so \(odds.text($0))" } ?? ""
    return offer(leg) + Text(", with the \(reward.title)\(boosted)")
  }

  private var fair: Text? {
    guard let reference = worth.reference else { return nil }
    let judges = reference.books.counting("book") + (reference.opinion == nil ? "" : " and your model")
    let notes = [
      reference.chance.percent(), "by " + judges + (reference.isModelled ? ", from other lines" : ""),
      worth.pushChance.map { "push \($0.percent())" },
    ]
    return Text(
      (odds.text(ofChance: reference.chance), .bold), ("  " + notes.compactMap(\.self).joined(separator: " · "), .faint)
    )
  }

  private var model: Text? {
    guard let own = worth.forecast else { return nil }
    let market = worth.reference?.opinion.map {
      " · the market \($0.market.percent()) · weight \($0.weight.trimmed(2))"
    }
    return Text((odds.text(ofChance: own), Style(.violet)), ("  \(own.percent())\(market ?? "")", .faint))
  }

  private var edge: Text? {
    guard let row = worth.row else { return nil }
    return Text(edge: row.figure, stake: row.stakes?.total, expecting: row.expectedProfit ?? 0)
  }

  private var best: Text? {
    if let leg = worth.best { return offer(leg) }
    guard let line = worth.marketLine, line != worth.pick.line else { return nil }
    return Text(
      "none at this line; most books have \(line.text(in: worth.pick.bet.market, for: worth.pick.selection))", .faint)
  }

  private var worst: Text? {
    worth.valueAt.map { Text(orBetter: $0, in: odds, isBoosted: $0.boosted(by: worth.promotion.reward) != nil) }
  }

  private func hedge(on fixture: Fixture) -> Text? {
    guard let row = worth.hedge, let stakes = row.stakes else { return nil }
    let word = stakes.makesLessOnTie ? "makes" : "locks"
    let sure = Text(
      ("\(word) \(stakes.profit.fixed(2, signed: true))", .bold), (" on \(stakes.amounts[0].stakeText)", .plain))
    return zip(row.legs, stakes.amounts).dropFirst().reduce(sure) { line, entry in
      let (leg, stake) = entry
      return line
        + Text(
          "; \(leg.isLay ? "lay " : "")\(stake.trimmed(2)) on \(fixture.label(of: leg.pick)) \(odds.text(leg.price)) ")
        + Text(leg.book, link: leg.link)
    }
  }
}

extension Text {
  /// The stake is nil where a size has no rate.
  init(edge: Double, stake: Double?, expecting profit: Double) {
    let advice = stake.map {
      $0 > 0 ? "stake \($0.stakeText), to expect \(profit.fixed(2, signed: true))" : "no stake"
    }
    self.init(
      (edge.percent(signed: true), stake ?? 0 > 0 ? .signal : .bold),
      ("  " + (advice ?? ""), stake ?? 0 > 0 ? .plain : .faint))
  }

  init(orBetter price: Price, in odds: OddsFormat, isBoosted: Bool) {
    self.init(
      (odds.text(odds.roundedUp(price) ?? price), Style(.blue)),
      (" or better" + (isBoosted ? ", before the boost" : ""), .faint))
  }
}

extension String {
  /// A reason, to stand by itself.
  var sentence: String { prefix(1).uppercased() + dropFirst() + "." }
}

/// What `oddstop price` prints.
package func printedWorths(_ worths: [Worth], options: ViewOptions, now: Instant) -> String {
  let calendar = Calendar(now: now, options: options)
  return worths.map {
    printed(WorthSheet(worth: $0, odds: options.odds, calendar: calendar).lines(width: 120), isASCII: options.isASCII)
  }.joined(separator: "\n")
}
