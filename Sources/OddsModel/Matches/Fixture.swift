public enum MatchStatus: String, CaseIterable, Sendable {
  case scheduled, live, finished
}

/// Why nothing can be bet on a match that has not finished.
public enum Stoppage: String, CaseIterable, Sendable {
  case suspended, postponed, cancelled
}

/// News of a match that leaves the rest of its fixture as it is.
public struct Progress: Equatable, Sendable {
  public var status: MatchStatus?
  public var score: String?
  public var clock: String?
  /// Nil says nothing, and `.some(nil)` that a stoppage is over.
  public var stoppage: Stoppage??
  public var ending: String?
  public var periodScores: [Score]?
  public var winner: Selection?

  public init(status: MatchStatus? = nil, score: String? = nil, stoppage: Stoppage?? = nil) {
    self.status = status
    self.score = score
    // A match that is said to be on is no longer stopped.
    self.stoppage = stoppage ?? (status == nil ? nil : .some(nil))
  }

  public func followed(by later: Progress) -> Progress {
    var both = Progress(
      status: later.status ?? status, score: later.score ?? score, stoppage: later.stoppage ?? stoppage)
    both.clock = later.clock ?? clock
    both.ending = later.ending ?? ending
    both.periodScores = later.periodScores ?? periodScores
    both.winner = later.winner ?? winner
    return both
  }
}

/// Everything about a match but its current prices.
public struct Fixture: Equatable, Sendable {
  /// By their `ParticipantID`. A game has two, and the first is at home.
  public var participants: [String]
  public var start: Instant
  public var league: String?
  public var sport: String?
  public var status: MatchStatus
  public var score: String?
  /// How far play has got, as in "Q2 2:27" or "67'".
  public var clock: String?
  /// How it ended, where its source says: "overtime", "extra time", "penalties", "shortened", or a word of its own.
  public var ending: String?
  /// The score of each period by itself, overtime included, where its source gives them.
  public var periodScores: [Score] = []
  /// Of a finished game, where its source gives one.
  public var boxScore: BoxScore?
  public var stoppage: Stoppage?
  public var winner: Selection?
  /// Its moneyline has a draw, even where no book prices it.
  public var hasDraw = false
  /// The source gave a day but no time of day.
  public var isDateOnly = false
  /// The source states no start, so this one is worked out from some other time.
  public var isStartGuessed = false
  /// It finished on a live board, so its last prices give no signal even when they are read back from a file.
  public var isClosed = false
  /// It may be two games of one day, so its prices give no signal.
  public var isAmbiguous = false
  /// Opening moneyline prices, where the source knows them.
  public var opening: Prices?
  public var provenance = Provenance.real
  /// Of a future or a race.
  public var field: Field?

  public init(
    teamA: String, teamB: String, start: Instant, league: String? = nil, status: MatchStatus = .scheduled,
    score: String? = nil
  ) {
    participants = [teamA, teamB]
    self.start = start
    self.league = league
    self.status = status
    self.score = score
  }

  public var teamA: String {
    get { participants[0] }
    set { participants[0] = newValue }
  }

  public var teamB: String {
    get { participants[1] }
    set { participants[1] = newValue }
  }

  public var teams: Teams {
    get { Teams(teamA, teamB) }
    set { participants = [newValue.teamA, newValue.teamB] }
  }

  public mutating func apply(_ progress: Progress) {
    status = progress.status ?? status
    score = progress.score ?? score
    clock = status == .live ? progress.clock ?? clock : nil
    stoppage = progress.stoppage ?? stoppage
    ending = progress.ending ?? ending
    periodScores = progress.periodScores ?? periodScores
    winner = progress.winner ?? winner
  }

  public var statesStart: Bool { !isDateOnly && !isStartGuessed }

  public var isOver: Bool { status == .finished || stoppage == .cancelled }

  public var title: String { isField ? teamA : "\(teamA) v \(teamB)" }

  /// The side in a bettor's words: "Eagles", "Draw", "Tigers +1.5", "Over 2.5".
  public func name(of selection: Selection, market: Market = .moneyline, line: Line = .zero) -> String {
    let line = line.seen(by: selection, in: market).text(in: market)
    return switch selection {
    case .participant(let id): "\(participants[id.index]) \(line)".trimmed
    case .draw: market.hasLine ? "Draw (\(market == .total ? "total" : teamA) \(line))" : "Draw"
    case .over: "Over \(line)"
    case .under: "Under \(line)"
    case .yes: "Yes"
    case .no: "No"
    }
  }

  /// With what sets it apart from the usual bet: "1st half Tigers +1.5", "Ann Ray points Over 20.5", and
  /// "regulation Tigers" for a three-way that overtime does not settle.
  public func name(of pick: Pick) -> String {
    if pick.bet.market == .outright, pick.selection == .yes { return pick.bet.familyName }
    return "\(shown(pick.bet).familyName) \(name(of: pick.selection, market: pick.bet.market, line: pick.line))".trimmed
  }

  /// As a user would type it, with a name that tells the game: "Owls 1st half -1.5", "Owls over 8.5".
  public func words(for pick: Pick) -> String {
    let (bet, market) = (shown(pick.bet), pick.bet.market)
    let team: String? = if case .participant = pick.selection { name(of: pick.selection) } else { nil }
    // After one team's name, a stat would be that team's own.
    let game = bet.subject != nil ? nil : bet.stat == nil ? teamA : title
    // A large handicap must not pass for a price.
    let handicap = (pick.line.value.magnitude < 100 ? "" : "spread ") + pick.ownLine.text(in: market)
    let end =
      switch pick.selection {
      case .participant: market.hasLine ? handicap : "ML"
      case .draw where market == .spread: "\(game == teamA ? "" : teamA) \(handicap) draw".trimmed
      case .draw: market.hasLine ? "draw total \(pick.line.text(in: market))" : "draw"
      case .over, .under: "\(pick.selection.name) \(pick.line.text(in: market))"
      case .yes: market == .outright ? teamA : "yes"
      case .no: market == .outright ? "no \(teamA)" : "no"
      }
    return [team ?? game ?? "", bet.familyName, end].filter { !$0.isEmpty }.joined(separator: " ")
  }

  /// With the words that it needs, and that a feed may leave out.
  public func shown(_ bet: Bet) -> Bet {
    if bet.isGameMoneyline, bet.hasDraw, competition.sport?.hasOvertime == true { return bet.with(period: .regulation) }
    guard let subject = bet.subject, bet.stat == nil, bet.market == .total,
      participants.contains(where: { $0.letters == subject.letters })
    else { return bet }
    return Bet(.total, period: bet.period, subject: subject, stat: "team total", hasDraw: bet.hasDraw)
  }
}

/// A match's two names. Whatever is kept about one of its sides is kept with these, since the sides may be exchanged.
public struct Teams: Hashable, Sendable {
  public let teamA, teamB: String

  public init(_ teamA: String, _ teamB: String) {
    self.teamA = teamA
    self.teamB = teamB
  }

  public func swapped(if isSwapped: Bool = true) -> Teams { isSwapped ? Teams(teamB, teamA) : self }
}
