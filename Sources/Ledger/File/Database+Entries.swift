import Pricing
import Storage

/// Entries to rows and back.
extension Database {
  private static let columns = """
    placed, team_a, team_b, start, date_only, league, sport, market, period, subject, stat, line, outcome, book, \
    price, stake, fee, fee_per_contract, lay, free, practice, three_way, contract, in_play, last_fair, last_fair_at, \
    closing_fair, result, score_a, score_b, remark, risked, profit, variance, clv, offering, ending, doubleheader, \
    rebate, last_fair_line, last_fair_modelled, closing_line, close_modelled
    """
  /// Two bets on one game are noted with starts no further apart.
  static let reachOfNetting = Interval.hours(18)
  private static let places = columns.split(separator: ",").map { _ in "?" }.joined(separator: ", ")

  /// `clause` is made of literals alone; what varies goes in `values`.
  func entries(where clause: String, _ values: [Value] = []) throws(StorageError) -> [LedgerEntry] {
    var entries: [LedgerEntry] = []
    try run("SELECT \(Self.columns), id FROM bets WHERE \(clause)", values) { row throws(StorageError) in
      guard var entry = LedgerEntry(row) else { throw .damaged }
      try run("SELECT source, match_id, swapped FROM aliases WHERE bet = ?", [Value(entry.id)]) {
        entry.aliases.append(.init(source: $0.text(0) ?? "", id: MatchID($0.text(1) ?? ""), isSwapped: $0.flag(2)))
      }
      entries.append(entry)
    }
    return entries
  }

  func entry(_ id: Int64) throws(StorageError) -> LedgerEntry? {
    try entries(where: "id = ? AND NOT removed", [Value(id)]).first
  }

  func insert(_ entry: LedgerEntry) throws(StorageError) -> Int64 {
    try run("INSERT INTO bets (\(Self.columns)) VALUES (\(Self.places))", entry.values)
    let id = lastInsertedID
    for alias in entry.aliases {
      try run(
        "INSERT INTO aliases VALUES (?, ?, ?, ?)",
        [Value(id), Value(alias.source), Value(alias.id.description), Value(alias.isSwapped)])
    }
    return id
  }

  /// Shares out the commission afresh, in the markets of games that start about then.
  func net(around start: Instant) throws(StorageError) {
    func between(_ reach: Interval) -> [Value] { [start - reach, start + reach].map { Value($0.microseconds) } }
    // Twice as far is read as is written, so that no market that is written has been cut in two.
    let reach = Self.reachOfNetting
    let all = try entries(where: "NOT removed AND fee > 0 AND start BETWEEN ? AND ? ORDER BY id", between(reach * 2))
    for (old, new) in zip(all, all.netted)
    where old != new && (start - reach...start + reach).contains(new.fixture.start) {
      try update(new)
    }
  }

  /// With what that means for the other bets of its market.
  func save(_ entry: LedgerEntry) throws(StorageError) {
    try update(entry)
    if entry.fee.rate > 0 { try net(around: entry.fixture.start) }
  }

  func update(_ entry: LedgerEntry) throws(StorageError) {
    try run("UPDATE bets SET (\(Self.columns)) = (\(Self.places)) WHERE id = ?", entry.values + [Value(entry.id)])
  }
}

extension LedgerEntry {
  fileprivate var values: [Value] {
    let isSettled = result != .open
    return [
      .integer(placed.microseconds), .text(fixture.teamA), .text(fixture.teamB), .integer(fixture.start.microseconds),
      Value(fixture.isDateOnly), Value(fixture.league), Value(fixture.sport),
      .text(bet.market.rawValue), Value(bet.period?.name), Value(bet.subject), Value(bet.stat),
      .real(pick.line.value), .text(pick.selection.storedName), .text(book.name), .real(price.decimal), .real(stake),
      .real(fee.rate), Value(fee.isPerContract), Value(isLay), Value(isFreeBet), Value(isPractice),
      Value(bet.hasDraw), Value(isContract), Value(isInPlay),
      Value(lastFair?.chance), Value(lastFair?.time.microseconds), Value(closingFair), .text(result.rawValue),
      Value(score.map { Int64($0.teamA) }), Value(score.map { Int64($0.teamB) }), Value(remark),
      isSettled ? .real(risked) : .null, Value(profit), isSettled ? .real(variance) : .null, Value(clv),
      Value(offering?.rawValue), Value(ending?.rawValue), Value(isInDoubleheader), .real(rebate),
      Value(lastFair?.line?.value), Value(lastFair?.isModelled == true), Value(closingLine?.value),
      Value(isCloseModelled),
    ]
  }

  /// Nil for a row that oddstop cannot have written.
  fileprivate init?(_ row: Database.Row) {
    guard let id = row.integer(43), let placed = row.instant(0), let teamA = row.text(1), let teamB = row.text(2),
      let start = row.instant(3), let market = row.text(7).flatMap(Market.init),
      let line = row.real(11).flatMap(Line.init),
      let selection = row.text(12).flatMap({ Selection(named: $0, in: market) }),
      let book = row.text(13), let price = row.real(14).flatMap({ Price($0) }),
      let stake = row.real(15), Amount.stakes.contains(stake), let fee = row.real(16), (0...1).contains(fee),
      let result = row.text(27).flatMap(Result.init)
    else { return nil }
    let bet = Bet(market, period: Period(row.text(8)), subject: row.text(9), stat: row.text(10), hasDraw: row.flag(21))
    self.init(
      Pick(selection, in: bet, at: line), on: Fixture(teamA: teamA, teamB: teamB, start: start, league: row.text(5)),
      book: Book(book), price: price, stake: stake, placed: placed)
    self.id = id
    fixture.isDateOnly = row.flag(4)
    fixture.sport = row.text(6)
    self.fee = row.flag(17) ? .perContract(fee) : .onWinnings(fee)
    isLay = row.flag(18)
    isFreeBet = row.flag(19)
    isPractice = row.flag(20)
    isContract = row.flag(22)
    isInPlay = row.flag(23)
    if let chance = row.real(24), let time = row.instant(25) {
      lastFair = TimedChance(
        chance: chance, time: time, line: row.real(39).flatMap(Line.init), isModelled: row.flag(40))
    }
    (closingFair, closingLine, isCloseModelled) = (row.real(26), row.real(41).flatMap(Line.init), row.flag(42))
    self.result = result
    score = row.score(28)
    remark = row.text(30)
    offering = row.text(35).flatMap(Offering.init)
    ending = row.text(36).flatMap(Ending.init(rawValue:))
    isInDoubleheader = row.flag(37)
    rebate = row.real(38) ?? 0
  }
}

extension Database.Row {
  /// From this column and the next.
  func score(_ column: Int32) -> Score? {
    guard let teamA = integer(column).flatMap(UInt16.init(exactly:)),
      let teamB = integer(column + 1).flatMap(UInt16.init(exactly:))
    else { return nil }
    return Score(Int(teamA), Int(teamB))
  }
}
