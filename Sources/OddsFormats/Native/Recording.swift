import OddsModel

/// Writes events as JSON Lines, each with the time it was received and the number of its source.
package struct RecordingWriter {
  package static let version: Int64 = 2
  /// Each run states its own, so one file may have several.
  static let readableVersions = 1...version

  /// When the events of a file that names no time were received.
  package static let noTime = Instant(microseconds: 0)

  private var writer = JSONWriter()
  private var time: Instant
  private var shift = Interval.zero
  private var timeText: String
  private var source: SourceID = 0
  private var group: Event.Group?

  package init(at time: Instant) {
    self.time = time
    timeText = time.iso
  }

  package var byteCount: Int { writer.bytes.count }

  /// True for a recording that can be read, even one that was cut off within its first line.
  package static func canAppend(toFileStarting bytes: [UInt8]) -> Bool {
    readableVersions.contains { zip(bytes, #"{"oddstop":"recording","version":\#($0),"#.utf8).allSatisfy(==) }
  }

  /// What goes between two runs in one file. It ends a torn line, and says that nothing is known until the next run:
  /// otherwise the last prices of one would look live for all the hours between.
  package static func gap(afterTail tail: [UInt8]) -> [UInt8] {
    let newLine = UInt8(ascii: "\n")
    let parser = JSONParser()
    let ending = tail.last == newLine ? [] : [newLine]
    let times = tail.split(separator: newLine).reversed().lazy.compactMap { line in
      try? parser.parse(Array(line)) { $0["received"].instant }
    }
    guard let last = times.first, last > noTime else { return ending }
    var writer = RecordingWriter(at: last + .milliseconds(1))
    writer.write(.session([Source(name: "the recording", kind: .replay)]))
    writer.write(.health(SourceHealth(.failed, cause: "nothing was recorded at this time")))
    return ending + writer.take()
  }

  package mutating func write(_ event: Event) {
    switch event {
    case .arrival(let arrival, let sender):
      // An arrival is implied by the next line, unless it has a group to close.
      if group != nil { writeLine(event) }
      if arrival > time {
        time = arrival
        timeText = (time + shift).iso
      }
      source = sender
      group = nil
      return
    // These are between a run and its history.
    case .recalled, .answered: return
    case .clockSet(let new):
      // The times of a recording are the system clock's, so they tell of the step themselves.
      shift = new
      timeText = (time + shift).iso
    default: group = event.group(after: group)
    }
    writeLine(event)
  }

  /// Says that nothing more had happened by `time`.
  package mutating func mark(_ time: Instant) {
    write(.arrival(time, from: source))
    writeLine(.arrival(time, from: source))
  }

  package mutating func take() -> [UInt8] { exchange(&writer.bytes, with: []) }

  private mutating func writeLine(_ event: Event) {
    writer.object { [timeText, source] line in
      line.write(event)
      line.write("received", timeText)
      if source != 0 { line.write("source", source.index) }
    }
    writer.newLine()
  }
}

/// Reads what `RecordingWriter` wrote.
package struct RecordingDecoder: RecordDecoder {
  /// Set by a version that cannot be read; nothing after it is.
  package private(set) var refusal: Mistake?
  private var native = NativeDecoder()
  /// The steady time of the last line, which is behind its `received` by `shift`.
  private var time = Instant.distantPast
  private var shift = Interval.zero
  private var source: SourceID?
  private let until: Instant

  package init(until: Instant? = nil) { self.until = until ?? .distantFuture }

  /// Goes on from the line that left a board's clock so.
  package init(after clock: Instant, shift: Interval) {
    self.init()
    time = clock
    self.shift = shift
  }

  package static func recognises(_ json: JSON) -> Bool { json["oddstop"] == "recording" }

  package mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    if Self.recognises(json), !RecordingWriter.readableVersions.contains(json["version"].integer ?? 0) {
      refusal = Mistake("this recording is version \(json["version"].string ?? "unknown"); a newer oddstop can open it")
    }
    if let refusal { throw refusal }
    guard let received = json["received"].instant else { throw Mistake("no received time") }
    guard time <= until else { return }
    if received > RecordingWriter.noTime, received - shift < time - .seconds(1) {
      shift = received - time
      decoded.events.append(.clockSet(shift: shift))
    }
    let earlier = exchange(&time, with: max(time, received - shift))
    guard time <= until else {
      if let source { decoded.events.append(.arrival(until, from: source)) }
      return
    }
    let sender = SourceID(Int(json["source"].integer ?? 0))
    let control = json["oddstop"]
    if exchange(&source, with: sender) != sender || earlier != time || control == "clock" {
      decoded.events.append(.arrival(time, from: sender))
    }
    guard control.exists, !(control == "other") else { return try native.decode(json, into: &decoded) }
    if let event = Event(control: json) { decoded.events.append(event) }
  }
}
