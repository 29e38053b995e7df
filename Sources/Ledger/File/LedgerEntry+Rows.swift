import Pricing
import Storage

extension LedgerEntry {
  /// Those from `result` on are worked out, for the lists and the totals.
  static let columns = """
    id, reference, placed, book, odds, stake, currency, fee, fee_per_contract, lay, free, boost, contract, practice, \
    tags, note, stated_result, stated_profit, rebate, result, date, league, market, risked, profit, expected, variance, clv
    """

  var values: [Value] {
    let profit = profit
    return [
      Value(id), .text(reference), Value(placed), .text(book.name), Value(wholeOdds), Value(cents: stake),
      Value(currency?.code), .real(fee.rate), Value(fee.isPerContract), Value(isLay), Value(isFreeBet),
      Value(reward?.boost), Value(isContract), Value(isPractice),
      Value(tags.isEmpty ? nil : tags.joined(separator: ",")),
      Value(note), Value(statedResult?.rawValue), Value(cents: statedProfit), .real(rebate),
      .text(result.rawValue), Value(date.time), Value(league), .text(kind.rawValue), Value(cents: risked),
      Value(cents: profit), Value(expectedProfit), .real(variance), Value(clv),
    ]
  }

  /// Nil for a row that oddstop cannot have written.
  init?(_ row: Database.Row, legs: [LedgerLeg]) {
    guard !legs.isEmpty, let id = row.integer(0), let reference = row.text(1), let placed = row.instant(2),
      let book = row.text(3), let stake = row.real(5), let fee = row.real(7), (0...1).contains(fee),
      row.real(4) ?? 2 > 1, (0...Reward.largestBoost).contains(row.real(11) ?? 0)
    else { return nil }
    self.init(legs, at: Book(book), stake: stake / 100, placed: placed)
    (self.id, self.reference, wholeOdds) = (id, reference, row.real(4))
    currency = row.text(6).flatMap(Currency.init)
    self.fee = row.flag(8) ? .perContract(fee) : .onWinnings(fee)
    isLay = row.flag(9)
    reward = row.flag(10) ? .freeBet : row.real(11).map(Reward.boost)
    (isContract, isPractice) = (row.flag(12), row.flag(13))
    (tags, note) = (row.text(14).map(Self.tags) ?? [], row.text(15))
    statedResult = row.text(16).flatMap(Result.init)
    statedProfit = row.real(17).map { $0 / 100 }
    rebate = row.real(18) ?? 0
    guard (try? checkTerms()) != nil else { return nil }
  }
}

extension LedgerLeg {
  /// Those from `team_a` on are null until its game is known.
  static let columns = """
    words, price, result, remark, closing_fair, closing_line, close_modelled, close_imported, league, start, date_only, \
    market, event, team_a, team_b, sport, period, subject, stat, three_way, line, outcome, offering, in_play, \
    doubleheader, last_fair, last_fair_at, last_fair_line, last_fair_modelled, score_a, score_b, ending, by_placing
    """

  var values: [Value] {
    let (bet, fair) = (game?.pick.bet, game?.lastFair)
    return [
      Value(text), Value(price?.decimal), .text(result.rawValue), Value(remark), Value(close?.chance),
      Value(close?.line?.value), Value(close?.isModelled == true), Value(close?.isImported == true), Value(league),
      Value(date?.time), Value(date?.isDateOnly == true),
      .text(bet?.market.rawValue ?? clues.kind.rawValue),
      Value(clues.event), Value(game?.fixture.teamA), Value(game?.fixture.teamB), Value(game?.fixture.sport),
      Value(bet?.period?.name), Value(bet?.subject), Value(bet?.stat), Value(bet?.hasDraw == true),
      Value(game?.pick.line.value), Value(game?.pick.selection.storedName), Value(game?.offering?.rawValue),
      Value(game?.isInPlay == true), Value(game?.isInDoubleheader == true), Value(fair?.chance),
      Value(fair?.time), Value(fair?.line?.value), Value(fair?.isModelled == true),
      Value(game?.score.map { Int64($0.teamA) }), Value(game?.score.map { Int64($0.teamB) }),
      Value(game?.ending?.rawValue), Value(game?.restsOnPlacing == true),
    ]
  }

  init?(_ row: Database.Row) {
    let price = row.real(1).flatMap { Price($0) }
    if row.text(13) != nil {
      guard let game = NotedPick(row) else { return nil }
      self.init(game, price: price)
      (text, clues.event) = (row.text(0), row.text(12))
    } else {
      guard let words = row.text(0), let kind = row.text(11).flatMap(BetKind.init(rawValue:)) else { return nil }
      self.init(words: words, kind: kind, price: price)
      (clues.league, clues.start, clues.isDateOnly, clues.event) = (
        row.text(8), row.instant(9), row.flag(10), row.text(12)
      )
    }
    guard let result = row.text(2).flatMap(LedgerEntry.Result.init), price != nil || row.real(1) == nil else {
      return nil
    }
    (self.result, remark) = (result, row.text(3))
    close = row.real(4).map {
      Close(chance: $0, line: row.real(5).flatMap(Line.init), isModelled: row.flag(6), isImported: row.flag(7))
    }
  }
}

extension NotedPick {
  fileprivate init?(_ row: Database.Row) {
    guard let start = row.instant(9), let market = row.text(11).flatMap(Market.init), let teamA = row.text(13),
      let teamB = row.text(14), let line = row.real(20).flatMap(Line.init),
      let selection = row.text(21).flatMap({ Selection(named: $0, in: market) })
    else { return nil }
    let bet = Bet(
      market, period: Period(row.text(16)), subject: row.text(17), stat: row.text(18), hasDraw: row.flag(19))
    self.init(
      Pick(selection, in: bet, at: line), on: Fixture(teamA: teamA, teamB: teamB, start: start, league: row.text(8)))
    (fixture.isDateOnly, fixture.sport) = (row.flag(10), row.text(15))
    restsOnPlacing = row.flag(32)
    offering = row.text(22).flatMap(Offering.init)
    (isInPlay, isInDoubleheader) = (row.flag(23), row.flag(24))
    if let chance = row.real(25), let time = row.instant(26) {
      lastFair = TimedChance(
        chance: chance, time: time, line: row.real(27).flatMap(Line.init), isModelled: row.flag(28))
    }
    if let teamA = row.integer(29).flatMap(UInt16.init(exactly:)),
      let teamB = row.integer(30).flatMap(UInt16.init(exactly:))
    {
      score = Score(Int(teamA), Int(teamB))
    }
    ending = row.text(31).flatMap(Ending.init(rawValue:))
  }
}

extension Value {
  /// SQLite stores a whole number as an integer, however it is bound.
  fileprivate init(cents amount: Double?) { self.init(amount?.cents) }
}
