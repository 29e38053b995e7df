import OddsBoard

/// The bets that some words come nearest to: what a mistake offers, and what Tab completes.
extension PricedBoard {
  static let mostCandidates = 8

  func bets(near words: BetWords, _ context: BetContext) -> [NamedBet] {
    let games = games(for: words, context)
    var parts = words.nameParts
    var found = ranked(games, context) { count(of: parts, at: $0, whole: false) }
    if found.isEmpty {
      parts = words.nameParts.prefix(3).compactMap { spelling(of: $0, among: games, context) }
      found = ranked(games, context) { count(of: parts, at: $0) }
    }
    let named = found.prefix(2 * Self.mostCandidates).compactMap { GameNames(at: $0, on: board) }.flatMap { game in
      game.entries.map { entry in
        let own = entry.names.flatMap(\.parts)
        return (game: game, entry: entry, score: parts.count { part in own.contains { $0.hasPrefix(part) } })
      }
    }
    let most = max(1, named.map(\.score).max() ?? 0)
    let best = named.filter { $0.score == most }
    // Of each one's games, those of its next day.
    let whos = best.filter { game, entry, _ in
      best.first { $0.entry.names[0] == entry.names[0] }?.game.fixture.day == game.fixture.day
    }
    .prefix(Self.mostCandidates)
    let typed = words.words.flatMap { word -> [String] in
      switch Term(word) {
      case .total(let side, let line): [side.name, line.text(in: .total)]
      case .signed(let line): [line.text(in: .spread)]
      default: [word.folded] + FamilyWords([word]).all
      }
    }
    let all = whos.flatMap { game, entry, _ in
      usualPicks(on: entry.who, in: game, typed: words.words).enumerated().map { place, pick in
        let text = game.fixture.words(for: pick).folded.split(separator: " ").map(String.init)
        let own = text + FamilyWords(text).all
        let score = typed.count { word in own.contains { $0.hasPrefix(word) } }
        return (rank: (-score, place), bet: NamedBet(pick, on: board[game.slot].key, fixture: game.fixture))
      }
    }
    return all.sorted { $0.rank < $1.rank }.reduce(into: []) { bets, next in
      if bets.count < Self.mostCandidates, !bets.contains(next.bet) { bets.append(next.bet) }
    }
  }

  /// The word of a name that it is most likely a slip for.
  private func spelling(of part: String, among games: [Slot], _ context: BetContext) -> String? {
    let initial = String(part.prefix(1))
    let near = ranked(games, context) { count(of: [initial], at: $0, whole: false) }.prefix(500)
    let names = near.flatMap { (board[$0].fixture?.participants ?? []) + board[$0].subjects }
    return part.closest(among: Set(names.flatMap(\.parts).filter { $0.hasPrefix(initial) }).sorted())
  }

  /// Each bet at the line that was typed, or else at its usual one.
  private func usualPicks(on who: GameNames.Who, in game: GameNames, typed: [String]) -> [Pick] {
    let terms = typed.map(Term.init)
    let handicap = terms.lazy.compactMap {
      if case .signed(let line) = $0, line.value.magnitude < 100 { line } else { nil }
    }.first
    let total = zip([.other] + terms, terms).lazy.compactMap { before, term -> Line? in
      switch (before, term) {
      case (_, .total(_, let line)), (.side(.over), .unsigned(let line)), (.side(.under), .unsigned(let line)): line
      default: nil
      }
    }.first
    let team: Selection? = if case .team(let side) = who { side } else { nil }
    let topics = board[game.slot].topics.filter { game.who(isSubjectOf: $0).map { $0 == who } ?? (team != nil) }
    let picks = topics.flatMap { valuations(of: $0, at: game.slot) }.flatMap { valuation in
      let (bet, usual) = (valuation.bet, valuation.lines.first?.line ?? .zero)
      let line = bet.market == .total ? total : team.flatMap { handicap?.seen(by: $0, in: bet.market) }
      let sides =
        bet.market.sides.first != .teamA
        ? bet.with(draw: false).selections : [team, bet.hasDraw ? .draw : nil].compactMap(\.self)
      return sides.map { Pick($0, in: bet, at: line.flatMap { $0.isQuarter ? $0 : nil } ?? usual) }
    }
    return picks.isEmpty ? team.map { [Pick($0, in: Bet(.moneyline))] } ?? [] : picks
  }
}
