import Ledger
import OddsFormats

/// Reads a sheet with a bet to a row, whether a tracker wrote it or its owner did.
struct LogReader: BetReader {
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
      options: options)
    settling = Settling(isOwnLog: shape == .log)
    // A log's "closing line" may be a spread or a total.
    if shape == .log, columns[.close] == columns[title: "closingline"] || columns[.close] == columns[title: "close"],
      !options.names.fields.values.contains(.close)
    {
      self.columns[.close] = nil
    }
    guard shape == .oddsJam else { return }
    var seen = Set<String>()
    splitParlays = Set(rows.texts(at: columns[.id]).filter { !seen.insert($0).inserted })
  }

  var notes: [String] {
    let isOpenEnded = [BetField.result, .profit].allSatisfy { columns[$0] == nil }
    let all: [String?] = [
      isOpenEnded ? "it has no column of results, so all its bets are open; --columns result=TITLE names one" : nil,
      shape == .log && !columns.unused.isEmpty
        ? "columns that were not used: " + columns.unused.prefix(20).map(\.quoted).joined(separator: ", ") : nil,
      columns[.odds] == nil ? "it has no column of odds; --columns odds=TITLE names one" : nil,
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

    let bet = try loggedBet(in: cells)
    let event = text(.game) ?? text(.home).flatMap { home in text(.away).map { "\(home) v \($0)" } }
    var legs = try bet.legs(in: text(.league), fallback: event ?? "a bet")
    let known = start ?? (day?.isDateOnly == true ? day : placed.isDateOnly ? placed : nil)
    if legs.count == 1 { legs[0].clues.event = event }
    for place in legs.indices {
      // A parlay's start is one leg's, and tells only the day of the others.
      let noon = legs.count > 1 ? known.flatMap { Instant(iso: $0.time.localText(isDateOnly: true) + "T12:00") } : nil
      (legs[place].clues.start, legs[place].clues.isDateOnly) = (
        noon ?? known?.time, noon != nil || known?.isDateOnly == true
      )
    }
    var entry = LedgerEntry(legs, at: book(named: text(.book)), stake: stake.amount, placed: placed.time)
    entry.isLay = try Bool(cell: text(.lay)) || bet.isLay
    entry.reward = try Bool(cell: text(.free)) || bet.isFree ? .freeBet : nil
    let (profit, payout) = (try text(.profit).map(spelling.amount), try text(.payout).map(spelling.amount))
    let named = [try text(.currency).map(Self.currency), stake.currency, profit?.currency, payout?.currency].compactMap(
      \.self)
    guard named.allSatisfy({ $0 == named[0] }) else { throw Mistake("its amounts are in two currencies") }
    entry.currency = named.first ?? columns.currency ?? options.rules.rates.own
    entry.tags = LedgerEntry.tags(in: text(.tags)?.replacing("|", with: ",") ?? "")
    entry.note = text(.note)
    if let odds = try text(.odds).map(spelling.odds) { try entry.set(odds: odds) }
    if let close = try text(.close).map(spelling.odds), !entry.isParlay {
      entry.legs[0].close = Close(chance: 1 / close, isImported: true)
    }
    if shape == .actionNetwork { try ActionNetworkRow(cells: cells, columns: columns).complete(&entry) }
    let result = try (text(.result) ?? cells.cell(at: columns[title: "status"])).map(LedgerEntry.Result.init(logged:))
    // The file's own figures have had any fee taken off.
    if profit == nil && payout == nil || result ?? .open == .open && profit?.amount ?? 0 == 0, !entry.isParlay {
      entry.fee = options.rules.fee(at: entry.book, stated: nil)
      entry.isContract = entry.fee.isPerContract
    }
    try settling.settle(&entry, as: result, profit: profit?.amount, payout: payout?.amount)

    let money = "\(Int(min(entry.stake.cents.magnitude, 1e15))) \(entry.book.key)"
    if shape == .pikkit, let id = text(.id) { return (entry, .id("pikkit \(id.lowercased()) \(money)")) }
    let words = [text(.bet) ?? "", entry.words, event ?? ""].joined(separator: " ").folded
    let minute = placed.clock.microseconds / 60_000_000
    return (entry, .terms("\(minute) \(money) \(Int(entry.odds?.cents ?? 0)) \(entry.isLay) \(words)"))
  }

  private func loggedBet(in cells: [String]) throws(Mistake) -> LoggedBet {
    func texts(_ fields: BetField...) -> [String] { fields.compactMap { cells.cell(at: columns[$0]) } }
    let selection = texts(.bet).joined()
    switch shape {
    case .actionNetwork: return LoggedBet(selection, adding: [])
    case .oddsJam:
      // Its type is mostly how the bet was found.
      let isParlay = !texts(.id).isEmpty || texts(.type).contains(where: LoggedBet.namesParlay)
      return LoggedBet(selection, adding: texts(.market) + (isParlay ? ["parlay"] : []))
    case .betfair:
      // After the bet come its ids.
      let bet = LoggedBet(selection.prefix { $0 != "|" }.trimmed, adding: texts(.type))
      guard bet.isLay != bet.isBack else {
        throw Mistake("\(texts(.type).joined().quoted) is neither a back nor a lay")
      }
      return bet
    default:
      // Some logs repeat a moneyline's price as its line.
      let line = texts(.line).first { $0 != texts(.odds).first }
      return LoggedBet(selection, line: line, adding: texts(.player, .side, .period, .market, .type))
    }
  }

  /// "Fanduel Sportsbook" and "Caesars - Michigan" are the books that the feeds know.
  private mutating func book(named name: String?) -> Book {
    guard let name, books[name] != nil || !LoggedBet.namesParlay(name) else {
      return shape == .betfair ? Book("betfair") : options.book ?? .unnamed
    }
    if let book = books[name] { return book }
    let brand = name.replacing("–", with: "-").split(separator: " - ").first.map(String.init) ?? name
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
