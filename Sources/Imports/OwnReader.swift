import Ledger
import OddsFormats
import Pricing

/// Reads what `ledger --format csv` prints, and what it printed in earlier releases.
struct OwnReader: BetReader {
  /// A row's columns and its details, or one leg of those. Each is known by its letters.
  private struct Record {
    var values: [String: String]

    subscript(key: String) -> String? { values[key] }

    func flag(_ key: String) throws(Mistake) -> Bool { try Bool(cell: values[key]) }

    func number(_ key: String) throws(Mistake) -> Double? {
      guard let text = values[key] else { return nil }
      guard let number = Double(withPointOrComma: text) else {
        throw Mistake("\(text.quoted) is no number")
      }
      return number
    }
  }

  private let keys: [String]
  private let spelling: Spelling
  private let parser = JSONParser()
  private var oddProfits = 0

  init(_ columns: BetColumns, rows: [SheetRow], options: BetSheet.Options) throws(Mistake) {
    keys = columns.titles.map(\.letters)
    spelling = try Spelling(
      of: .own, dates: rows.texts(at: columns[.placed], columns[.start]),
      amounts: rows.texts(at: columns[.stake], columns[.profit]),
      odds: rows.texts(at: columns[.odds]), options: options)
  }

  var notes: [String] {
    oddProfits == 0
      ? [] : ["kept as written: \(oddProfits.counting("bet")) with a profit that the price does not explain"]
  }

  mutating func bet(in cells: [String]) throws(Mistake) -> (LedgerEntry, Identity)? {
    guard cells.count >= keys.count else {
      throw Mistake("it has \(cells.count.counting("cell")) under \(keys.count) titles")
    }
    var row = Record(values: [:])
    for (key, cell) in zip(keys, cells) where !cell.isEmpty { row.values[key] = Self.plain(cell.unguarded) }
    // A spreadsheet may have given these its own minus.
    for key in ["odds", "stake", "profit", "line"] { row.values[key] = cells.cell(at: keys.firstIndex(of: key)) }
    var parts: [Record] = []
    if let details = row["details"] {
      do {
        try parser.parse(Array(details.utf8)) { json in
          row.values.merge(Self.values(in: json)) { own, _ in own }
          parts = json["legs"].elements.prefix(LedgerEntry.mostLegs + 1).map { Record(values: Self.values(in: $0)) }
        }
      } catch { throw Mistake("its details have been changed: \(error)") }
    }
    guard let placed = try row["placed"].map(spelling.time)?.time, let stake = try row["stake"].map(spelling.amount)
    else {
      throw Mistake("it lacks its time or its stake")
    }
    var entry = LedgerEntry(
      try (parts.isEmpty ? [row] : parts).map(leg), at: Book(row["bookmaker"] ?? ""), stake: stake.amount,
      placed: placed)
    entry.id = row["id"].flatMap { UInt32($0) }.map(Int64.init) ?? 0
    try readTerms(of: &entry, in: row)
    let profit = try row["profit"].map(spelling.amount)?.amount
    guard profit?.magnitude ?? 0 <= 1e18 else { throw Mistake("its profit is too large") }
    entry.state(try result(in: row), profit: profit)
    if entry.statedProfit != nil, entry.result != .cashedOut { oddProfits += 1 }
    return (entry, .reference(row["reference"]?.lowercased() ?? LedgerEntry.reference(ofBet: entry.id, placed: placed)))
  }

  private func readTerms(of entry: inout LedgerEntry, in row: Record) throws(Mistake) {
    let (boost, fee) = (try row.number("boost"), try row.number("fee") ?? 0)
    guard (0...Reward.largestBoost).contains(boost ?? 0), (0...1).contains(fee) else {
      throw Mistake("its boost or its fee is out of range")
    }
    entry.reward = try row.flag("freebet") ? .freeBet : boost.map(Reward.boost)
    let (base, paid) = (try row.number("baseodds"), try row["odds"].map(spelling.odds))
    if let odds = base ?? (entry.isParlay ? nil : paid) {
      try entry.set(odds: odds)
    }
    entry.fee = try row.flag("feepercontract") ? .perContract(fee) : .onWinnings(fee)
    entry.rebate = try row.number("rebate") ?? 0
    (entry.isLay, entry.isPractice, entry.isContract) = (
      try row.flag("lay"), try row.flag("practice"), try row.flag("contract")
    )
    entry.currency = row["currency"].flatMap { Currency($0) }
    guard entry.currency != nil || row["currency"] == nil else { throw Mistake("its currency is no code such as USD") }
    (entry.tags, entry.note) = (LedgerEntry.tags(in: row["tags"] ?? ""), row["note"])
  }

  private func leg(_ row: Record) throws(Mistake) -> LedgerLeg {
    let price = try row["odds"].map(spelling.odds).flatMap { Price($0) }
    var leg: LedgerLeg
    if let game = try game(in: row) {
      leg = LedgerLeg(game, price: price)
      if row["bet"] != leg.words || game.restsOnPlacing { leg.text = row["bet"] }
      leg.clues.event = row["game"]
    } else {
      guard let words = row["bet"] else { throw Mistake("it has neither teams nor words") }
      leg = LedgerLeg(words: words, kind: row["kind"].flatMap(BetKind.init(rawValue:)), price: price)
      (leg.clues.event, leg.clues.league) = (row["game"], row["league"])
      (leg.clues.start, leg.clues.isDateOnly) = (try row["day"].map(spelling.time)?.time, try row.flag("dateonly"))
    }
    (leg.result, leg.remark) = (try result(in: row), row["remark"])
    if let shown = try row.number("closingfair") {
      guard (0...1).contains(shown) else { throw Mistake("its closingFair is no chance") }
      let exact = try row.number("chance").flatMap { ($0 - shown).magnitude < 1e-6 ? $0 : nil }
      leg.close = Close(
        chance: exact ?? shown, line: try row.number("closingline").flatMap(Line.init),
        isModelled: try row.flag("closemodelled"), isImported: try row.flag("closeimported"))
    }
    // A result that was changed by hand no longer rests on the score.
    if !leg.followsFromScore(isLay: try row.flag("lay")) { leg.game?.score = nil }
    return leg
  }

  private func game(in row: Record) throws(Mistake) -> NotedPick? {
    let isField = row["market"] == Market.outright.rawValue
    guard let teamA = row["teama"], let teamB = isField ? "" : row["teamb"] else {
      return nil
    }
    let market = try Market(named: row["market"] ?? "", kind: "market")
    let outcome = row["outcome"]?.lowercased()
    guard let start = try row["starttime"].map(spelling.time),
      let selection = market.selections(withDraw: true).first(where: { $0.name.lowercased() == outcome }),
      let line = market.hasLine ? try row.number("line").flatMap(Line.init) : .zero
    else { throw Mistake("it lacks its start, its outcome or its line") }
    let hasDraw = try [row.flag("threeway"), row.flag("draw"), selection == .draw].contains(true)
    let bet = Bet(market, period: Period(row["period"]), subject: row["subject"], stat: row["stat"], hasDraw: hasDraw)
    var game = NotedPick(
      Pick(selection, in: bet, at: line.seen(by: selection, in: market)),
      on: Fixture(teamA: teamA, teamB: teamB, start: start.time, league: row["league"]))
    (game.fixture.sport, game.fixture.isDateOnly) = (row["sport"], try row.flag("dateonly") || start.isDateOnly)
    (game.isInPlay, game.isInDoubleheader) = (try row.flag("inplay"), try row.flag("doubleheader"))
    game.restsOnPlacing = try row.flag("byplacing")
    game.offering = row["offering"].flatMap(Offering.init)
    game.ending = row["ending"].flatMap(Ending.init(rawValue:))
    game.score = row["score"].flatMap { Score($0) }
    return game
  }

  private func result(in row: Record) throws(Mistake) -> LedgerEntry.Result {
    try LedgerEntry.Result(named: row["result"] ?? "open", kind: "result")
  }

  private static func plain(_ text: String) -> String? {
    let plain = text.printable.trimmed
    return plain.isEmpty ? nil : plain
  }

  private static func values(in json: JSON) -> [String: String] {
    json.members.reduce(into: [:]) { values, member in
      let value = member.value
      values[member.key.string?.lowercased() ?? ""] =
        value.number?.description ?? value.string.flatMap(plain) ?? value.bool?.description
    }
  }
}
