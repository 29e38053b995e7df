import OddsBoard

/// What a bet's words mean in one game.
struct Reading {
  private typealias Who = GameNames.Who

  private static let mostMentions = 4, mostMeanings = 64

  let game: GameNames
  private(set) var picks: [Pick] = []
  private(set) var price: String?
  /// Why there are none.
  private(set) var mistake: Mistake?
  private let mentions: [GameNames.Mention]

  init(of words: BetWords, in game: GameNames, on priced: PricedBoard) {
    self.game = game
    mentions = Array(game.mentions(in: words.words).prefix(Self.mostMentions))
    let rest = words.words.indices.filter { place in !mentions.contains { $0.places.contains(place) } }
    do throws(Mistake) {
      let phrase = try Phrase(rest.map { words.words[$0] }, price: words.price, odds: words.odds)
      price = phrase.price
      let meanings = mentions.reduce([[Who]()]) { all, mention in
        Array(all.flatMap { whos in mention.whos.map { whos + [$0] } }.prefix(Self.mostMeanings))
      }
      for whos in meanings {
        do throws(Mistake) {
          let new = try picks(by: phrase, on: subjects(among: whos, in: words.words), priced: priced)
          picks += new.filter { !picks.contains($0) }
        } catch { mistake = error }
      }
    } catch { mistake = error }
  }

  var namesSomeone: Bool { !mentions.isEmpty }

  /// The more words that are names, and the more of those that are whole, the better.
  var fit: (Int, Int) { (mentions.reduce(0) { $0 + $1.places.count }, mentions.count(where: \.isExact)) }

  /// The same for each game of the teams or the player that it names.
  var identity: [String] {
    let named = Set(mentions.flatMap(\.whos))
    let competition = game.fixture.competition
    return game.entries.filter { named.contains($0.who) }.map(\.names[0].letters).sorted()
      + ["\(competition.sport?.rawValue ?? .max) \(competition.isWomens)"]
  }

  /// Without those that only tell the game: "Owls v Foxes", and "v Foxes".
  private func subjects(among whos: [Who], in words: [String]) throws(Mistake) -> (team: Selection?, player: String?) {
    func isVersus(_ place: Int) -> Bool { place >= 0 && Term(words[place]) == .versus }
    var (teams, players) = ([Selection](), [String]())
    var place = 0
    while place < whos.count {
      defer { place += 1 }
      switch whos[place] {
      case .player(let name): players.append(name)
      case .team(let side):
        let end = mentions[place].places.upperBound
        let isBilled =
          whos.dropFirst(place + 1).first == .team(side.opposite)
          && (end..<mentions[place + 1].places.lowerBound).allSatisfy(isVersus)
        if isBilled { place += 1 } else if !isVersus(mentions[place].places.lowerBound - 1) { teams.append(side) }
      }
    }
    guard Set(teams).count < 2, players.count < 2 else { throw Mistake("it names two sides; a bet is on one") }
    return (teams.first, players.first)
  }

  private func picks(by phrase: Phrase, on named: (team: Selection?, player: String?), priced: PricedBoard)
    throws(Mistake) -> [Pick]
  {
    let market = phrase.market
    let needsTeam = phrase.side == nil || market == .spread
    let teams = needsTeam ? named.team.map { [$0] } ?? [.teamA, .teamB] : [.teamA]
    var picks: [Pick] = []
    for bet in try bets(by: phrase, team: named.team, player: named.player, priced: priced) {
      for team in teams {
        let pick = Pick(phrase.side ?? team, in: bet, at: phrase.line.seen(by: team, in: market))
        if priced.valuation(of: bet, at: game.slot).pricing(at: pick.line) == nil { try pick.line.checkIsQuarter() }
        picks.append(pick)
      }
    }
    return picks
  }

  private func bets(by phrase: Phrase, team: Selection?, player: String?, priced: PricedBoard) throws(Mistake) -> [Bet]
  {
    let (market, family) = (phrase.market, phrase.family)
    guard player != nil || !family.isEmpty || phrase.hasDraw else { return [Bet(market)] }
    let subjects: [Who?] = player.map { [.player($0)] } ?? (team.map { [.team($0)] } ?? []) + [nil]
    let topics = priced.board[game.slot].topics.filter { $0.market == market }
    for subject in subjects {
      let listed = topics.filter { game.who(isSubjectOf: $0) == subject }
        .flatMap { priced.valuations(of: $0, at: game.slot) }.filter { $0.bet.hasDraw || !phrase.hasDraw }
      if case let found = fitting(listed, phrase), !found.isEmpty { return found }
    }
    if let player {
      guard market == .total else { throw Mistake("a prop needs over or under and its line, as in \(player) over 1.5") }
      let stat = phrase.others.joined(separator: " ")
      throw Mistake(stat.isEmpty ? "name the stat of \(player)" : "no book has \(stat.quoted) for \(player)")
    }
    return [try unlisted(phrase, team: team)]
  }

  /// By the strictest test that any passes.
  private func fitting(_ listed: [Valuation], _ phrase: Phrase) -> [Bet] {
    let typed = phrase.family
    let tests: [(Valuation, FamilyWords) -> Bool] = [
      { valuation, own in own == typed && (!typed.isEmpty || !isTeams(valuation.bet)) },
      { _, own in !typed.isEmpty && own.withoutRole == typed },
      { valuation, own in
        isTeams(valuation.bet) && typed.namesTeamTotal
          && own.withoutUnit.without(["team"]) == typed.withoutUnit.without(["team"])
      },
      // The line tells the stat.
      { valuation, _ in
        typed.isEmpty && valuation.bet.subject != nil && !isTeams(valuation.bet) && valuation.bet.period == nil
          && valuation.pricing(at: phrase.line) != nil
      },
      // "Owls draw" in hockey.
      { valuation, _ in typed.isEmpty && valuation.bet.isOnWholeGame },
    ]
    let all = listed.map {
      (valuation: $0, words: FamilyWords([game.fixture.periodName(of: $0.bet), $0.bet.stat].compactMap(\.self)))
    }
    let found = tests.lazy.map { test in all.filter(test).map(\.valuation.bet) }.first { !$0.isEmpty } ?? []
    // In hockey "regulation" is enough to ask for the three-way.
    let prefersDraw = phrase.market == .moneyline && typed.period == .regulation
    return found.contains { $0.hasDraw == prefersDraw } ? found.filter { $0.hasDraw == prefersDraw } : found
  }

  private func isTeams(_ bet: Bet) -> Bool { if case .team = game.who(isSubjectOf: bet) { true } else { false } }

  /// A period or a team total can be named, and noted, where no book has it.
  private func unlisted(_ phrase: Phrase, team: Selection?) throws(Mistake) -> Bet {
    let isTotal = phrase.market == .total
    let rest = isTotal ? phrase.family.withoutUnit.without(["team"]) : phrase.family
    guard rest.isEmpty || rest.period != nil else {
      let word = phrase.others.first { !FamilyWords.isUsual($0) } ?? phrase.others.joined(separator: " ")
      throw Mistake("\(word.quoted) is not understood")
    }
    // All of soccer is on regulation time.
    let period = rest.period == .regulation && game.fixture.competition.sport == .soccer ? nil : rest.period
    guard phrase.family.namesTeamTotal else { return Bet(phrase.market, period: period, hasDraw: phrase.hasDraw) }
    guard let team else { throw Mistake("a team total needs its team") }
    return Bet(.total, period: period, subject: game.fixture.name(of: team), stat: "team total")
  }
}
