import OddsModel

/// What the columns of a sheet mean, told from its header.
struct SheetLayout {
  let headings: [Heading]
  let publisher: Publisher?
  let marks: SideMarks?
  /// Its rows were made from the file's, which are a team each.
  let isByTeam: Bool
  /// The one column of each role.
  let columns: [Heading.Role: Int]
  /// The native columns that describe the match, and those that describe a quote.
  let fixtureColumns, quoteColumns: [(field: NativeField, index: Int)]
  let startColumns: [Int]
  /// The first of these that a row fills in says when its prices were taken.
  let takenColumns: [Int]
  /// Once checked, the latest stage comes first.
  var sets: [PriceColumns]
  var notation = PriceNotation()
  /// Its dates are days, though each is written with a midnight.
  var hasFalseMidnights = false
  /// It says whether a row's prices are opening or closing ones, or ones to lay.
  var kindColumn: Int?
  /// The rows of both sides of a spread have the home side's handicap.
  var hasHomeLines = false
  /// Columns that are not read, and of which the user has been told.
  var explained = Set<Int>()

  init(_ titles: [Heading], isByTeam: Bool = false) {
    self.isByTeam = isByTeam
    let marked = SideMarks.find(in: titles)
    marks = marked?.marks
    publisher = Publisher(titles, isWinnerFirst: marks?.isFirstWinner == true)
    let sided = marked?.headings ?? Self.labellingNumberedTeams(titles)
    let headings = publisher?.decode(sided) ?? sided
    sets = Self.priceColumns(in: headings, hasBooks: headings.column(.field(.bookmaker)) != nil)
    var columns: [Heading.Role: Int] = [:]
    for role in Set(headings.compactMap(\.role)) { columns[role] = headings.column(role) }
    columns[.field(.subject)] = columns[.field(.subject)] ?? Self.subjectColumn(in: headings, beside: sets)
    // Beside a date, "Time" is the kick-off and not the time of the quote.
    let named = columns.removeValue(forKey: .field(.startTime))
    let time = columns.removeValue(forKey: .field(.time))
    let hasCertainStart = named.map { headings[$0].isCertain || columns[.date] == nil } ?? false
    let isTimeStart = time != nil && (headings.hasGames || columns[.date] != nil) && !hasCertainStart
    startColumns = [columns[.date], isTimeStart ? time : named].compactMap(\.self)
    takenColumns =
      [isTimeStart ? nil : time].compactMap(\.self)
      + headings.indices.filter { headings[$0].role == .taken }.sorted { headings[$0].rank < headings[$1].rank }
    let native = NativeField.allCases.compactMap { field in columns[.field(field)].map { (field: field, index: $0) } }
    fixtureColumns = native.filter { !QuoteFields.has($0.field) && ![.matchID, .winner].contains($0.field) }
    quoteColumns = native.filter { QuoteFields.has($0.field) && ![.market, .bookmaker].contains($0.field) }
    self.headings = headings
    self.columns = columns
  }

  var hasTeams: Bool { columns[.field(.teamA)] != nil && columns[.field(.teamB)] != nil }
  var hasGames: Bool { hasTeams || columns[.game] != nil }
  var hasIDs: Bool { columns[.field(.matchID)] != nil }
  var namesMarkets: Bool { columns[.field(.market)] != nil }
  var hasScores: Bool { hasSideScores || hasGames && columns[.field(.score)] != nil }
  private var hasSideScores: Bool { columns[.score(.teamA)] != nil && columns[.score(.teamB)] != nil }

  /// The oldest seasons of football-data have results alone.
  var needsPrices: Bool { publisher != .footballData }

  /// A title or a note above the header is no header, even if it has a word of one.
  var isHeader: Bool { hasTeams || !sets.isEmpty && (hasIDs || hasGames) }

  /// It lacks something without which no row is of use. With ids, the matches or the prices may be in another file.
  var isUnreadable: Bool { !hasIDs && (startColumns.isEmpty || !hasGames || sets.isEmpty && needsPrices) }

  /// All that say something of the match, and not of its prices.
  var matchColumns: [Int] {
    let roles: [Heading.Role] = [
      .game, .gameNumber, .country, .field(.matchID), .field(.winner), .score(.teamA), .score(.teamB), .overtime,
    ]
    return roles.compactMap { columns[$0] } + fixtureColumns.map(\.index) + startColumns + takenColumns
  }

  var usedColumns: Set<Int> {
    let others = [.field(.market), .field(.bookmaker)].compactMap { columns[$0] } + quoteColumns.map(\.index)
    let ignored = headings.indices.filter { headings[$0].role == .ignored }
    let loneScores = hasSideScores ? [] : [.score(.teamA), .score(.teamB)].compactMap { columns[$0] }
    return explained.union(matchColumns + others + ignored + sets.flatMap(\.indices))
      .subtracting(loneScores)
  }

  func cell(_ role: Heading.Role, in row: [String]) -> Cell? { Cell(row, columns[role]) }

  func kind(of row: [String]) -> RowKind? { Cell(row, kindColumn).flatMap(RowKind.init) }

  func bookName(of set: PriceColumns, in row: [String]) -> String {
    set.book.isEmpty ? cell(.field(.bookmaker), in: row)?.string ?? publisher?.book ?? "" : set.book
  }

  /// From a column for each side, or else from the "2-1" of one.
  func scoreCells(in row: [String]) -> [Cell] {
    guard !hasSideScores else { return [Selection.teamA, .teamB].compactMap { cell(.score($0), in: row) } }
    return cell(.field(.score), in: row)?.scoreParts ?? []
  }

  /// Whether its "2-1" may follow the order of the row's teams, or have the winner's figure first.
  func isScoreUnordered(in row: [String], winner: Selection?) -> Bool {
    guard !hasSideScores, let column = columns[.field(.score)], !headings[column].isChosen,
      let score = Score(scoreCells(in: row)), score.teamA != score.teamB
    else { return false }
    return winner.map { $0 != (score.teamA > score.teamB ? .teamA : .teamB) } ?? isAwayFirst(in: row)
  }

  /// The title of a price such as "Odds 1", in a sheet whose first team is not the home side.
  func numberedPrice(in rows: [[String]]) -> String? {
    guard rows.first.map(isAwayFirst) == true else { return nil }
    let unlabelled = sets.map { $0.sides[0] }.filter { $0.label == nil }.map { headings[$0.price] }
    return unlabelled.first { $0.isNumbered && !$0.isChosen && headings.column(.price(nil, .draw)) == nil }?.title
  }

  private func isAwayFirst(in row: [String]) -> Bool {
    guard let home = columns[.field(.teamA)], let away = columns[.field(.teamB)] else {
      return cell(.game, in: row)?.name.flatMap(Teams.named)?.isAwayFirst == true
    }
    return away < home && !headings[home].isNative && !headings[home].isNumbered
  }

  /// Beside home and away, "team1" says whose price "odds1" is.
  private static func labellingNumberedTeams(_ headings: [Heading]) -> [Heading] {
    let (home, prices) = (
      headings.filter { $0.role == .field(.teamA) }, headings.filter { $0.role == .price(nil, .teamA) }
    )
    guard home.contains(where: \.isNumbered), headings.filter({ !$0.isNumbered }).hasGames,
      prices.allSatisfy(\.isNumbered)
    else { return headings }
    return headings.map { heading in
      guard heading.isNumbered, [.field(.teamA), .field(.teamB)].contains(heading.role) else { return heading }
      return heading.read(as: heading.role == .field(.teamA) ? "label 1" : "label 2")
    }
  }

  /// A player or a team that is no outcome is whom a total is on.
  private static func subjectColumn(in headings: [Heading], beside sets: [PriceColumns]) -> Int? {
    let hasProps = headings.contains { [.field(.market), .field(.stat)].contains($0.role) }
    guard headings.hasGames, hasProps || sets.allSatisfy({ $0.market == .total }) else { return nil }
    let labels = sets.flatMap(\.sides).map(\.label)
    return headings.indices.first {
      headings[$0].isTeam && headings[$0].name.looseName != "name" && !labels.contains($0)
    }
  }

  /// All that the titles make. Which of them are read is settled by `check(against:)`.
  private static func priceColumns(in headings: [Heading], hasBooks: Bool) -> [PriceColumns] {
    var sets = PriceColumns.bySide(in: headings)
    // A log of bets has the price of its pick beside those of both sides.
    if !sets.contains(where: { $0.usualMarket == .moneyline && ($0.book.isEmpty || Book($0.book).isKnown) }) {
      sets = PriceColumns.byLabel(in: headings) + sets
    }
    // Beside a column of books or of plain prices, a strange word is more likely a remark than a book.
    let hasPlain = sets.contains(where: \.book.isEmpty)
    return sets.filter { $0.book.isEmpty || $0.isCertain || !hasBooks && (!hasPlain || Book($0.book).isKnown) }
  }
}
