import OddsModel

/// The rows below one header of the user's model.
package struct ModelSheet {
  static let figureTitles = "home_win_prob, home_spread or total"
  package static let noHeader = Mistake(
    "it is no sheet with a home and an away column; a model is CSV or .xlsx, with date, home, away and \(figureTitles)")

  package private(set) var rows: [Model.Row] = []
  /// Each with its line, or with none for the header.
  package private(set) var warnings: [String] = []
  private let columns: ModelColumns
  private let order: DateOrder
  private let zone: Zone
  /// Its chances run to 100, though they have no %.
  private let isInPercent: Bool

  package init(header: SheetRow, body: [SheetRow], options: ReadingOptions) throws(Mistake) {
    let columns = try ModelColumns(header.cells)
    // Files that were joined together repeat their header.
    let body = body.filter { $0.cells != header.cells }
    let chances = (Selection.results + [nil] as [Selection?]).flatMap { side in
      body.compactMap { Cell($0.cells, columns.places[.chance(side)])?.number }
    }
    self.columns = columns
    isInPercent = 2 * chances.count { $0 > 1 } > chances.count
    order = if let order = options.dateOrder { order } else { try Self.order(of: body, in: columns) }
    zone = options.zone ?? .local
    if !columns.ignored.isEmpty {
      warnings.append(
        "not used: " + columns.ignored.prefix(12).map(\.quoted).joined(separator: ", ")
          + (columns.ignored.count > 12 ? " and more" : ""))
    }
    if let unsided = columns.unsided, !columns.namesPick, let place = columns.places[.team(.teamA)],
      case let side = columns.titles[place], side.letters != "team"
    {
      warnings.append("\(unsided.quoted) is taken to be that of \(side.quoted)")
    }
    for row in body {
      do { rows.append(try read(row)) } catch { warnings.append("line \(row.line) is skipped: \(error)") }
    }
  }

  private static func order(of body: [SheetRow], in columns: ModelColumns) throws(Mistake) -> DateOrder {
    let dates = body.compactMap { row in
      Cell(row.cells, columns.places[.date])?.string.flatMap { text in SheetDate(text).map { (row.line, text, $0) } }
    }
    if let proven = dates.lazy.compactMap(\.2.provenOrder).first { return proven }
    guard let (line, text, _) = dates.first(where: \.2.isAmbiguous) else { return .dmy }
    throw Mistake(ambiguousDate: text, line: line)
  }

  private func read(_ row: SheetRow) throws(Mistake) -> Model.Row {
    let cells = row.cells
    guard cells.dropFirst(columns.titles.count).allSatisfy(\.isEmpty) else {
      throw Mistake("it has more cells than there are titles")
    }
    let (team, opponent) = try teams(in: cells)
    guard [team, opponent ?? ""].allSatisfy({ $0.utf8.count <= Limits.nameBytes }) else {
      throw Mistake("a name is over \(Limits.nameBytes) bytes long")
    }
    var read = Model.Row(line: row.line, team: team, opponent: opponent)
    if let day = cell(.date, in: cells)?.string {
      let withTime = cell(.time, in: cells)?.string.flatMap { SheetDate("\(day) \($0)") }
      guard let date = withTime ?? SheetDate(day),
        let start = date.instant(in: order, zone: date.isDateOnly ? .local : zone)
      else {
        throw Mistake("the date \(day.quoted) cannot be read; write it as 2025-07-04")
      }
      (read.start, read.isDateOnly) = (start, date.isDateOnly)
    }
    read.forecast = try forecast(in: cells, picking: pick(in: cells, of: read))
    guard !read.forecast.markets.isEmpty else { throw Mistake("it has no figure") }
    return read
  }

  private func cell(_ role: ModelColumns.Role, in cells: [String]) -> Cell? {
    Cell(cells, columns.places[role]).flatMap { $0.isBlank ? nil : $0 }
  }

  private func teams(in cells: [String]) throws(Mistake) -> (String, String?) {
    if let team = cell(.team(.teamA), in: cells)?.string { return (team, cell(.team(.teamB), in: cells)?.string) }
    let game = cell(.game, in: cells)?.string ?? ""
    for separator in [" @ ", "@", " at ", " vs. ", " vs ", " v ", " - "] {
      guard case let names = game.split(separator: separator).map(\.trimmed), names.count == 2 else { continue }
      return ["@", "at"].contains(separator.trimmed) ? (names[1], names[0]) : (names[0], names[1])
    }
    throw Mistake("it names no teams")
  }

  /// The side of the figures that name none.
  private func pick(in cells: [String], of row: Model.Row) throws(Mistake) -> Selection {
    guard columns.namesPick, columns.unsided != nil else { return .teamA }
    let picked = (cell(.pick, in: cells) ?? cell(.favourite, in: cells))?.string ?? ""
    let names = [row.team, row.opponent ?? ""].map(\.letters)
    let same = names.map { $0 == picked.letters }
    let fits = same.contains(true) ? same : names.map { !picked.isEmpty && $0.contains(picked.letters) }
    guard fits[0] != fits[1] else {
      throw Mistake("its pick \(picked.quoted) must be one of its teams, as they are written")
    }
    return fits[0] ? .teamA : .teamB
  }

  private func forecast(in cells: [String], picking pick: Selection) throws(Mistake) -> Forecast {
    func figure(_ role: ModelColumns.Role, _ kind: String, _ read: (Cell) -> Double?) throws(Mistake) -> Double? {
      guard let cell = cell(role, in: cells), let place = columns.places[role] else { return nil }
      guard let value = read(cell) else {
        throw Mistake("\(columns.titles[place].quoted) is \(cells[place].quoted), but must be \(kind)")
      }
      return value
    }
    func points(_ role: ModelColumns.Role, least: Double = -1000) throws(Mistake) -> Double? {
      try figure(role, least < 0 ? "a number" : "a number above 0") {
        ($0.number ?? $0.line?.value).flatMap { (least...1000).contains($0) ? $0 : nil }
      }
    }
    func lead(_ role: (Selection?) -> ModelColumns.Role) throws(Mistake) -> Double? {
      if let home = try points(role(.teamA)) { return home }
      if let away = try points(role(.teamB)) { return -away }
      guard var own = try points(role(nil)) else { return nil }
      if columns.places[.pick] == nil, columns.namesPick { own = role(nil) == .spread(nil) ? -abs(own) : abs(own) }
      return pick == .teamA ? own : -own
    }
    var (chances, implied) = (BySelection<Double>(), BySelection<Double>())
    for side in Selection.results {
      let kind = isInPercent ? "a chance from 0 to 100" : "a chance such as 0.55 or 55%"
      chances[side] = try figure(.chance(side), kind) { chance(in: $0, of: side) }
      if side == pick, let own = try figure(.chance(nil), kind, { chance(in: $0, of: side) }) { chances[side] = own }
      implied[side] = try figure(.price(side), "a price") { cell in
        (cell.string?.hasSuffix("%") == true ? cell.price : cell.price(isAmerican: true))?.impliedProbability
      }
    }
    let given = chances.isEmpty ? implied : chances
    guard let whole = Forecast.whole(given) else {
      throw Mistake("its chances add up to \(given.values.reduce(0, +).percent(0))")
    }
    var forecast = Forecast()
    forecast.chances = whole
    if let home = try points(.score(.teamA), least: 0), let away = try points(.score(.teamB), least: 0) {
      (forecast.lead, forecast.total) = (.mean(home - away), .mean(home + away))
    }
    if let margin = try lead(ModelColumns.Role.margin) { forecast.lead = .mean(margin) }
    if let spread = try lead(ModelColumns.Role.spread) { forecast.lead = .line(-spread) }
    if let total = try points(.total, least: 0.01) { forecast.total = .line(total) }
    return forecast
  }

  /// No team is sure to win or to lose, so 0 and 1 are more likely results.
  private func chance(in cell: Cell, of side: Selection) -> Double? {
    let hasSign = cell.string?.hasSuffix("%") == true
    guard let number = (hasSign ? cell.string.flatMap { Cell($0.dropLast().trimmed) } : cell)?.number else {
      return nil
    }
    let chance = hasSign || isInPercent ? number / 100 : number
    return chance < 1 && (chance > 0 || chance == 0 && side == .draw) ? chance : nil
  }
}
