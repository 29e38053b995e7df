import OddsCore

/// The match in one object or row.
struct FixtureFields {
  var teamA, teamB, league, score: String?
  var start: Instant?
  var status: MatchStatus?
  var winner: Outcome?
  var opening: Prices?
  var isDateOnly = false
  var isClosed = false
  var isRemoved = false

  mutating func set(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .teamA, .teamB:
      guard let name = value.name else { throw value.complaint(field, "a name of 1 to \(Limits.nameBytes) bytes") }
      if field == .teamA { teamA = name } else { teamB = name }
    case .startTime:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      start = time
    case .league: league = value.name
    case .score: score = value.name
    // An unknown status is no reason to lose the match.
    case .status: status = value.string.flatMap { Self.statuses[$0] ?? Self.statuses[$0.looseName] }
    case .winner: winner = value.string.flatMap(Outcome.init)
    case .dateOnly: isDateOnly = value.flag == true
    case .closed: isClosed = value.flag == true
    case .removed: isRemoved = value.flag == true
    default: break
    }
  }

  private static let statuses: [String: MatchStatus] = [
    "scheduled": .scheduled, "live": .live, "inplay": .live, "finished": .finished, "final": .finished, "ft": .finished,
  ]

  /// Nil where the record says nothing about the match.
  func event(for id: MatchID) throws(Mistake) -> Event? {
    if isRemoved { return .removal(id) }
    guard teamA != nil || teamB != nil || start != nil else {
      return status == nil && score == nil ? nil : .progress(id, status, score: score)
    }
    guard let teamA, let teamB, let start else {
      throw Mistake("the match has no \(teamA == nil ? "teamA" : teamB == nil ? "teamB" : "startTime")")
    }
    var fixture = Fixture(
      teamA: teamA, teamB: teamB, start: start, league: league, status: status ?? .scheduled, score: score)
    fixture.winner = winner
    fixture.isDateOnly = isDateOnly
    fixture.isClosed = isClosed
    fixture.opening = opening
    return .fixture(id, fixture)
  }
}
