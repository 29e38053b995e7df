import Analysis
import Dashboard
import OddsFormats
import Printouts

@MainActor func runPrice(_ session: Session) async throws(Stop) {
  let settings = session.settings
  guard !settings.bet.texts.isEmpty || settings.bet.isParlay else {
    throw .usage("name a bet, as in --bet 'Bills -3.5 @ -110'; `oddstop scan` ranks the board for an offer")
  }
  try await session.withLoadedBoard { board, stars throws(Stop) in
    let (priced, settings) = session.advising(on: board)
    guard settings.bet.isParlay else {
      let worths = try orUsage { () throws(Mistake) in try settings.worths(on: priced, stars: stars) }
      return try write(worths, of: priced, settings: settings, now: session.clock.wall)
    }
    let parlay = try orUsage { () throws(Mistake) in try settings.parlay(on: priced, stars: stars) }
    try write(parlay, of: priced, settings: settings, now: session.clock.wall)
  }
}

private func write(_ worths: [Worth], of priced: PricedBoard, settings: Settings, now: Instant) throws(Stop) {
  switch settings.format {
  case .table: try output(printedWorths(worths, options: settings.view, now: now).utf8)
  case .csv: try output((CSVPrintout.priceHeader + worths.map { CSVPrintout.row(of: $0, on: priced) }.joined()).utf8)
  case .json: try output(arrayOf: worths) { $0.write($1, on: priced) }
  }
}

/// Nil where no legs could be suggested.
private func write(_ parlay: Parlay?, of priced: PricedBoard, settings: Settings, now: Instant) throws(Stop) {
  if parlay == nil { warn("no book has enough legs with a fair price, in different games and at the least odds") }
  switch settings.format {
  case .table: try output((parlay.map { printedParlay($0, options: settings.view, now: now) } ?? "").utf8)
  case .csv: try output((CSVPrintout.priceHeader + (parlay.map { CSVPrintout.rows(of: $0, on: priced) } ?? "")).utf8)
  case .json: try output(arrayOf: [parlay].compactMap(\.self)) { $0.write($1, on: priced) }
  }
}

extension Settings {
  var betContext: BetContext {
    var context = BetContext()
    (context.filter, context.odds, context.time) = (view.query.filter, view.odds, bet.placed)
    return context
  }

  /// Those of `--bet`, each with the price and the book of the flags where it names none.
  func typedBets(on priced: PricedBoard, stars: Set<MatchKey>) throws(Mistake) -> [NamedBet] {
    var context = betContext
    context.stars = stars
    guard bet.price == nil || bet.isParlay || bet.texts.count == 1 else {
      throw Mistake("--price is one bet's; write each after its own @")
    }
    return try bet.legTexts.map { text throws(Mistake) in
      var named = try priced.bet(flagged: text, context)
      guard !flagged.contains("market") || bet.isParlay || named.pick.bet.market == view.query.market else {
        throw Mistake("--bet \(text.quoted) is no \(view.query.market); write its line among the words")
      }
      guard named.reward == nil || !bet.isParlay && view.promotion.reward ?? named.reward == named.reward else {
        throw Mistake("--bet \(text.quoted) has an offer of its own; give it by one flag alone")
      }
      if let flagged = view.promotion.book {
        guard named.book ?? flagged == flagged else {
          throw Mistake("--bet \(text.quoted) names another book than --book")
        }
        named.book = priced.board.quotedBooks.first { $0 == flagged } ?? flagged
      }
      guard let typed = bet.price, !bet.isParlay else { return named }
      guard named.price == nil else { throw Mistake("--bet \(text.quoted) has a price already; leave out --price") }
      let known = priced.board.slot(of: named.match).flatMap { priced.knownPrice(of: named.pick, at: $0) }
      named.price = try BetOptions.price(typed, in: view.odds, near: known)
      return named
    }
  }

  fileprivate func worths(on priced: PricedBoard, stars: Set<MatchKey>) throws(Mistake) -> [Worth] {
    try typedBets(on: priced, stars: stars).compactMap {
      priced.worth(of: $0, with: view.promotion, staking: view.staking)
    }
  }

  /// With fewer bets than `--legs`, or none, the best of the board make up the rest.
  fileprivate func parlay(on priced: PricedBoard, stars: Set<MatchKey>) throws(Mistake) -> Parlay? {
    var legs = try typedBets(on: priced, stars: stars)
    let count = max(legs.count, bet.legs ?? (legs.isEmpty ? Parlay.usualLegs : 0))
    guard (2...Parlay.mostLegs).contains(count) else { throw Mistake("a parlay has 2 to \(Parlay.mostLegs) legs") }
    let promotion = view.promotion
    if count > legs.count {
      guard bet.price == nil else { throw Mistake("--price needs all the legs") }
      let priced = priced.by(priced.rules.including(legs.lazy.compactMap(\.book).first))
      let filled = priced.parlay(filling: legs, to: count, with: promotion) { selects($0, on: priced, stars: stars) }
      guard let filled else { return nil }
      legs = filled
    }
    let own = priced.parlay(of: legs, with: promotion, staking: view.staking)
    guard let typed = bet.price else { return own }
    let known = own?.chance.flatMap { Price(1 / $0) }
    let price = try BetOptions.price(typed, in: view.odds, near: known)
    return priced.parlay(of: legs, typed: price, with: promotion, staking: view.staking)
  }
}
