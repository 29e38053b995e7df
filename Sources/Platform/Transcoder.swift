/// Turns text into UTF-8 as it arrives, by iconv.
///
/// The pointers are sound: the handle is this object's alone, and buffers are lent with their sizes for one call.
package final class Transcoder {
  /// Stands for what is no character. No UTF-8 has this byte, so whoever reads the text sees the fault too.
  private static let fault: UInt8 = 0xFF

  /// UTF-32's marks come first, as one of them starts like UTF-16's.
  private static let byteOrderMarks: KeyValuePairs<String, [UInt8]> = [
    "UTF-32LE": [0xFF, 0xFE, 0, 0], "UTF-32BE": [0, 0, 0xFE, 0xFF],
    "UTF-16LE": [0xFF, 0xFE], "UTF-16BE": [0xFE, 0xFF],
    "UTF-8": [0xEF, 0xBB, 0xBF],
  ]

  package private(set) var hasFaults = false

  private let handle: iconv_t
  /// How many bytes a fault takes, so that the next character is read from its start.
  private let unit: Int
  /// The start of a character whose end has yet to come.
  private var rest: [UInt8] = []
  private var buffer = [UInt8](repeating: 0, count: 1 << 15)

  /// Nil where the C library lacks the encoding.
  package init?(from encoding: String) {
    guard let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else { return nil }
    let family = encoding.uppercased().filter { $0 != "-" }.prefix(5)
    unit = family == "UTF32" ? 4 : family == "UTF16" ? 2 : 1
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  /// The one that the text's byte order mark names.
  package static func encoding(markedOn start: [UInt8]) -> String? {
    byteOrderMarks.first { start.starts(with: $0.value) }?.key
  }

  /// Empty bytes end the text.
  package func convert(_ bytes: [UInt8]) -> [UInt8] {
    var unread = (rest.isEmpty ? bytes : rest + bytes)[...]
    var utf8: [UInt8] = []
    utf8.reserveCapacity(unread.count)
    while !unread.isEmpty {
      let error = step(&unread, into: &utf8)
      if error == EINVAL, !bytes.isEmpty { break }
      guard let error, error != E2BIG else { continue }
      hasFaults = true
      utf8.append(Self.fault)
      unread = unread.dropFirst(unit)
    }
    // Some encodings hold a letter back in case an accent follows.
    if bytes.isEmpty { _ = step(&unread, into: &utf8) }
    rest = Array(unread)
    return utf8
  }

  /// One call of iconv, and why it stopped short. With nothing to read, iconv gives up what it holds.
  private func step(_ unread: inout ArraySlice<UInt8>, into utf8: inout [UInt8]) -> Int32? {
    var inputLeft = unread.count
    var outputLeft = buffer.count
    let error: Int32? = buffer.withUnsafeMutableBytes { target in
      unread.withUnsafeBytes { source in
        // iconv asks for a mutable pointer to its input, but only reads through it.
        let start = UnsafeMutableRawPointer(mutating: source.isEmpty ? nil : source.baseAddress)
        var input = start?.assumingMemoryBound(to: CChar.self)
        var output = target.baseAddress?.assumingMemoryBound(to: CChar.self)
        return iconv(handle, &input, &inputLeft, &output, &outputLeft) == -1 ? errno : nil
      }
    }
    utf8 += buffer[..<(buffer.count - outputLeft)]
    unread = unread.suffix(inputLeft)
    return error
  }
}
