import Engine
import History
import Ledger
import Storage

/// `oddstop ledger add`. With no source, the bets are in free words.
@MainActor func addBets(to file: LedgerFile, from sources: [String], settings: Settings) async throws(Stop) {
  let options = settings.bet
  guard !sources.isEmpty || !options.texts.isEmpty else {
    throw .usage("give the bet in words, with --bet; or name the source that lists it: oddstop ledger add SOURCE...")
  }
  var entries =
    sources.isEmpty ? try orUsage(settings.entriesInWords) : try await entries(in: sources, settings: settings)
  try orUsage { () throws(Mistake) in
    for place in entries.indices {
      var amendment = settings.remarks
      if options.isParlay { amendment.odds = try settings.typedOdds(near: entries[place].odds) }
      try entries[place].amend(amendment)
      try check(entries[place], hasOwnPrice: amendment.odds != nil, settings: settings)
    }
  }
  let ids = try file.confirm(.write(entries))
  if case .refund = settings.view.promotion.reward { warn("it is noted as cash; note the free bet if it loses") }
  file.recall(ids, rules: settings.rules)
}

/// `oddstop ledger edit`. A new `--bet` is read on the sources' board, or with none is in free words.
@MainActor func editBet(_ id: Int64, leg place: Int?, in file: LedgerFile, from sources: [String], settings: Settings)
  async throws(Stop)
{
  guard let old = try file.orStop({ () throws(StorageError) in try file.entry(id) }) else {
    throw .usage("there is no bet \(id)")
  }
  let (options, promotion) = (settings.bet, settings.view.promotion)
  guard sources.isEmpty || !options.texts.isEmpty else { throw .usage("a source is for reading a new --bet") }
  var change = settings.remarks
  (change.book, change.stake, change.placed) = (promotion.book, options.stake, options.placed)
  change.fee = promotion.book.map { settings.rules.fee(at: $0, stated: nil) }
  if settings.flagged.contains("currency") { change.currency = settings.rules.rates.own }
  if settings.flagged.contains("lay") { change.isLay = options.isLay }
  if !settings.flagged.isDisjoint(with: ["boost", "free-bet"]) {
    // Each flag takes away only its own kind.
    let kept = settings.flagged.contains(old.isFreeBet ? "free-bet" : "boost") ? nil : old.reward
    change.reward = .some(settings.notedReward ?? kept)
  }
  let known = place.map { old.legs.indices.contains($0) ? old.legs[$0].price?.decimal : nil } ?? old.odds
  change.odds = try orUsage { () throws(Mistake) in try settings.typedOdds(near: known) }

  var reading = settings
  (reading.bet.isParlay, reading.bet.price, reading.bet.stake) = (true, nil, old.stake)
  (reading.bet.placed, reading.view.promotion) = (
    options.placed ?? old.placed, Promotion(at: promotion.book ?? old.book)
  )
  if !options.texts.isEmpty {
    change.legs =
      sources.isEmpty ? try orUsage(reading.legsInWords) : try await entries(in: sources, settings: reading)[0].legs
  }
  guard change != Amendment() else {
    throw .usage("give what changes: --bet, --book, --price, --stake, --placed, --currency, --tag, --note and the like")
  }
  change.place = place
  file.recall(try file.confirm(.edit(id: id, change)), rules: settings.rules)
}

private func check(_ entry: LedgerEntry, hasOwnPrice: Bool, settings: Settings) throws(Mistake) {
  guard entry.isParlay || !settings.bet.isParlay else { throw Mistake("a parlay has two legs or more; repeat --bet") }
  guard let odds = entry.odds else {
    throw Mistake(
      entry.isParlay
        ? "give the parlay's price with --price, or each leg's after its own @"
        : "add its price with --price, or as in '\(entry.words) @ -110'")
  }
  guard odds >= settings.view.promotion.leastOdds?.exact ?? 1 else { throw Mistake("its price is under --min-odds") }
  guard hasOwnPrice || !entry.hasLegsOfOneGame && (!entry.isParlay || entry.book.kind != .exchange) else {
    throw Mistake("an exchange's legs, and legs of one game, are not multiplied; give the parlay's price with --price")
  }
}

@MainActor private func entries(in sources: [String], settings: Settings) async throws(Stop) -> [LedgerEntry] {
  var (settings, entries) = (settings, [LedgerEntry]())
  (settings.sources, settings.changesBet) = (sources, true)
  try await Session.run(
    { session throws(Stop) in
      var (slips, past) = ([Slip](), Board?.none)
      try await session.withLoadedBoard { board, stars throws(Stop) in
        past = try pastBoard(insteadOf: board, stars: stars, in: session)
        slips = try orUsage { () throws(Mistake) in try Slip.all(in: session.settings, on: past ?? board, stars: stars)
        }
      }
      do throws(Mistake) {
        entries = try await session.ledger.entries(for: slips, asParlay: session.settings.bet.isParlay, on: past)
      } catch { throw .usage(error.description) }
    }, settings: settings)
  return entries
}

/// For a game that has left the board. Without `--placed`, the bet might be on one that is yet to be listed.
@MainActor private func pastBoard(insteadOf present: Board, stars: Set<MatchKey>, in session: Session) throws(Stop)
  -> Board?
{
  let (settings, now) = (session.settings, session.clock.wall)
  func fits(_ board: Board) -> Bool {
    let priced = PricedBoard(board)
    guard !settings.bet.texts.isEmpty else { return !priced.slots(matching: settings.view.query, stars: stars).isEmpty }
    return (try? settings.typedBets(on: priced, stars: stars)) != nil
  }
  // Words mean the team's next game after the bet, so one that has been played since comes first.
  guard let placed = settings.bet.placed, !settings.bet.texts.isEmpty || !fits(present),
    let history = HistoryFile.stored
  else { return nil }
  defer { history.close() }
  return try history.orStop { history throws(StorageError) in
    try history.board(forBetPlacedAt: placed, rules: present.rules, at: now, where: fits)
  }
}

extension Settings {
  /// What is said alike of a new bet and of an old one.
  fileprivate var remarks: Amendment {
    var amendment = Amendment()
    (amendment.league, amendment.tags, amendment.note) = (bet.league, bet.tags, bet.note)
    return amendment
  }

  fileprivate var notedReward: Reward? { view.promotion.reward?.noted }

  fileprivate func typedOdds(near known: Double?) throws(Mistake) -> Double? {
    try bet.price.map { typed throws(Mistake) in
      try BetOptions.price(typed, in: view.odds, near: known.flatMap { Price($0) }).exact
    }
  }

  fileprivate func legsInWords() throws(Mistake) -> [LedgerLeg] {
    try bet.legTexts.map { text throws(Mistake) in
      do { return try LedgerLeg(typed: text, odds: view.odds) } catch {
        throw Mistake("--bet \(text.quoted): \(error)")
      }
    }
  }

  fileprivate func entriesInWords() throws(Mistake) -> [LedgerEntry] {
    guard let book = view.promotion.book, let stake = bet.stake else { throw Mistake("a bet needs --book and --stake") }
    var legs = try legsInWords()
    guard !legs.isEmpty else { throw Mistake("say what the bet is on") }
    if let typed = bet.price, !bet.isParlay {
      guard legs.count == 1, legs[0].price == nil else {
        throw Mistake("--price is one bet's; write each after its own @")
      }
      legs[0].price = try BetOptions.price(typed, in: view.odds, near: nil)
    }
    let placed = bet.placed ?? SystemClock().wall
    return (bet.isParlay ? [legs] : legs.map { [$0] }).map { legs in
      var entry = LedgerEntry(inWords: legs, at: book, stake: stake, placed: placed, rules: rules)
      (entry.isLay, entry.reward) = (bet.isLay, notedReward)
      return entry
    }
  }
}
