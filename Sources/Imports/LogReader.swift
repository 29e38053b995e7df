import Ledger
import OddsFormats

/// Reads a sheet with a bet to a row, whether a tracker wrote it or its owner did.
struct LogReader: BetReader {
  private static let layWords: Set = ["lay", "contra", "banca"]
  private static let backWords: Set = ["back", "punta", "afavor"]
  private static let parlayWords: Set = ["parlay", "accumulator", "acca", "multi", "multiple", "double", "treble"]
  /// They add nothing to a bet's own words.
  private static let plainWords: Set = ["straight", "single", "game", "fullgame", "fulltime", "prop", "playerprop"]
  /// They add something only to words that do not tell the market.
  private static let marketWords: Set = [
    "moneyline", "ml", "h2h", "spread", "pointspread", "total", "totals", "overunder", "ou",
  ]

  private let shape: Shape
  private var columns: BetColumns
  private let spelling: Spelling
  private let options: BetSheet.Options
  private var settling: Settling
  private var books: [String: Book] = [:]
  /// OddsJam's parlays that have more than one row.
  private var splitParlays = Set<String>()

  init(_ shape: Shape, _ columns: BetColumns, rows: [SheetRow], options: BetSheet.Options) throws(Mistake) {
    (self.shape, self.columns, self.options) = (shape, columns, options)
    guard [BetField.placed, .date, .start].contains(where: { columns[$0] != nil }) else {
      throw Mistake("it has no column of dates; name one, as in --columns date=giorno")
    }
    spelling = try Spelling(
      of: shape, dates: rows.texts(at: columns[.placed], columns[.date], columns[.start]),
      amounts: rows.texts(at: columns[.stake], columns[.profit], columns[.payout]),
      odds: rows.texts(at: columns[.odds]),
      order: options.reading.dateOrder)
    settling = Settling(isOwnLog: shape == .log)
    // A log's "closing line" may be a spread or a total.
    if shape == .log, columns[.close] == columns[title: "closingline"] || columns[.close] == columns[title: "close"],
      !options.names.fields.values.contains(.close)
    {
      self.columns[.close] = nil
    }
    guard shape == .oddsJam else { return }
    // Its type is how the bet was found, and not what it is on.
    self.columns[.type] = nil
    var seen = Set<String>()
    splitParlays = Set(rows.texts(at: columns[.id]).filter { !seen.insert($0).inserted })
  }

  var notes: [String] {
    let isOpenEnded = [BetField.result, .profit, .payout].allSatisfy { columns[$0] == nil }
    let all: [String?] = [
      isOpenEnded ? "it has no column of results, so all its bets are open; --columns result=TITLE names one" : nil,
      shape == .log && !columns.unused.isEmpty
        ? "columns that were not used: " + columns.unused.prefix(20).map(\.quoted).joined(separator: ", ") : nil,
      shape == .betfair ? "its profits are before commission, which it does not give" : nil,
      columns[.close] == nil ? nil : "its closing prices are taken as fair, so any margin in them adds to the CLV",
    ]
    return all.compactMap(\.self) + settling.notes
  }

  mutating func bet(in cells: [String]) throws(Mistake) -> (LedgerEntry, Identity)? {
    func text(_ field: BetField) -> String? { cells.cell(at: columns[field]) }
    if let id = text(.id), splitParlays.contains(id) {
      throw Mistake("several rows share its parlay_id, and it is not known how they share the stake")
    }
    guard let stake = try text(.stake).map(spelling.amount) else { throw Mistake("it has no stake") }
    let day = try text(.date).map(spelling.time)
    let start = try text(.start).map(spelling.time)
    let timed = try text(.date).flatMap { date in text(.time).map { date + " " + $0 } }.map(spelling.time)
    guard let placed = try text(.placed).map(spelling.time) ?? timed ?? day ?? start else {
      throw Mistake("it has no date")
    }

    var (legs, isLay) = try legs(in: cells)
    isLay = try Bool(cell: text(.lay)) || isLay
    let home = text(.home).flatMap { home in text(.away).map { "\(home) v \($0)" } }
    let event = text(.game) ?? home
    if legs.count == 1 {
      legs[0].clues.event = event
      let known = start ?? (day?.isDateOnly == true ? day : placed.isDateOnly ? placed : nil)
      (legs[0].clues.start, legs[0].clues.isDateOnly) = (known?.time, known?.isDateOnly == true)
    }
    var entry = LedgerEntry(legs, at: book(named: text(.book)), stake: stake.amount, placed: placed.time)
    entry.isLay = isLay
    entry.reward = try Bool(cell: text(.free)) ? .freeBet : nil
    entry.currency =
      try text(.currency).map(Self.currency) ?? stake.currency ?? columns.currency ?? options.rules.rates.own
    entry.tags = LedgerEntry.tags(in: text(.tags)?.replacing("|", with: ",") ?? "")
    entry.note = text(.note)
    if let odds = try text(.odds).map(spelling.odds) { try entry.set(odds: odds) }
    if let close = try text(.close).map(spelling.odds), !entry.isParlay {
      entry.legs[0].close = Close(chance: 1 / close, isImported: true)
    }
    if shape == .actionNetwork { try ActionNetworkRow(cells: cells, columns: columns).complete(&entry) }
    let (profit, payout) = (try text(.profit).map(spelling.amount), try text(.payout).map(spelling.amount))
    if profit == nil && payout == nil || text(.result).flatMap(LedgerEntry.Result.init(logged:)) == .open,
      !entry.isParlay
    {
      entry.fee = options.rules.fee(at: entry.book, stated: nil)
      entry.isContract = entry.fee.isPerContract
    }
    let word = text(.result) ?? cells.cell(at: columns[title: "status"])
    try settling.settle(&entry, as: word, profit: profit?.amount, payout: payout?.amount)

    let money = "\(entry.stake.cents) \(text(.book).map { book(named: $0).key } ?? "")"
    if shape == .pikkit, let id = text(.id) { return (entry, .id("pikkit \(id.lowercased()) \(money)")) }
    let words = [text(.bet) ?? entry.words, entry.words, event ?? ""].joined(separator: " ").folded
    let minute = placed.clock.microseconds / 60_000_000
    return (entry, .terms("\(minute) \(money) \(entry.odds?.cents ?? 0) \(isLay) \(words)"))
  }

  private func legs(in cells: [String]) throws(Mistake) -> ([LedgerLeg], isLay: Bool) {
    func text(_ field: BetField) -> String? { cells.cell(at: columns[field]) }
    var words = text(.bet) ?? ""
    // After the bet come its ids.
    if shape == .betfair { words = words.prefix { $0 != "|" }.trimmed }
    var (isLay, isParlay, isPlain) = (false, false, true)
    let fields: [BetField] = shape == .actionNetwork ? [] : [.player, .side, .line, .period, .market, .type]
    for case let part? in fields.map(text) {
      let (letters, kind) = (part.letters, BetKind(words: part))
      if Self.layWords.contains(letters) {
        isLay = true
      } else if kind == .parlay || Self.parlayWords.contains(letters) {
        isParlay = true
      } else if shape == .betfair, !Self.backWords.contains(letters) {
        throw Mistake("\(part.quoted) is neither a back nor a lay")
      } else if !Self.backWords.contains(letters), !Self.plainWords.contains(letters),
        !Self.marketWords.contains(letters) || BetKind(words: words) == .other,
        !(" " + words.folded + " ").contains(" " + part.folded + " "), !words.contains("+" + part)
      {
        words = (words + " " + part).trimmed
        isPlain = false
      }
    }
    if words.isEmpty { words = text(.game) ?? "a bet" }
    // One lost leg loses a parlay, but not a round robin.
    let parts =
      (isParlay || isPlain) && words.utf8.contains(UInt8(ascii: "|"))
      ? words.split(separator: " | ").map(\.trimmed) : [words]
    guard parts.allSatisfy({ !$0.isEmpty && $0.utf8.count <= LedgerLeg.longestText }) else {
      throw Mistake("a leg has no words, or over \(LedgerLeg.longestText) bytes of them")
    }
    let leagues = text(.league)?.split(whereSeparator: ",|".contains).map(\.trimmed) ?? []
    let legs = parts.map { words in
      var leg = LedgerLeg(words: words, kind: isParlay && parts.count == 1 ? .parlay : nil)
      leg.clues.league = leagues.allSatisfy { $0 == leagues[0] } ? leagues.first : nil
      return leg
    }
    return (legs, isLay)
  }

  /// "Fanduel Sportsbook" and "Caesars - Michigan" are the books that the feeds know.
  private mutating func book(named name: String?) -> Book {
    guard let name, BetKind(words: name) != .parlay else {
      return shape == .betfair ? Book("betfair") : options.book ?? .unnamed
    }
    if let book = books[name] { return book }
    let brand = name.split(separator: " - ").first.map(String.init) ?? name
    let bare = brand.split(separator: " ").filter { $0.lowercased() != "sportsbook" }.joined(separator: " ")
    let book = [bare, brand, name].lazy.map(Book.init).first(where: \.isKnown) ?? Book(name)
    books[name] = book
    return book
  }

  private static func currency(_ text: String) throws(Mistake) -> Currency {
    guard let currency = Currency(sign: text) ?? Currency(text) else { throw Mistake("\(text.quoted) is no currency") }
    return currency
  }
}
