import OddsFormats

/// Some formats hold back what they have read. On a live pipe that must be said, and must not pass for news later.
struct PipeDelay {
  /// A pipe that only brings a file has given all of it by then.
  private static let harmless = Interval.seconds(5)

  private let replies: [ReplyFormat]
  private var lastFormat: FileFormat?
  private var rowsHeldSince: Instant?

  init(replies: [ReplyFormat]) { self.replies = replies }

  mutating func account(for events: inout [Event], from format: FileFormat?, at now: Instant) {
    let isNewFormat = exchange(&lastFormat, with: format) != format
    switch format {
    case .reply(let place) where isNewFormat && replies[place].waitsForEnd:
      let cause = "replies of \(replies[place].title) are shown only when the pipe ends"
      events.append(.health(SourceHealth(.live, cause: cause)))
    case .sheet:
      if let since = rowsHeldSince, now - since > Self.harmless { events.dateQuotes(at: since) }
      for case .health(let health) in events { rowsHeldSince = health.cause == nil ? nil : rowsHeldSince ?? now }
    default: break
    }
  }
}
