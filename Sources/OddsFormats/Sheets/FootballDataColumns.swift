import OddsModel

/// The columns of football-data.co.uk, where each book has a prefix: B365H, B365D, B365A, and B365CH at the close.
struct FootballDataColumns {
  private struct Columns {
    var book: String
    var market: Market
    var isClosing: Bool
    var prices: BySelection<Int>
    var line: Int?
    var total: Double?
  }

  private static let books = [
    "B365": "bet365", "1XB": "1xbet", "BF": "betfair_sb", "BFD": "betfred", "BFE": "betfair_ex", "BMGM": "betmgm",
    "BV": "betvictor",
    "VC": "betvictor", "BS": "bluesquare", "BW": "bwin", "CL": "coral", "GB": "gamebookers", "IW": "interwetten",
    "LB": "ladbrokes",
    "PS": "pinnacle", "P": "pinnacle", "SO": "sportingodds", "SB": "sportingbet", "SJ": "stanjames", "SY": "stanleybet",
    "WH": "williamhill", "PP": "paddypower", "SKB": "skybet",
  ]
  private static let aggregates = ["MAX", "AVG", "BB"]

  private let header: [String]
  private var sets: [Columns] = []
  private let goals: (home: Int, away: Int)?
  private let country: Int?

  init?(header: [String]) {
    self.header = header
    let names = header.map { $0.uppercased() }
    func column(_ candidates: String...) -> Int? { candidates.lazy.compactMap(names.firstIndex).first }
    goals = column("FTHG", "HG").flatMap { home in column("FTAG", "AG").map { (home, $0) } }
    country = column("COUNTRY")

    for (index, name) in names.enumerated() where !Self.aggregates.contains(where: name.hasPrefix) {
      var prefix = String(name.dropLast())
      var set = Columns(book: "", market: .moneyline, isClosing: false, prices: [:])
      if let sign = name.firstIndex(of: ">") {
        prefix = String(name[..<sign])
        set.market = .total
        set.total = Double(plain: name[sign...].dropFirst())
        set.prices = [.over: index, .under: column(prefix + "<" + name[sign...].dropFirst())]
      } else if name.hasSuffix("AHH") {
        prefix = String(name.dropLast(3))
        set.market = .spread
        set.prices = [.teamA: index, .teamB: column(prefix + "AHA")]
      } else if name.hasSuffix("H"), let draw = column(prefix + "D") {
        set.prices = [.teamA: index, .draw: draw, .teamB: column(prefix + "A")]
      }
      guard set.prices[set.market.sides.second] != nil, !prefix.isEmpty else { continue }
      // VCH is BetVictor's home price, not the close of a book called V.
      set.isClosing = prefix.hasSuffix("C") && Self.books[prefix] == nil
      let code = set.isClosing ? String(prefix.dropLast()) : prefix
      set.book = Self.books[code] ?? code.lowercased()
      if set.market == .spread { set.line = set.isClosing ? column("AHCH") : column(code + "AH", "AHH") }
      sets.append(set)
    }
    guard !sets.isEmpty || column("FTHG", "DIV") != nil else { return nil }
  }

  var hasPrices: Bool { !sets.isEmpty }

  /// The row's quotes. Its result and opening prices go into `fixture`.
  func read(_ row: [String], fixture: inout FixtureFields, books: inout BookCache, badCell: inout Mistake?)
    -> SeasonMatch.Quotes
  {
    if let country = Cell(row, country)?.name { fixture.league = fixture.league.map { "\(country) \($0)" } ?? country }
    if let home = Cell(row, goals?.home)?.number, let away = Cell(row, goals?.away)?.number {
      fixture.status = .finished
      fixture.score = "\(home.fixed(0))-\(away.fixed(0))"
    }

    var early: [Quote] = []
    var closing: [Quote] = []
    for set in sets {
      let cells = set.prices.map { Cell(row, $0) }
      let prices = cells.map { $0.number.flatMap { Price($0) } }
      let bet = Bet(set.market, hasDraw: set.market == .moneyline)
      // A zero is the site's way of saying that there was no price.
      if let bad = bet.selections.first(where: { prices[$0] == nil && cells[$0].map { $0.number != 0 } == true }),
        let column = set.prices[bad]
      {
        badCell = badCell ?? Mistake("\(header[column]) is \(row[column].quoted), but must be odds above 1")
      }
      guard prices.margin(over: bet.selections) != nil, let book = books.book(named: set.book),
        let line = set.market == .moneyline
          ? .zero : (set.total ?? Self.handicap(Cell(row, set.line))).flatMap(Line.init)
      else { continue }
      let quote = Quote(book: book, bet: bet, line: line, prices: prices)
      if set.isClosing { closing.append(quote) } else { early.append(quote) }
    }
    let opening = Prices(Selection.results) { outcome in
      early.filter { $0.bet.market == .moneyline }.compactMap { $0.prices[outcome] }.max()
    }
    if closing.contains(where: { $0.bet.market == .moneyline }), !opening.isEmpty { fixture.opening = opening }
    return SeasonMatch.Quotes(early: early, closing: closing)
  }

  /// "-0.5,-1" is the quarter line between the two.
  private static func handicap(_ cell: Cell?) -> Double? {
    let halves = cell?.string?.split(separator: ",").compactMap { Double(plain: $0.trimmed) } ?? []
    return halves.isEmpty ? nil : halves.reduce(0, +) / Double(halves.count)
  }
}
