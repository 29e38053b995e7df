import OddsBoard

/// What a bet's words mean in a game that may have no prices to read them by.
package struct LooseReading {
  package enum Naming: Equatable {
    /// By both of its teams.
    case game
    /// As it was written.
    case team(String)
    case player
  }

  package let pick: Pick
  package let naming: Naming
}

/// A bet as a log has it. It is read only where every word is understood, and has one meaning.
package struct LooseWords {
  private let bet: BetWords
  private let event: BetWords?
  private let parts: [String]

  package init?(_ text: String, event: String?, on board: Board) {
    func read(_ text: String) -> BetWords? { try? BetWords(Self.withoutPitchers(text), odds: .decimal, on: board) }
    guard let bet = read(text), bet.ordinal == nil else { return nil }
    (self.bet, self.event) = (bet, event.flatMap(read))
    guard event == nil || self.event != nil && self.event?.ordinal == nil else { return nil }
    parts = (self.event ?? bet).nameParts
  }

  package func reading(at slot: Slot, on priced: PricedBoard) -> LooseReading? {
    let row = priced.board[slot]
    let players =
      row.subjects + priced.board.membersOrSelf(at: slot).flatMap { $0.fixture.boxScore?.players.map(\.name) ?? [] }
    guard
      priced.count(of: parts, at: slot) > 0 || players.contains(where: { $0.parts.contains(where: parts.contains) }),
      let game = GameNames(at: slot, on: priced.board), event.map({ Self.isEvent($0.words, in: game) }) != false
    else { return nil }
    let mentions = game.mentions(in: bet.words).filter(\.isOfOneTeam)
    let rest = bet.words.indices.filter { place in !mentions.contains { $0.places.contains(place) } }
    guard let phrase = try? Phrase(rest.map { bet.words[$0] }, price: bet.price, odds: .decimal),
      let named = try? BetSearch.Subjects(mentions.map { $0.whos[0] }, at: mentions, in: bet.words),
      (try? phrase.line.checkIsQuarter()) != nil, phrase.line.value.magnitude < 100 || phrase.market == .total
    else { return nil }
    let namesGame = event != nil || named.hasBothTeams
    let naming: LooseReading.Naming? =
      namesGame
      ? .game : mentions.first.flatMap { $0.isExact ? .team(bet.words[$0.places].joined(separator: " ")) : nil }
    if let pick = Self.pick(of: phrase, team: named.team, namesGame: namesGame, in: game.fixture) {
      return naming.map { LooseReading(pick: pick, naming: $0) }
    }
    guard let (pick, player) = Self.prop(in: phrase) else { return nil }
    let isListed = players.contains { PlayerName($0)?.mayBe(player) == true }
    return (isListed && !namesGame ? .player : naming).map { LooseReading(pick: pick, naming: $0) }
  }

  /// "Foxes (T Reed)".
  private static func withoutPitchers(_ text: String) -> String {
    text.split(separator: " (").enumerated().reduce("") { text, entry in
      let (place, part) = entry
      let hasInitial = part.first?.isUppercase == true && ". ".contains(part.dropFirst().first ?? "x")
      return text + (place == 0 ? part : hasInitial ? part.drop { $0 != ")" }.dropFirst() : " (" + part)
    }
  }

  private static func isEvent(_ words: [String], in game: GameNames) -> Bool {
    let mentions = game.mentions(in: words).filter(\.isOfOneTeam)
    return mentions.count == 2 && mentions[0].whos != mentions[1].whos
      && words.indices.allSatisfy { place in
        Term(words[place]) == .versus || mentions.contains { $0.places.contains(place) }
      }
  }

  /// On the teams' points.
  private static func pick(of phrase: Phrase, team: Selection?, namesGame: Bool, in fixture: Fixture) -> Pick? {
    let family = phrase.family
    let rest = family.withoutUnit.without(["team", "point", "run", "puck"])
    guard rest.isEmpty || rest.period != nil else { return nil }
    var bet = Bet(phrase.market, period: rest.period, hasDraw: phrase.hasDraw)
    guard phrase.market == .total else {
      guard let side = phrase.side ?? team, phrase.side == nil || phrase.market == .moneyline else { return nil }
      return Pick(side, in: bet, at: phrase.line.seen(by: side, in: phrase.market))
    }
    if family.namesTeamTotal || phrase.isOwnCount {
      guard let team else { return nil }
      bet = Bet(
        .total, period: rest.period, subject: fixture.name(of: team), stat: "team total", hasDraw: phrase.hasDraw)
    } else if team != nil, namesGame || family.namesUnit {
      // Beside its game, or with "points", one team's name may mean its own total.
      return nil
    }
    return phrase.side.map { Pick($0, in: bet, at: phrase.line) }
  }

  /// A player's name and a stat that box scores have, in either order. The stat takes as many words as it can.
  private static func prop(in phrase: Phrase) -> (Pick, PlayerName)? {
    guard phrase.market == .total, let side = phrase.side else { return nil }
    let words = phrase.others.filter { !FamilyWords([$0]).isEmpty }
    let cuts = words.indices.filter { (2...4).contains($0) }.flatMap { count in
      [(words.prefix(count), words.dropFirst(count)), (words.suffix(count), words.dropLast(count))]
    }
    for (name, stat) in cuts where name.allSatisfy(Term.mayName) && !Stat.sums(named: FamilyWords(Array(stat))).isEmpty
    {
      guard let player = PlayerName(name.joined(separator: " ")) else { continue }
      let bet = Bet(.total, subject: player.text, stat: stat.flatMap(\.parts).joined(separator: " "))
      return (Pick(side, in: bet, at: phrase.line), player)
    }
    return nil
  }
}

extension GameNames.Mention {
  fileprivate var isOfOneTeam: Bool { whos == [.team(.teamA)] || whos == [.team(.teamB)] }
}
