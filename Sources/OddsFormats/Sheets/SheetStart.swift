import OddsModel

/// When a row's match starts, and when its prices were taken.
extension SheetLayout {
  func start(in row: [String], year: Int? = nil) -> (text: String, date: SheetDate?) {
    let parts = startColumns.compactMap { Cell(row, $0)?.string }
    let text = parts.joined(separator: " ")
    // A date cell may have a midnight of its own, and a start cell a whole date.
    let serial = parts.first.flatMap { Int($0) == nil ? nil : SheetDate($0)?.instant(in: .dmy, zone: .utc) }
    let day = serial.map { CivilTime($0).dateText }
    let date = SheetDate(text, year: year) ?? parts.last.flatMap { SheetDate($0) }
    guard date == nil, parts.count == 2 else { return (text, date) }
    return (text, SheetDate("\(day ?? String(parts[0].prefix { $0 != " " && $0 != "T" })) \(parts[1])", year: year))
  }

  /// The dates of a row that could show, or need, the order of day and month.
  func dates(in row: [String]) -> [(text: String, date: SheetDate?)] {
    let taken = takenColumns.lazy.compactMap { Cell(row, $0)?.string }.first
    let whole = start(in: row)
    return [whole.date == nil && taken != nil ? start(in: row, year: 2000) : whole]
      + (taken.map { [($0, SheetDate($0))] } ?? [])
  }

  func taken(in row: [String], order: DateOrder) throws(Mistake) -> Instant? {
    guard let column = takenColumns.first(where: { Cell(row, $0) != nil }) else { return nil }
    if let time = SheetDate(row[column])?.instant(in: order, zone: headings[column].zone ?? .local) {
      return time
    }
    throw Mistake(
      "\(headings[column].title.quoted) is \(row[column].quoted), but must be a time such as 2025-07-04T13:00:00Z; if it is not when the price was taken, add --columns ignore=\(headings[column].title.shellWord)"
    )
  }

  /// A start that lacks its year or its date is the next such one after `taken`, and `guess` then says which it lacked.
  func start(in row: [String], order: DateOrder, taken: Instant?) throws(Mistake) -> (
    time: Instant, isDateOnly: Bool, guess: String?
  )? {
    let (text, date) = start(in: row)
    let zone = zoneOfStart(isDateOnly: date?.isDateOnly == true)
    guard !text.isEmpty else { return nil }
    if let date, let time = date.instant(in: order, zone: zone) { return (time, date.isDateOnly, nil) }
    let lacksYear = date == nil && start(in: row, year: 2000).date != nil
    guard lacksYear || SheetDate("2000-01-01 " + text)?.isDateOnly == false else {
      throw Mistake("the date \(text.quoted) cannot be read; write it as 2025-07-04 13:00")
    }
    let part = lacksYear ? "year" : "date"
    guard let taken else {
      throw Mistake(
        "the start \(text.quoted) has no \(part); add it, or name the column of when the prices were taken with --columns taken=COLUMN"
      )
    }
    // A game may have begun a little before its prices were taken.
    let earliest = taken - (lacksYear ? .hours(24 * 7) : .hours(3))
    let days = [-24, 0, 24, 48].map { CivilTime(earliest + .hours($0)) }
    let tries =
      lacksYear
      ? (0...2).map { start(in: row, year: days[0].year + $0).date } : days.map { SheetDate("\($0.dateText) \(text)") }
    for case let date? in tries {
      if let time = date.instant(in: order, zone: zone), time >= earliest { return (time, date.isDateOnly, part) }
    }
    throw Mistake("the start \(text.quoted) has no \(part), and none fits when its prices were taken")
  }

  /// A bare date is held as a noon, which must fall on that date where it is shown.
  private func zoneOfStart(isDateOnly: Bool) -> Zone {
    let titled = startColumns.compactMap { headings[$0].zone }.last
    if let titled, !isDateOnly || titled == .utc { return titled }
    return footballData == nil ? .local : .britain
  }
}
