import OddsModel
import Platform

/// Cuts bytes that arrive in any pieces into JSON records: lines, objects over several lines, or the elements of an
/// array. It only finds where records end, so that one bad record costs no other; simdjson parses them.
package struct JSONStream {
  /// How far the search for the end of a record has got.
  private struct Scan {
    var length = 0
    var depth = 0
    var lines = 0
    var isInString = false
    var isEscaped = false
  }

  private enum End { case found, broken, needsMore }

  /// The line that the next record starts on.
  package private(set) var line = 1
  /// How many bytes have been taken up by whole records.
  package private(set) var offset = 0
  /// What was wrong with the first record that was no JSON at all.
  package private(set) var firstFault: String?
  /// The bytes ended inside a record or an array.
  package private(set) var isCutShort = false
  /// All was well until a record stopped short.
  private(set) var isFirstFaultTheEnd = false
  /// Given what can be read of a record that is no JSON.
  package var salvage: ((JSON, inout Decoded) -> Void)?
  /// An array counts as one message for as long as it stays on one line.
  package var groupsArrays = false
  private var isInMessage = false
  private var firstByte: UInt8?

  private let parser = JSONParser()
  private let name: String
  private var buffer: [UInt8] = []
  private var start = 0
  private var scan = Scan()
  private var limit: Int
  /// The line on which the open top-level array began.
  private var arrayLine: Int?
  private var isSkippingLine = false
  /// Records have come one to a line, so a line that stops short is torn, not continued.
  private var isLineByLine = false

  /// `firstLimit` is the size allowed to the first record, which in a file or a reply may be all there is.
  package init(name: String, firstLimit: Int = Limits.messageBytes, offset: Int = 0) {
    self.name = name
    limit = firstLimit
    self.offset = offset
  }

  var unfinishedBytes: Int { buffer.count }
  var startsAsArray: Bool { firstByte == UInt8(ascii: "[") }
  var startsAsJSON: Bool { firstByte == UInt8(ascii: "{") || startsAsArray }

  /// Decodes each record that these bytes complete. Empty bytes mark the end.
  package mutating func feed(
    _ bytes: consuming [UInt8], into decoded: inout Decoded, _ decode: (JSON, inout Decoded) throws(Mistake) -> Void
  ) {
    let isLast = bytes.isEmpty
    if firstByte == nil { firstByte = bytes.first { $0 > 32 } }
    if buffer.isEmpty { buffer = bytes } else { buffer += bytes }
    while findRecord(into: &decoded) {
      // Most records are one line, which simdjson checks faster than the scan could.
      var isParsed = false
      if scan.length == 0, arrayLine == nil, let end = lineEnd(), end - start <= limit {
        do throws(Mistake) {
          try parser.parse(buffer, start..<end) { json throws(Mistake) in
            isParsed = true
            try decode(json, &decoded)
          }
        } catch { if isParsed { skip(error.description, into: &decoded) } }
        if isParsed {
          start = end
          isLineByLine = true
          limit = Limits.messageBytes
          continue
        }
      }
      let end = scanRecord()
      if scan.length > limit {
        fail("longer than the limit of \(limit >> 20) MB", into: &decoded)
      } else if end == .found {
        do throws(Mistake) {
          try parser.parse(buffer, start..<start + scan.length) { json throws(Mistake) in
            isParsed = true
            try decode(json, &decoded)
          }
        } catch { skip(error.description, isFault: !isParsed, into: &decoded) }
        isLineByLine = scan.lines == 0 && arrayLine == nil
        if !isParsed, isLineByLine { isSkippingLine = true }
        pass()
      } else if end == .broken || isLast {
        isCutShort = isCutShort || isLast || arrayLine != nil
        if firstFault == nil { isFirstFaultTheEnd = true }
        fail("not valid JSON: it stops short", into: &decoded)
      } else {
        break
      }
    }
    if isLast { endMessage(into: &decoded) }
    if isLast, arrayLine.take() != nil {
      isCutShort = true
      skip("not valid JSON: the array is never closed", isFault: true, into: &decoded)
    }
    offset += start
    if start == buffer.count { buffer = [] } else if start > 0 { buffer.removeFirst(start) }
    start = 0
  }

  /// Moves past what lies between records. False when the bytes run out first.
  private mutating func findRecord(into decoded: inout Decoded) -> Bool {
    while start < buffer.count {
      let byte = Unicode.Scalar(buffer[start])
      if byte == "\n" {
        line += 1
        isSkippingLine = false
        endMessage(into: &decoded)
      } else if !isSkippingLine {
        switch byte {
        case "{": return true
        case " ", "\t", "\r", ",": break
        case "[" where arrayLine == nil:
          arrayLine = line
          isInMessage = groupsArrays
          if isInMessage { decoded.events.append(.begin(.message)) }
        case "]" where arrayLine != nil:
          arrayLine = nil
          endMessage(into: &decoded)
        case "[": return true
        default: fail(arrayLine == nil ? "not JSON" : "not a JSON object", into: &decoded)
        }
      }
      start += 1
    }
    return false
  }

  private mutating func endMessage(into decoded: inout Decoded) {
    if exchange(&isInMessage, with: false) { decoded.events.append(.endOfMessage) }
  }

  private func lineEnd() -> Int? { buffer.firstIndex(ofByte: UInt8(ascii: "\n"), from: start) }

  private mutating func scanRecord() -> End {
    var scan = scan
    defer { self.scan = scan }
    let bytes = buffer.span
    while start + scan.length < bytes.count {
      let byte = Unicode.Scalar(bytes[start + scan.length])
      if byte == "\n" {
        // A line that is only "{" is the start of pretty-printed text, wherever it comes.
        if scan.isInString || isLineByLine && scan.lines == 0 && scan.length > 2 { return .broken }
        guard start + scan.length + 1 < bytes.count else { return .needsMore }
        // An object cannot follow an object's member: the next record has begun.
        if scan.depth == 1, bytes[start + scan.length + 1] == UInt8(ascii: "{"), bytes[start] == UInt8(ascii: "{") {
          return .broken
        }
        scan.lines += 1
      }
      scan.length += 1
      if scan.isEscaped {
        scan.isEscaped = false
      } else if scan.isInString {
        scan.isEscaped = byte == "\\"
        scan.isInString = byte != "\""
      } else if byte == "\"" {
        scan.isInString = true
      } else if byte == "{" || byte == "[" {
        scan.depth += 1
      } else if byte == "}" || byte == "]" {
        scan.depth -= 1
        if scan.depth == 0 { return .found }
      }
    }
    return .needsMore
  }

  private mutating func pass() {
    start = start + scan.length
    line = line + scan.lines
    scan = Scan()
    limit = Limits.messageBytes
  }

  /// Gives up on the record, and on the rest of its line.
  private mutating func fail(_ reason: String, into decoded: inout Decoded) {
    skip(reason, isFault: true, into: &decoded)
    if arrayLine == line || start + scan.length == buffer.count { arrayLine = nil }
    isSkippingLine = true
    pass()
  }

  private mutating func skip(_ reason: String, isFault: Bool = false, into decoded: inout Decoded) {
    if isFault, firstFault == nil { firstFault = "line \(line): \(reason)" }
    decoded.skip("\(name): line \(line): \(reason)")
    if isFault, let salvage { parser.parseStart(of: buffer[start..<start + scan.length]) { salvage($0, &decoded) } }
  }
}

extension [UInt8] {
  /// `firstIndex(of:)` at the speed of the C library. The pointer stays within the array and the call.
  package func firstIndex(ofByte byte: UInt8, from start: Int) -> Int? {
    withUnsafeBytes { bytes in
      guard start < count, let base = bytes.baseAddress, let found = memchr(base + start, Int32(byte), count - start)
      else { return nil }
      return UnsafeRawPointer(found) - base
    }
  }
}
