import OddsModel

/// The rows below a header: when each can be read, and what must be said of them all.
struct Sheet {
  private let name: String
  private let names: ColumnNames
  private var reader: RowReader
  private var order: DateOrder?
  /// Rows that wait for a sample, for a date that shows whether days come first, or for a price that shows its notation.
  private var waiting: [(number: Int, cells: [String])] = []
  private var sample: [[String]] = []
  /// The first row to fill each column, which may lie beyond the sample.
  private var firstFilled: [[String]] = []
  private var emptyColumns: [Int]
  private var isChecked: Bool
  private var hasAmbiguousDate = false
  private var notes: [String] = []
  /// For each kind of fault, the first that was reported and how many more there were.
  private var faults: [String: (line: Int, more: Int)] = [:]
  private var firstProblem: String?
  /// Until the sheet has given a price, its faults may all be one that the refusal names.
  private var heldProblems = Decoded()

  init(_ layout: SheetLayout, name: String, options: ReadingOptions) {
    self.name = name
    names = options.columns
    reader = RowReader(layout, options: options)
    emptyColumns = Array(layout.headings.indices)
    order = options.dateOrder ?? layout.knownOrder
    isChecked = !layout.wantsSample && !layout.isUnreadable
  }

  private var advice: SheetAdvice { SheetAdvice(layout: reader.layout, rows: sample + firstFilled) }

  /// What it held that is no part of the board, or had to be guessed.
  var warnings: [String] {
    let titles = Set(reader.layout.headings.map { ColumnNames.key(of: $0.title) })
    let absent = names.meanings.filter { !titles.contains($0.key) }.map { "\($0.value)=\($0.key)" }.sorted()
    let doubled = reader.doubled.values.sorted()
    let all: [String?] = [
      absent.isEmpty ? nil : "has no column for --columns \(absent.joined(separator: ","))",
      reader.guessedPart.map {
        "its starts have no \($0); each is taken to be the next one after its prices were taken"
      },
      doubled.first.map {
        "one book prices \($0)\(doubled.count > 1 ? " and \(doubled.count - 1) more" : "") twice on one day; that may be a doubleheader, and gives no signal. Add start times or ids"
      },
    ]
    let repeats = faults.values.filter { $0.more > 0 }.sorted { $0.line < $1.line }.map {
      "\($0.more.counting("more row")) for the same reason as line \($0.line)"
    }
    let skipped = notes + advice.unusedColumns + reader.results.warnings + repeats
    return (all.compactMap { $0 } + skipped.map { "skipped " + $0 }).map { "\(name): \($0)" }
  }

  /// Nil if it gave a price, or is of a kind that need not.
  var whyNoPrices: Mistake? {
    let layout = reader.layout
    let isOwn = layout.footballData != nil || layout.headings.contains { $0.role == .field(.teamAOdds) && $0.rank == 0 }
    guard !reader.hasQuotes, !isOwn || firstProblem != nil, !sample.isEmpty || !layout.hasPrices else { return nil }
    return advice.refusal(firstProblem: notes.first.map { "Skipped " + $0 } ?? firstProblem)
  }

  /// Nil unless some rows are being held back.
  var whyWaiting: String? {
    guard !waiting.isEmpty else { return nil }
    guard isChecked else {
      return "rows wait until \(SheetLayout.sampleRows) bear out the titles; name the columns with --columns"
    }
    return order == nil && hasAmbiguousDate
      ? "rows wait, as the day or the month could be first; add --date-order"
      : "rows wait for a price that shows whether they are American"
  }

  mutating func add(_ cells: [String], line: Int, into decoded: inout Decoded) throws(Mistake) {
    let stillEmpty = emptyColumns.filter { Cell(cells, $0)?.isBlankPrice ?? true }
    if sample.count < SheetLayout.sampleRows {
      sample.append(cells)
      reader.layout.learnNotation(from: cells)
    } else if stillEmpty != emptyColumns {
      firstFilled.append(cells)
    }
    emptyColumns = stillEmpty
    let dates = order == nil ? reader.layout.dates(in: cells).compactMap(\.date) : []
    order = order ?? dates.lazy.compactMap(\.provenOrder).first
    waiting.append((line, cells))
    if sample.count == SheetLayout.sampleRows { try check() }
    guard isChecked, order != nil || !isAwaitingOrder(adding: dates), !isAwaitingNotation else { return }
    readWaiting(into: &decoded)
  }

  mutating func finish(into decoded: inout Decoded) throws(Mistake) {
    try check()
    for (number, cells) in waiting where order == nil {
      guard let text = reader.layout.dates(in: cells).first(where: { $0.date?.isAmbiguous == true })?.text else {
        continue
      }
      throw Mistake(
        "line \(number): \(text.quoted) could have the day or the month first; add --date-order dmy or --date-order mdy"
      )
    }
    readWaiting(into: &decoded)
    reader.finish(into: &decoded)
    if whyNoPrices == nil || reader.layout.hasIDs { decoded.append(heldProblems.take()) }
  }

  private var isAwaitingNotation: Bool {
    sample.count < SheetLayout.sampleRows && waiting.contains { reader.layout.hasPriceInDoubt(in: $0.cells) }
  }

  private mutating func isAwaitingOrder(adding dates: [SheetDate]) -> Bool {
    hasAmbiguousDate = hasAmbiguousDate || dates.contains(where: \.isAmbiguous)
    return hasAmbiguousDate
  }

  private mutating func check() throws(Mistake) {
    guard !exchange(&isChecked, with: true) else { return }
    notes = reader.layout.check(against: sample)
    hasAmbiguousDate =
      order == nil && sample.contains { reader.layout.dates(in: $0).contains { $0.date?.isAmbiguous == true } }
    if reader.layout.isUnreadable { throw advice.refusal(firstProblem: notes.first) }
  }

  private mutating func readWaiting(into decoded: inout Decoded) {
    for (number, cells) in exchange(&waiting, with: []) {
      do { try reader.read(cells, order: order ?? .dmy, into: &decoded) } catch { note(error, in: cells, line: number) }
    }
    if reader.hasQuotes, !heldProblems.isEmpty { decoded.append(heldProblems.take()) }
  }

  private mutating func note(_ mistake: Mistake, in cells: [String], line: Int) {
    // Files that were joined together repeat their header.
    guard !cells.elementsEqual(reader.layout.headings, by: { $0.looseName == $1.title.looseName }) else { return }
    let problem = "line \(line): \(mistake)"
    firstProblem = firstProblem ?? problem
    // What stands between quotation marks is the row's own.
    let kind = mistake.description.split(separator: "\"").enumerated().filter { $0.offset % 2 == 0 }.prefix(2).map(
      \.element
    ).joined()
    if faults[kind] == nil {
      faults[kind] = (line, 0)
      heldProblems.skip("\(name): \(problem)")
    } else {
      faults[kind]?.more += 1
      heldProblems.skipSilently()
    }
  }
}

extension SheetLayout {
  /// It lacks something without which no row is of use. With ids, the matches or the prices may be in another file.
  var isUnreadable: Bool {
    let isOneSided = sets.contains { set in set.columns.count { $0.field == .teamAOdds || $0.field == .teamBOdds } == 1
    }
    return isOneSided || !hasIDs && (startColumns.isEmpty || !hasGames || !hasPrices)
  }
}
