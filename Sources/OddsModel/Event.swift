/// Everything that can happen to a board. The same events always give the same board.
public enum Event: Equatable, Sendable {
  case quote(MatchID, Quote)
  /// The events that follow came from this source at this time.
  case arrival(Instant, from: SourceID)
  indirect case fixture(MatchID, Fixture)
  indirect case progress(MatchID, Progress)
  /// The order book of the match's exchange, where it comes apart from that exchange's moneyline quote.
  indirect case depth(MatchID, [Runner])
  /// A book has quoted its whole field, so this withdrawal is of every runner that it left out.
  indirect case rest(MatchID, Quote, except: Set<Bet>)
  case removal(MatchID)
  indirect case health(SourceHealth)
  /// The source sends prices for these matches only, or for all.
  indirect case following(Set<MatchID>?)
  /// Prices are not compared until `commit` or the next arrival: half of a poll beside half of the one before it
  /// could show an arbitrage that never existed.
  case begin(Group)
  case commit
  /// The snapshot that is open shows its source as it was this long ago.
  case aged(Interval)
  /// It is a poll that other oddstops share, and all of them know it by this time of the system clock.
  case answered(at: Instant)
  /// Past prices are being played, and their source had confirmed them this long ago.
  case heard(age: Interval)
  /// An exchange's socket had missed nothing of this match's order books this long ago. One that says so is heard only
  /// when it does.
  case heardOf(MatchID, age: Interval)
  /// Commits a group that is one message, and leaves any other open.
  case endOfMessage
  /// The process has slept, and what it is reading may be long past. False once it has caught up.
  case backlog(Bool)
  /// The system clock now differs by this much from the steady one that times the arrivals.
  case clockSet(shift: Interval)
  /// A match joins the row of another source's, or with nil leaves it.
  indirect case link(MatchKey, Link?)
  /// What an earlier run knew of these matches' openings and histories.
  indirect case recalled([MatchID: PriceHistory])
  /// A recording starts afresh with these sources.
  indirect case session([Source])

  /// A group that begins inside a lesser one takes its place.
  public enum Group: String, CaseIterable, Sendable {
    /// Prices that came in one message.
    case message
    /// Changes that happened together.
    case together
    /// All that the source has; `commit` removes whatever it did not mention.
    case snapshot

    public func taking(_ open: Group?) -> Group { open == .snapshot || self == .message ? open ?? self : self }
  }

  /// The group that is open after this event. Arrivals are left to the caller, who may add or drop them.
  public func group(after open: Group?) -> Group? {
    switch self {
    case .begin(let kind): kind.taking(open)
    case .commit: nil
    case .endOfMessage where open == .message: nil
    case .health(let health) where health.endsGroup: nil
    default: open
    }
  }

  public var fixture: Fixture? { if case .fixture(_, let fixture) = self { fixture } else { nil } }

  /// It is a quote, and not the withdrawal of one.
  public var isOffer: Bool { if case .quote(_, let quote) = self { !quote.isWithdrawal } else { false } }

  public var matchID: MatchID? {
    switch self {
    case .quote(let id, _), .fixture(let id, _), .progress(let id, _), .depth(let id, _), .removal(let id): id
    case .rest(let id, _, _): id
    case .arrival, .begin, .aged, .answered, .heard, .heardOf, .commit, .endOfMessage, .clockSet: nil
    case .health, .following, .backlog, .link, .recalled, .session: nil
    }
  }
}

public struct SheetRow: Sendable {
  public let line: Int
  public let cells: [String]
  public let isHeader: Bool

  public init(_ cells: [String], line: Int, isHeader: Bool = false) {
    (self.cells, self.line, self.isHeader) = (cells, line, isHeader)
  }
}

/// What a decoder made of some input.
public struct Decoded: Sendable {
  private static let mostProblems = 50

  public var events: [Event] = []
  /// In place of events, for a reader that has asked for seasons to be split.
  public var seasonMatches: [SeasonMatch] = []
  /// The same, for a reader that has asked for a sheet's rows as they are.
  public var rows: [SheetRow] = []
  /// The first few reasons for skipping a record, each with its place.
  public private(set) var problems: [String] = []
  public private(set) var skipped = 0

  public init(events: [Event] = []) { self.events = events }

  public var isEmpty: Bool { events.isEmpty && seasonMatches.isEmpty && rows.isEmpty && skipped == 0 }

  public mutating func skip(_ reason: @autoclosure () -> String) {
    skipped += 1
    if problems.count < Self.mostProblems { problems.append(reason()) }
  }

  /// For a reason that has been given already.
  public mutating func skipSilently() { skipped += 1 }

  public mutating func append(_ other: Decoded) {
    events += other.events
    seasonMatches += other.seasonMatches
    rows += other.rows
    problems += other.problems.prefix(max(0, Self.mostProblems - problems.count))
    skipped += other.skipped
  }

  /// Hands over what has been gathered, and starts again.
  public mutating func take() -> Decoded { exchange(&self, with: Decoded()) }
}
