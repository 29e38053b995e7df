import OddsModel

/// What the columns of a sheet mean, told from its header.
struct SheetLayout {
  let headings: [Heading]
  /// The one column of each role.
  let columns: [Heading.Role: Int]
  /// Each team has a column of its own.
  let hasTeams: Bool
  /// A row names its teams, in two columns or in one.
  let hasGames: Bool
  /// The native columns that describe the match.
  let fixtureColumns: [(field: NativeField, index: Int)]
  private(set) var startColumns: [Int]
  /// The first of these that a row fills in says when its prices were taken.
  private(set) var takenColumns: [Int]
  var sets: [PriceColumns] = []
  /// Set where a row names its outcomes.
  var outcomes: OutcomeRows?
  var notation = PriceNotation()
  let footballData: FootballDataColumns?
  /// Columns that are not read, and of which the user has been told.
  var explained = Set<Int>()

  init(header: [String], names: ColumnNames = ColumnNames()) {
    let headings = header.map(names.heading)
    var columns: [Heading.Role: Int] = [:]
    for (index, heading) in headings.enumerated() {
      guard let role = heading.role, columns[role].map({ heading.rank < headings[$0].rank }) ?? true else { continue }
      columns[role] = index
    }
    // Beside a date, "Time" is the kick-off and not the time of the quote.
    hasTeams = columns[.field(.teamA)] != nil && columns[.field(.teamB)] != nil
    hasGames = hasTeams || columns[.game] != nil
    let named = columns.removeValue(forKey: .field(.startTime))
    let hasCertainStart = named.map { headings[$0].isCertain || columns[.date] == nil } ?? false
    let isTimeStart = (hasGames || columns[.date] != nil) && !hasCertainStart
    let clock = (isTimeStart ? columns.removeValue(forKey: .field(.time)) : nil) ?? named
    startColumns = [columns[.date], clock].compactMap { $0 }
    takenColumns =
      [columns.removeValue(forKey: .field(.time))].compactMap { $0 }
      + headings.indices.filter { headings[$0].role == .taken }.sorted { headings[$0].rank < headings[$1].rank }
    let native = NativeField.allCases.compactMap { field in columns[.field(field)].map { (field: field, index: $0) } }
    let hasNativePrices = native.contains { PriceColumns.priceFields.contains($0.field) }
    let football = hasNativePrices || headings.contains(where: \.isChosen) ? nil : FootballDataColumns(header: header)
    self.headings = headings
    self.columns = columns
    fixtureColumns = native.filter { !QuoteFields.has($0.field) && $0.field != .matchID }
    footballData = football?.hasPrices == true || PriceColumns.all(in: headings).isEmpty ? football : nil
    if footballData == nil {
      findPrices(native: native.filter { QuoteFields.has($0.field) })
    } else {
      takenColumns = []
    }
  }

  var hasPrices: Bool { outcomes != nil || footballData != nil || sets.contains { !$0.priceIndices.isEmpty } }
  var hasSeveralMarkets: Bool { sets.contains { $0.market != sets[0].market } }
  var hasIDs: Bool { columns[.field(.matchID)] != nil }
  var hasScores: Bool { footballData == nil && (hasSideScores || hasGames && columns[.field(.score)] != nil) }
  private var hasSideScores: Bool { columns[.score(.teamA)] != nil && columns[.score(.teamB)] != nil }
  var knownOrder: DateOrder? { footballData == nil ? nil : .dmy }

  /// A title or a note above the header is no header, even if it has a word of one.
  var isHeader: Bool { hasTeams || hasPrices && footballData == nil && (hasIDs || hasGames) }

  var usedColumns: Set<Int> {
    let describing = columns.filter { role, _ in
      switch role {
      case .price, .line, .field(.line): false
      case .score: hasSideScores
      case .field(let field): !PriceColumns.priceFields.contains(field)
      default: true
      }
    }
    let ignored = headings.indices.filter { headings[$0].role == .ignored }
    return explained.union(
      Array(describing.values) + startColumns + takenColumns + sets.flatMap(\.indices) + (outcomes?.indices ?? [])
        + ignored)
  }

  func cell(_ role: Heading.Role, in row: [String]) -> Cell? { Cell(row, columns[role]) }

  /// From a column for each side, or else from the "2-1" of one.
  func scoreCells(in row: [String]) -> [Cell] {
    guard !hasSideScores else { return [Selection.teamA, .teamB].compactMap { cell(.score($0), in: row) } }
    return cell(.field(.score), in: row)?.scoreParts ?? []
  }

  private mutating func findPrices(native: [(field: NativeField, index: Int)]) {
    if columns[.field(.teamAOdds)] == nil || columns[.label(.teamA)] != nil {
      outcomes = OutcomeRows(columns: columns, headings: headings)
    }
    guard outcomes == nil else { return }
    // In a history each row has the prices of its own time, and what else a native quote says is of its own prices.
    let mayClose =
      takenColumns.isEmpty && native.allSatisfy { (PriceColumns.priceFields + [.bookmaker, .line]).contains($0.field) }
    var guessed = PriceColumns.all(in: headings, mayClose: mayClose)
    let native = guessed.contains(where: \.overridesPlain) ? native.filter { $0.field == .bookmaker } : native
    let fields = native.map(\.field)
    let isMixed = fields.contains(.teamAOdds) && fields.contains(.overOdds) && !fields.contains(.market)
    let shared = native.filter { $0.field == .bookmaker }
    // What a row's market column names is in columns that name none.
    var own = native
    let plain: [(NativeField, Heading.Role)] = [
      (.teamAOdds, .price(nil, .teamA)), (.drawOdds, .price(nil, .draw)), (.teamBOdds, .price(nil, .teamB)),
      (.overOdds, .price(.total, .teamA)), (.underOdds, .price(.total, .teamB)), (.line, .line(nil, .teamA)),
      (.line, .line(nil, nil)),
    ]
    for (field, role) in plain where !own.contains(where: { $0.field == field }) {
      let completes = fields.contains(.teamAOdds) || fields.contains(.teamBOdds)
      guard
        fields.contains(.market) || completes && plain.prefix(3).contains(where: { $0.1 == role })
          || field == .line && fields.contains(.overOdds) && !isMixed,
        let index = headings.indices.first(where: {
          headings[$0].role == role && headings[$0].book.isEmpty && headings[$0].stage == .plain
            && headings[$0].fixedLine == nil
        })
      else { continue }
      own.append((field, index))
    }
    if isMixed { own.removeAll { [.overOdds, .underOdds].contains($0.field) } }
    if !own.contains(where: { $0.field == .market || $0.field == .overOdds }) { own.removeAll { $0.field == .line } }
    let ownSet = PriceColumns(native: own)
    let takesOwn =
      !ownSet.priceIndices.isEmpty
      && (fields.contains(.market) || !fields.contains(.overOdds) || isMixed || own.contains { $0.field == .line })
    if takesOwn {
      guessed.removeAll {
        $0.priceIndices.contains(where: ownSet.priceIndices.contains) || $0.market == .moneyline && $0.book.isEmpty
      }
    }
    // Beside a column of books or of plain prices, a strange word is more likely a remark than a book.
    let hasPlain = takesOwn || guessed.contains(where: \.book.isEmpty)
    guessed.removeAll {
      !$0.book.isEmpty && !$0.isCertain && (takesOwn || !shared.isEmpty || hasPlain && !Book($0.book).isKnown)
    }
    for index in guessed.indices where guessed[index].book.isEmpty { guessed[index].columns += shared }
    sets = (takesOwn || guessed.isEmpty && !own.isEmpty ? [ownSet] : []) + guessed
  }
}
