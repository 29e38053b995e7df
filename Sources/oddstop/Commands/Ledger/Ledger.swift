import Engine
import History
import Ledger
import OddsFormats
import Platform
import Printouts
import Storage

@MainActor func runLedger(_ settings: Settings) async throws(Stop) {
  guard let file = LedgerFile.usual else { throw .failed("the ledger needs HOME or XDG_DATA_HOME") }
  let words = Array(settings.sources.dropFirst())
  guard settings.bet.placed ?? .distantPast <= SystemClock().wall else { throw .usage("--placed is in the future") }
  guard settings.bet.payout == nil || settings.sources.first == "settle" else {
    throw .usage("--payout belongs to `oddstop ledger settle ID`")
  }

  /// "12", or "12.2" for its second leg.
  func number(usage: String, words count: ClosedRange<Int> = 1...1) throws(Stop) -> (id: Int64, place: Int?) {
    let parts = words.first?.split(separator: ".", omittingEmptySubsequences: false).map { UInt32($0) } ?? []
    guard count.contains(words.count), (1...2).contains(parts.count), let id = parts[0], !parts.contains(nil) else {
      throw .usage("use: oddstop ledger \(usage)")
    }
    return (Int64(id), parts.dropFirst().first?.map { Int($0) - 1 })
  }

  switch settings.sources.first {
  case "add": try await addBets(to: file, from: words, settings: settings)
  case "import": try importBets(into: file, from: words, settings: settings)
  case "edit":
    let (id, place) = try number(usage: "edit ID [SOURCE...] --price PRICE --stake N", words: 1...Int.max)
    try await editBet(id, leg: place, in: file, from: Array(words.dropFirst()), settings: settings)
  case "settle":
    let payout = settings.bet.payout
    let (id, place) = try number(usage: "settle ID RESULT, or settle ID --payout N", words: (payout == nil ? 2 : 1)...2)
    let result = try orUsage { () throws(Mistake) in
      words.count == 1 ? .cashedOut : try LedgerEntry.Result(named: words[1], kind: "result")
    }
    try file.confirm(.settle(id: id, Settlement(result, payout: payout, ofLeg: place)))
  case "remove":
    guard case (let id, nil) = try number(usage: "remove ID") else {
      throw .usage("a bet is removed whole; `oddstop ledger edit ID --bet` gives it other legs")
    }
    try file.confirm(.remove(id: id))
  case "undo":
    guard words.isEmpty else { throw .usage("use: oddstop ledger undo") }
    try file.confirm(.undo)
  case nil:
    file.recall(rules: settings.rules)
    try list(file, settings: settings)
  default: try await finishAndList(file, settings: settings)
  }
}

@MainActor private func finishAndList(_ file: LedgerFile, settings: Settings) async throws(Stop) {
  var (hasBoard, hasFoundGames, failure) = (false, false, Stop?.none)
  func read() async {
    do throws(Stop) {
      try await Session.run(
        { session throws(Stop) in
          defer { hasFoundGames = session.ledger.hasFoundGames }
          try await session.withLoadedBoard { _, _ in hasBoard = true }
          if session.ledger.problem != nil { throw .failed("closes and results were not saved") }
        }, settings: settings)
    } catch { failure = error }
  }
  await read()
  // A game that was found only at a file's end has its close further up.
  if hasFoundGames, settings.sources.allSatisfy({ [.regular, .directory].contains(Paths.kind(of: $0)) }) {
    await read()
  }
  if case .usage(let reason) = failure { throw .usage(reason) }
  let hasResults = try await askForResults(of: file, settings: settings)
  if hasBoard || hasResults {
    file.recall(rules: settings.rules)
    try list(file, settings: settings)
  }
  if let failure { throw failure }
}

private func list(_ file: LedgerFile, settings: Settings) throws(Stop) {
  let now = SystemClock().wall
  let filter = settings.view.query.filter
  if let mistake = filter.mistake(forLone: "bets") { throw .usage("--filter: \(mistake)") }
  func entries() throws(Stop) -> [LedgerEntry] {
    try file.orStop(file.entries).filter { filter == Filter() || filter.matches($0) }.map { $0.explained(at: now) }
  }

  switch settings.format {
  case .table:
    let view = try file.orStop { () throws(StorageError) in try file.view(matching: filter, rates: settings.rules.rates)
    }
    guard view.count > 0 || filter == Filter() else { return warn("no bet fits --filter") }
    guard view.count > 0 else {
      return warn(
        "no bets yet; `oddstop ledger add` or n in the dashboard notes one, and `oddstop ledger import` a file")
    }
    try output(LedgerTable(view: view.explained(at: now), options: settings.view).text.utf8)
  case .csv:
    try output((CSVPrintout.ledgerHeader + entries().map(CSVPrintout.row(of:)).joined()).utf8)
  case .json:
    try output(arrayOf: entries()) { $0.write($1) }
  }
}

extension LedgerFile {
  /// Returns the bets that it made or changed.
  @discardableResult func confirm(_ change: LedgerChange) throws(Stop) -> [Int64] {
    let (words, ids) = try orStop { () throws(StorageError) in try make(change) }
    try output((words + "\n").utf8)
    return ids
  }

  /// Takes the games, closes and results that the history has, for these bets or else for all. What is wrong with the
  /// ledger itself is said as it is listed.
  func recall(_ ids: [Int64]? = nil, rules: PricingRules) {
    guard let history = HistoryFile.stored else { return }
    defer { history.close() }
    func save(_ work: () throws(StorageError) -> Void) {
      do { try work() } catch { warn("closes were not saved: " + words(for: error)) }
    }
    do {
      guard let first = try history.firstStart() else { return }
      func wanting() -> [LedgerEntry] {
        ids?.compactMap { try? entry($0) } ?? (try? unfinished(since: first - LooseLeg.week)) ?? []
      }
      var entries = wanting()
      if case let findings = try history.findings(of: entries.flatMap(\.looseLegs), rules: rules), !findings.isEmpty {
        save { () throws(StorageError) in try take(findings) }
        entries = wanting()
      }
      let legs = entries.flatMap(\.followedLegs)
      let news = try history.news(of: legs, rules: rules, at: SystemClock().wall)
      if news.changes(legs) { save { () throws(StorageError) in try take(news) } }
    } catch { warn(history.words(for: error)) }
  }

  func orStop<Answer>(_ work: () throws(StorageError) -> Answer) throws(Stop) -> Answer {
    do { return try work() } catch {
      if case .refused(let reason) = error { throw .usage(reason) }
      throw .failed(words(for: error))
    }
  }
}

extension Settings {
  /// With Kelly's stakes less by what the ledger has at risk.
  func withHoldings(on priced: PricedBoard) -> Settings {
    guard let file = LedgerFile.usual else { return self }
    var settings = self
    do { settings.view.staking.holdings = try file.holdings(rates: rules.rates, on: priced) } catch {
      warn("stakes leave out your open bets, as " + file.words(for: error))
    }
    return settings
  }
}
