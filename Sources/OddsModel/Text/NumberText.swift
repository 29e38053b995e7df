import Platform

extension Int {
  public func padded(_ width: Int) -> String {
    let digits = String(self)
    return digits.utf8.count >= width ? digits : String(repeating: "0", count: width - digits.utf8.count) + digits
  }

  /// "1 match", "2 matches".
  public func counting(_ noun: String, plural: String? = nil) -> String {
    "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
  }
}

extension Double {
  /// Exactly `decimals` places, and never "-0.0".
  public func fixed(_ decimals: Int, signed: Bool = false) -> String {
    let scale = Int(pow(10, Double(decimals)))
    guard let scaled = Int(exactly: (magnitude * Double(scale) + 1e-7).rounded()) else { return "-" }
    let sign = scaled == 0 ? "" : self < 0 ? "-" : signed ? "+" : ""
    return decimals == 0 ? sign + String(scaled) : "\(sign)\(scaled / scale).\((scaled % scale).padded(decimals))"
  }

  /// At most `decimals` places, without trailing zeros.
  public func trimmed(_ decimals: Int, signed: Bool = false) -> String {
    var text = fixed(decimals, signed: signed)
    guard text.utf8.contains(UInt8(ascii: ".")) else { return text }
    while text.last == "0" { text.removeLast() }
    if text.last == "." { text.removeLast() }
    return text
  }

  /// A fraction as a percentage: 0.035 is "3.5%".
  public func percent(_ decimals: Int = 1, signed: Bool = false) -> String {
    (self * 100).fixed(decimals, signed: signed) + "%"
  }

  /// A plain decimal number. `Double.init` also takes hexadecimal, "nan" and "inf", which nobody means as a price.
  public init?(plain text: some StringProtocol) {
    guard text.utf8.allSatisfy({ $0 &- 48 < 10 || "+-.eE".utf8.contains($0) }), let value = Double(text), value.isFinite
    else { return nil }
    self = value
  }
}
