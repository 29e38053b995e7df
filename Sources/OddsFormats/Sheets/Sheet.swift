import OddsModel

/// The rows below a header: when each can be read, and what must be said of them all.
struct Sheet {
  private let name: String
  private let header: [String]
  private let titles: Set<String>
  private let options: ReadingOptions
  private let memory: SheetMemory
  private var teamRows: TeamRows?
  private var layout: SheetLayout
  /// Nil until the first rows have borne out the titles.
  private var reader: RowReader?
  /// Rows that wait for a sample, for a date that shows whether days come first, or for a price that shows its notation.
  private var waiting: [(number: Int, cells: [String])] = []
  private var sample: [[String]] = []
  /// The first row to fill each column, which may lie beyond the sample.
  private var firstFilled: [[String]] = []
  private var emptyColumns: [Int]
  /// The first that could have the day or the month first.
  private var ambiguousDate: (line: Int, text: String)?
  private var notes: [String] = []
  private var faults: RowFaults

  /// Nil unless the titles are a header.
  init?(header: [String], name: String, options: ReadingOptions, memory: SheetMemory) {
    let headings = header.map(options.columns.heading)
    teamRows = TeamRows(headings, season: Season(fileName: name, now: options.now))
    layout = SheetLayout(teamRows?.headings ?? headings, isByTeam: teamRows != nil)
    guard layout.isHeader else { return nil }
    (self.name, self.header, self.options, self.memory) = (name, header, options, memory)
    titles = Set(header)
    emptyColumns = Array(layout.headings.indices)
    faults = RowFaults(sheet: name)
  }

  private var advice: SheetAdvice { SheetAdvice(layout: layout, rows: sample + firstFilled) }

  /// What it held that is no part of the board, or had to be guessed.
  var warnings: [String] {
    // With ids, its prices may be in another file.
    if let whyNoPrices, !layout.hasIDs { return ["\(name): \(whyNoPrices)"] }
    let absent = options.columns.absent(from: header)
    let doubled = reader?.doubled.values.sorted() ?? []
    let guesses: [String?] = [
      absent.isEmpty ? nil : "has no column for --columns \(absent.joined(separator: ","))",
      teamRows?.season.warning,
      layout.numberedPrice(in: sample).map {
        "\($0.quoted) is read as the home side's, though the away side comes first"
      },
      reader?.guessedPart.map {
        "its starts have no \($0); each is taken to be the next one after its prices were taken"
      },
      doubled.first.map {
        "one book prices \($0)\(doubled.count > 1 ? " and \(doubled.count - 1) more" : "") twice on one day; "
          + "that may be a doubleheader, and gives no signal. Add start times or ids"
      },
    ]
    let skipped = notes + advice.unusedColumns + (reader?.results.warnings ?? []) + faults.repeats
    return (guesses.compactMap(\.self) + skipped.map { "skipped " + $0 }).map { "\(name): \($0)" }
  }

  /// Nil if it gave a price, or is of a kind that need not.
  var whyNoPrices: Mistake? {
    let mayBeEmpty = !layout.needsPrices || layout.sets.flatMap(\.prices).contains { layout.headings[$0].isNative }
    guard reader?.hasQuotes != true, faults.first != nil || !mayBeEmpty && (!sample.isEmpty || layout.sets.isEmpty)
    else { return nil }
    return advice.refusal(firstProblem: notes.first.map { "Skipped " + $0 } ?? faults.first)
  }

  /// Nil unless some rows are being held back.
  var whyWaiting: String? {
    guard !waiting.isEmpty else { return nil }
    guard reader != nil else {
      return "rows wait until \(SheetLayout.sampleRows) bear out the titles; name the columns with --columns"
    }
    return isAwaitingOrder
      ? "rows wait, as the day or the month could be first; add --date-order"
      : "rows wait for a price that shows whether they are American"
  }

  /// It begins as this header does, or it has no date or price.
  func mayBeOtherHeader(_ row: [String]) -> Bool {
    (row.prefix(2).allSatisfy(titles.contains) || !row.contains(where: Self.isFigure)) && row != header
  }

  /// "2.10", "+110" or "2030-05-04T19:00Z", but not the titles "1", "1XBH" or "888sport".
  private static func isFigure(_ cell: String) -> Bool {
    cell.utf8.count > 1 && cell.utf8.prefix(4).allSatisfy { $0 < UInt8(ascii: "A") }
  }

  mutating func add(_ row: [String], line: Int, into decoded: inout Decoded) throws(Mistake) {
    // Files that were joined together repeat their header.
    guard row.first != header.first || row != header, let cells = game(endingWith: row, line: line) else { return }
    keepAsSample(cells)
    waiting.append((line, cells))
    if reader != nil {
      noteDates(in: cells, line: line)
      if sample.count < SheetLayout.sampleRows { reader?.quotes.layout.learnNotation(from: cells) }
    } else if sample.count == SheetLayout.sampleRows || options.kind != .file && !layout.wantsSample {
      try check()
    }
    if reader != nil, !isAwaitingOrder, !isAwaitingNotation { readWaiting(into: &decoded) }
  }

  /// For a pipe, whose next row may be long in coming.
  mutating func release(into decoded: inout Decoded) { reader?.release(into: &decoded) }

  mutating func finish(lastLine: Int, into decoded: inout Decoded) throws(Mistake) {
    if teamRows?.isUnfinished == true { faults.note(Mistake("the last team's row has no opponent's"), line: lastLine) }
    if reader == nil { try check() }
    if isAwaitingOrder, let (line, text) = ambiguousDate {
      guard let order = layout.publisher?.order else { throw Mistake(ambiguousDate: text, line: line) }
      reader?.clock.order = order
    }
    readWaiting(into: &decoded)
    reader?.finish(into: &decoded)
    if whyNoPrices == nil || layout.hasIDs { decoded.append(faults.held.take()) }
  }

  private var isAwaitingOrder: Bool { ambiguousDate != nil && reader?.clock.order == nil }

  private var isAwaitingNotation: Bool {
    sample.count < SheetLayout.sampleRows
      && waiting.contains { reader?.quotes.layout.hasPriceInDoubt(in: $0.cells) == true }
  }

  private mutating func game(endingWith row: [String], line: Int) -> [String]? {
    do { return teamRows == nil ? row : try teamRows?.game(endingWith: row) } catch {
      faults.note(error, line: line)
      return nil
    }
  }

  private mutating func keepAsSample(_ cells: [String]) {
    let emptyBefore = emptyColumns.count
    emptyColumns.removeAll { Cell(cells, $0)?.isBlank == false }
    if sample.count < SheetLayout.sampleRows {
      sample.append(cells)
    } else if emptyColumns.count < emptyBefore {
      firstFilled.append(cells)
    }
  }

  private mutating func check() throws(Mistake) {
    notes = layout.check(against: sample)
    if layout.isUnreadable { throw advice.refusal(firstProblem: notes.first ?? faults.first) }
    reader = RowReader(layout, options: options, memory: memory)
    reader?.areDatesInDoubt = teamRows?.season.isGuessed == true
    for (line, cells) in waiting { noteDates(in: cells, line: line) }
  }

  private mutating func noteDates(in cells: [String], line: Int) {
    guard reader?.clock.order == nil else { return }
    for (text, date) in reader?.clock.newDates(in: cells) ?? [] {
      if let order = date.provenOrder { reader?.clock.order = order }
      if date.isAmbiguous, ambiguousDate == nil { ambiguousDate = (line, text) }
    }
  }

  private mutating func readWaiting(into decoded: inout Decoded) {
    for (number, cells) in waiting {
      do { try reader?.read(cells, into: &decoded) } catch { faults.note(error, line: number) }
    }
    waiting.removeAll(keepingCapacity: true)
    if reader?.hasQuotes == true, !faults.held.isEmpty { decoded.append(faults.held.take()) }
  }
}

/// What is wrong with a sheet's rows. A fault that many share is told once.
private struct RowFaults {
  let sheet: String
  private(set) var first: String?
  /// Until the sheet has given a price, they may all be one that its refusal names.
  var held = Decoded()
  /// For each kind, the first that was reported and how many more there were.
  private var kinds: [String: (line: Int, more: Int)] = [:]

  init(sheet: String) { self.sheet = sheet }

  var repeats: [String] {
    kinds.values.filter { $0.more > 0 }.sorted { $0.line < $1.line }.map {
      "\($0.more.counting("more row")) for the same reason as line \($0.line)"
    }
  }

  mutating func note(_ mistake: Mistake, line: Int) {
    let problem = "line \(line): \(mistake)"
    first = first ?? problem
    // What stands between quotation marks is the row's own.
    let parts = mistake.description.split(separator: "\"", omittingEmptySubsequences: false)
    let kind = stride(from: 0, to: min(parts.count, 3), by: 2).map { parts[$0] }.joined()
    if kinds[kind] == nil {
      kinds[kind] = (line, 0)
      held.skip("\(sheet): \(problem)")
    } else {
      kinds[kind]?.more += 1
      held.skipSilently()
    }
  }
}
