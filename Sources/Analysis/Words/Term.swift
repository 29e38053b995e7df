import OddsModel

/// What one typed word says of a bet, where it is no part of a name.
enum Term: Equatable {
  case market(Market)
  /// With no line of its own.
  case side(Selection)
  /// "o44.5", or "25+".
  case total(Selection, Line)
  /// "-3.5", or "pk". It may also be an American price.
  case signed(Line)
  case unsigned(Line)
  case threeWay, twoWay
  case versus
  /// It may join two bets, as in "to win and over 2.5".
  case and
  /// Of a period or a stat.
  case other

  private static let known: [String: Term] = [
    "ml": .market(.moneyline), "moneyline": .market(.moneyline), "money": .market(.moneyline),
    "win": .market(.moneyline), "wins": .market(.moneyline), "and": .and, "&": .and, "+": .and, "/": .and, "or": .and,
    "|": .and, "two-way": .twoWay, "2-way": .twoWay, "h2h": .market(.moneyline), "spread": .market(.spread),
    "handicap": .market(.spread), "ah": .market(.spread),
    "rl": .market(.spread), "over": .side(.over), "o": .side(.over), "under": .side(.under), "u": .side(.under),
    "draw": .side(.draw), "tie": .side(.draw), "pk": .signed(.zero), "dnb": .signed(.zero), "0": .signed(.zero),
    "three-way": .threeWay, "3-way": .threeWay, "3way": .threeWay, "1x2": .threeWay, "v": .versus, "vs": .versus,
    "vs.": .versus, "v.": .versus, "@": .versus, "at": .versus, "-": .versus,
  ]

  init(_ typed: String) {
    let word = String(typed.lowercased().map { $0 == "−" ? "-" : $0 }.filter { !"()".contains($0) })
    if let term = Self.known[word] {
      self = term
    } else if let line = Self.line(word) {
      self = "+-".contains(word.prefix(1)) ? .signed(line) : .unsigned(line)
    } else if case .side(let side) = Self.known[String(word.prefix(1))], word.dropFirst().first?.isNumber == true,
      let line = Self.line(word.dropFirst())
    {
      self = .total(side, line)
    } else if word.last == "+", let least = UInt16(word.dropLast()), least > 0, let line = Line(Double(least) - 0.5) {
      self = .total(.over, line)
    } else {
      self = .other
    }
  }

  /// It can only be a price or a line.
  static func isNumeric(_ word: String) -> Bool {
    ["ev", "evs", "even", "evens"].contains(word.lowercased())
      || word.contains(where: \.isNumber) && word.allSatisfy { $0.isNumber || "+-.,/%¢".contains($0) }
  }

  /// It says enough to be taken for a part of a name.
  static func mayName(_ word: String) -> Bool {
    Term(word) == .other && word.contains(where: \.isLetter) && !FamilyWords.isUsual(word)
  }

  /// A comma before one or two digits is a decimal point.
  private static func line(_ word: some StringProtocol) -> Line? {
    guard !word.contains("e"), Price.ungrouped(String(word)) == nil else { return nil }
    return Double(plain: String(word.map { $0 == "," ? "." : $0 })).flatMap(Line.init)
  }
}

extension Line {
  /// Books set no other.
  var isQuarter: Bool { hundredths % 25 == 0 }

  func checkIsQuarter() throws(Mistake) {
    guard isQuarter else { throw Mistake("a line is a whole, half or quarter number") }
  }
}
