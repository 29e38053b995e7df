import OddsModel

/// What to tell the user of a sheet's columns, from their titles and a sample of their cells.
struct SheetAdvice {
  private typealias Choice = [(field: String, column: Int)]

  private static let mostListed = 40
  private static let mostTried = 12

  let layout: SheetLayout
  let rows: [[String]]

  /// Whether the rows have odds at all, and so make a sheet that someone meant to open.
  var hasOdds: Bool { layout.headings.indices.contains(where: holdsOdds) }

  /// What is missing, and either a `--columns` line that has been tried or the columns to choose from.
  func refusal(firstProblem: String? = nil) -> Mistake {
    let missing = [
      layout.hasGames ? nil : "the teams", layout.startColumns.isEmpty ? "the date" : nil,
      layout.sets.isEmpty ? "a column of prices for each side" : nil,
    ].compactMap(\.self)
    let cause =
      missing.isEmpty || layout.sets.isEmpty && !layout.explained.isEmpty
      ? firstProblem ?? "Every price is empty" : "Missing: " + missing.joined(separator: ", ")
    let remedy =
      suggestion.map { choice in
        let pairs = choice.map { "\($0.field)=\(layout.headings[$0.column].title.shellWord)" }
        return "Start from --columns \(pairs.joined(separator: ",")), and check it"
      } ?? "Its columns are \(titles(of: Array(layout.headings.indices))); --columns FIELD=COLUMN says what one means"
    return Mistake("no prices could be read. \(cause). \(remedy)")
  }

  func titles(of columns: [Int]) -> String {
    var seen: Set = [""]
    let titles = columns.map { layout.headings[$0].title }.filter { seen.insert($0).inserted }
    return titles.prefix(Self.mostListed).map(\.quoted).joined(separator: ", ")
      + (titles.count > Self.mostListed ? " and more" : "")
  }

  func holdsOdds(_ column: Int) -> Bool {
    let heading = layout.headings[column]
    guard !heading.namesOtherFigures else { return false }
    if case .line = heading.role { return false }
    if heading.namesOdds { return most(of: column) { $0.price != nil } }
    let numbers = rows.compactMap { Cell($0, column)?.number }
    let isDecimal = numbers.contains { $0 != $0.rounded() } && most(of: column) { (1.01...30).contains($0.number ?? 0) }
    let isAmerican =
      numbers.contains { $0 < 0 } && most(of: column) { (100...20_000).contains($0.number?.magnitude ?? 0) }
    return isDecimal || isAmerican
      || most(of: column) { $0.number == nil && $0.string?.contains("/") == true && $0.price != nil }
  }

  func most(of column: Int, fit: (Cell) -> Bool) -> Bool {
    let cells = rows.compactMap { Cell($0, column) }.filter { !$0.isBlank }
    return !cells.isEmpty && cells.count(where: fit) * 5 >= cells.count * 4
  }

  /// The first choice of columns that gives a sane board.
  private var suggestion: Choice? {
    guard !layout.isByTeam, let teams else { return nil }
    let dates = free.filter { most(of: $0) { $0.number == nil && $0.instant != nil } }
    let match = teams + (layout.startColumns.isEmpty ? dates.prefix(1).map { ("date", $0) } : [])
    return ([[]] + prices(beside: match)).lazy.map { match + $0 }.first { !$0.isEmpty && givesSaneBoard($0) }
  }

  private var free: [Int] {
    let used = layout.usedColumns
    return layout.headings.indices.filter { !used.contains($0) && layout.headings[$0].role != .venue && canBeNamed($0) }
  }

  private func canBeNamed(_ column: Int) -> Bool {
    let title = layout.headings[column].title.looseName
    return !title.isEmpty && layout.headings.count { $0.title.looseName == title } == 1
  }

  private func holdsNames(_ column: Int) -> Bool {
    most(of: column) {
      $0.number == nil && $0.price == nil && $0.string?.contains(where: \.isLetter) == true && $0.instant == nil
    }
  }

  private func side(of column: Int) -> Selection? { layout.headings[column].words.sides.first }

  /// Teams repeat, at home and away, and none plays itself. Empty if they are known already.
  private var teams: Choice? {
    guard !layout.hasGames else { return [] }
    let known = [.field(.teamA), .field(.teamB)].compactMap { layout.columns[$0] }
    let names = Array((known + free).filter(holdsNames).prefix(Self.mostTried))
    let values = Dictionary(
      uniqueKeysWithValues: names.map { column in (column, rows.map { Cell($0, column)?.string }) })
    let pairs = names.flatMap { first in names.filter { $0 > first }.map { [first, $0] } }.filter { pair in
      guard known.allSatisfy(pair.contains), let first = values[pair[0]], let second = values[pair[1]],
        zip(first, second).allSatisfy({ $0 == nil || $0 != $1 })
      else { return false }
      let (home, away) = (Set(first.compactMap(\.self)), Set(second.compactMap(\.self)))
      // A few rows may be one round, in which each team plays once.
      return home.intersection(away).count * 5 >= min(home.count, away.count) || names.count == 2 && rows.count <= 20
    }
    if let pair = pairs.first {
      let isAwayFirst = side(of: pair[0]) == .teamB || side(of: pair[1]) == .teamA
      return [("home", pair[isAwayFirst ? 1 : 0]), ("away", pair[isAwayFirst ? 0 : 1])]
    }
    return names.first { most(of: $0) { $0.string.flatMap(Teams.named) != nil } }.map { [("game", $0)] }
  }

  /// Neighbours that may be a moneyline, and single columns that may go with the outcome that a row names.
  private func prices(beside match: Choice) -> [Choice] {
    let odds = Array(
      layout.headings.indices.filter { column in
        let words = layout.headings[column].words
        return ![.other, .lay, .spread, .line, .total, .over, .under].contains(where: words.has) && holdsOdds(column)
          && canBeNamed(column)
      }.prefix(Self.mostTried))
    let teams = layout.headings.teamColumns ?? match.filter { $0.field != "date" }.map(\.column)
    let across = [2, 3].flatMap { count in
      odds.indices.dropLast(count - 1).compactMap { moneyline(Array(odds[$0..<$0 + count]), of: teams) }
    }
    let labels = layout.headings.indices.filter { !layout.matchColumns.contains($0) && !teams.contains($0) }
      .filter(holdsNames).prefix(4)
    return across + labels.flatMap { label in odds.map { [("outcome", label), ("price", $0)] } }
  }

  /// By their titles, which name a side or a team's column. Only three may go by their order: two that add up could
  /// be a total's, or a favourite's and an underdog's.
  private func moneyline(_ columns: [Int], of teams: [Int]) -> Choice? {
    func side(of column: Int) -> Selection? {
      let pieces = HeadingWords.pieces(ofTitle: layout.headings[column].title).map { String($0).looseName }
      let named = zip([Selection.teamA, .teamB], teams).first { pieces.contains(layout.headings[$0.1].title.looseName) }
      return self.side(of: column) ?? named?.0
    }
    let fields: KeyValuePairs<Selection, String> = [.teamA: "1", .draw: "x", .teamB: "2"]
    let wanted = fields.filter { columns.count == 3 || $0.key != .draw }
    let titled = wanted.map { field in columns.first { side(of: $0) == field.key } }
    var rest = (teams == teams.sorted() ? columns : columns.reversed()).filter { !titled.contains($0) }[...]
    guard rest.count < 2 || columns.count == 3, rest.allSatisfy({ side(of: $0) == nil }) else { return nil }
    return zip(wanted, titled).compactMap { field, column in (column ?? rest.popFirst()).map { (field.value, $0) } }
  }

  /// Nearly every row is read, and the chances of nearly every moneyline add up as a book's do.
  private func givesSaneBoard(_ choice: Choice) -> Bool {
    var headings = layout.headings
    for (field, column) in choice { headings[column] = Heading(headings[column].title, as: field, isChosen: true) }
    var tried = SheetLayout(headings)
    _ = tried.check(against: rows)
    guard !tried.isUnreadable else { return false }
    var reader = RowReader(tried, options: ReadingOptions(), memory: SheetMemory())
    reader.clock.order = rows.flatMap { reader.clock.newDates(in: $0) }.compactMap(\.date.provenOrder).first
    var decoded = Decoded()
    let unread = rows.count { (try? reader.read($0, into: &decoded)) == nil }
    reader.finish(into: &decoded)
    var totals: [Double] = []
    for case .quote(_, let quote) in decoded.events where quote.hasPrices { totals.append(1 + (quote.margin ?? -1)) }
    let sane = totals.count(where: SheetLayout.sumOfABook.contains)
    return unread * 5 <= rows.count && sane > 0 && sane * 10 >= totals.count * 9
  }
}
