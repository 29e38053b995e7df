import OddsModel

/// What the words of a bet say once its names have been taken out. Their order hardly matters.
struct Phrase {
  private(set) var market = Market.moneyline
  /// Nil for the named team.
  private(set) var side: Selection?
  /// The total, or the named team's own handicap.
  private(set) var line = Line.zero
  private(set) var isThreeWay = false
  /// As it was typed.
  private(set) var price: String?
  /// Those of a period or a stat, and those that mean nothing.
  private(set) var others: [String] = []
  private var namedMarket: Market?

  init(_ words: [String], price: String?, odds: OddsFormat) throws(Mistake) {
    self.price = price
    var rest = words[...]
    takePrice(from: &rest, odds: odds)
    while let word = rest.popFirst() { try take(word, before: &rest) }
    if let lone = others.first(where: { if case .side = Term($0) { true } else { false } }), market != .total {
      throw Mistake("\(lone.quoted) needs a line, as in \(lone.lowercased()) 44.5")
    }
    if market == .moneyline, let number = others.last(where: { $0.contains(".") || $0 == words.last }),
      case .unsigned = Term(number)
    {
      let spellings = ["+", "-", "over ", "@ "].map { $0 + number }
      throw Mistake("\(number.quoted) is unclear; write \(spellings.joined(separator: " or "))")
    }
    guard namedMarket ?? market == market else {
      throw Mistake(namedMarket == .spread ? "a spread needs its line, as in -3.5" : "a moneyline has no line")
    }
  }

  var family: FamilyWords { FamilyWords(others) }
  var hasDraw: Bool { isThreeWay || side == .draw }

  /// With no @ before it, a price must not look like a line, or like the end of a name.
  private mutating func takePrice(from words: inout ArraySlice<String>, odds: OddsFormat) {
    guard price == nil, let last = words.last, Term.isNumeric(last), !last.allSatisfy(\.isNumber) else { return }
    let before = words.dropLast().map(Term.init)
    let isPrice =
      switch Term(last) {
      case .signed(let line):
        line.value.magnitude >= 100 && line.hundredths % 100 == 0 && before.last != .market(.spread)
      case .unsigned(let line):
        ![.side(.over), .side(.under)].contains(before.last)
          && (line.hundredths % 50 != 0 || last == line.value.fixed(2) || before.contains(where: \.settlesBet))
      case .total: false
      default: true
      }
    if isPrice { price = words.removeLast() }
  }

  private mutating func take(_ word: String, before rest: inout ArraySlice<String>) throws(Mistake) {
    switch (Term(word), rest.first.map(Term.init)) {
    case (.side(.draw), _) where rest.prefix(2).map(\.letters) == ["no", "bet"]:
      rest = rest.dropFirst(2)
      try set(.spread, at: .zero, by: word)
    case (.side(.draw), _) where side == nil: side = .draw
    case (.side(let chosen), .unsigned(let total)) where side == nil,
      (.side(let chosen), .signed(let total)) where side == nil:
      try set(.total, at: total, by: word + " " + rest.removeFirst())
      side = chosen
    case (.total(let chosen, let total), _):
      try set(.total, at: total, by: word)
      side = chosen
    case (.other, .unsigned(let total)) where word.letters == "total" && side == .draw:
      try set(.total, at: total, by: rest.removeFirst())
    case (.signed(let handicap), _): try set(.spread, at: handicap, by: word)
    case (.market(let named), _): namedMarket = named
    case (.threeWay, _): isThreeWay = true
    case (.other, _) where ["run", "puck"].contains(word.letters) && rest.first?.letters == "line":
      namedMarket = .spread
    case (.versus, _): break
    default: others.append(word)
    }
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
