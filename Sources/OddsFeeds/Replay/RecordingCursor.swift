import OddsFormats
import Platform

/// Reads part of a recording from start to end, a piece at a time.
package struct RecordingCursor {
  private let file: File
  private let end: Int
  private var position: Int
  private var stream: JSONStream
  private var decoder: RecordingDecoder
  private var waiting: ArraySlice<Event> = []
  private var problems = Decoded()
  private var isAtEnd = false

  init(_ file: File, name: String, range: Range<Int>, decoder: RecordingDecoder = RecordingDecoder()) {
    self.decoder = decoder
    self.file = file
    position = range.lowerBound
    end = range.upperBound
    stream = JSONStream(name: name, offset: position)
  }

  /// Where the events that have not been decoded yet begin.
  var offset: Int { stream.offset }
  var refusal: Mistake? { decoder.refusal }

  /// When the next event arrives, or nil at the end.
  mutating func nextTime() -> Instant? {
    while waiting.isEmpty, !isAtEnd { decodePiece() }
    return waiting.first.map { if case .arrival(let time, _) = $0 { time } else { .distantPast } }
  }

  /// The next events that arrived by `time`, from one piece at most. Empty when there are no more of them.
  mutating func take(until time: Instant = .distantFuture) -> ArraySlice<Event> {
    _ = nextTime()
    let due = waiting.prefix { if case .arrival(let arrival, _) = $0 { arrival <= time } else { true } }
    waiting = waiting[due.endIndex...]
    return due
  }

  mutating func takeProblems() -> Decoded { problems.take() }

  private mutating func decodePiece() {
    let bytes = position < end ? (try? file.read(upTo: min(1 << 16, end - position), at: position)) ?? [] : []
    position = position + bytes.count
    isAtEnd = bytes.isEmpty
    stream.feed(bytes, into: &problems) { json, decoded throws(Mistake) in try decoder.decode(json, into: &decoded) }
    waiting = exchange(&problems.events, with: [])[...]
  }
}
