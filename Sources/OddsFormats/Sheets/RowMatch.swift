import OddsModel

/// What a row says of its match, and when its prices were taken. The rows that follow on the same match share it.
final class RowMatch {
  private static let sides: [String: Selection] = byWord([
    .teamA: "home h 1 teama", .teamB: "away a 2 teamb visitor", .draw: "draw thedraw tie x d",
  ])

  let cells: [String]
  private(set) var id = MatchID("")
  /// The row has an id of its own.
  private(set) var isNamed = false
  private(set) var fields = FixtureFields()
  private(set) var taken: Instant?
  /// What its start lacked: its year, or its date.
  private(set) var guessedPart: String?
  /// What is wrong with the match, and with the time of its prices.
  private(set) var mistake, badTime: Mistake?

  init(_ row: [String], in layout: SheetLayout, clock: inout SheetClock, results: inout SheetResults) {
    cells = row
    do { taken = try clock.taken(in: row) } catch { badTime = error }
    do { try describe(by: row, in: layout, clock: &clock) } catch { mistake = error }
    let named = layout.cell(.field(.matchID), in: row)?.matchID
    let number = layout.cell(.gameNumber, in: row)?.number.map { " " + $0.trimmed(0) } ?? ""
    id = named ?? MatchID("\(fields.start?.iso ?? "") \(title.lowercased())\(number)")
    isNamed = named != nil
    guard mistake == nil else { return }
    if layout.isScoreUnordered(in: row, winner: fields.winner) {
      fields.score = nil
      results.unordered.insert(id)
    } else if layout.hasScores || layout.hasGames && layout.columns[.field(.status)] == nil {
      let status = layout.cell(.field(.status), in: row)?.string
      results.add(layout.scoreCells(in: row), status: status, taken: taken, to: &fields, id: id)
    }
    do {
      if try fields.event(for: id) == nil, !isNamed { mistake = Mistake("the row names no match") }
    } catch { mistake = error }
  }

  var title: String { "\(fields.teamA ?? "") v \(fields.teamB ?? "")" }

  /// A label may end in its line, as "Over 8.5 Goals" and "Owls -1.5" do. The first side of a total is its over.
  func side(labelled label: String, in market: Market) throws(Mistake) -> (selection: Selection, line: Line?) {
    if let whole = side(named: label, in: market) { return (whole, nil) }
    var words = label.split(separator: " ")
    if market == .total, ["goals", "points", "runs"].contains(words.last?.lowercased()) { words.removeLast() }
    if market.hasLine, let line = words.popLast().flatMap({ Cell(String($0))?.line }),
      let side = side(named: words.joined(separator: " "), in: market)
    {
      return (side, line)
    }
    throw Mistake("the outcome \(label.quoted) is \(market == .total ? "not over or under" : "neither of the teams")")
  }

  private func side(named text: String, in market: Market) -> Selection? {
    guard market != .total else {
      let word = text.lowercased()
      return word == "over" || word == "o" ? .teamA : word == "under" || word == "u" ? .teamB : nil
    }
    if text == fields.teamA { return .teamA }
    if text == fields.teamB { return .teamB }
    let name = text.looseName
    return name == fields.teamA?.looseName ? .teamA : name == fields.teamB?.looseName ? .teamB : Self.sides[name]
  }

  private func describe(by row: [String], in layout: SheetLayout, clock: inout SheetClock) throws(Mistake) {
    for (field, index) in layout.fixtureColumns {
      if let cell = Cell(row, index) { try fields.set(field, cell) }
    }
    if layout.hasTeams, (fields.teamA == nil) != (fields.teamB == nil),
      let empty = layout.columns[.field(fields.teamA == nil ? .teamA : .teamB)]
    {
      throw Mistake("the match has no team under \(layout.headings[empty].title.quoted)")
    }
    if !layout.hasTeams, let game = layout.cell(.game, in: row)?.name {
      guard let teams = Teams.named(inGame: game)?.teams else {
        throw Mistake("the game \(game.quoted) must be written as Home vs Away, or Away @ Home")
      }
      (fields.teamA, fields.teamB) = (teams.teamA, teams.teamB)
    }
    if let start = try clock.start(in: row, taken: taken) {
      fields.start = start.time
      fields.isDateOnly = fields.isDateOnly || start.isDateOnly
      guessedPart = start.guess
    }
    if let country = layout.cell(.country, in: row)?.name {
      fields.league = fields.league.map { "\(country) \($0)" } ?? country
    }
    fields.sport = fields.sport ?? layout.publisher?.sport
    fields.ending = fields.ending ?? layout.cell(.overtime, in: row)?.string.flatMap(SheetResults.ending(ifOvertime:))
    fields.winner = winner(in: row, of: layout, now: clock.now)
    if fields.winner != nil, fields.stoppage.flatMap(\.self) == nil { fields.status = fields.status ?? .finished }
  }

  /// Before a game, a column of winners can hold only someone's picks.
  private func winner(in row: [String], of layout: SheetLayout, now: Instant) -> Selection? {
    if layout.marks?.isFirstWinner == true { return .teamA }
    guard let text = layout.cell(.field(.winner), in: row)?.string,
      fields.status == .finished || fields.start ?? .distantPast < now
    else { return nil }
    return layout.marks?.side(named: text.lowercased()) ?? side(named: text, in: .moneyline)
  }
}

extension Teams {
  /// From "Home vs Away" or "Away @ Home".
  static func named(inGame game: String) -> (teams: Teams, isAwayFirst: Bool)? {
    let words = game.replacing("@", with: " @ ").split(separator: " ")
    for marks in [["@"], ["vs", "vs.", "v", "v."], ["-", "–", "—"], ["at"], ["x"]] {
      let cuts = words.indices.dropFirst().dropLast().filter { marks.contains(words[$0].lowercased()) }
      guard cuts.count == 1 else { continue }
      let teams = Teams(words[..<cuts[0]].joined(separator: " "), words[(cuts[0] + 1)...].joined(separator: " "))
      let isAwayFirst = marks == ["@"] || marks == ["at"]
      return (teams.swapped(if: isAwayFirst), isAwayFirst)
    }
    return nil
  }
}
