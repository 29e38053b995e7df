extension Quote {
  /// What its source, or a board that has passed it on, knows of its standing.
  public struct Flags: OptionSet, Sendable {
    public let rawValue: UInt16

    public init(rawValue: UInt16) { self.rawValue = rawValue }

    public static var suspended: Flags { Flags(rawValue: 1 << 0) }
    /// The prices of past trades, which nobody is offering now.
    public static var lastTraded: Flags { Flags(rawValue: 1 << 1) }
    /// Passed on by a relay that has lost the source of it.
    public static var offline: Flags { Flags(rawValue: 1 << 2) }
    /// It came by polling, or from a saved poll.
    public static var polled: Flags { Flags(rawValue: 1 << 3) }
    /// The top of an order book, whose every change is sent.
    public static var orderBook: Flags { Flags(rawValue: 1 << 4) }
    /// It was made before its match's start or latest score.
    public static var predates: Flags { Flags(rawValue: 1 << 5) }
    /// Its time was in the future when it came, so its true age is unknown.
    public static var futureTime: Flags { Flags(rawValue: 1 << 6) }
    /// Passed on by a relay that is catching up after a sleep.
    public static var unconfirmed: Flags { Flags(rawValue: 1 << 7) }
    /// Its book has since sent quotes that had to be ignored.
    public static var outOfOrder: Flags { Flags(rawValue: 1 << 8) }
    /// Its time says nothing of its order: a relay has moved it to the present of a replay, or has it from a linked row.
    public static var retimed: Flags { Flags(rawValue: 1 << 9) }
    /// It was stale in play already when the score last changed.
    public static var outdated: Flags { Flags(rawValue: 1 << 10) }
    /// An alternate line: it replaces only the book's quote at the same line.
    public static var alternate: Flags { Flags(rawValue: 1 << 11) }
    /// It is offline because it was saved by an earlier run.
    public static var cached: Flags { Flags(rawValue: 1 << 12) }
    /// It is an alternate from before its book's main line moved.
    public static var leftBehind: Flags { Flags(rawValue: 1 << 13) }
  }
}

extension Quote {
  /// A clock may be this far ahead of ours.
  public static let clockSlack = Interval(microseconds: 60_000_000)

  public func isInFuture(at now: Instant) -> Bool {
    flags.contains(.futureTime) || now != .distantPast && time ?? now > now + Self.clockSlack
  }
}
