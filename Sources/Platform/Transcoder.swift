/// Turns text of another encoding into UTF-8, by iconv.
///
/// The pointers are sound: the handle is this object's alone, and buffers are lent with their sizes for one call.
package final class Transcoder {
  package struct Step {
    package var utf8: [UInt8]
    /// How many bytes were converted. Unless the rest is invalid, it is the start of a character, or nothing.
    package var consumed: Int
    package var isRestInvalid: Bool
  }

  private let handle: iconv_t

  /// Nil where the C library lacks the encoding. It must be one in which a byte gives at most three of UTF-8.
  package init?(from encoding: String) {
    guard let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else { return nil }
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  /// Converts up to the first bytes that are not a whole character.
  package func convert(_ bytes: ArraySlice<UInt8>) -> Step {
    var inputLeft = bytes.count
    var isRestInvalid = false
    let capacity = bytes.count * 3
    let utf8 = [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      bytes.withUnsafeBytes { source in
        // iconv asks for a mutable pointer to its input, but only reads through it.
        var input = UnsafeMutableRawPointer(mutating: source.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var output = UnsafeMutableRawPointer(buffer.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var outputLeft = capacity
        isRestInvalid = iconv(handle, &input, &inputLeft, &output, &outputLeft) == -1 && errno == EILSEQ
        count = capacity - outputLeft
      }
    }
    return Step(utf8: utf8, consumed: bytes.count - inputLeft, isRestInvalid: isRestInvalid)
  }
}
