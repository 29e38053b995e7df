import OddsModel

/// What a venue's own words say of a bet. A customer reads these and not the fields, so the fields are held to them.
struct Wording {
  /// "Over 2.5" or "fewer than 3".
  struct Bound {
    let isOver: Bool
    let count: Double
    /// The words before it, where none follow it.
    let counted: String?
  }

  private static let overs: Set = ["over", "more than", "o/u", "over/under"]
  private static let unders: Set = ["under", "fewer than", "less than"]
  /// The longest first.
  private static let regulations: [[String]] = [
    ["regulation", "time"], ["regular", "time"], ["reg", "time"], ["regulation"],
  ]
  .flatMap { [["in"] + $0, $0] }

  let isOnRegulation: Bool
  /// Without any "Reg Time:".
  private let words: [Substring]
  /// The same, in lower case and without punctuation.
  private let plain: [String]

  init(_ text: String?) {
    var words = (text ?? "").split(separator: " ")
    var plain = words.map(Self.plain)
    let mayHaveMark = plain.contains { $0.hasPrefix("reg") }
    let mark = mayHaveMark ? Self.regulations.lazy.compactMap { plain.firstRange(of: $0) }.first : nil
    if let mark {
      words.removeSubrange(mark)
      plain.removeSubrange(mark)
    }
    isOnRegulation = mark != nil
    self.words = words
    self.plain = plain
  }

  var text: String { words.joined(separator: " ") }

  /// "Owls", from that alone, from "Owls wins by over 3.5 runs" or from "Owls over 3.5 runs scored".
  var team: String { words.prefix { $0 != "wins" && $0 != "over" && $0 != "scores" }.joined(separator: " ") }

  var regulation: String? { isOnRegulation ? Period.regulation.name : nil }

  /// From "1H" or "first half".
  var numberedPeriod: String? {
    (plain + zip(plain, plain.dropFirst()).map { $0 + $1 }).lazy.compactMap(Period.numbered).first
  }

  var bound: Bound? {
    for index in plain.indices {
      guard let count = Double(plain: plain[index]) else { continue }
      for length in 1...2 where length <= index {
        let phrase = plain[index - length..<index].joined(separator: " ")
        guard Self.overs.contains(phrase) || Self.unders.contains(phrase) else { continue }
        let counted = index == plain.count - 1 && index > length ? words[..<(index - length)] : nil
        return Bound(isOver: Self.overs.contains(phrase), count: count, counted: counted?.joined(separator: " "))
      }
    }
    return nil
  }

  /// The 2 of "Ann Ray: 2+".
  var least: Double? { plain.first { $0.hasSuffix("+") }.flatMap { Double(plain: String($0.dropLast())) } }

  /// The signed number that it ends in, as in "Owls (-2.5)".
  var handicap: Line? {
    plain.last.flatMap { $0.hasPrefix("+") || $0.hasPrefix("-") ? Double(plain: $0) : nil }.flatMap(Line.init)
  }

  /// The line of a contract on more than some count, which a field may state too.
  func lineToBeOver(beside field: Double?) throws(Mistake) -> Line {
    let bound = bound
    guard bound?.isOver != false,
      let line = try agreed("line", field.flatMap(Line.moreThan), bound.flatMap { Line.moreThan($0.count) })
    else { throw Mistake("it has no line to be over") }
    return line
  }

  private static func plain(_ word: Substring) -> String {
    var word = word.drop { $0 == "(" }
    while word.last.map("):?,.".contains) == true { word.removeLast() }
    return String(word.lowercased().map { $0 == "−" ? "-" : $0 })
  }
}

/// What a market says in several places. Where those differ, none is believed.
func agreed<Value: Equatable>(_ name: String, _ statements: Value?...) throws(Mistake) -> Value? {
  let made = statements.compactMap { $0 }
  guard made.allSatisfy({ $0 == made.first }) else { throw Mistake("its \(name) contradicts its own words") }
  return made.first
}
