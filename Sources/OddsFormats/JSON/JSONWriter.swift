import OddsModel

/// Builds JSON text, putting in the commas by itself. A nil value leaves its key out.
package struct JSONWriter {
  package var bytes: [UInt8] = []

  package init() {}

  /// One object on a line of its own.
  package static func line(_ members: (inout JSONWriter) -> Void) -> [UInt8] {
    var writer = JSONWriter()
    writer.object(nil, members)
    writer.newLine()
    return writer.bytes
  }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  package mutating func newLine() { bytes.append(UInt8(ascii: "\n")) }

  package mutating func object(_ key: String? = nil, _ members: (inout JSONWriter) -> Void) {
    write(key, literal: "{")
    members(&self)
    bytes.append(UInt8(ascii: "}"))
  }

  package mutating func array<Items: Sequence>(
    _ key: String? = nil, _ items: Items, _ element: (inout JSONWriter, Items.Element) -> Void
  ) {
    write(key, literal: "[")
    for item in items { element(&self, item) }
    bytes.append(UInt8(ascii: "]"))
  }

  package mutating func write(_ key: String?, _ text: String?) {
    guard let text else { return }
    write(key, literal: "\"")
    if text.utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F && $0 != 0x22 && $0 != 0x5C }) {
      bytes += text.utf8
    } else {
      for scalar in text.unicodeScalars { escape(scalar) }
    }
    bytes.append(UInt8(ascii: "\""))
  }

  package mutating func write(_ key: String?, _ number: Double?, decimals: Int = 6) {
    guard let number else { return }
    write(key, literal: number.magnitude < 1e12 ? number.trimmed(decimals) : "null")
  }

  package mutating func write(_ key: String?, _ number: (some BinaryInteger)?) {
    if let number { write(key, literal: String(number)) }
  }

  package mutating func write(_ key: String?, _ price: Price?) {
    guard let price else { return }
    var (whole, rest) = price.steps.quotientAndRemainder(dividingBy: UInt32(Price.scale))
    write(key, whole)
    if rest > 0 { bytes.append(UInt8(ascii: ".")) }
    while rest > 0 {
      (whole, rest) = (rest * 10).quotientAndRemainder(dividingBy: UInt32(Price.scale))
      bytes.append(UInt8(48 + whole))
    }
  }

  package mutating func write(_ key: String?, _ id: MatchID) {
    switch id {
    case .number(let number): write(key, number)
    case .text(let text): write(key, text.value)
    }
  }

  /// Writes `true`, or nothing.
  package mutating func flag(_ key: String, _ isSet: Bool) { if isSet { write(key, literal: "true") } }

  /// Writes the number, or a null in its place.
  package mutating func write(_ key: String?, orNull number: Double?) {
    if let number { write(key, number) } else { write(key, literal: "null") }
  }

  /// Keys are the program's own words, and need no escaping.
  package mutating func write(_ key: String?, literal: String) {
    switch bytes.last.map(Unicode.Scalar.init) {
    case nil, "{", "[", "\n": break
    default: bytes.append(UInt8(ascii: ","))
    }
    if let key {
      bytes.append(UInt8(ascii: "\""))
      bytes += key.utf8
      bytes.append(UInt8(ascii: "\""))
      bytes.append(UInt8(ascii: ":"))
    }
    bytes += literal.utf8
  }

  /// Escapes more than JSON asks for, since the text may well be printed on a terminal.
  private mutating func escape(_ scalar: Unicode.Scalar) {
    if scalar.isControl {
      let digits = String(scalar.value, radix: 16)
      bytes += ("\\u" + String(repeating: "0", count: 4 - digits.count) + digits).utf8
    } else {
      if scalar == "\"" || scalar == "\\" { bytes.append(UInt8(ascii: "\\")) }
      bytes += scalar.utf8
    }
  }
}
