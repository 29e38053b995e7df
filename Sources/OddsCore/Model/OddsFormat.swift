/// How a price is written. It never affects arithmetic.
package enum OddsFormat: String, CaseIterable, Sendable {
  case decimal, american, fractional, percent

  package func text(_ price: Price) -> String {
    let winnings = price.decimal - 1
    switch self {
    case .decimal: return price.decimal.fixed(Self.decimals(for: price))
    case .american: return (winnings >= 1 ? winnings * 100 : -100 / winnings).fixed(0, signed: true)
    case .fractional: return Self.fraction(winnings)
    case .percent: return price.impliedProbability.percent()
    }
  }

  /// Two places, and fewer for long shots. A price that was given to three keeps them, as does a very short one.
  private static func decimals(for price: Price) -> Int {
    let needsThree = price.steps % 1000 != 0 && (price.decimal < 1.05 || price.decimal < 10 && price.steps % 100 == 0)
    return price.decimal >= 1000 ? 0 : price.decimal >= 100 ? 1 : needsThree ? 3 : 2
  }

  /// The simplest fraction that is the same price to the precision of two decimals.
  private static func fraction(_ winnings: Double) -> String {
    let tolerance = min(0.005, winnings * 0.02)
    if winnings < 0.05 { return "1/" + (1 / winnings).fixed(0) }
    for denominator in 1...100 {
      let numerator = (winnings * Double(denominator)).rounded()
      guard (numerator / Double(denominator) - winnings).magnitude <= tolerance + 1e-9 else { continue }
      let text = "\(Int(numerator))/\(denominator)"
      return ["3/2": "6/4", "2/3": "4/6"][text] ?? text
    }
    return winnings.fixed(0) + "/1"
  }
}

extension Price {
  /// Reads any of the four formats: "2.5", "2,5", "+150", "6/4", "evens", "40%". A bare number is decimal.
  package init?(text: String) {
    let text = String(text.trimmed.lowercased().map { $0 == "," ? "." : $0 == "−" ? "-" : $0 })
    let fraction = text.split(separator: "/", omittingEmptySubsequences: false).map { Double(plain: $0.trimmed) }
    if ["even", "evens", "evs", "ev"].contains(text) {
      self.init(2)
    } else if fraction.count == 2, let numerator = fraction[0], let denominator = fraction[1], denominator > 0 {
      self.init(1 + numerator / denominator)
    } else if text.hasSuffix("%"), let percent = Double(plain: text.dropLast().trimmed) {
      self.init(100 / percent)
    } else if let number = Double(plain: text) {
      if text.hasPrefix("-") || text.hasPrefix("+") && number >= 100 {
        self.init(american: number)
      } else {
        self.init(number)
      }
    } else {
      return nil
    }
  }
}
