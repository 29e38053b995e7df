import OddsModel

/// Leaves out of a file what was not yet known at some time.
///
/// A record with no time is as late as the last one before it that has one.
struct FileCutoff {
  /// A result with no time is not known until the game is surely over. A bare date is held as a noon or a midnight.
  static let longestGame = (timed: Interval.hours(4), dated: Interval.hours(24))

  private let until: Instant
  private var isLate = false
  private var listed: [MatchID: Fixture] = [:]
  private var quoted = Set<MatchID>()
  /// In a file that goes match by match, each is listed after the late prices of the one before.
  private var awaitingPrices: [MatchID: Fixture] = [:]

  init(until: Instant) { self.until = until }

  mutating func beginFile() { isLate = false }

  /// The events from `start` on are those of one record, which bears `time`.
  mutating func cut(_ events: inout [Event], from start: Int, at time: Instant?) {
    let record = Array(events[start...])
    events.removeSubrange(start...)
    if let time { isLate = time > until }
    for event in record {
      switch event {
      case .quote(let id, let quote):
        if let own = quote.time, time == nil { isLate = own > until }
        guard quote.time.map({ $0 <= until }) ?? !isLate else { continue }
        quoted.insert(id)
        if let fixture = awaitingPrices.removeValue(forKey: id) { list(fixture, as: id, into: &events) }
        events.append(event)
      case .fixture(let id, let fixture) where isLate:
        guard listed[id] == nil else { continue }
        if quoted.contains(id) {
          list(fixture.unplayed, as: id, into: &events)
        } else if awaitingPrices[id] == nil {
          awaitingPrices[id] = fixture.unplayed
        }
      case .fixture(let id, let fixture):
        let status = fixture.winner == nil ? Self.status(fixture.status, beside: fixture.score) : .finished
        list(
          couldBeKnown(status, of: fixture, isTimed: time != nil) ? fixture : fixture.unplayed, as: id, into: &events)
      case .progress(let id, let progress):
        let status = Self.status(progress.status ?? .scheduled, beside: progress.score)
        let isKnown = listed[id].map { couldBeKnown(status, of: $0, isTimed: time != nil) } ?? true
        if !isLate, isKnown { events.append(event) }
      case .depth, .rest, .removal, .arrival: if !isLate { events.append(event) }
      default: events.append(event)
      }
    }
  }

  private mutating func list(_ fixture: Fixture, as id: MatchID, into events: inout [Event]) {
    listed[id] = fixture
    awaitingPrices[id] = nil
    events.append(.fixture(id, fixture))
  }

  /// A score tells of play, whatever the status says.
  private static func status(_ stated: MatchStatus, beside score: String?) -> MatchStatus {
    stated == .scheduled && score != nil ? .live : stated
  }

  private func couldBeKnown(_ status: MatchStatus, of fixture: Fixture, isTimed: Bool) -> Bool {
    let length = fixture.isDateOnly ? Self.longestGame.dated : Self.longestGame.timed
    return switch status {
    case .scheduled: true
    case .live: isTimed || fixture.start <= until
    case .finished: fixture.start + (isTimed ? .zero : length) <= until
    }
  }
}

extension Fixture {
  /// With nothing of what became of it.
  fileprivate var unplayed: Fixture {
    var fixture = Fixture(teamA: teamA, teamB: teamB, start: start, league: league)
    fixture.sport = sport
    fixture.hasDraw = hasDraw
    fixture.isDateOnly = isDateOnly
    fixture.isStartGuessed = isStartGuessed
    fixture.isAmbiguous = isAmbiguous
    fixture.opening = opening
    fixture.provenance = provenance
    fixture.field = field?.undecided
    return fixture
  }
}
