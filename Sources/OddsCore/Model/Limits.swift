/// How much oddstop accepts before it refuses.
package enum Limits {
  package static let messageBytes = 16 << 20
  package static let replyBytes = 256 << 20
  package static let nesting = 64
  package static let matches = 1_000_000
  /// Matches of a live board that have been quoted but not yet listed.
  package static let orphans = 100_000
  package static let quotesPerMatch = 50_000
  /// Those of one other line, and a match's main ones together.
  package static let quotesPerLine = 256
  package static let books = 10_000
  package static let clients = 1000
  package static let sources = 64
  package static let nameBytes = 400
  /// An archive may expand to this many times its size, and `archiveAllowance` more.
  package static let expansion = 200
  package static let archiveAllowance = 64 << 20

}
