import OddsCore

/// A spreadsheet's cell that is not empty.
struct Cell: FieldValue {
  private let text: String
  /// Its row's prices are American, so "150" is not decimal odds of 150.
  var isAmerican = false
  var dateOrder = DateOrder.dmy

  init?(_ raw: String) {
    let text =
      raw.utf8.allSatisfy { $0 < 128 } ? raw : String(String.UnicodeScalarView(raw.unicodeScalars.map(Self.plain)))
    // The apostrophe is what keeps a spreadsheet from running the text as a formula.
    let isGuarded =
      text.hasPrefix("'") && text.unicodeScalars.dropFirst().first.map(CSVPrintout.formulaStarts.contains) == true
    self.text = isGuarded ? String(text.unicodeScalars.dropFirst()) : text
    if text.isEmpty { return nil }
  }

  /// No-break spaces come from web pages, and full-width digits from East Asian keyboards.
  private static func plain(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
    (0xFF0B...0xFF1A).contains(scalar.value)
      ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar == "\u{A0}" ? " " : scalar
  }

  /// What people type where there is no price.
  var isBlankPrice: Bool { ["-", "–", "—", "n/a", "na", "null", "none", "nan"].contains(text.lowercased()) }

  var string: String? { text }
  var number: Double? { Double(plain: String(text.map { $0 == "," ? "." : $0 == "−" ? "-" : $0 })) }
  var bool: Bool? { nil }
  var instant: Instant? { SheetDate(text)?.instant(in: dateOrder, zone: .local) }
  var price: Price? { (isAmerican ? number.flatMap(Price.init(american:)) : nil) ?? Price(text: text) }

  /// A spreadsheet may have turned 1001 into 1001.0.
  var matchID: MatchID? {
    (text.hasSuffix(".0") ? Int64(text.dropLast(2)).map(MatchID.number) : nil) ?? name.map(MatchID.init)
  }
}
