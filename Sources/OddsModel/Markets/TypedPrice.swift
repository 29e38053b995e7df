/// A price as the user types it. Taken in the wrong format, it would note a bet that wins thousands.
extension Price {
  /// A bare number that wins this many times more, or less, than the board's price was meant in another format.
  private static let farRatio = 5.0

  /// A whole number is in the format on show. `known` is the price of the same bet, where there is one.
  public init(typed: String, in odds: OddsFormat, near known: Price?) throws(Mistake) {
    let text = String(typed.trimmed.map { $0 == "−" ? "-" : $0 })
    let number = Double(typed: text)
    let isSigned = text.first.map("+-".contains) == true
    let advice = "write a price, such as 2.10, +110 or 11/10"
    guard let number, !isSigned else {
      // "+4.5" is a line, and no price.
      guard let price = Price(text: text), number?.magnitude ?? 100 >= 100 || Self.ungrouped(text) != nil else {
        throw Mistake(advice)
      }
      self = price
      return
    }
    let isWhole = text.allSatisfy(\.isNumber)
    let readings = odds.readings(of: text, number: number, isWhole: isWhole)
    // No price in another format is so small a number with a point.
    let isPlainDecimal = !isWhole && readings == [Price(number)] && (odds == .decimal || number < 100)
    var fits = readings.filter { isPlainDecimal || $0.isLikely(beside: known, typedAs: number, in: odds) }
    // With nothing to go by, "2.10" is decimal odds, and not a chance of one in fifty.
    if known == nil, fits.count == 2 { fits.removeFirst() }
    guard fits.count == 1 else {
      guard !readings.isEmpty else { throw Mistake(advice) }
      let doubt = known.map { fits.isEmpty ? "is far from \(odds.text($0))" : "is unclear" } ?? "is unclear"
      let spellings = Self.spellings(of: Self.ungrouped(text).flatMap(Double.init) ?? number)
      throw Mistake("\(text) \(doubt); write \(spellings.joined(separator: " or "))")
    }
    self = fits[0]
  }

  private func isLikely(beside known: Price?, typedAs number: Double, in odds: OddsFormat) -> Bool {
    guard let known else { return self != Price(number) || number < (odds == .decimal ? 100 : 10) }
    let ratio = (decimal - 1) / (known.decimal - 1)
    return ratio < Self.farRatio && 1 / ratio < Self.farRatio
  }

  /// The ways to write the number so that it has one meaning.
  private static func spellings(of number: Double) -> [String] {
    let digits = number.trimmed(3)
    guard number < 100 else { return ["+" + digits, "-" + digits, (number - 1).trimmed(3) + "/1"] }
    guard number >= 1 else { return [(number * 100).trimmed(3) + "¢"] }
    return [digits + "¢", number == number.rounded() ? number.fixed(1) : (number - 1).trimmed(3) + "/1"]
  }
}

extension OddsFormat {
  /// For decimal odds that may be unknown, or too long for a `Price`.
  public func written(_ odds: Double?) -> String { odds.map { Price($0).map(text) ?? $0.fixed(0) } ?? "-" }

  /// What a number with no sign may mean. With a point it is decimal, though a percentage may have one too.
  fileprivate func readings(of text: String, number: Double, isWhole: Bool) -> [Price] {
    let decimal = Price(number)
    let readings: [Price?] =
      switch self {
      case .decimal: [decimal]
      case .american: [Price(american: Price.ungrouped(text).flatMap(Double.init) ?? number) ?? decimal]
      case .fractional: [isWhole ? Price(number + 1) : decimal]
      case .percent, .cents: [Price(100 / number), isWhole ? nil : decimal]
      }
    return readings.compactMap(\.self)
  }
}

extension Line {
  /// Whether what was typed as the price of a spread or a total looks more like its line: "+4.5", or "44.5".
  public static func mayBe(typed: String, in odds: OddsFormat) -> Bool {
    guard let number = Double(typed: typed) else { return false }
    if typed.first.map("+-−".contains) == true { return number.magnitude < 100 && Price.ungrouped(typed) == nil }
    guard (number * 2).rounded() == number * 2 else { return false }
    return switch odds {
    case .decimal: number >= 5 && typed != number.fixed(2)
    case .american: number < 100 && Price.ungrouped(typed) == nil || number != number.rounded()
    case .fractional: number != number.rounded()
    case .percent, .cents: number < 10 || number >= 100
    }
  }
}

extension Double {
  fileprivate init?(typed: String) { self.init(plain: String(typed.map { $0 == "," ? "." : $0 == "−" ? "-" : $0 })) }
}
