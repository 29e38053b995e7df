import OddsBoard

extension Filter {
  enum Reading {
    case term(Term)
    case market(Market)
  }

  static func words(in text: String) -> [Substring] { parts(of: text[...], between: \.isWhitespace) }

  /// Nothing in quotation marks parts them.
  private static func parts(of text: Substring, between separates: (Character) -> Bool) -> [Substring] {
    var isQuoted = false
    return text.split { character in
      if character == "\"" { isQuoted.toggle() }
      return separates(character) && !isQuoted
    }
  }

  /// A comma means "or".
  private static func choices(in text: Substring) -> [String] {
    let parts = parts(of: text) { $0 == "," }
    return (parts.isEmpty ? [text] : parts).map { String($0.filter { $0 != "\"" }) }
  }

  static func reading(of word: Substring, labels: [String]) throws(Mistake) -> Reading {
    let isNegated = word.count > 1 && (word.first == "-" || word.first == "!")
    let body = isNegated ? word.dropFirst() : word
    let name = body.prefix { $0.isASCII && $0.isLetter }.lowercased()
    let sign = body.dropFirst(name.count).prefix { ":<>=".contains($0) }
    let value = String(body.dropFirst(name.count + sign.count).filter { $0 != "\"" })
    let choices = choices(in: sign.isEmpty || name.isEmpty ? body : body.dropFirst(name.count + sign.count))
    let needles = choices.map(SearchText.Needle.init)
    func term(_ test: Test) -> Reading { .term(Term(test: test, isNegated: isNegated)) }

    guard !name.isEmpty, !sign.isEmpty else {
      guard !["<", ">", "<=", ">="].contains(body) else {
        throw Mistake("write a comparison without spaces, as in edge>2")
      }
      return term(.text(needles, .all))
    }
    guard !value.isEmpty else { throw Mistake("\(String(body).quoted) needs a value") }
    guard sign == ":" else { return term(try Self.comparison(name, sign, value)) }
    switch name {
    case _ where labels.contains(name): return term(.label(name, choices.map(\.folded)))
    case "team": return term(.text(needles, .teams))
    case "league": return term(.text(needles, .league))
    case "player": return term(.player(needles))
    case "book": return term(.book(choices.map(\.letters)))
    case "id": return term(.id(MatchID(value)))
    case "day": return term(.day(try Day(value, now: SystemClock().wall)))
    case "is", "status": return term(.trait(try Trait(named: value, kind: "word after \(name):")))
    case "market": return .market(try Market(named: value, kind: "market"))
    default:
      throw Mistake(
        unknown: "term", name + ":",
        known: ["team:", "league:", "player:", "book:", "day:", "id:", "is:", "status:", "market:"]
          + labels.map { $0 + ":" })
    }
  }

  private static func comparison(_ name: String, _ sign: Substring, _ value: String) throws(Mistake) -> Test {
    let measure = try Measure(named: name, kind: "measure")
    let isPrice = [.odds, .home, .draw, .away].contains(measure)
    let price = isPrice ? Price(text: value)?.decimal : nil
    guard let number = price ?? Double(plain: value.hasSuffix("%") ? value.dropLast() : value[...]) else {
      throw Mistake("\(value.quoted) is not a number; write \(name)\(sign)2")
    }
    // Percentages carry rounding error that must not decide a comparison with a round number.
    let slack = 1e-6
    switch sign {
    case ">": return .comparison(measure, number + slack ... .infinity)
    case ">=": return .comparison(measure, number - slack ... .infinity)
    case "<": return .comparison(measure, -.infinity...number - slack)
    case "<=": return .comparison(measure, -.infinity...number + slack)
    case "=", "==": return .comparison(measure, number - 0.005...number + 0.005)
    default: throw Mistake(unknown: "comparison", String(sign), known: [">", ">=", "<", "<=", "="])
    }
  }
}
