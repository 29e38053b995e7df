import OddsFormats
import Platform
import Wire

/// A list as it stood at one moment, written once for all who were waiting for it.
final class Edition: Sendable {
  /// The entries that were written, each followed by a comma. Nil once withdrawn.
  private let text: Locked<[UInt8]?>
  /// Where each of them starts, and where the last ends.
  private let bounds: [Int]
  private let firstWritten: Int
  private let entryCount: Int

  /// Only the `wanted` entries are written, though all are counted.
  init(of events: some Sequence<Event>, wanted: Range<Int>) {
    var text: [UInt8] = []
    var bounds = [0]
    var writer = JSONWriter()
    var count = 0
    for event in events {
      defer { count += 1 }
      guard wanted.contains(count) else { continue }
      writer.bytes.removeAll(keepingCapacity: true)
      writer.write(object: event)
      text += writer.bytes
      text.append(UInt8(ascii: ","))
      bounds.append(text.count)
    }
    self.text = Locked(text)
    self.bounds = bounds
    firstWritten = wanted.lowerBound
    entryCount = count
  }

  var byteCount: Int { text.withLock { $0?.count ?? 0 } }

  /// Frees the text, and so cuts off whoever is still reading it.
  func withdraw() { text.withLock { $0 = nil } }

  /// Some of the wanted entries, as a JSON array.
  func reply(with entries: Range<Int>) -> ServerReply {
    func bound(_ entry: Int) -> Int { bounds[min(entry - firstWritten, bounds.count - 1)] }
    let start = bound(entries.lowerBound)
    let end = max(start, bound(entries.upperBound) - 1)
    let length = end - start + "[]".utf8.count
    var headers = HTTPResponse.jsonHeaders
    headers["x-total-count"] = String(entryCount)
    return ServerReply(status: 200, headers: headers, length: length) { [self] piece in
      guard let text = text.withLock({ $0 }) else { return nil }
      let inner = max(start, start + piece.lowerBound - 1)..<min(end, start + piece.upperBound - 1)
      var bytes = piece.contains(0) ? [UInt8(ascii: "[")] : []
      bytes += text[inner]
      if piece.contains(length - 1) { bytes.append(UInt8(ascii: "]")) }
      return bytes
    }
  }
}
