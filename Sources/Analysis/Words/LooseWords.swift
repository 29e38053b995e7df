import OddsBoard

/// What a bet's words mean in a game that may have no prices to read them by.
package struct LooseReading {
  package enum Naming: Equatable {
    /// By both of its teams.
    case game
    /// As it was written.
    case team(String, isExact: Bool)
    case player
  }

  package let pick: Pick
  package let naming: Naming
}

/// A bet as a log has it. It is read only where every word is understood, and has one meaning.
package struct LooseWords {
  /// Beyond this, a soccer total is of corners or of cards.
  private static let mostGoals = 7.5

  private let bet: BetWords
  private let event: BetWords?
  private let price: Price?
  private let hasSlash: Bool
  private let parts: [String]

  /// `price` is the bet's own, which its words may repeat.
  package init?(_ text: String, event: String?, price: Price?, on board: Board) {
    func read(_ text: String) -> BetWords? {
      try? BetWords(Self.withoutPitchers(text).replacing("/", with: " v "), odds: .decimal, on: board)
    }
    // "Points or rebounds" are two things in one.
    guard let bet = read(text), bet.ordinal == nil, !bet.words.contains(where: { $0.lowercased() == "or" }) else {
      return nil
    }
    hasSlash = text.contains("/")
    (self.bet, self.event, self.price) = (bet, event.flatMap(read), price)
    guard event == nil || self.event != nil && self.event?.ordinal == nil else { return nil }
    parts = (self.event ?? bet).nameParts
  }

  package func reading(at slot: Slot, on priced: PricedBoard) -> LooseReading? {
    let row = priced.board[slot]
    guard row.lineup == nil else { return nil }
    let players =
      row.subjects + priced.board.membersOrSelf(at: slot).flatMap { $0.fixture.boxScore?.players.map(\.name) ?? [] }
    guard
      priced.count(of: parts, at: slot) > 0 || players.contains(where: { $0.parts.contains(where: parts.contains) }),
      let game = GameNames(at: slot, on: priced.board), event.map({ Self.isEvent($0.words, in: game) }) != false
    else { return nil }
    let mentions = game.mentions(in: bet.words).filter(\.isOfOneTeam)
    guard let phrase = try? Phrase(bet.words(outside: mentions), price: bet.price, odds: .decimal),
      let named = try? BetSearch.Subjects(mentions.map { $0.whos[0] }, at: mentions, in: bet.words),
      phrase.line.isQuarter, phrase.line.value.magnitude < 100 || phrase.market == .total,
      phrase.price.map(isOwnPrice) != false
    else { return nil }
    // A slash may part a total's two teams. Anywhere else it joins two results, as in "Owls/Draw" or "1H/game".
    guard !hasSlash || phrase.market == .total && named.hasBothTeams && phrase.others.allSatisfy(FamilyWords.isUsual)
    else { return nil }
    let namesGame = event != nil || named.hasBothTeams
    let team = mentions.first.map {
      LooseReading.Naming.team(bet.words[$0.places].joined(separator: " "), isExact: $0.isExact)
    }
    let naming = namesGame ? .game : team
    if let pick = Self.pick(of: phrase, team: named.team, namesGame: namesGame, in: game.fixture) {
      return naming.map { LooseReading(pick: pick, naming: $0) }
    }
    guard let (pick, player) = Self.prop(in: phrase) else { return nil }
    let isListed = players.contains { PlayerName($0)?.mayBe(player) == true }
    return (isListed && !namesGame ? .player : naming).map { LooseReading(pick: pick, naming: $0) }
  }

  /// A correct score or a split handicap also ends in something like a price.
  private func isOwnPrice(_ text: String) -> Bool {
    guard let written = Price(text: text) else { return false }
    return price.map { (written.decimal / $0.decimal - 1).magnitude < 0.02 } ?? "+-".contains(text.prefix(1))
  }

  /// "Foxes (T Reed)".
  private static func withoutPitchers(_ text: String) -> String {
    text.split(separator: " (").enumerated().reduce("") { text, entry in
      let (place, part) = entry
      let name = part.prefix { $0 != ")" }.split(separator: " ")
      let isPitcher =
        name.count > 1 && String(name[0]).letters.count == 1 && name[1].count > 2
        && name.allSatisfy { $0.first?.isUppercase == true }
      return text + (place == 0 ? part : isPitcher ? part.drop { $0 != ")" }.dropFirst() : " (" + part)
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
    let rest = family.withoutUnit.without(["team", "point", "run", "puck", "pl", "in"])
    let said = Set(phrase.others.flatMap(\.parts))
    guard rest.isEmpty || rest.period != nil && said.isDisjoint(with: ["full", "game"]) else { return nil }
    var bet = Bet(phrase.market, period: rest.period, hasDraw: phrase.hasDraw)
    guard phrase.market == .total else {
      guard let side = phrase.side ?? team, phrase.side == nil || phrase.market == .moneyline else { return nil }
      guard phrase.market == .moneyline else { return Pick(side, in: bet, at: phrase.line.seen(by: side, in: .spread)) }
      // A name alone may be a future.
      guard family.without(["in"]) == rest, said.isDisjoint(with: ["alt", "alternate", "total", "player"]),
        namesGame || phrase.namedMarket != nil || phrase.hasDraw || !rest.isEmpty,
        phrase.isThreeWay != false || fixture.competition.sport?.hasOvertime == true && !bet.isOnRegulation
      else { return nil }
      return Pick(side, in: bet.with(draw: bet.hasDraw || bet.isOnRegulation))
    }
    let usual = rest.isEmpty ? fixture.competition.majorLeague?.usualTotals : nil
    let isOwn =
      team != nil && family.namesUnit && usual != nil && fixture.mayBeTeamTotal(phrase.line, in: nil, market: nil)
    if family.namesTeamTotal || phrase.isOwnCount || isOwn {
      guard let team else { return nil }
      bet = Bet(
        .total, period: rest.period, subject: fixture.name(of: team), stat: "team total", hasDraw: phrase.hasDraw)
    } else if team != nil {
      // Any other may be the team's own total, or its season's wins.
      guard usual?.contains(phrase.line.value) == true else { return nil }
    } else if let usual {
      // Alternates lie further out, and a half's total further still.
      guard (0.65 * usual.lowerBound...1.3 * usual.upperBound).contains(phrase.line.value) else { return nil }
    } else if fixture.competition.sport == .soccer, phrase.line.value > mostGoals {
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
