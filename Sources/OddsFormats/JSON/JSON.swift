import CSimdjson
import OddsModel
import Platform

/// Parses one text at a time, reusing its memory.
package final class JSONParser {
  private let handle = json_parser_create(Limits.nesting)

  package init() {}

  deinit { json_parser_destroy(handle) }

  /// The value must not outlive `body`: it points into memory that the next parse overwrites.
  package func parse<Result>(
    _ bytes: [UInt8], _ range: Range<Int>? = nil, _ body: (JSON) throws(Mistake) -> Result
  ) throws(Mistake) -> Result {
    let range = range ?? bytes.indices
    defer { withExtendedLifetime(self) {} }
    return try bytes.withUnsafeBufferPointer { buffer throws(Mistake) in
      let text = UnsafeBufferPointer(rebasing: buffer[range])
      let parsed = json_parse(handle, text.baseAddress, text.count, buffer.count - range.lowerBound)
      guard let tape = parsed.tape, let strings = parsed.strings else { throw Self.mistake(parsed.status) }
      return try withUnsafePointer(to: JSON.Document(text: text, tape: tape, strings: strings)) {
        document throws(Mistake) in try body(JSON(document: document, index: 1))
      }
    }
  }

  /// Calls `body` with the members that a broken object has before its fault, if it has any.
  package func parseStart(of record: ArraySlice<UInt8>, _ body: (JSON) -> Void) {
    let start = record.prefix(1024)
    let commas = start.indices.filter { start[$0] == UInt8(ascii: ",") }
    for end in commas.prefix(16).reversed() {
      if (try? parse(Array(start[..<end]) + "}".utf8, nil, body)) != nil { return }
    }
  }

  private static func mistake(_ status: json_status) -> Mistake {
    switch status {
    case json_too_deep: Mistake("JSON nested more than \(Limits.nesting) deep")
    case json_bad_number: Mistake("not valid JSON: a number is malformed or out of range")
    case json_bad_text: Mistake("not valid JSON: the text is not UTF-8")
    default: Mistake("not valid JSON")
    }
  }
}

/// A value on simdjson's tape. Asking for what is not there gives a null, so lookups chain.
///
/// The pointers are sound because simdjson has validated the whole tape, every index comes from the tape itself,
/// and values exist only inside `JSONParser.parse`.
package struct JSON {
  fileprivate struct Document {
    let text: UnsafeBufferPointer<UInt8>
    let tape: UnsafePointer<UInt64>
    let strings: UnsafePointer<UInt8>
  }

  fileprivate let document: UnsafePointer<Document>
  /// Zero, the tape's root marker, stands for a missing value.
  fileprivate let index: Int

  /// That of the whole record which it is in.
  package var recordText: [UInt8] { Array(document.pointee.text) }

  private var tape: UnsafePointer<UInt64> { document.pointee.tape }
  private var kind: Unicode.Scalar { Unicode.Scalar(UInt8(truncatingIfNeeded: tape[index] >> 56)) }
  private func value(at index: Int) -> JSON { JSON(document: document, index: index) }

  /// The index just past this value.
  private var end: Int {
    switch kind {
    case "{", "[": Int(tape[index] & 0xFFFF_FFFF)
    case "l", "u", "d": index + 2
    default: index + 1
    }
  }

  package var exists: Bool { index != 0 }
  package var isNull: Bool { kind == "n" || index == 0 }
  package var isObject: Bool { kind == "{" }
  package var isArray: Bool { kind == "[" }
  package var isString: Bool { kind == "\"" }

  private var utf8: UnsafeBufferPointer<UInt8> {
    guard isString else { return UnsafeBufferPointer(start: nil, count: 0) }
    let start = document.pointee.strings + Int(tape[index] & 0xFF_FFFF_FFFF_FFFF)
    return UnsafeBufferPointer(start: start + 4, count: Int(UnsafeRawPointer(start).loadUnaligned(as: UInt32.self)))
  }

  /// A string, or a number written as one.
  package var string: String? {
    switch kind {
    case "\"": String(decoding: utf8, as: UTF8.self)
    case "l": String(Int64(bitPattern: tape[index + 1]))
    case "u": String(tape[index + 1])
    case "d": number?.trimmed(6)
    default: nil
    }
  }

  /// A number, or a string that holds one.
  package var number: Double? {
    switch kind {
    case "d": Double(bitPattern: tape[index + 1])
    case "l": Double(Int64(bitPattern: tape[index + 1]))
    case "u": Double(tape[index + 1])
    case "\"": string.flatMap { Double(plain: $0.trimmed) }
    default: nil
    }
  }

  package var integer: Int64? {
    kind == "l" ? Int64(bitPattern: tape[index + 1]) : number.flatMap { Int64(exactly: $0) }
  }

  package var bool: Bool? { kind == "t" ? true : kind == "f" ? false : nil }

  /// An ISO 8601 string, or seconds or milliseconds since 1970.
  package var instant: Instant? {
    let text = utf8
    if isString, let instant = Instant(iso: text.span) { return instant }
    return number.flatMap(Instant.init(epoch:))
  }

  package static func ~= (literal: StaticString, json: JSON) -> Bool {
    let text = json.utf8
    guard text.count == literal.utf8CodeUnitCount, let start = text.baseAddress else { return false }
    return memcmp(start, literal.utf8Start, literal.utf8CodeUnitCount) == 0
  }

  package static func == (json: JSON, literal: StaticString) -> Bool { literal ~= json }

  package subscript(key: StaticString) -> JSON {
    for (name, value) in members where name == key { return value }
    return missing
  }

  package var first: JSON { isArray && index + 2 < end ? value(at: index + 1) : missing }

  /// What stands for a member or an element that is not there.
  var missing: JSON { value(at: 0) }

  /// Empty for anything but an array.
  package var elements: Elements {
    Elements(current: value(at: index + 1), end: isArray ? end - 1 : 0)
  }

  /// Empty for anything but an object.
  package var members: Members {
    Members(values: Elements(current: value(at: index + 1), end: isObject ? end - 1 : 0))
  }

  /// The elements of an array, or else the value itself.
  package var oneOrMany: Elements { isArray ? elements : Elements(current: self, end: exists ? end : 0) }

  package struct Elements: Sequence, IteratorProtocol {
    fileprivate var current: JSON
    fileprivate let end: Int

    package mutating func next() -> JSON? {
      guard current.index < end else { return nil }
      defer { current = current.value(at: current.end) }
      return current
    }
  }

  package struct Members: Sequence, IteratorProtocol {
    fileprivate var values: Elements

    package mutating func next() -> (key: JSON, value: JSON)? {
      guard let key = values.next(), let value = values.next() else { return nil }
      return (key, value)
    }
  }
}
