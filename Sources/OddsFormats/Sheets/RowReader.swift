import OddsModel

/// Turns the rows of one sheet into matches and quotes.
struct RowReader {
  var layout: SheetLayout
  private(set) var hasQuotes = false
  /// What the starts lacked: their year, or their date.
  private(set) var guessedPart: String?
  /// Matches with a date and nothing more, which one book prices twice.
  private(set) var doubled: [MatchID: String] = [:]
  private(set) var results: SheetResults
  private let splitsSeasons: Bool
  private var cutoff: FileCutoff?
  private var closes = ClosingRows()
  /// Some row has priced two markets.
  private var joinsMarkets = false
  private var moneylines: [Pair: Prices] = [:]
  private var books = BookCache()

  private struct Pair: Hashable {
    let match: MatchID
    let book: Book
  }

  init(_ layout: SheetLayout, options: ReadingOptions) {
    self.layout = layout
    results = SheetResults(now: options.now)
    splitsSeasons = options.splitsSeasons
    cutoff = options.until.map(FileCutoff.init)
  }

  /// Appends the row's match and quotes. It throws what is wrong with them, after appending what is not.
  mutating func read(_ row: [String], order: DateOrder, into decoded: inout Decoded) throws(Mistake) {
    var mistake: Mistake?
    var taken: Instant?
    do { taken = try layout.taken(in: row, order: order) } catch { mistake = error }
    let start = decoded.events.count
    defer { cutoff?.cut(&decoded.events, from: start, at: taken) }
    let isTimeBad = mistake != nil
    let named = layout.cell(.field(.matchID), in: row)?.matchID
    var fields = FixtureFields()
    do { try describe(&fields, by: row, order: order, taken: taken) } catch {
      if let named { decoded.events += withdrawals(by: row, of: named, fixture: fields, taken: taken) }
      throw error
    }
    let title = "\(fields.teamA ?? "") v \(fields.teamB ?? "")"
    let id = named ?? MatchID("\(fields.start?.iso ?? "") \(title.lowercased())")

    let season = layout.footballData?.read(row, fixture: &fields, books: &books, badCell: &mistake)
    var quotes: [Event] = season?.latest.map { .quote(id, $0) } ?? []
    quotes +=
      isTimeBad
      ? withdrawals(by: row, of: id, fixture: fields, taken: nil)
      : self.quotes(in: row, of: id, fixture: &fields, taken: taken, badCell: &mistake)
    if layout.hasScores {
      let status = layout.cell(.field(.status), in: row)?.string
      results.add(layout.scoreCells(in: row), status: status, taken: taken, to: &fields, id: id)
      results.note(quotes)
      fields.ending = fields.ending ?? layout.cell(.overtime, in: row)?.string.flatMap(SheetResults.ending(ifOvertime:))
    }
    var listing: Event?
    do { listing = try fields.event(for: id) } catch {
      if named != nil { decoded.events += withdrawals(by: row, of: id, fixture: fields, taken: taken) }
      throw error
    }
    guard listing != nil || named != nil else { throw Mistake("the row names no match") }
    if named == nil, taken == nil, layout.footballData == nil, var fixture = listing?.fixture, fixture.isDateOnly,
      isDoubled(id, title: title, by: quotes)
    {
      fixture.isAmbiguous = true
      listing = .fixture(id, fixture)
    }
    if splitsSeasons, let season, let fixture = listing?.fixture {
      decoded.seasonMatches.append(SeasonMatch(id: id, fixture: fixture, quotes: season))
    } else {
      decoded.events += (listing.map { [$0] } ?? []) + quotes
    }
    hasQuotes = hasQuotes || quotes.contains(where: \.isOffer)
    if let mistake { throw mistake }
  }

  mutating func finish(into decoded: inout Decoded) {
    let start = decoded.events.count
    decoded.events += results.lastEvents
    cutoff?.cut(&decoded.events, from: start, at: nil)
  }

  private mutating func quotes(
    in row: [String], of id: MatchID, fixture: inout FixtureFields, taken: Instant?, badCell: inout Mistake?
  ) -> [Event] {
    var events: [Event] = []
    if !joinsMarkets, taken != nil, layout.hasSeveralMarkets { joinsMarkets = pricedMarkets(in: row).count > 1 }
    for set in layout.sets {
      let early = set.fallback(in: row)
      var own: [Event] = []
      do { try read(early ?? set, in: row, of: id, taken: taken, fixture: &fixture, into: &own) } catch {
        badCell = badCell ?? error
      }
      events += set.early.isEmpty ? own : closes.admit(own, of: id, areEarly: early != nil)
    }
    guard layout.outcomes != nil else { return events }
    do {
      let quotes = try outcomes(in: row, of: id, fixture: fixture, taken: taken, badCell: &badCell)
      return events + quotes.map { .quote(id, $0) }
    } catch {
      badCell = error
      return events
    }
  }

  /// For a row whose prices cannot be used. Its books have moved on, so their earlier prices must not stand.
  private mutating func withdrawals(by row: [String], of id: MatchID, fixture: FixtureFields, taken: Instant?)
    -> [Event]
  {
    var fixture = fixture
    var ignored: Mistake?
    var withdrawals: [Event] = []
    for case .quote(_, let quote) in quotes(in: row, of: id, fixture: &fixture, taken: taken, badCell: &ignored) {
      var withdrawal = Quote(withdrawing: quote.key)
      withdrawal.time = taken
      withdrawals.append(.quote(id, withdrawal))
      layout.outcomes?.forget(quote.key, of: id)
    }
    return withdrawals
  }

  private mutating func describe(_ fixture: inout FixtureFields, by row: [String], order: DateOrder, taken: Instant?)
    throws(Mistake)
  {
    for (field, index) in layout.fixtureColumns {
      if let cell = Cell(row, index) { try fixture.set(field, cell) }
    }
    if !layout.hasTeams, let game = layout.cell(.game, in: row)?.name {
      (fixture.teamA, fixture.teamB) = try Self.teams(in: game)
    }
    if let start = try layout.start(in: row, order: order, taken: taken) {
      fixture.start = start.time
      fixture.isDateOnly = fixture.isDateOnly || start.isDateOnly
      guessedPart = start.guess ?? guessedPart
    }
  }

  /// The home side first.
  private static func teams(in game: String) throws(Mistake) -> (String, String) {
    let words = game.replacing("@", with: " @ ").split(separator: " ")
    for marks in [["@"], ["vs", "vs.", "v", "v."], ["-", "–", "—"], ["at"], ["x"]] {
      let cuts = words.indices.dropFirst().dropLast().filter { marks.contains(words[$0].lowercased()) }
      guard cuts.count == 1 else { continue }
      let (first, second) = (words[..<cuts[0]].joined(separator: " "), words[(cuts[0] + 1)...].joined(separator: " "))
      return marks == ["@"] || marks == ["at"] ? (second, first) : (first, second)
    }
    throw Mistake("the game \(game.quoted) must be written as Home vs Away, or Away @ Home")
  }

  private mutating func read(
    _ set: PriceColumns, in row: [String], of id: MatchID, taken: Instant?, fixture: inout FixtureFields,
    into events: inout [Event]
  ) throws(Mistake) {
    var cells = set.columns.compactMap { column in Cell(row, column.index).map { (field: column.field, cell: $0) } }
    let filledCells = cells.count
    cells.removeAll { PriceColumns.priceFields.contains($0.field) && $0.cell.isBlankPrice }
    let hasBlankMark = cells.count < filledCells
    let prices = cells.filter { PriceColumns.priceFields.contains($0.field) }.map(\.cell)
    let isWithdrawn = prices.isEmpty && hasBlankMark && taken != nil && speaksOfMarket(of: set, row)
    guard set.market == nil || !prices.isEmpty || isWithdrawn else { return }
    let isAmerican = layout.notation.areAmerican(learningFrom: prices, of: layout.bookName(of: set, in: row))
    var quote = QuoteFields()
    func fill(_ field: NativeField, _ text: String?) {
      if let cell = text.flatMap(Cell.init) { _ = quote.set(field, cell, books: &books) }
    }
    for (field, var cell) in cells {
      cell.isAmerican = isAmerican
      if field == .market, let named = try? SheetMarket(cell.string ?? ""), named.stat == nil {
        fill(.market, named.market.rawValue)
        fill(.period, named.period)
        fill(.alternate, named.isAlternate ? "true" : nil)
      } else if field == .line, cell.number == nil, let line = cell.line {
        fill(.line, line.value.trimmed(2))
      } else {
        _ = quote.set(field, cell, books: &books)
      }
    }
    fill(.bookmaker, set.book)
    fill(.market, set.market?.rawValue)
    fill(.alternate, set.isAlternate ? "true" : nil)
    quote.setTime(taken)
    if isWithdrawn, !quote.isPresent, quote.stoppage == nil {
      fill(.line, try? set.line(in: row)?.value.trimmed(2))
      events += quote.statedWithdrawal.map { .quote(id, $0) }
      return
    }
    do { fill(.line, try set.line(in: row)?.value.trimmed(2)) } catch {
      // With no line, this gives the quote's withdrawal.
      try? quote.append(to: &events, of: id)
      throw error
    }
    if let stoppage = quote.stoppage ?? nil { fixture.stoppage = stoppage }
    if case let opening = layout.prices(of: set, in: row, from: set.opening), !opening.isEmpty {
      fixture.opening = opening
    }
    if set.columns.contains(where: { $0.field == .drawOdds }), layout.columns[.field(.outcomes)] == nil {
      quote.expectDraw()
    }
    if set.market ?? .moneyline == .moneyline,
      layout.hidesDraw(beside: layout.prices(of: set, in: row), in: row, isAmerican: isAmerican)
    {
      quote.expectDraw(below: 0)
    }
    if quote.isPresent { try quote.append(to: &events, of: id) }
  }

  /// A log with a row for each market marks the other markets' cells as blank, and means nothing by that.
  private func speaksOfMarket(of set: PriceColumns, _ row: [String]) -> Bool {
    joinsMarkets || pricedMarkets(in: row).isSubset(of: [set.market])
  }

  private func pricedMarkets(in row: [String]) -> Set<Market?> {
    Set(layout.sets.filter { !layout.prices(of: $0, in: row).isEmpty }.map(\.market))
  }

  private mutating func outcomes(
    in row: [String], of id: MatchID, fixture: FixtureFields, taken: Instant?, badCell: inout Mistake?
  ) throws(Mistake)
    -> [Quote]
  {
    let named = try SheetMarket(layout.cell(.field(.market), in: row)?.string ?? "moneyline")
    guard let book = books.book(named: layout.bookName(in: row)) else {
      throw Mistake("the book's name is too long")
    }
    var quote = Quote(book: book, flags: named.isAlternate && named.market != .moneyline ? .alternate : [], time: taken)
    let subject = named.stat == nil ? nil : layout.cell(.field(.subject), in: row)?.name
    guard named.stat == nil || subject != nil else {
      throw Mistake("a prop needs its player, in a column named description")
    }
    let period = named.period ?? layout.cell(.field(.period), in: row)?.name
    quote.bet = Bet(named.market, period: Period(period), subject: subject, stat: named.stat)
    let prices = layout.outcomes?.prices(in: row, of: layout.bookName(in: row)) ?? []
    let areAmerican = prices.map { layout.notation.areAmerican(learningFrom: $0.cells, of: $0.book) }
    return try layout.outcomes?.quotes(
      in: row, like: quote, of: id, fixture: fixture, areAmerican: areAmerican, badCell: &badCell) ?? []
  }

  private mutating func isDoubled(_ id: MatchID, title: String, by events: [Event]) -> Bool {
    for case .quote(_, let quote) in events where quote.bet.isGameMoneyline && quote.hasPrices {
      guard let earlier = moneylines.updateValue(quote.prices, forKey: Pair(match: id, book: quote.book)) else {
        continue
      }
      if Selection.results.contains(where: { earlier[$0] != nil && earlier[$0] != quote.prices[$0] }) {
        doubled[id] = title
      }
    }
    return doubled[id] != nil
  }
}
