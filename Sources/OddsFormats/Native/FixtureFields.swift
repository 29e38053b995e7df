import OddsModel

/// The match in one object or row.
struct FixtureFields {
  var teamA, teamB, league, sport, score, clock, ending: String?
  var start: Instant?
  var status: MatchStatus?
  var stoppage: Stoppage??
  var winner: Selection?
  var periodScores: [Score]?
  var opening: Prices?
  var isDateOnly = false
  var isStartGuessed = false
  var isClosed = false
  var hasDraw = false
  var isAmbiguous = false
  var isRemoved = false
  var provenance = Provenance.real
  var field: Field?

  mutating func set(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .teamA, .teamB:
      guard let name = value.name else { throw value.complaint(field, "a name of 1 to \(Limits.nameBytes) bytes") }
      if field == .teamA { teamA = name } else { teamB = name }
    case .startTime:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      start = time
      if value.number == nil, let text = value.string, text.utf8.count == 10, text.contains("-") { isDateOnly = true }
    case .league: league = value.name
    case .ending: ending = value.name
    case .periodScores:
      let parts = (value.name ?? "").split { $0.isWhitespace || $0 == "," }
      periodScores = parts.compactMap(Score.init)
      guard !parts.isEmpty, periodScores?.count == parts.count else {
        throw value.complaint(field, "the score of each period, as in \"1-0 0-2 1-1\"")
      }
    case .startGuessed: isStartGuessed = value.flag == true
    case .sport: sport = value.name
    case .score: score = value.name
    case .gameClock: clock = value.name
    case .status: setStatus(value.string ?? "")
    case .stoppage: stoppage = .some(Self.stoppages[value.string?.looseName ?? ""])
    case .hasDraw: hasDraw = value.flag == true
    case .ambiguous: isAmbiguous = value.flag == true
    case .winner: winner = value.string.flatMap { Selection(named: $0, in: .moneyline) }
    case .dateOnly: isDateOnly = value.flag == true
    case .closed: isClosed = value.flag == true
    case .removed: isRemoved = value.flag == true
    case .provenance: provenance = value.string.flatMap(Provenance.init) ?? .real
    default: break
    }
  }

  /// An unknown status is no reason to lose the match.
  private mutating func setStatus(_ text: String) {
    status = Self.statuses[text] ?? Self.statuses[text.looseName]
    if status == nil, let named = Self.stoppages[text.looseName] { stoppage = named }
  }

  private static let stoppages: [String: Stoppage] = [
    "suspended": .suspended, "interrupted": .suspended, "postponed": .postponed, "cancelled": .cancelled,
    "canceled": .cancelled, "abandoned": .cancelled,
  ]

  private static let statuses: [String: MatchStatus] = [
    "scheduled": .scheduled, "live": .live, "inplay": .live, "finished": .finished, "final": .finished, "ft": .finished,
  ]

  /// Nil where the record says nothing about the match.
  func event(for id: MatchID) throws(Mistake) -> Event? {
    if isRemoved { return .removal(id) }
    guard teamA != nil || teamB != nil || start != nil else {
      var progress = Progress(status: status, score: score, stoppage: stoppage)
      progress.clock = clock
      (progress.ending, progress.periodScores, progress.winner) = (ending, periodScores, winner)
      return progress == Progress() ? nil : .progress(id, progress)
    }
    guard let teamA, let teamB, let start else {
      throw Mistake("the match has no \(teamA == nil ? "teamA" : teamB == nil ? "teamB" : "startTime")")
    }
    var fixture = Fixture(
      teamA: teamA, teamB: teamB, start: start, league: league, status: status ?? .scheduled, score: score)
    fixture.sport = sport
    fixture.clock = clock
    fixture.ending = ending
    fixture.periodScores = periodScores ?? []
    fixture.winner = winner
    fixture.isStartGuessed = isStartGuessed
    fixture.isDateOnly = isDateOnly
    fixture.isClosed = isClosed
    fixture.stoppage = stoppage ?? nil
    fixture.hasDraw = hasDraw
    fixture.isAmbiguous = isAmbiguous
    fixture.opening = opening
    fixture.provenance = provenance
    fixture.field = field
    return .fixture(id, fixture)
  }
}
