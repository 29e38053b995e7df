import OddsModel

/// What to tell the user of a sheet's columns, from their titles and a sample of their cells.
struct SheetAdvice {
  let layout: SheetLayout
  let rows: [[String]]

  /// Whether the rows have odds at all, and so make a sheet that someone meant to open.
  var hasOdds: Bool { layout.headings.indices.contains(where: holdsOdds) }

  /// What was recognised, what is missing, and a line to start from.
  func refusal(firstProblem: String? = nil) -> Mistake {
    let recognised = layout.usedColumns.sorted().map { layout.headings[$0].title.quoted }
    let hasBothSides = layout.outcomes != nil || layout.sets.contains { $0.priceIndices.count > 1 }
    let missing = [
      layout.hasGames ? nil : "the teams", layout.startColumns.isEmpty ? "the date" : nil,
      hasBothSides ? nil : "a column of prices for each side",
    ].compactMap { $0 }
    let parts = [
      "no prices could be read. Recognised: \(recognised.isEmpty ? "no column" : recognised.prefix(12).joined(separator: ", "))",
      missing.isEmpty ? firstProblem ?? "Every price is empty" : "Missing: " + missing.joined(separator: ", "),
      "Start from --columns \(suggestion), and check it",
    ]
    return Mistake(parts.joined(separator: ". "))
  }

  private var suggestion: String {
    let headings = layout.headings
    let free = headings.indices.filter { !layout.usedColumns.contains($0) && !headings[$0].title.isEmpty }
    let names = free.filter { most(of: $0) { $0.number == nil && $0.instant == nil && $0.price == nil } }
    let odds = headings.indices.filter(holdsOdds)
    func titled(_ side: HeadingWords.Word, among columns: [Int]) -> Int? {
      columns.first { HeadingWords(headings[$0].title).has(side) }
    }
    func pair(_ field: String, _ column: Int?) -> String {
      "\(field)=\(column.map { headings[$0].title.shellWord } ?? "COLUMN")"
    }
    var pairs: [String] = []
    if !layout.hasGames {
      let home = titled(.home, among: names) ?? names.first
      let others = names.filter { $0 != home }
      pairs += [pair("home", home), pair("away", titled(.away, among: others) ?? others.first)]
    }
    if layout.startColumns.isEmpty {
      pairs.append(pair("date", free.first { most(of: $0) { $0.number == nil && $0.instant != nil } }))
    }
    if pairs.isEmpty || !layout.hasPrices || layout.sets.first?.priceIndices.count == 1 {
      pairs +=
        [pair("1", titled(.home, among: odds) ?? odds.first)]
        + (odds.count == 3 ? [pair("x", titled(.draw, among: odds) ?? odds[1])] : [])
      pairs.append(pair("2", titled(.away, among: odds) ?? odds.dropFirst(odds.count == 3 ? 2 : 1).first))
    }
    return pairs.joined(separator: ",")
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
    let cells = rows.compactMap { Cell($0, column) }.filter { !$0.isBlankPrice }
    return !cells.isEmpty && cells.count(where: fit) * 5 >= cells.count * 4
  }
}
