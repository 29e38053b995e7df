import OddsModel

/// What the words of a bet say once its names have been taken out. Their order hardly matters.
struct Phrase {
  private static let verbs: Set = ["score", "record", "have", "get", "make", "throw"]

  private(set) var market = Market.moneyline
  /// Nil for the named team.
  private(set) var side: Selection?
  /// The total, or the named team's own handicap.
  private(set) var line = Line.zero
  private(set) var namedMarket: Market?
  /// Nil where it does not say whether the draw is a selection.
  private(set) var isThreeWay: Bool?
  /// "2+ goals" and "to score over 1.5" are of the named team alone.
  private(set) var isOwnCount = false
  /// As it was typed.
  private(set) var price: String?
  /// Those of a period or a stat, and those that mean nothing.
  private(set) var others: [String] = []

  init(_ words: [String], price: String?, odds: OddsFormat) throws(Mistake) {
    let bare = price == nil ? Self.barePrice(endingIn: words[...], odds: odds) : nil
    self.price = price ?? bare
    var rest = words.dropLast(bare == nil ? 0 : 1)
    while let word = rest.popFirst() { try take(word, before: &rest) }
    try check(words)
  }

  var family: FamilyWords { FamilyWords(others) }
  var hasDraw: Bool { isThreeWay == true || side == .draw }
  var namesGame: Bool { others.contains { $0.letters == "game" } }

  /// With no @ before it, a price must not look like a line, a date or the end of a name.
  static func barePrice(endingIn words: ArraySlice<String>, odds: OddsFormat) -> String? {
    guard let last = words.last, Term.isNumeric(last), !last.allSatisfy(\.isNumber) else { return nil }
    let before = words.dropLast().map(Term.init)
    let isPrice =
      switch Term(last) {
      case .signed(let line):
        line.value.magnitude >= 100 && line.hundredths % 100 == 0 && before.last != .market(.spread)
      case .unsigned(let line):
        ![.side(.over), .side(.under)].contains(before.last)
          && (line.hundredths % 50 != 0 || last == line.value.fixed(2) || before.contains(where: \.settlesBet))
      case .total: false
      default: !last.contains("/") || odds == .fractional && last.first?.isNumber == true
      }
    return isPrice ? last : nil
  }

  private mutating func take(_ word: String, before rest: inout ArraySlice<String>) throws(Mistake) {
    let (letters, next) = (word.letters, rest.first.map(Term.init))
    switch (Term(word), next) {
    case (.side(.draw), _) where rest.prefix(2).map(\.letters) == ["no", "bet"]:
      rest = rest.dropFirst(2)
      try set(.spread, at: .zero, by: word)
    case (.side(.draw), _) where side == nil: side = .draw
    case (.side(let chosen), .unsigned(let total)) where side == nil,
      (.side(let chosen), .signed(let total)) where side == nil:
      try set(.total, at: total, by: word + " " + rest.removeFirst())
      side = chosen
    case (.total(let chosen, let total), _) where side == nil:
      try set(.total, at: total, by: word)
      (side, isOwnCount) = (chosen, isOwnCount || word.hasSuffix("+"))
    case (.other, .unsigned(let total)) where letters == "total" && side == .draw,
      (.other, .signed(let total)) where letters == "total" && side == .draw:
      try set(.total, at: total, by: rest.removeFirst())
    case (.signed(let handicap), _): try set(.spread, at: handicap, by: word)
    case (.market(let named), _) where namedMarket ?? named == named: namedMarket = named
    case (.threeWay, _), (.twoWay, _): isThreeWay = Term(word) == .threeWay
    case (.other, _) where ["run", "puck"].contains(letters) && rest.first?.letters == "line": namedMarket = .spread
    case (.other, .market(.moneyline)) where letters == "to": break
    case (.other, .other) where letters == "to" && Self.verbs.contains(rest[rest.startIndex].letters):
      rest.removeFirst()
      isOwnCount = true
    case (.and, _):
      // Only the words of a stat are joined so.
      guard next == .other, others.last.map(FamilyWords.isOfPeriod) == false else { throw Self.twoBets }
    case (.versus, _): break
    default: others.append(word)
    }
  }

  private static let twoBets = Mistake("it is two bets in one, and legs of one game get no figure")

  private func check(_ words: [String]) throws(Mistake) {
    if let lone = others.first(where: { if case .side = Term($0) { true } else { false } }), market != .total {
      throw Mistake("\(lone.quoted) needs a line, as in \(lone.lowercased()) 44.5")
    }
    if let fraction = others.first(where: { $0.contains("/") && Term.isNumeric($0) }) {
      throw Mistake("\(fraction.quoted) is unclear; write a price after @, a line as -3.5, and a day as day:2030-05-04")
    }
    if market == .moneyline, let number = others.last(where: { $0.contains(".") || $0 == words.last }),
      case .unsigned = Term(number)
    {
      let spellings = ["+", "-", "over ", "@ "].map { $0 + number }
      throw Mistake("\(number.quoted) is unclear; write \(spellings.joined(separator: " or "))")
    }
    guard market == .total || !isOwnCount && !(family.isEmpty && others.contains { $0.letters.hasPrefix("total") })
    else {
      throw Mistake("a total needs over or under and its line, as in over 1.5")
    }
    guard namedMarket != .spread || market == .spread else { throw Mistake("a spread needs its line, as in -3.5") }
    guard namedMarket ?? market == market, side != .draw || !words.contains(where: { $0.letters.hasPrefix("win") })
    else { throw market == .spread ? Mistake("a moneyline has no line; a price goes after @") : Self.twoBets }
  }

  private mutating func set(_ market: Market, at line: Line, by words: String) throws(Mistake) {
    guard self.market == .moneyline else { throw Mistake("\(words.quoted) is a second line; a price goes after @") }
    guard market != .total || line >= .zero else { throw Mistake("\(words.quoted) is no total; a price goes after @") }
    (self.market, self.line) = (market, line)
  }
}

extension Term {
  /// No line can follow it.
  fileprivate var settlesBet: Bool {
    switch self {
    case .market(.moneyline), .total, .signed, .unsigned, .side(.draw): true
    default: false
    }
  }
}
