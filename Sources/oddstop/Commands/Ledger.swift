import Engine
import History
import Ledger
import OddsFormats
import Printouts
import Storage

@MainActor func runLedger(_ settings: Settings) async throws(Stop) {
  guard let file = LedgerFile.usual else { throw .failed("the ledger needs HOME or XDG_DATA_HOME") }
  let words = Array(settings.sources.dropFirst())
  let bet = settings.bet

  func id(usage: String, words count: Int = 1) throws(Stop) -> Int64 {
    guard words.count == count, let id = Int64(words[0]) else { throw .usage("use: oddstop ledger \(usage)") }
    return id
  }
  func confirm(_ change: () throws(StorageError) -> String) throws(Stop) {
    try output((file.orStop(change) + "\n").utf8)
  }

  switch settings.sources.first {
  case "add":
    guard !words.isEmpty else { throw .usage("name the source that lists the match: oddstop ledger add SOURCE...") }
    var settings = settings
    settings.sources = words
    try await Session.run({ session throws(Stop) in try await add(to: file, in: session) }, settings: settings)
  case "settle":
    let id = try id(usage: "settle ID RESULT", words: 2)
    let result: LedgerEntry.Result
    do { result = try LedgerEntry.Result(named: words[1], kind: "result") } catch { throw .usage("\(error)") }
    try confirm { () throws(StorageError) in try file.settle(id, as: result) }
  case "edit":
    let id = try id(usage: "edit ID --price PRICE --stake N")
    guard bet.price != nil || bet.stake != nil else { throw .usage("give --price, --stake or both") }
    var price: Price?
    if let typed = bet.price {
      let known = try file.orStop { () throws(StorageError) in try file.entry(id) }?.price
      do { price = try BetOptions.price(typed, in: settings.view.odds, near: known) } catch { throw .usage("\(error)") }
    }
    try confirm { () throws(StorageError) in try file.edit(id, price: price, stake: bet.stake) }
  case "remove":
    let id = try id(usage: "remove ID")
    try confirm { () throws(StorageError) in try file.remove(id) }
  case "undo":
    guard words.isEmpty else { throw .usage("use: oddstop ledger undo") }
    try confirm(file.undo)
  case nil:
    recall(into: file, rules: settings.rules)
    try list(file, settings: settings)
  default:
    try await Session.run(
      { session throws(Stop) in
        try await session.withLoadedBoard { _, _ throws(Stop) in try list(file, settings: settings) }
        if session.ledger.problem != nil { throw .failed("closes and results were not saved") }
      }, settings: settings)
  }
}

@MainActor private func add(to file: LedgerFile, in session: Session) async throws(Stop) {
  guard session.settings.bet.placed ?? .distantPast <= session.clock.wall else {
    throw .usage("--placed is in the future")
  }
  var (slips, past) = ([Slip](), Board?.none)
  try await session.withLoadedBoard { board, stars throws(Stop) in
    past = try pastBoard(insteadOf: board, stars: stars, in: session)
    do throws(Mistake) { slips = try Slip.all(in: session.settings, on: past ?? board, stars: stars) } catch {
      throw .usage(error.description)
    }
  }
  let answer = await session.ledger.make(.add(slips), on: past)
  try output((file.orStop(answer.get) + "\n").utf8)
  if case .refund = session.settings.view.promotion.reward {
    warn("it is noted as cash; note the free bet if it loses")
  }
  recall(into: file, rules: session.settings.rules)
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

/// Takes the closes and results that the history has. What is wrong with the ledger itself is said as it is listed.
private func recall(into file: LedgerFile, rules: PricingRules) {
  guard let history = HistoryFile.stored, let entries = try? file.unfinished(includingOld: true) else { return }
  defer { history.close() }
  let news: [MatchNews]
  do { news = try history.news(of: entries, rules: rules, at: SystemClock().wall) } catch {
    return warn(history.words(for: error))
  }
  do { if news.changes(entries) { try file.take(news) } } catch {
    warn("closes were not saved: " + file.words(for: error))
  }
}

private func list(_ file: LedgerFile, settings: Settings) throws(Stop) {
  let now = SystemClock().wall
  let filter = settings.view.query.filter
  if let mistake = filter.mistake(forLone: "bets") { throw .usage("--filter: \(mistake)") }
  func entries() throws(Stop) -> [LedgerEntry] {
    try file.orStop(file.entries).filter(filter.matches).map { $0.explained(at: now) }
  }

  switch settings.format {
  case .table:
    let view = try file.orStop { () throws(StorageError) in try file.view(matching: filter) }.explained(at: now)
    guard view.count > 0 || filter == Filter() else { return warn("no bet fits --filter") }
    guard view.count > 0 else { return warn("no bets yet; `oddstop ledger add`, or n in the dashboard, notes one") }
    try output(LedgerTable.text(of: view, odds: settings.view.odds).utf8)
  case .csv:
    try output((CSVPrintout.ledgerHeader + entries().map(CSVPrintout.row(of:)).joined()).utf8)
  case .json:
    try output(arrayOf: entries()) { $0.write($1) }
  }
}

extension LedgerFile {
  fileprivate func orStop<Answer>(_ work: () throws(StorageError) -> Answer) throws(Stop) -> Answer {
    do { return try work() } catch {
      if case .refused(let reason) = error { throw .usage(reason) }
      throw .failed(words(for: error))
    }
  }
}
