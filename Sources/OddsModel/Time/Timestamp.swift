extension Instant {
  /// ISO 8601 in UTC, with as many decimals as it needs of 0, 3 and 6.
  public var iso: String {
    let time = CivilTime(self)
    let fraction =
      time.microsecond == 0
      ? "" : time.microsecond % 1000 == 0 ? "." + (time.microsecond / 1000).padded(3) : "." + time.microsecond.padded(6)
    return "\(time.dateText)T\(time.secondsText)\(fraction)Z"
  }

  /// "2030-05-04 19:00".
  public func localText(isDateOnly: Bool = false) -> String {
    let time = CivilTime(self, in: .local)
    return time.dateText + (isDateOnly ? "" : " " + time.clockText)
  }

  public init?(iso text: String) {
    let bytes = Array(text.utf8)
    self.init(iso: bytes.span)
  }

  /// Reads `2025-07-04T13:00:00Z` and its relatives: a space for the T, no seconds, no time, any offset.
  /// Without an offset the time is local.
  public init?(iso bytes: Span<UInt8>) {
    guard var scanner = ByteScanner(bytes) else { return nil }
    scanner.skipSpaces()
    guard let year = scanner.digits(4), scanner.take("-"), let month = scanner.digits(2), scanner.take("-"),
      let day = scanner.digits(2)
    else { return nil }
    var time = CivilTime(year: year, month: month, day: day)
    var zone = Zone.local
    if scanner.take("T") || scanner.take("t") || scanner.take(" "), let hour = scanner.digits(2) {
      guard scanner.take(":"), let minute = scanner.digits(2) else { return nil }
      time.hour = hour
      time.minute = minute
      if scanner.take(":") {
        guard let second = scanner.digits(2) else { return nil }
        time.second = second
        if scanner.take(".") || scanner.take(",") { time.microsecond = scanner.millionths() }
      }
      scanner.skipSpaces()
      guard let named = scanner.zone() else { return nil }
      zone = named
    }
    scanner.skipSpaces()
    guard scanner.isAtEnd, time.isValid else { return nil }
    self = time.instant(in: zone)
  }
}

/// Reads the parts of a timestamp from left to right.
private struct ByteScanner {
  private var bytes = InlineArray<48, UInt8>(repeating: 0)
  private var index = 0
  private let count: Int

  /// Nil for text too long to be a timestamp.
  init?(_ text: Span<UInt8>) {
    count = text.count
    guard count <= bytes.count else { return nil }
    for index in text.indices { bytes[index] = text[index] }
  }

  var isAtEnd: Bool { index == count }

  mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard !isAtEnd, bytes[index] == UInt8(ascii: character) else { return false }
    index += 1
    return true
  }

  mutating func skipSpaces() { while take(" ") {} }

  mutating func digits(_ count: Int) -> Int? {
    let start = index
    var value = 0
    for _ in 0..<count {
      guard !isAtEnd, bytes[index] &- 48 < 10 else {
        index = start
        return nil
      }
      value = value * 10 + Int(bytes[index] - 48)
      index += 1
    }
    return value
  }

  mutating func millionths() -> Int {
    var value = 0
    var scale = 100_000
    while let digit = digits(1) {
      value = value + digit * scale
      scale = scale / 10
    }
    return value
  }

  mutating func zone() -> Zone? {
    if take("Z") || take("z") { return .utc }
    if take("U") { return take("T") && take("C") ? .utc : nil }
    let sign = take("+") ? 1.0 : take("-") ? -1 : 0
    guard sign != 0 else { return .local }
    guard let hours = digits(2), hours < 24 else { return nil }
    _ = take(":")
    return .fixed(.minutes(sign * Double(hours * 60 + (digits(2) ?? 0))))
  }
}
