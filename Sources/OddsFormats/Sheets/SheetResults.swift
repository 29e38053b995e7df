import OddsModel

/// Decides which of a sheet's scores are results.
struct SheetResults {
  private typealias Game = SheetMemory.Game

  /// Other words for a status of `finished`.
  private static let endings = ["completed", "complete", "ended", "played", "fulltime", "statusfinal", "matchfinished"]

  private let now: Instant
  /// Its publisher gives a score only once a game is over.
  private let areFinal: Bool
  /// A later row of the game need not repeat its result.
  private let memory: SheetMemory
  /// A 0-0 may only stand in for a score that is not known yet, which the whole sheet must tell.
  private var goalless: [MatchID: Instant] = [:]
  private var latestFinal = Instant.distantPast
  private var hasDraws = false
  /// The games with a score that cannot be read, or that may be from the middle of play.
  private var unfinished = Set<MatchID>()
  /// Those whose one cell may not have the home side's score first.
  var unordered = Set<MatchID>()

  init(now: Instant, areFinal: Bool, memory: SheetMemory) {
    (self.now, self.areFinal, self.memory) = (now, areFinal, memory)
  }

  /// Gives the fixture its score. `cells` are the two sides', `status` is the row's own word, and `taken` the time of
  /// its prices.
  mutating func add(_ cells: [Cell], status: String?, taken: Instant?, to fixture: inout FixtureFields, id: MatchID) {
    let written = Score(cells)
    let hasFigures = cells.contains { !$0.isSigned && $0.string?.contains(where: \.isNumber) == true }
    if written == nil, hasFigures, fixture.score == nil || fixture.status == nil { unfinished.insert(id) }
    let game = Game(id: id, start: fixture.start ?? .distantPast)
    guard fixture.status != .scheduled, fixture.stoppage.flatMap({ $0 }) == nil else { return }
    if Self.endings.contains(status?.looseName ?? "") || areFinal && written != nil { fixture.status = .finished }
    let mayBeBlank = written == nil || written == Score(0, 0) && fixture.status == nil
    let known = mayBeBlank ? memory.finals[game] : nil
    guard let score = known ?? written else { return }
    if fixture.status == nil {
      let isSnapshot = status != nil || taken != nil || mayBeInPlay(fixture)
      if known != nil || !mayBeBlank && !isSnapshot {
        fixture.status = .finished
      } else if !mayBeBlank {
        unfinished.insert(id)
      } else if !isSnapshot {
        goalless[id] = game.start
      }
    }
    guard fixture.status != nil else { return }
    // A column of whole scores may say more than the sides' own, as "2-1 aet" does.
    if Score(fixture.score.flatMap(Cell.init)?.scoreParts ?? []) != nil || fixture.score == nil {
      fixture.score = score.text
    }
    if fixture.status == .finished { keep(score, of: game) }
  }

  /// From a cell of a column such as "Overtime?", which may also name the ending itself.
  static func ending(ifOvertime cell: String) -> String? {
    switch cell.looseName {
    case "", "0", "00", "n", "no", "false", "na", "completed": nil
    case "1", "10", "2", "3", "y", "yes", "true", "x": "overtime"
    default: cell
    }
  }

  private func mayBeInPlay(_ fixture: FixtureFields) -> Bool {
    guard let start = fixture.start else { return true }
    return !fixture.isDateOnly && (start..<start + FileCutoff.longestGame.timed).contains(now)
  }

  private mutating func keep(_ score: Score, of game: Game) {
    memory.finals[game] = score
    goalless[game.id] = nil
    unfinished.remove(game.id)
    latestFinal = max(latestFinal, game.start)
    if score.teamA == score.teamB, score.teamA <= 2 { hasDraws = true }
  }

  mutating func note(_ quotes: [Quote]) { hasDraws = hasDraws || quotes.contains { $0.price(of: .draw) != nil } }

  /// The results that had to wait for the end of the sheet.
  var lastEvents: [Event] { goallessDraws.map { .progress($0, Progress(status: .finished, score: "0-0")) } }

  var warnings: [String] {
    let doubted = pastGoalless.count - goallessDraws.count
    let order =
      "the score of \(unordered.count.counting("game")), as the home side's may not be first; if it is, add --columns score=COLUMN"
    return (unordered.isEmpty ? [] : [order])
      + [
        doubted == 0 ? nil : "the 0-0 of \(doubted.counting("game")), which may not have been played",
        unfinished.isEmpty ? nil : "the score of \(unfinished.count.counting("game")), which may not be a plain result",
      ].compactMap { $0.map { $0 + "; a status of finished makes any two whole numbers a result" } }
  }

  private var pastGoalless: [MatchID: Instant] { goalless.filter { $0.value + .hours(24) < now } }

  /// Several after the sheet's last result are the games that were still to come when it was saved.
  private var goallessDraws: [MatchID] {
    guard hasDraws else { return [] }
    let hasGamesToCome = goalless.count { $0.value >= latestFinal } > 1
    return pastGoalless.filter { $0.value < latestFinal || !hasGamesToCome }.keys.sorted()
  }
}

extension Score {
  /// Nil unless they are two whole numbers.
  init?(_ cells: [Cell]) {
    let counts = cells.compactMap { $0.number.flatMap(UInt16.init(exactly:)) }
    guard cells.count == 2, counts.count == 2 else { return nil }
    self.init(Int(counts[0]), Int(counts[1]))
  }
}
