import OddsModel
import Storage

/// The rows of games. A listing keeps for good the sides with which it was first seen.
extension Database {
  private static let fixtureColumns = [
    "team_a", "team_b", "start", "league", "sport", "status", "stoppage", "score_a", "score_b", "score", "ending",
    "period_scores", "winner", "has_draw", "date_only", "start_guessed", "ambiguous",
  ]
  private static let fixtureNames = fixtureColumns.joined(separator: ", ")
  private static let fixtureMarks = fixtureColumns.map { _ in "?" }.joined(separator: ", ")

  /// Oldest first, and without their changes.
  func listings(where clause: String, _ values: [Value] = []) throws(StorageError) -> [PastListing] {
    var listings: [PastListing] = []
    try run(
      """
      SELECT l.id, game, swapped, source, name, match_id, listed, gone, began, ended, grain, \(Self.fixtureNames)
      FROM listings l JOIN sources s ON s.id = l.source WHERE \(clause) ORDER BY l.id
      """, values
    ) { row throws(StorageError) in
      guard let listing = PastListing(row) else { throw .damaged }
      listings.append(listing)
    }
    for place in listings.indices where listings[place].fixture.isField {
      listings[place].fixture.field = try field(of: listings[place].id)
    }
    return listings
  }

  /// All the games that its source has had under this id.
  func listings(named match: NamedMatch) throws(StorageError) -> [PastListing] {
    try listings(where: "match_id = ? AND name = ?", [.text(match.id.description), .text(match.source)])
  }

  func add(_ fixture: Fixture, as match: MatchID, of source: Int64, at time: Instant) throws(StorageError) -> Int64 {
    try run(
      """
      INSERT INTO listings (game, swapped, grain, source, match_id, listed, \(Self.fixtureNames))
      VALUES (0, 0, 0, ?, ?, ?, \(Self.fixtureMarks))
      """, [.integer(source), .text(match.description), Value(time)] + fixture.values)
    let id = lastInsertedID
    try run("UPDATE listings SET game = id WHERE id = ?", [.integer(id)])
    if let field = fixture.field { try set(field, of: id) }
    return id
  }

  func update(_ listing: PastListing) throws(StorageError) {
    try run(
      "UPDATE listings SET (gone, began, ended, \(Self.fixtureNames)) = (?, ?, ?, \(Self.fixtureMarks)) WHERE id = ?",
      [Value(listing.gone), Value(listing.began), Value(listing.ended)] + listing.fixture.values + [
        .integer(listing.id)
      ])
    if let field = listing.fixture.field { try set(field, of: listing.id) }
  }

  /// The older game takes in the other, so its id and its sides stay.
  func link(_ first: Int64, to second: Int64, isSwapped: Bool) throws(StorageError) {
    // Two games of one source are not one, so it has left the game that it was linked with in an earlier run.
    let sources = "SELECT source FROM listings WHERE game = (SELECT game FROM listings WHERE id = ?1)"
    let rivals = """
      SELECT count(*) FROM listings WHERE game = (SELECT game FROM listings WHERE id = ?2) AND source IN (\(sources))
        AND game <> (SELECT game FROM listings WHERE id = ?1)
      """
    if try integer(rivals, [.integer(first), .integer(second)]) > 0 { try split(first) }
    let both = try listings(where: "l.id IN (?, ?)", [.integer(first), .integer(second)])
    guard both.count == 2, both[0].game != both[1].game else { return }
    let games = both.map(\.game).sorted()
    try move(game: games[1], to: games[0], swapping: isSwapped != (both[0].isSwapped != both[1].isSwapped))
  }

  func split(_ id: Int64) throws(StorageError) {
    try run("UPDATE listings SET game = 0, swapped = 0 WHERE id = ?", [.integer(id)])
    if let heir = try listings(where: "game = ?", [.integer(id)]).first {
      try move(game: id, to: heir.id, swapping: heir.isSwapped)
    }
    try move(game: 0, to: id, swapping: false)
  }

  private func move(game: Int64, to other: Int64, swapping: Bool) throws(StorageError) {
    try run(
      "UPDATE listings SET game = ?, swapped = swapped <> ? WHERE game = ?",
      [.integer(other), Value(swapping), .integer(game)])
  }
}

extension PastListing {
  fileprivate init?(_ row: Database.Row) {
    guard let id = row.integer(0), let game = row.integer(1), let sourceID = row.integer(3), let source = row.text(4),
      let match = row.text(5), let listed = row.instant(6), let grain = row.instant(10),
      let fixture = Fixture(row, at: 11)
    else { return nil }
    self.init(
      id: id, game: game, isSwapped: row.flag(2), sourceID: sourceID,
      match: NamedMatch(source: source, id: MatchID(match)), fixture: fixture, listed: listed, gone: row.instant(7),
      began: row.instant(8), ended: row.instant(9), grain: Interval(microseconds: grain.microseconds))
  }
}

extension Fixture {
  fileprivate init?(_ row: Database.Row, at first: Int32) {
    guard let teamA = row.text(first), let teamB = row.text(first + 1), let start = row.instant(first + 2),
      let status = row.text(first + 5).flatMap(MatchStatus.init)
    else { return nil }
    self.init(
      teamA: teamA, teamB: teamB, start: start, league: row.text(first + 3), status: status, score: row.text(first + 9))
    sport = row.text(first + 4)
    stoppage = row.text(first + 6).flatMap(Stoppage.init)
    ending = row.text(first + 10)
    periodScores = row.text(first + 11)?.split(separator: " ").compactMap { Score($0) } ?? []
    winner = row.text(first + 12).flatMap { Selection(named: $0, in: .moneyline) }
    (hasDraw, isDateOnly) = (row.flag(first + 13), row.flag(first + 14))
    (isStartGuessed, isAmbiguous) = (row.flag(first + 15), row.flag(first + 16))
  }

  var values: [Value] {
    let points = score.flatMap(Score.leading)?.score
    return [
      .text(teamA), .text(teamB), Value(start), Value(league), Value(sport), .text(status.rawValue),
      Value(stoppage?.rawValue), Value(points.map { Int64($0.teamA) }), Value(points.map { Int64($0.teamB) }),
      Value(score), Value(ending), Value(periodScores.isEmpty ? nil : periodScores.map(\.text).joined(separator: " ")),
      Value(winner?.name), Value(hasDraw), Value(isDateOnly), Value(isStartGuessed), Value(isAmbiguous),
    ]
  }
}
