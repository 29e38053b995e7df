import OddsModel

/// A well-known archive, and what its files leave unsaid.
enum Publisher {
  /// Each book has a code: B365H, B365D and B365A, and B365CH at the close.
  case footballData
  /// The same codes, with W and L for the winner and the loser.
  case tennisData
  case betfair, nflverse

  private static let books = [
    "B365": "bet365", "1XB": "1xbet", "BF": "betfair_sb", "BFD": "betfred", "BFE": "betfair_ex", "BMGM": "betmgm",
    "BV": "betvictor", "VC": "betvictor", "BS": "bluesquare", "BW": "bwin", "B&W": "bwin", "CB": "centrebet",
    "CL": "coral", "EX": "expekt", "GB": "gamebookers", "IW": "interwetten", "LB": "ladbrokes", "PS": "pinnacle",
    "P": "pinnacle", "SO": "sportingodds", "SB": "sportingbet", "SJ": "stanjames", "SY": "stanleybet", "UB": "unibet",
    "WH": "williamhill", "PP": "paddypower", "SKB": "skybet",
  ]
  private static let aggregates = ["MAX", "AVG", "BB"]

  init?(_ headings: [Heading], isWinnerFirst: Bool) {
    let codes = Set(headings.map { $0.title.uppercased() })
    let names = Set(headings.map(\.name.looseName))
    func hasBook(_ endings: String...) -> Bool {
      Self.books.keys.contains { book in endings.allSatisfy { codes.contains(book + $0) } }
    }
    let isOfResults = !names.isDisjoint(with: ["fthg", "div"]) && PriceColumns.bySide(in: headings).isEmpty
    if hasBook("H", "D", "A") || hasBook("CH", "CD", "CA") || isOfResults && !headings.contains(where: \.namesOdds) {
      self = .footballData
    } else if hasBook("W", "L"), isWinnerFirst {
      self = .tennisData
    } else if names.isSuperset(of: ["marketid", "selectionid"]) {
      self = .betfair
    } else if names.isSuperset(of: ["gameday", "gametime", "spreadline"]) {
      self = .nflverse
    } else {
      return nil
    }
  }

  /// For dates that do not show their own.
  var order: DateOrder? { self == .footballData ? .dmy : nil }
  var zone: Zone? { self == .footballData ? .britain : self == .nflverse ? .newYork : nil }
  var sport: String? { self == .tennisData ? "tennis" : nil }
  var book: String { self == .betfair ? "betfair_ex" : "" }

  /// The headings with its codes spelt out. Its other figures, such as shots and ranks, are passed over.
  func decode(_ headings: [Heading]) -> [Heading] {
    let codes = Set(headings.map { $0.title.uppercased() })
    return headings.map { heading in
      if heading.isChosen || heading.isNative { return heading }
      let code = heading.title.uppercased()
      if let role = roles[code] { return Heading(heading.title, role: role) }
      guard self == .footballData || self == .tennisData else { return heading }
      if let priced = Self.pricing(heading.title, code: code, among: codes) { return priced }
      return heading.role == nil && !heading.namesOdds ? Heading(heading.title, role: .ignored) : heading
    }
  }

  private var roles: [String: Heading.Role] {
    switch self {
    case .footballData: ["COUNTRY": .country]
    case .tennisData: ["WSETS": .score(.teamA), "LSETS": .score(.teamB), "COMMENT": .overtime]
    case .betfair: ["BEST_BACK_PRICE_1_MIN_PRIOR": .price(nil, nil), "BEST_LAY_PRICE_1_MIN_PRIOR": .lay(nil, nil)]
    case .nflverse: [:]
    }
  }

  private static func pricing(_ title: String, code: String, among codes: Set<String>) -> Heading? {
    guard !aggregates.contains(where: code.hasPrefix) else { return Heading(title, role: .ignored) }
    guard let (prefix, role, line) = meaning(of: code, among: codes), prefix.count <= 5,
      prefix.allSatisfy({ $0.isAlphabetic || $0.isNumeral || $0 == "&" })
    else { return nil }
    var heading = Heading(title, role: role)
    // VCH is BetVictor's home price, not the close of a book called V.
    heading.stage = prefix.hasSuffix("C") && books[prefix] == nil ? .close : .plain
    let book = heading.stage == .close ? String(prefix.dropLast()) : prefix
    heading.book = books[book] ?? book.lowercased()
    heading.isCertain = book.isEmpty || books[book] != nil
    heading.fixedLine = line
    return heading
  }

  private static func meaning(of code: String, among codes: Set<String>) -> (String, Heading.Role, Line?)? {
    if code == "AHH" || code == "AHCH" { return (code == "AHH" ? "" : "C", .line(.spread, .teamA), nil) }
    if let sign = code.firstIndex(where: "><".contains) {
      let line = Double(plain: code[sign...].dropFirst()).flatMap(Line.init)
      return (String(code[..<sign]), .price(.total, code[sign] == ">" ? .teamA : .teamB), line)
    }
    let families: [KeyValuePairs<String, Heading.Role>] = [
      ["AHH": .price(.spread, .teamA), "AHA": .price(.spread, .teamB), "AH": .line(.spread, .teamA)],
      ["H": .price(.moneyline, .teamA), "D": .price(.moneyline, .draw), "A": .price(.moneyline, .teamB)],
      ["W": .price(.moneyline, .teamA), "L": .price(.moneyline, .teamB)],
    ]
    for family in families {
      guard let (ending, role) = family.first(where: { code.hasSuffix($0.key) }),
        case let prefix = String(code.dropLast(ending.count)), !prefix.isEmpty,
        family.prefix(2).allSatisfy({ codes.contains(prefix + $0.key) })
      else { continue }
      return (prefix, role, nil)
    }
    return nil
  }
}
