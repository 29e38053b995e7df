import OddsModel

/// Turns the JSON objects of one format into events.
package protocol RecordDecoder {
  /// Throwing skips this record and no other.
  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake)

  /// Starts one of several files, which is a list or a single object.
  mutating func beginFile(isList: Bool)

  /// Ends one of several files.
  mutating func endFile(into decoded: inout Decoded)

  /// Hands over what had to wait for the end of the input, or the next part of it, until it `isFinished`.
  mutating func finish(into decoded: inout Decoded)
  var isFinished: Bool { get }
  /// False where all that waits is known to be futures.
  var mayHoldGames: Bool { get }

  /// Takes what can be read of a record that is no JSON.
  static func salvage(start json: JSON, into decoded: inout Decoded)

  /// What the input held that is no part of a board.
  var leftOut: String? { get }
  var unread: UnreadMarkets { get }
}

extension RecordDecoder {
  package static func salvage(start json: JSON, into decoded: inout Decoded) {}
  package mutating func beginFile(isList: Bool) {}
  package mutating func endFile(into decoded: inout Decoded) {}
  package mutating func finish(into decoded: inout Decoded) {}
  package var isFinished: Bool { true }
  package var mayHoldGames: Bool { true }
  package var leftOut: String? { nil }
  package var unread: UnreadMarkets { UnreadMarkets() }

  /// A whole reply. It throws if that is not JSON, since what it held cannot be known.
  package mutating func decode(whole bytes: [UInt8], name: String) throws(Mistake) -> Decoded {
    let bytes = bytes.withoutByteOrderMark
    guard let first = bytes.first(where: { $0 > 32 }), "[{".utf8.contains(first) else {
      throw Mistake("\(name) is not JSON")
    }
    var stream = JSONStream(name: name, firstLimit: Limits.replyBytes)
    var decoded = Decoded()
    for piece in [bytes, []] {
      stream.feed(piece, into: &decoded) { json, decoded throws(Mistake) in try decode(json, into: &decoded) }
    }
    repeat { finish(into: &decoded) } while !isFinished
    if let fault = stream.firstFault, stream.isCutShort || decoded.events.isEmpty { throw Mistake("\(name), \(fault)") }
    return decoded
  }

  /// A socket's message: one object, or an array of them.
  package mutating func decode(message: [UInt8], with parser: JSONParser, name: String, into decoded: inout Decoded) {
    do {
      try parser.parse(message) { json in
        if json.isArray { decoded.events.append(.begin(.message)) }
        for record in json.oneOrMany {
          do throws(Mistake) { try decode(record, into: &decoded) } catch { decoded.skip("\(name): \(error)") }
        }
        if json.isArray { decoded.events.append(.endOfMessage) }
      }
    } catch {
      decoded.skip("\(name): \(error)")
      parser.parseStart(of: message[...]) { Self.salvage(start: $0, into: &decoded) }
    }
  }
}

extension [UInt8] {
  package var withoutByteOrderMark: [UInt8] { starts(with: [0xEF, 0xBB, 0xBF]) ? Array(dropFirst(3)) : self }
}
