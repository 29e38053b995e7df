import OddsModel

/// Reads when a row's match starts, and when its prices were taken.
struct SheetClock {
  let now: Instant
  /// Nil until a date has shown it.
  var order: DateOrder?
  private let layout: SheetLayout
  private let zone: Zone?
  private var lastRow: [String] = []
  private var dates = TextMemo<SheetDate?>()

  init(_ layout: SheetLayout, options: ReadingOptions) {
    self.layout = layout
    (now, order, zone) = (options.now, options.dateOrder, options.zone)
  }

  /// The dates of a row that could show, or need, the order of day and month. None if they are the last row's.
  mutating func newDates(in row: [String]) -> [(text: String, date: SheetDate)] {
    let last = exchange(&lastRow, with: row)
    guard !row.matches(last, at: layout.startColumns) || !row.matches(last, at: layout.takenColumns) else { return [] }
    let taken = layout.takenColumns.lazy.compactMap { Cell(row, $0)?.string }.first
    let parts = startParts(in: row)
    let start = date(of: parts) ?? (taken == nil ? nil : Self.date(of: parts, year: 2000))
    return [
      start.map { (parts.joined(separator: " "), $0) }, taken.flatMap { text in date(of: [text]).map { (text, $0) } },
    ]
    .compactMap(\.self)
  }

  mutating func taken(in row: [String]) throws(Mistake) -> Instant? {
    guard let column = layout.takenColumns.first(where: { Cell(row, $0) != nil }) else { return nil }
    if let time = date(of: [row[column]])?.instant(in: order ?? .dmy, zone: zone(of: [column])) { return time }
    let title = layout.headings[column].title
    throw Mistake(
      "\(title.quoted) is \(row[column].quoted), but must be a time such as 2025-07-04T13:00:00Z; "
        + "if it is not when the price was taken, add --columns ignore=\(title.shellWord)")
  }

  /// A start that lacks its year or its date is the next such one after `taken`, and `guess` then says which it lacked.
  mutating func start(in row: [String], taken: Instant?) throws(Mistake) -> (
    time: Instant, isDateOnly: Bool, guess: String?
  )? {
    let parts = startParts(in: row)
    guard !parts.isEmpty else { return nil }
    var date = date(of: parts)
    if layout.hasFalseMidnights, parts.count == 1 { date = date?.withoutMidnight }
    if let date, let time = instant(of: date) { return (time, date.isDateOnly, nil) }
    let text = parts.joined(separator: " ")
    let lacksYear = date == nil && Self.date(of: parts, year: 2000) != nil
    guard lacksYear || SheetDate("2000-01-01 " + text)?.isDateOnly == false else {
      throw Mistake("the date \(text.quoted) cannot be read; write it as 2025-07-04 13:00")
    }
    let part = lacksYear ? "year" : "date"
    guard let taken else {
      throw Mistake(
        "the start \(text.quoted) has no \(part); add it, "
          + "or name the column of when the prices were taken with --columns taken=COLUMN")
    }
    // A game may have begun a little before its prices were taken.
    let earliest = taken - (lacksYear ? .hours(24 * 7) : .hours(3))
    let days = [-24, 0, 24, 48].map { CivilTime(earliest + .hours($0)) }
    let tries =
      lacksYear
      ? (0...2).map { Self.date(of: parts, year: days[0].year + $0) } : days.map { SheetDate("\($0.dateText) \(text)") }
    for case let date? in tries {
      if let time = instant(of: date), time >= earliest { return (time, date.isDateOnly, part) }
    }
    throw Mistake("the start \(text.quoted) has no \(part), and none fits when its prices were taken")
  }

  private func startParts(in row: [String]) -> [String] { layout.startColumns.compactMap { Cell(row, $0)?.string } }

  private mutating func date(of parts: [String]) -> SheetDate? {
    dates.value(of: parts.joined(separator: "\n")) { _ in Self.date(of: parts) }
  }

  private static func date(of parts: [String], year: Int? = nil) -> SheetDate? {
    // A start cell may have a whole date, and a date cell a midnight of its own.
    let date = SheetDate(parts.joined(separator: " "), year: year) ?? parts.last.flatMap { SheetDate($0) }
    guard date == nil, parts.count == 2 else { return date }
    let serial = Int(parts[0]) == nil ? nil : SheetDate(parts[0])?.instant(in: .dmy, zone: .utc)
    let day = serial.map { CivilTime($0).dateText } ?? String(parts[0].prefix { $0 != " " && $0 != "T" })
    return SheetDate("\(day) \(parts[1])", year: year)
  }

  /// A bare date is held as a noon, which must fall on that date where it is shown.
  private func instant(of start: SheetDate) -> Instant? {
    var zone = zone(of: layout.startColumns)
    if start.isDateOnly, zone != .utc { zone = layout.publisher == .footballData ? .britain : .local }
    return start.instant(in: order ?? .dmy, zone: zone)
  }

  /// A title's "local" is that of `--zone`.
  private func zone(of columns: [Int]) -> Zone {
    let titled = columns.compactMap { layout.headings[$0].zone }.last { $0 != .local }
    return titled ?? zone ?? layout.publisher?.zone ?? .local
  }
}
