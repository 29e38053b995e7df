/// Where matches come from.
public struct Source: Equatable, Sendable {
  public enum Kind: String, Sendable {
    /// A server with a socket, and one without.
    case pushed, polled
    /// A pipe that is followed as it is written.
    case pipe
    /// Files that are read as fast as they can be, and files that are played in their own time.
    case file, replay

    public var isServer: Bool { self == .pushed || self == .polled }
    public var isLive: Bool { isServer || self == .pipe }
  }

  /// Shown on screen, and never holds a secret.
  public var name: String
  public var kind: Kind
  public var isSimulated: Bool
  /// It is a venue of a bare league, so its absence is no failure.
  public var isImplied = false
  /// What the user could do to get more of it.
  public var advice: String?
  /// For files that are several sources only for linking's sake, the name that they have together.
  public var jointName: String?
  /// It is part of a recording that holds its own links.
  public var hasRecordedLinks = false

  public init(name: String, kind: Kind, isSimulated: Bool = false) {
    self.name = name
    self.kind = kind
    self.isSimulated = isSimulated
  }

  /// The least that any of its matches is marked with.
  public var provenance: Provenance { isSimulated ? .simulated : .real }

  /// The two parts of a name such as `espn:nba`.
  public var venue: String { String(name.prefix { $0 != ":" }) }
  public var league: String? {
    kind.isServer && !name.contains("://") && name.contains(":") ? String(name.dropFirst(venue.count + 1)) : nil
  }
}

/// How far a source can be believed just now.
public struct SourceHealth: Equatable, Sendable {
  public enum State: String, CaseIterable, Sendable {
    case connecting, syncing, live, polling, reconnecting, failed
    /// A file that is being read, and a file or pipe that has been read to its end.
    case reading, ended
  }

  /// How long what is cached stays fresh.
  public static let cachedFixturesLast = Interval.minutes(5)
  public static let cachedOddsLast = Interval.minutes(1)
  /// Polls that come at least this often have no `lastSuccess`, which would make each of them a change of health.
  public static let quickPoll = Interval.seconds(20)

  public var state: State
  /// Why it is not live.
  public var cause: String?
  /// Progress, credits left or the health of a relay's own source.
  public var note: String?
  public var retryAt: Instant?
  public var lastSuccess: Instant?
  /// When the prices on show were saved, while they are the cache's.
  public var cachedAt: Instant?

  public init(_ state: State, cause: String? = nil, note: String? = nil) {
    self.state = state
    self.cause = cause
    self.note = note
  }

  /// Its prices can be used.
  public var isUp: Bool {
    switch state {
    case .live, .polling, .reading, .ended: true
    case .connecting, .syncing, .reconnecting, .failed: false
    }
  }

  public var isLoading: Bool { state == .connecting || state == .syncing || state == .reading }
  public var isDown: Bool { state == .reconnecting || state == .failed }
  /// Word of how much has been read comes at any point of a file, and says nothing of its prices.
  public var endsGroup: Bool { state != .reading }
}
