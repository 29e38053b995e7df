import OddsFormats

/// What a reply said was left of a key's credits, for the other oddstops. Its times are the system clock's.
struct CreditReading: Equatable, Sendable {
  let left: Int
  let askedAt: Instant
  let answeredAt: Instant

  /// Replies that overlap may come in any order, so of those the lower is the later.
  func supersedes(_ other: CreditReading) -> Bool {
    askedAt > other.answeredAt || answeredAt >= other.askedAt && left < other.left
  }

  var bytes: [UInt8] {
    JSONWriter.line {
      $0.write("left", left)
      $0.write("askedAt", askedAt.microseconds)
      $0.write("answeredAt", answeredAt.microseconds)
    }
  }

  static func read(_ bytes: [UInt8]) -> CreditReading? {
    try? JSONParser().parse(bytes) { json in
      guard let left = json["left"].number, let askedAt = json["askedAt"].microseconds,
        let answeredAt = json["answeredAt"].microseconds, askedAt <= answeredAt
      else { return nil }
      return CreditReading(left: Int(credits: left), askedAt: askedAt, answeredAt: answeredAt)
    }
  }
}
