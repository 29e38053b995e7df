import Platform

extension String {
  /// The character of each byte in Windows-1252. The five that have none keep their place in Latin-1.
  private static let windowsScalars: [Unicode.Scalar] = {
    let transcoder = Transcoder(from: "WINDOWS-1252")
    return (UInt8.min...UInt8.max).map { byte in
      let text = String(decoding: transcoder?.convert([byte]).utf8 ?? [], as: UTF8.self)
      return text.unicodeScalars.first ?? Unicode.Scalar(byte)
    }
  }()

  /// UTF-8, or else Windows-1252.
  init(sheetBytes bytes: some Collection<UInt8>) {
    self =
      String(validating: bytes, as: UTF8.self) ?? String(UnicodeScalarView(bytes.map { Self.windowsScalars[Int($0)] }))
  }
}

/// Turns UTF-16 into UTF-8 as it arrives. Half a surrogate pair becomes U+FFFD.
struct UTF16Converter {
  /// Each fault costs a step, so steps are kept short.
  private static let stepBytes = 1024

  private let transcoder: Transcoder
  /// The start of a character whose end has yet to come.
  private var rest: [UInt8] = []

  /// Nil unless the text starts with a byte order mark, or with plain letters in two bytes each.
  init?(start: [UInt8]) {
    let isBigEndian: Bool
    switch Array(start.prefix(4)) {
    case let bytes where bytes.starts(with: [0xFF, 0xFE]): isBigEndian = false
    case let bytes where bytes.starts(with: [0xFE, 0xFF]): isBigEndian = true
    case let bytes where bytes.map { $0 == 0 } == [false, true, false, true]: isBigEndian = false
    case let bytes where bytes.map { $0 == 0 } == [true, false, true, false]: isBigEndian = true
    default: return nil
    }
    guard let transcoder = Transcoder(from: isBigEndian ? "UTF-16BE" : "UTF-16LE") else { return nil }
    self.transcoder = transcoder
  }

  mutating func convert(_ bytes: [UInt8]) -> [UInt8] {
    var unread = (rest + bytes)[...]
    var utf8: [UInt8] = []
    while case let step = transcoder.convert(unread.prefix(Self.stepBytes)), step.consumed > 0 || step.isRestInvalid {
      utf8 += step.utf8
      unread = unread.dropFirst(step.consumed)
      if step.isRestInvalid {
        utf8 += "\u{FFFD}".utf8
        unread = unread.dropFirst(2)
      }
    }
    rest = Array(unread)
    return utf8
  }
}
