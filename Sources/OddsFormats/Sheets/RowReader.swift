import OddsModel

/// Turns the rows of one sheet into matches and quotes.
struct RowReader {
  private struct Offer: Hashable {
    let match: MatchID
    let book: Book
    let stage: Heading.Stage
  }

  /// What a row's prices say of its match.
  private struct Additions: Equatable {
    let stoppage: Stoppage??
    let opening: Prices?
    let isAmbiguous: Bool
  }

  var clock: SheetClock
  var quotes: QuoteReader
  /// Its games may be of another year than their dates say.
  var areDatesInDoubt = false
  private(set) var hasQuotes = false
  /// What the starts lacked: their year, or their date.
  private(set) var guessedPart: String?
  /// Matches with a date and nothing more, which one book prices twice.
  private(set) var doubled: [MatchID: String] = [:]
  private(set) var results: SheetResults
  private let layout: SheetLayout
  private let matchColumns: [Int]
  private let splitsSeasons: Bool
  private var cutoff: FileCutoff?
  private let memory: SheetMemory
  private let hasStages: Bool
  private var moneylines: [Offer: Prices] = [:]
  /// A log has many rows running on one match, which is read and listed once.
  private var last: RowMatch?
  private var listed: Additions?
  /// The last row's events. They wait, as the next row may have the other side of a quote.
  private var held: (events: [Event], taken: Instant?) = ([], nil)

  init(_ layout: SheetLayout, options: ReadingOptions, memory: SheetMemory) {
    (self.layout, self.memory) = (layout, memory)
    matchColumns = layout.matchColumns
    clock = SheetClock(layout, options: options)
    results = SheetResults(now: options.now, areFinal: layout.publisher == .footballData, memory: memory)
    splitsSeasons = options.splitsSeasons && layout.publisher == .footballData
    quotes = QuoteReader(layout)
    cutoff = options.until.map(FileCutoff.init)
    hasStages = Set(layout.sets.map(\.stage)).count > 1
  }

  /// Appends the row's match and quotes. It throws what is wrong with them, after appending what is not.
  mutating func read(_ row: [String], into decoded: inout Decoded) throws(Mistake) {
    let match = match(of: row)
    if let mistake = match.mistake {
      release(into: &decoded)
      if match.isNamed { hold(quotes.withdrawals(by: row, of: match).map(\.quote), of: match) }
      throw mistake
    }
    let reading =
      match.badTime == nil
      ? quotes.read(row, of: match) : QuoteReader.Reading(quotes: quotes.withdrawals(by: row, of: match))
    let latest = latest(of: reading, in: match)
    hasQuotes = hasQuotes || latest.contains { !$0.isWithdrawal }
    results.note(latest)
    held.events.removeAll { event in
      guard case .quote(match.id, let quote) = event else { return false }
      return reading.completed.contains(quote.key.withoutDraw)
    }
    release(into: &decoded)
    let additions = Additions(
      stoppage: reading.stoppage, opening: opening(of: reading),
      isAmbiguous: areDatesInDoubt || isDoubled(match, by: reading.quotes))
    if splitsSeasons, let fixture = try listing(of: match, with: additions)?.fixture {
      let season = SeasonMatch.Quotes(early: reading.wholeQuotes(at: .plain), closing: reading.wholeQuotes(at: .close))
      decoded.seasonMatches.append(SeasonMatch(id: match.id, fixture: fixture, quotes: season))
    } else {
      if exchange(&listed, with: additions) != additions, let listing = try listing(of: match, with: additions) {
        held.events.append(listing)
      }
      hold(latest, of: match)
    }
    if let mistake = match.badTime ?? reading.mistake { throw mistake }
  }

  /// Hands over what was held for the next row.
  mutating func release(into decoded: inout Decoded) {
    let start = decoded.events.count
    decoded.events += held.events
    held.events.removeAll(keepingCapacity: true)
    cutoff?.cut(&decoded.events, from: start, at: held.taken)
  }

  mutating func finish(into decoded: inout Decoded) {
    release(into: &decoded)
    held = (results.lastEvents, nil)
    release(into: &decoded)
  }

  private mutating func hold(_ quotes: [Quote], of match: RowMatch) {
    for quote in quotes { held.events.append(.quote(match.id, quote)) }
    held.taken = match.taken
  }

  private mutating func match(of row: [String]) -> RowMatch {
    if let last, row.matches(last.cells, at: matchColumns) { return last }
    let match = RowMatch(row, in: layout, clock: &clock, results: &results)
    guessedPart = match.guessedPart ?? guessedPart
    (last, listed) = (match, nil)
    return match
  }

  private func listing(of match: RowMatch, with additions: Additions) throws(Mistake) -> Event? {
    var fields = match.fields
    fields.stoppage = additions.stoppage ?? fields.stoppage
    fields.opening = additions.opening
    fields.isAmbiguous = fields.isAmbiguous || additions.isAmbiguous
    return try fields.event(for: match.id)
  }

  private func latest(of reading: QuoteReader.Reading, in match: RowMatch) -> [Quote] {
    let isTimed = match.taken != nil
    if isTimed, !hasStages, reading.quotes.allSatisfy({ $0.stage == .plain }) { return reading.quotes.map(\.quote) }
    // Beside later ones in a history, an opening price is not one of the row's own time.
    return memory.stages.admit(reading.quotes.filter { !(isTimed && hasStages && $0.stage == .open) }, of: match.id)
  }

  /// The best of its opening moneylines, where it has later ones. Those of football-data are its plain ones.
  private func opening(of reading: QuoteReader.Reading) -> Prices? {
    let stage: Heading.Stage = layout.publisher == .footballData ? .plain : .open
    guard hasStages, reading.quotes.contains(where: { $0.stage > stage && $0.quote.bet.isGameMoneyline }),
      case let all = reading.wholeQuotes(at: stage).filter(\.bet.isGameMoneyline), !all.isEmpty
    else { return nil }
    return Prices(Selection.results) { side in all.compactMap { $0.price(of: side) }.max() }
  }

  private mutating func isDoubled(_ match: RowMatch, by quotes: [StagedQuote]) -> Bool {
    guard !match.isNamed, match.taken == nil, match.fields.isDateOnly else { return false }
    for (stage, quote) in quotes where quote.bet.isGameMoneyline && quote.hasPrices {
      let prices = quote.prices
      let offer = Offer(match: match.id, book: quote.book, stage: stage)
      guard let earlier = moneylines.updateValue(prices, forKey: offer) else { continue }
      if Selection.results.contains(where: { earlier[$0] != nil && prices[$0] != nil && earlier[$0] != prices[$0] }) {
        doubled[match.id] = match.title
      }
    }
    return doubled[match.id] != nil
  }
}
