extension String {
  /// What Windows-1252 has where Latin-1 has controls.
  private static let windowsExtras = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  /// UTF-8, or else Windows-1252.
  init(sheetBytes bytes: some Collection<UInt8>) {
    self =
      String(validating: bytes, as: UTF8.self)
      ?? String(
        UnicodeScalarView(
          bytes.map { (0x80..<0xA0).contains($0) ? Self.windowsExtras[Int($0) - 0x80] : Unicode.Scalar($0) }))
  }
}

/// Turns UTF-16 into UTF-8 as it arrives.
struct UTF16Converter {
  private let isBigEndian: Bool
  private var rest: [UInt8] = []

  /// Nil unless the text starts with a byte order mark, or with plain letters in two bytes each.
  init?(start: [UInt8]) {
    switch Array(start.prefix(4)) {
    case let bytes where bytes.starts(with: [0xFF, 0xFE]): isBigEndian = false
    case let bytes where bytes.starts(with: [0xFE, 0xFF]): isBigEndian = true
    case let bytes where bytes.map { $0 == 0 } == [false, true, false, true]: isBigEndian = false
    case let bytes where bytes.map { $0 == 0 } == [true, false, true, false]: isBigEndian = true
    default: return nil
    }
  }

  mutating func convert(_ bytes: [UInt8]) -> [UInt8] {
    rest += bytes
    var units = stride(from: 0, to: rest.count - 1, by: 2).map {
      UInt16(rest[isBigEndian ? $0 : $0 + 1]) << 8 | UInt16(rest[isBigEndian ? $0 + 1 : $0])
    }
    if let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
    rest.removeFirst(units.count * 2)
    return Array(String(decoding: units, as: UTF16.self).utf8)
  }
}
