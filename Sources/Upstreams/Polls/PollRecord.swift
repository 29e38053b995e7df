import OddsFormats

/// One whole poll as it is stored: a line of JSON, and then the bodies of its replies. Its times are the system clock's.
package struct PollRecord: Equatable, Sendable {
  package var askedAt: Instant
  package var answeredAt: Instant
  /// A failure has none, as an error page can quote the key.
  package var bodies: [String: [UInt8]]
  package var failure: Failure?
  package var receipt: CreditMeter.Receipt?

  package init(
    askedAt: Instant, answeredAt: Instant, bodies: [String: [UInt8]] = [:], receipt: CreditMeter.Receipt? = nil
  ) {
    (self.askedAt, self.answeredAt, self.bodies, self.receipt) = (askedAt, answeredAt, bodies, receipt)
  }

  package var bytes: [UInt8] {
    let replies = bodies.sorted { $0.key < $1.key }
    var bytes = JSONWriter.line { writer in
      writer.write("askedAt", askedAt.microseconds)
      writer.write("answeredAt", answeredAt.microseconds)
      writer.write("failure", failure?.cause)
      writer.flag("final", failure?.isFinal == true)
      writer.flag("wholeVenue", failure?.scope == .venue)
      writer.write("retryAfter", failure?.retryAfter?.seconds)
      writer.write("cost", receipt?.cost)
      writer.write("allowance", receipt?.allowance?.seconds)
      writer.write("interval", receipt?.interval?.seconds)
      writer.array("replies", replies) { writer, reply in
        writer.object {
          $0.write("name", reply.key)
          $0.write("bytes", reply.value.count)
        }
      }
    }
    for reply in replies { bytes += reply.value }
    return bytes
  }

  /// Those of a file, up to the first that is damaged.
  package static func all(in bytes: [UInt8]) -> [PollRecord] {
    var records: [PollRecord] = []
    var rest = bytes[...]
    while let record = PollRecord(from: &rest) { records.append(record) }
    return records
  }
}

extension PollRecord {
  private init?(from rest: inout ArraySlice<UInt8>) {
    guard let end = rest.firstIndex(of: UInt8(ascii: "\n")) else { return nil }
    let line = Array(rest[..<end])
    rest = rest[(end + 1)...]
    guard let record = try? JSONParser().parse(line, nil, { PollRecord($0, bodiesFrom: &rest) }) else { return nil }
    self = record
  }

  private init?(_ json: JSON, bodiesFrom rest: inout ArraySlice<UInt8>) {
    guard let askedAt = json["askedAt"].microseconds, let answeredAt = json["answeredAt"].microseconds else {
      return nil
    }
    self.init(askedAt: askedAt, answeredAt: answeredAt)
    failure = json["failure"].string.map {
      Failure(
        $0.printable, isFinal: json["final"].bool == true, retryAfter: json["retryAfter"].seconds,
        scope: json["wholeVenue"].bool == true ? .venue : .source)
    }
    receipt = json["cost"].number.map {
      CreditMeter.Receipt(
        cost: Int(credits: $0), allowance: json["allowance"].seconds, interval: json["interval"].seconds)
    }
    for reply in json["replies"].elements {
      guard let name = reply["name"].string, let size = reply["bytes"].integer, (0...Int64(rest.count)).contains(size)
      else { return nil }
      bodies[name] = Array(rest.prefix(Int(size)))
      rest = rest.dropFirst(Int(size))
    }
  }
}

extension JSON {
  var microseconds: Instant? {
    integer.flatMap { (0..<Instant.distantFuture.microseconds).contains($0) ? Instant(microseconds: $0) : nil }
  }

  fileprivate var seconds: Interval? { number.map(Interval.seconds) }
}
