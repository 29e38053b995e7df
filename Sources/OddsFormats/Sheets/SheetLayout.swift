import OddsCore

/// What the columns of a sheet mean, told from its header.
struct SheetLayout {
  /// The other names that people give the native columns.
  private static let aliases: [NativeField: [String]] = [
    .matchID: ["id", "gameid", "eventid", "fixtureid"],
    .teamA: ["home", "hometeam", "ht", "team1", "player1"],
    .teamB: ["away", "awayteam", "at", "team2", "player2", "visitor"],
    .startTime: ["start", "kickoff", "datetime", "commencetime", "kickofftime", "ko"],
    .league: ["div", "division", "competition"],
    .teamAOdds: ["1", "homeodds", "oddshome", "odds1", "homewin", "homeprice", "h"],
    .drawOdds: ["x", "draw", "oddsdraw", "oddsx", "tie", "drawprice", "d"],
    .teamBOdds: ["2", "awayodds", "oddsaway", "odds2", "awaywin", "awayprice", "a"],
    .overOdds: ["over"], .underOdds: ["under"], .bookmaker: ["book", "bookie", "sportsbook"],
  ]
  private static let priceFields: [NativeField] = [.teamAOdds, .drawOdds, .teamBOdds, .overOdds, .underOdds]

  private let columns: [NativeField: Int]
  private var startColumns: [Int]
  private let footballData: FootballDataColumns?

  init?(header: [String]) {
    // A spreadsheet may have taken the titles 1 and 2 for numbers.
    let names = header.map { Cell($0)?.number?.trimmed(2) ?? $0.looseName }
    var columns: [NativeField: Int] = [:]
    for (index, name) in names.enumerated().reversed() {
      if let field = NativeField(loosely: name) { columns[field] = index }
    }
    for (field, others) in Self.aliases where columns[field] == nil {
      columns[field] = names.firstIndex(where: others.contains)
    }
    // Beside a date, "Time" is the kick-off and not the time of the quote.
    let date = names.firstIndex { $0 == "date" || $0 == "matchdate" || $0 == "day" }
    startColumns = [
      date, columns.removeValue(forKey: .startTime) ?? (date == nil ? nil : columns.removeValue(forKey: .time)),
    ].compactMap { $0 }
    let hasMatches = columns[.teamA] != nil && columns[.teamB] != nil
    let hasPrices = Self.priceFields.contains(where: columns.keys.contains)
    guard hasMatches || hasPrices && columns[.matchID] != nil else { return nil }
    if hasMatches, startColumns.isEmpty { startColumns = columns.removeValue(forKey: .time).map { [$0] } ?? [] }
    self.columns = columns
    footballData = hasPrices ? nil : FootballDataColumns(header: header)
  }

  /// The column without which the rows would lose something, unnoticed.
  var missingColumn: String? {
    if startColumns.isEmpty, columns[.teamA] != nil, columns[.matchID] == nil { return "Date or startTime" }
    guard (columns[.teamAOdds] == nil) != (columns[.teamBOdds] == nil) else { return nil }
    return columns[.teamAOdds] == nil ? "1 or teamAOdds" : "2 or teamBOdds"
  }

  /// With ids, the prices may be in another file.
  var lacksPrices: Bool {
    footballData == nil && columns[.matchID] == nil && !Self.priceFields.contains(where: columns.keys.contains)
  }

  var knownOrder: DateOrder? { footballData == nil ? nil : .dmy }

  func start(in row: [String]) -> (text: String, date: SheetDate?) {
    let parts = startColumns.filter { $0 < row.count && !row[$0].isEmpty }.map { row[$0] }
    let text = parts.joined(separator: " ")
    // A date cell may have a midnight of its own, and a start cell a whole date.
    let serial = parts.first.flatMap { Int($0) == nil ? nil : SheetDate($0)?.instant(in: .dmy, zone: .utc) }
    let day = serial.map { CivilTime($0).dateText }
    let date = SheetDate(text) ?? parts.last.flatMap(SheetDate.init)
    guard date == nil, parts.count == 2 else { return (text, date) }
    return (text, SheetDate("\(day ?? String(parts[0].prefix { $0 != " " && $0 != "T" })) \(parts[1])"))
  }

  /// Appends the row's match and quotes. It throws what is wrong with them, after appending what is not.
  func read(_ row: [String], order: DateOrder, splitsSeasons: Bool, books: inout BookCache, into decoded: inout Decoded)
    throws(Mistake)
  {
    func cell(_ field: NativeField) -> Cell? { columns[field].flatMap { $0 < row.count ? Cell(row[$0]) : nil } }
    let numbers = Self.priceFields.compactMap { cell($0)?.number }
    let isAmerican = numbers.contains { $0 <= -100 } || numbers.count > 1 && numbers.allSatisfy { $0 >= 100 }
    var fixture = FixtureFields()
    var quote = QuoteFields()
    var badQuote: Mistake?
    for field in NativeField.allCases {
      guard var cell = cell(field), field != .matchID, !(Self.priceFields.contains(field) && cell.isBlankPrice) else {
        continue
      }
      cell.isAmerican = isAmerican
      cell.dateOrder = order
      if !quote.set(field, cell, books: &books) { try fixture.set(field, cell) }
    }
    if case (let text, let date) = start(in: row), !text.isEmpty {
      guard let date, let start = date.instant(in: order, zone: footballData == nil ? .local : .britain) else {
        throw Mistake("the date \(text.quoted) cannot be read; write it as 2025-07-04 13:00")
      }
      fixture.start = start
      fixture.isDateOnly = fixture.isDateOnly || date.isDateOnly
    }
    if let stoppage = quote.stoppage ?? nil { fixture.stoppage = stoppage }
    let quotes = footballData?.read(row, fixture: &fixture, books: &books, badCell: &badQuote)
    let title = "\(fixture.teamA ?? "") v \(fixture.teamB ?? "")"
    let id = cell(.matchID)?.matchID ?? MatchID("\(fixture.start?.iso ?? "") \(title.lowercased())")
    let event = try fixture.event(for: id)
    if splitsSeasons, let quotes, let listed = event?.fixture {
      decoded.seasonMatches.append(SeasonMatch(id: id, fixture: listed, quotes: quotes))
    } else if let event {
      decoded.events.append(event)
    } else if cell(.matchID) == nil {
      throw Mistake("the row names no match")
    }
    if !splitsSeasons, let quotes { decoded.events += quotes.latest.map { .quote(id, $0) } }
    if let badQuote { throw badQuote }
    if columns[.drawOdds] != nil, columns[.outcomes] == nil { quote.expectDraw() }
    if quote.isPresent { try quote.append(to: &decoded.events, of: id) }
  }
}
