import OddsModel

/// A spreadsheet's cell that is not empty.
struct Cell: FieldValue {
  private static let blanks: Set = ["-", "--", "–", "—", "n/a", "#n/a", "na", "nl", "null", "none", "nan"]

  fileprivate let text: String
  /// Its row's prices are American, so "150" is not decimal odds of 150.
  var isAmerican = false

  init?(_ raw: String) {
    var text = raw
    if !raw.utf8.allSatisfy({ $0 < 128 }) {
      text = String(String.UnicodeScalarView(raw.unicodeScalars.map(Self.plain)))
      if let first = text.first, "−–—‐‑‒﹣".contains(first),
        text.dropFirst().first.map({ $0.isNumber || $0 == "." }) == true
      {
        text = "-" + text.dropFirst()
      }
    }
    self.text = text.unguarded
    if text.isEmpty { return nil }
  }

  init?(_ row: [String], _ column: Int?) {
    guard let column, column < row.count else { return nil }
    self.init(row[column])
  }

  /// Nil for one that says that there is no price, as a zero does too.
  init?(price row: [String], _ column: Int?) {
    self.init(row, column)
    if isBlank || text.utf8.allSatisfy("0.".utf8.contains) { return nil }
  }

  /// No-break spaces come from web pages, and full-width digits from East Asian keyboards.
  private static func plain(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
    (0xFF0B...0xFF1A).contains(scalar.value)
      ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar == "\u{A0}" ? " " : scalar
  }

  /// What people type where there is no figure.
  var isBlank: Bool { text.utf8.count <= 4 && !endsInDigit && Self.blanks.contains(text.lowercased()) }
  private var endsInDigit: Bool { text.utf8.last.map { $0 &- 48 < 10 } ?? false }

  var string: String? { text }
  var number: Double? { Double(plain: text) ?? Double(plain: String(text.map { $0 == "," ? "." : $0 })) }

  var line: Line? {
    if let number { return Line(number) }
    if ["pk", "pick"].contains(text.lowercased()) { return .zero }
    if text.hasSuffix("½") { return Cell(text.dropLast() + ".5")?.number.flatMap(Line.init) }
    // "-0.5,-1" is the quarter line between the two.
    let halves = text.split(separator: ",").map { Double(plain: $0.trimmed) }
    guard halves.count == 2, let first = halves[0], let second = halves[1] else { return nil }
    return (first - second).magnitude == 0.5 ? Line((first + second) / 2) : nil
  }

  var bool: Bool? { nil }
  var instant: Instant? { SheetDate(text)?.instant(in: .dmy, zone: .local) }
  var price: Price? { price(isAmerican: isAmerican) }

  func price(isAmerican: Bool) -> Price? {
    if let thousands, isAmerican || isSigned { return Price(american: thousands) }
    return (isAmerican ? number.flatMap(Price.init(american:)) : nil) ?? Price(text: text)
  }

  /// The two halves of "2-1" or "2:1".
  var scoreParts: [Cell] {
    text.split(omittingEmptySubsequences: false, whereSeparator: "-–:".contains).compactMap { Cell($0.trimmed) }
  }

  var isSigned: Bool { text.utf8.first.map("+-".utf8.contains) ?? false }

  /// The number, where a comma before its last three digits may separate thousands.
  var thousands: Double? {
    guard text.utf8.dropLast(3).last == UInt8(ascii: ","), !text.contains("."),
      let digits = Int(text.replacing(",", with: ""))
    else { return nil }
    return digits.magnitude >= 1000 ? Double(digits) : nil
  }

  /// A spreadsheet may have turned 1001 into 1001.0.
  var matchID: MatchID? {
    (text.hasSuffix(".0") ? Int64(text.dropLast(2)).map(MatchID.number) : nil) ?? name.map(MatchID.init)
  }
}

extension [String] {
  func matches(_ other: [String], at columns: [Int]) -> Bool {
    count == other.count && columns.allSatisfy { $0 >= count || self[$0] == other[$0] }
  }

  /// A row's cell as plain text. Nil for an empty one, or one such as "N/A".
  package func cell(at column: Int?) -> String? {
    guard let cell = Cell(self, column), !cell.isBlank else { return nil }
    return cell.text.printable.trimmed
  }
}

extension String {
  /// After an apostrophe, which keeps a spreadsheet from running it as a formula.
  package var guarded: String { mayBeFormula ? "'" + self : self }

  package var unguarded: String {
    utf8.first == UInt8(ascii: "'") && mayBeFormula ? String(unicodeScalars.dropFirst()) : self
  }

  /// Apostrophes of its own are passed over, so that they come back as they were.
  private var mayBeFormula: Bool { unicodeScalars.first { $0 != "'" }.map("=+-@".unicodeScalars.contains) == true }
}
