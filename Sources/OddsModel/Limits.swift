/// How much oddstop accepts before it refuses.
public enum Limits {
  public static let messageBytes = 16 << 20
  public static let replyBytes = 256 << 20
  public static let nesting = 64
  public static let matches = 1_000_000
  /// Matches of a live board that have been quoted but not yet listed.
  public static let orphans = 100_000
  /// A group with more events than this is not held back for its end.
  public static let groupEvents = 10 * matches
  public static let quotesPerMatch = 50_000
  /// The main ones of a bet, or its alternates at one line.
  public static let quotesPerLine = 256
  /// Of one field. A golf major has 156.
  public static let runners = 256
  public static let books = 10_000
  public static let clients = 1000
  public static let sources = SourceBits.bitWidth
  public static let nameBytes = 400
  public static let linkBytes = 1000
  /// An archive may expand to this many times its size, and `archiveAllowance` more.
  public static let expansion = 200
  public static let archiveAllowance = 64 << 20
}

/// A set of sources, with a bit for each. It has room for every league at every venue.
public typealias SourceBits = UInt128
