import Analysis
import Platform
import Storage

/// The user's bets. Each call blocks, and is one transaction.
package struct LedgerFile: Sendable {
  package let database: DatabaseFile

  package init(path: String) { database = DatabaseFile(path: path, schema: .ledger, secondsToWait: 10) }

  /// Nil for a user with no home.
  package static var usual: LedgerFile? { Paths.folder(.data).map { LedgerFile(path: $0 + "/ledger.sqlite") } }

  package func words(for error: StorageError) -> String { error.words(about: "the ledger", at: database.path) }

  package func view(matching filter: Filter = Filter(), rates: ExchangeRates = ExchangeRates()) throws(StorageError)
    -> LedgerView
  {
    let chosen = filter == Filter() ? nil : try entries().filter(filter.matches)
    return try database.read(checksAll: true) { database throws(StorageError) in
      try database.view(of: chosen, rates: rates)
    }
      ?? LedgerView()
  }

  /// Oldest first.
  package func entries() throws(StorageError) -> [LedgerEntry] { try entries(where: "NOT removed ORDER BY id") }

  package func entry(_ id: Int64) throws(StorageError) -> LedgerEntry? {
    try database.read { database throws(StorageError) in try database.entry(id) } ?? nil
  }

  package func open() throws(StorageError) -> [LedgerEntry] { try entries(where: "NOT removed AND result = 'open'") }

  /// What the latest open bets have at risk, for Kelly. Those in words count where the board has their games.
  package func holdings(rates: ExchangeRates, on priced: PricedBoard? = nil) throws(StorageError) -> [Holding] {
    var open = try entries(where: "NOT removed AND result = 'open' ORDER BY date DESC LIMIT \(LedgerView.mostEntries)")
    for finding in priced?.findings(of: open.flatMap(\.looseLegs)) ?? [] {
      if let place = open.firstIndex(where: { $0.id == finding.loose.bet }) { open[place].take(finding) }
    }
    return GameRisk.all(of: open, rates: rates).map(\.holding)
  }

  /// The bets that a running board looks out for: the open ones, and the latest that oddstop settled, which it may
  /// have to correct.
  package func watched() throws(StorageError) -> [LedgerEntry] {
    let graded = "SELECT bet FROM legs WHERE score_a IS NOT NULL ORDER BY bet DESC LIMIT \(LedgerView.mostEntries)"
    return try open() + entries(where: "NOT removed AND result <> 'open' AND id IN (\(graded))")
  }

  /// All that a board could tell more about, of those whose games are no older.
  package func unfinished(since time: Instant = .distantPast) throws(StorageError) -> [LedgerEntry] {
    let isWanting = "legs.result = 'open' OR score_a IS NOT NULL OR closing_fair IS NULL"
    return try entries(
      where: "NOT removed AND date >= ? AND EXISTS (SELECT 1 FROM legs WHERE bet = id AND (\(isWanting)))",
      [Value(time)])
  }

  /// Returns its confirmation, and the bets that it made or changed. A board must first have made slips into entries.
  package func make(_ change: LedgerChange) throws(StorageError) -> (words: String, ids: [Int64]) {
    switch change {
    case .add: throw .refused("there is no board")
    case .write(let entries):
      guard !entries.isEmpty else { throw .refused("there is no bet to note") }
      for entry in entries {
        do { try entry.checkTerms() } catch { throw .refused(error.description) }
      }
      let ids = try database.write { database throws(StorageError) in try database.add(entries) }
      return ("Noted \(ids.asBets)" + (entries.contains(where: \.isPractice) ? " as practice" : ""), ids)
    case .edit(let id, let amendment):
      let entry = try self.change { database throws(StorageError) in
        try database.change(id, by: .editing) { entry throws(Mistake) in try entry.amend(amendment) }
      }
      let kept = entry.statedProfit.map {
        "; its profit of \($0.fixed(2, signed: true)) rests on the amount that was given"
      }
      return ("Changed bet \(id)" + (kept ?? ""), [id])
    case .settle(let id, let settlement):
      let entry = try self.change { database throws(StorageError) in
        try database.change(id, by: .settling) { entry throws(Mistake) in try entry.settle(settlement) }
      }
      return (settlement.confirmation(of: entry), [id])
    case .remove(let id):
      try self.change { database throws(StorageError) in try database.remove(id) }
      return ("Removed bet \(id); undo brings it back", [])
    case .undo: return (try self.change { database throws(StorageError) in try database.undo() }, [])
    }
  }

  /// All of them as one change. No two may share a reference.
  package func merge(_ entries: [LedgerEntry]) throws(StorageError) -> ImportTally {
    guard !entries.isEmpty else { return ImportTally() }
    return try database.write { database throws(StorageError) in try database.merge(entries) }
  }

  /// Each applies to its bet as the file now has it, which another pane may have changed.
  package func take(_ allNews: [MatchNews]) throws(StorageError) {
    try revise(allNews, of: \.id.bet) { $0.take($1) }
  }

  package func take(_ findings: [Finding]) throws(StorageError) {
    try revise(findings, of: \.loose.bet) { $0.take($1) }
  }

  private func revise<Item>(_ items: [Item], of id: (Item) -> Int64, _ take: (inout LedgerEntry, Item) -> Void)
    throws(StorageError)
  {
    guard !items.isEmpty else { return }
    try change { database throws(StorageError) in
      var starts: [Instant] = []
      for item in items {
        guard let old = try database.entry(id(item)) else { continue }
        var entry = old
        take(&entry, item)
        guard entry != old else { continue }
        try database.update(entry)
        if entry.paysCommission, entry.result != old.result { starts.append(entry.date.time) }
      }
      try database.net(around: starts)
    }
  }

  private func entries(where clause: String, _ values: [Value] = []) throws(StorageError) -> [LedgerEntry] {
    try database.read { database throws(StorageError) in try database.entries(where: clause, values) } ?? []
  }

  private func change<Answer>(_ change: (Database) throws(StorageError) -> Answer) throws(StorageError) -> Answer {
    guard database.exists else { throw .refused("the ledger has no bets") }
    return try database.write(change)
  }
}

extension Settlement {
  fileprivate func confirmation(of entry: LedgerEntry) -> String {
    let name = (entry.isParlay ? place.map { "leg \($0 + 1) of " } ?? "" : "") + "bet \(entry.id)"
    guard result != .open else { return "Reopened \(name)" }
    let amount = payout == nil ? "" : entry.profit.map { ", for a profit of \($0.fixed(2, signed: true))" } ?? ""
    return "Settled \(name) as \(result.rawValue)\(amount)"
  }
}
