/// How a price is written. It never affects arithmetic.
public enum OddsFormat: String, CaseIterable, Sendable {
  case decimal, american, fractional, percent, cents

  public func text(_ price: Price) -> String {
    switch self {
    case .decimal: return price.decimal.fixed(Self.decimals(for: price))
    case .american: return Self.american(price).fixed(0, signed: true)
    case .fractional: return Self.fraction(price)
    case .percent: return price.impliedProbability.percent()
    case .cents: return (price.impliedProbability * 100).trimmed(1) + "¢"
    }
  }

  /// The shortest price that is no shorter than this one as it is written. Nil where the format is too coarse for that.
  public func roundedUp(_ price: Price) -> Price? {
    (0..<400).lazy.compactMap { step in Price(1 + (price.decimal - 1) * (1 + Double(step) / 4000)) }
      .compactMap { Price(text: text($0)) }.first { $0 >= price }
  }

  /// Two places, and fewer for long shots. A price that was given to three keeps them, as does a very short one.
  private static func decimals(for price: Price) -> Int {
    let needsThree = price.steps % 1000 != 0 && (price.decimal < 1.05 || price.decimal < 10 && price.steps % 100 == 0)
    return price.decimal >= 1000 ? 0 : price.decimal >= 100 ? 1 : needsThree ? 3 : 2
  }

  /// Five decimals cannot tell -7000 from -6998, so the roundest number that gives the same price is taken.
  private static func american(_ price: Price) -> Double {
    let winnings = price.decimal - 1
    let exact = winnings >= 1 ? winnings * 100 : -100 / winnings
    return [1000, 100, 10].map { (exact / $0).rounded() * $0 }.first { Price(american: $0) == price } ?? exact
  }

  /// The fraction that the price was given as, or else the simplest that is the same to two decimals.
  private static func fraction(_ price: Price) -> String {
    let winnings = price.decimal - 1
    if winnings < 0.05 { return "1/" + (1 / winnings).fixed(0) }
    func simplest(upTo largest: Int, within tolerance: Double) -> String? {
      for denominator in 1...largest {
        let numerator = (winnings * Double(denominator)).rounded()
        if (numerator / Double(denominator) - winnings).magnitude <= tolerance {
          return "\(Int(numerator))/\(denominator)"
        }
      }
      return nil
    }
    // Every price with two decimals is some number of hundredths, which says nothing of where it came from.
    let hasTwoDecimals = price.steps % 1000 == 0
    let text =
      simplest(upTo: hasTwoDecimals ? 25 : 100, within: 0.5 / Price.scale + 1e-9)
      ?? simplest(upTo: 100, within: min(0.005, winnings * 0.02) + 1e-9) ?? winnings.fixed(0) + "/1"
    return ["3/2": "6/4", "2/3": "4/6"][text] ?? text
  }
}

extension Price {
  /// Reads any of the formats: "2.5", "2,5", "+150", "6/4", "evens", "40%", "40¢". A bare number is decimal.
  public init?(text: String) {
    let text = Double(plain: text) == nil ? Self.inPlainFigures(text) : text
    if let number = Double(plain: text) {
      let isSigned = text.utf8.first.map("+-".utf8.contains) == true
      // "+1.200" is 1200 in some countries and 1.2 in others.
      if isSigned, number.magnitude < 100, Self.ungrouped(text, by: ".") != nil { return nil }
      if isSigned, number < 0 || number >= 100 { self.init(american: number) } else { self.init(number) }
      return
    }
    let fraction = text.split(separator: "/", omittingEmptySubsequences: false).map { Double(plain: $0) }
    if ["even", "evens", "evs", "ev"].contains(text) {
      self.init(2)
    } else if fraction.count == 2, let numerator = fraction[0], let denominator = fraction[1], denominator > 0 {
      self.init(1 + numerator / denominator)
    } else if text.last.map("%¢".contains) == true, let percent = Double(plain: text.dropLast().trimmed) {
      self.init(100 / percent)
    } else {
      return nil
    }
  }

  /// With a plain minus, a point for its decimal comma, and no marks for thousands.
  private static func inPlainFigures(_ text: String) -> String {
    let written = String(text.trimmed.lowercased().map { $0 == "−" ? "-" : $0 })
    let isSigned = written.hasPrefix("+") || written.hasPrefix("-")
    // A decimal price has neither a sign nor a slash, so beside those a comma may mark thousands.
    let numbers = written.split(separator: "/", omittingEmptySubsequences: false).map(\.trimmed)
    let ungrouped = isSigned || numbers.count == 2 ? numbers.map { Self.ungrouped($0) ?? $0 } : numbers
    return String(ungrouped.joined(separator: "/").map { $0 == "," ? "." : $0 })
  }

  /// "+1200" for "+1,200". Nil unless it is a whole number in groups of three digits.
  public static func ungrouped(_ number: String, by separator: Character = ",") -> String? {
    let groups = number.drop { $0 == "+" || $0 == "-" }.split(separator: separator, omittingEmptySubsequences: false)
    guard groups.count > 1, (1...3).contains(groups[0].count), groups[0].first != "0",
      groups.dropFirst().allSatisfy({ $0.count == 3 }), groups.joined().allSatisfy(\.isNumber)
    else { return nil }
    return number.filter { $0 != separator }
  }
}
