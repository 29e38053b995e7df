import OddsBoard

/// Which of a game's bets a phrase is on.
struct BetSearch {
  struct Subjects {
    let team: Selection?
    let player: String?
    /// Its words name the game, and not only a team of it.
    let hasBothTeams: Bool
  }

  /// From this total on, no team's own comes near the game's.
  private static let highTotal = 20.0

  let phrase: Phrase
  let named: Subjects
  let game: GameNames
  let priced: PricedBoard

  func picks() throws(Mistake) -> [Pick] {
    let market = phrase.market
    let needsTeam = phrase.side == nil || market == .spread
    let teams = needsTeam ? named.team.map { [$0] } ?? [.teamA, .teamB] : [.teamA]
    var picks: [Pick] = []
    for bet in try bets() {
      for team in teams {
        let pick = Pick(phrase.side ?? team, in: bet, at: phrase.line.seen(by: team, in: market))
        if priced.valuation(of: bet, at: game.slot).pricing(at: pick.line) == nil { try checkUnquotedLine() }
        picks.append(pick)
      }
    }
    return picks
  }

  private func checkUnquotedLine() throws(Mistake) {
    try phrase.line.checkIsQuarter()
    guard phrase.market == .spread, phrase.namedMarket == nil, phrase.line.value.magnitude >= 100 else { return }
    throw Mistake("\(phrase.line.text(in: .spread).quoted) is no spread; a price goes last, after @")
  }

  private func bets() throws(Mistake) -> [Bet] {
    if let player = named.player { return try props(of: player) }
    guard let team = named.team else { return try ofGame(withStats: true) }
    guard phrase.market == .total else {
      let own = listed(of: .team(team))
      return own.isEmpty ? try ofGame(withStats: true) : own
    }
    if phrase.isOwnCount || phrase.family.namesTeamTotal { return try counts(of: team) }
    if phrase.namesGame || phrase.family.namesUnit && isNearGamesTotal { return try ofGame(withStats: true) }
    if case let own = listed(of: .team(team)), !own.isEmpty { return own }
    // "Leeds over 1.5 goals" may be either.
    let theirs = phrase.family.namesUnit && !named.hasBothTeams ? try counts(of: team) : []
    let games = try ofGame(withStats: named.hasBothTeams)
    guard theirs.isEmpty, games.contains(where: isTooLowForGame) else { return games + theirs }
    throw Mistake("\(phrase.line.text(in: .total)) is low for the game; write team total or game total before it")
  }

  /// "Orioles over 3.5", where no book has the game at that line.
  private func isTooLowForGame(_ bet: Bet) -> Bool {
    let market = priced.valuation(of: Bet(.total), at: game.slot).marketLine
    return bet.stat == nil && priced.valuation(of: bet, at: game.slot).pricing(at: phrase.line) == nil
      && game.fixture.mayBeTeamTotal(phrase.line, in: bet.period, market: market)
  }

  private var isNearGamesTotal: Bool {
    let total = Bet(.total, period: phrase.family.withoutUnit.period)
    guard let usual = priced.valuation(of: total, at: game.slot).marketLine?.value else { return false }
    return usual >= Self.highTotal && phrase.line.value > 0.8 * usual
  }

  private func props(of player: String) throws(Mistake) -> [Bet] {
    let isBare = phrase.family.isEmpty
    var found = listed(of: .player(player))
    if found.isEmpty, isBare {
      // The line tells the stat.
      found = valuations(of: .player(player)).filter { $0.bet.period == nil && $0.pricing(at: phrase.line) != nil }.map(
        \.bet)
    }
    guard found.isEmpty else { return found }
    guard phrase.market == .total else {
      throw Mistake("a prop needs over or under and its line, as in \(player) over 1.5")
    }
    let stat = phrase.others.joined(separator: " ")
    throw Mistake(isBare ? "name the stat of \(player)" : "no book has \(stat.quoted) for \(player)")
  }

  /// A team total can be named, and noted, where no book has it.
  private func counts(of team: Selection) throws(Mistake) -> [Bet] {
    func plain(_ words: FamilyWords) -> FamilyWords { words.withoutUnit.without(["team"]) }
    let exact = listed(of: .team(team))
    let found =
      exact.isEmpty
      ? valuations(of: .team(team)).map(\.bet).filter { plain(words(of: $0)) == plain(phrase.family) } : exact
    guard found.isEmpty else { return found }
    let period = try period(in: plain(phrase.family))
    return [
      Bet(.total, period: period, subject: game.fixture.name(of: team), stat: "team total", hasDraw: phrase.hasDraw)
    ]
  }

  /// So can a period.
  private func ofGame(withStats: Bool) throws(Mistake) -> [Bet] {
    guard !phrase.family.namesTeamTotal else { throw Mistake("a team total needs its team") }
    guard !phrase.family.isEmpty || phrase.hasDraw else { return [Bet(phrase.market)] }
    let found = listed(of: nil)
    if !withStats, let stat = found.lazy.compactMap(\.stat).first {
      throw Mistake("no book has that team's own \(stat.quoted); name both teams for the game's")
    }
    guard found.isEmpty else { return found }
    // "Owls draw" in hockey.
    if phrase.family.isEmpty, let whole = valuations(of: nil).first(where: \.bet.isOnWholeGame) { return [whole.bet] }
    let rest = phrase.market == .total ? phrase.family.withoutUnit : phrase.family
    return [Bet(phrase.market, period: try period(in: rest), hasDraw: phrase.hasDraw)]
  }

  private func period(in words: FamilyWords) throws(Mistake) -> Period? {
    guard words.isEmpty || words.period != nil else {
      let word = phrase.others.first { !FamilyWords.isUsual($0) } ?? phrase.others.joined(separator: " ")
      throw Mistake("\(word.quoted) is not understood")
    }
    // All of soccer is on regulation time.
    return words.period == .regulation && game.fixture.competition.sport == .soccer ? nil : words.period
  }

  /// Those that have the very words that were typed.
  private func listed(of subject: GameNames.Who?) -> [Bet] {
    let (typed, all) = (phrase.family, valuations(of: subject).map(\.bet))
    let exact = all.filter { words(of: $0) == typed }
    let found = exact.isEmpty && !typed.isEmpty ? all.filter { words(of: $0).withoutRole == typed } : exact
    // In hockey "regulation" is enough to ask for the three-way.
    let prefersDraw = phrase.isThreeWay ?? (phrase.market == .moneyline && typed.period == .regulation)
    return found.contains { $0.hasDraw == prefersDraw } ? found.filter { $0.hasDraw == prefersDraw } : found
  }

  private func valuations(of subject: GameNames.Who?) -> [Valuation] {
    priced.board[game.slot].topics.filter { $0.market == phrase.market && game.who(isSubjectOf: $0) == subject }
      .flatMap { priced.valuations(of: $0, at: game.slot) }.filter { $0.bet.hasDraw || !phrase.hasDraw }
  }

  private func words(of bet: Bet) -> FamilyWords {
    let shown = game.fixture.shown(bet)
    // A team's own bet always says so, or its words would be those of the game's.
    let stat = if case .team = game.who(isSubjectOf: bet) { shown.stat ?? "team" } else { shown.stat }
    return FamilyWords([shown.period?.name, stat].compactMap(\.self))
  }
}
