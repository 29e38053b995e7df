import Pricing

/// Puts bets into words, with the user's stakes and odds format.
package struct AlertWording: Equatable, Sendable {
  package var staking = Staking()
  package var odds = OddsFormat.decimal

  package init() {}

  package init(staking: Staking, odds: OddsFormat) {
    self.staking = staking
    self.odds = odds
  }

  /// Names the side, price, book and stake of every leg, and then any caveat.
  package func text(of row: Opportunity) -> String {
    offer(row) + (row.caveats.text.map { ". " + $0 } ?? "")
  }

  private func offer(_ row: Opportunity) -> String {
    let stakes = row.stakes?.amounts.map { ", stake \($0.trimmed(2))" } ?? row.legs.map { _ in "" }
    var offers = row.legs.map {
      "\($0.isLay ? "lay " : "")\(row.name(of: $0)) \(odds.text($0.price))\($0.book.atTitle)"
    }
    if let reward = row.reward { offers[0] += ", with the \(reward.title)" }
    let legs = zip(offers, stakes).map(+).joined(separator: "; ")
    return switch row.kind {
    case .value: "\(offers[0]), \(row.isModelled ? "modelled " : "")edge \(row.figure.percent())\(stakes[0])"
    case .near:
      "\(offers[0]), edge \(row.figure.percent(signed: true)), \(row.shortfall.map { "no signal: " + $0.reason } ?? "not value")"
    case .arbitrage: "\(row.bet.title) arbitrage of \(row.figure.percent(2)): \(legs)"
    case .middle: "\(row.bet.title) middle, \(row.figure.percent(signed: true)) on a miss: \(legs)"
    case .lay: "back and lay for \(row.figure.percent(signed: true)): \(legs)"
    case .hedge: "hedge for \(row.figure.percent(signed: true)): \(legs)"
    case .hold: "\(row.bet.title) low hold, \(row.figure.percent(signed: true)): \(legs)"
    }
  }

  /// "+3.6% Owls 2.10 at north", or "+1.2% total 8.5, north and south".
  func brief(_ row: Opportunity) -> String {
    outline(row) + (row.caveats.first.map { " (\($0.tag))" } ?? "")
  }

  private func outline(_ row: Opportunity) -> String {
    let size = row.figure.percent(signed: true)
    let leg = row.legs[0]
    guard row.kind != .value else { return "\(size) \(row.name(of: leg)) \(odds.text(leg.price))\(leg.book.atTitle)" }
    let bet = "\(row.bet.title) \(leg.line.text(in: row.bet.market))".trimmed
    let books = row.legs.map(\.book.title).distinct
    return "\(size) \(bet), \(books.joined(separator: " and "))"
  }

  /// "2.50", or "+4 or better".
  func goal(of target: PriceTarget) -> String {
    guard target.isForLine else { return target.price.map(odds.text) ?? "" }
    return "\(target.pick.ownLine.text(in: target.pick.bet.market)) \(target.words(in: odds))"
  }

  package func offer(_ pick: Pick, at price: Price, by book: Book, on fixture: Fixture) -> String {
    "\(fixture.name(of: pick)) \(odds.text(price))" + book.atTitle
  }

  /// The best prices, or where there are none the state of play.
  func text(of summary: Summary, on fixture: Fixture) -> String {
    let offers = summary.bet.selections.compactMap { selection in
      summary.best[selection].map {
        offer(
          Pick(selection, in: summary.bet, at: summary.line), at: $0, by: summary.books[selection] ?? .unnamed,
          on: fixture)
      }
    }
    return offers.isEmpty ? fixture.status.rawValue : offers.joined(separator: " / ")
  }
}
