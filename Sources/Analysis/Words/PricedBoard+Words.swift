import OddsBoard

/// Why some text is not one bet, and the bets that it may have meant.
package struct Misreading: Error, Equatable, Sendable {
  package let reason: String
  package var candidates: [NamedBet] = []
}

/// Which games a bet in words may be on, and how its price is written.
package struct BetContext: Sendable {
  package var filter = Filter()
  package var stars = Set<MatchKey>()
  package var odds = OddsFormat.decimal
  /// Where "the next game" is counted from. Nil for the board's own time.
  package var time: Instant?
  /// That of words which name nobody.
  package var selected: MatchKey?

  package init() {}
}

/// The one way from words to a bet.
extension PricedBoard {
  /// A name that more games share is of no use.
  private static let mostGames = 100
  /// A game that started longer ago than this is over, whether or not its source has said so.
  private static let longestGame = Interval.hours(6)

  package func bet(in text: String, _ context: BetContext = BetContext()) throws(Misreading) -> NamedBet {
    let words: BetWords
    do { words = try BetWords(text, odds: context.odds, on: board) } catch { throw Misreading(reason: "\(error)") }
    let readings = readings(of: words, context)
    guard let best = readings.filter({ !$0.picks.isEmpty }).max(by: { $0.fit < $1.fit }),
      !readings.contains(where: { $0.fit.0 > best.fit.0 })
    else {
      throw Misreading(reason: reason(for: words, readings, context), candidates: bets(near: words, context))
    }
    var seen = Set<[String]>()
    let next = readings.filter { !$0.picks.isEmpty && $0.fit == best.fit && seen.insert($0.identity).inserted }
    let bets = next.flatMap { reading in
      reading.picks.map { NamedBet($0, on: board[reading.game.slot].key, fixture: reading.game.fixture) }
    }
    guard bets.count == 1, var bet = bets.first else {
      throw Misreading(reason: "it fits \(bets.count) bets", candidates: Array(bets.prefix(Self.mostCandidates)))
    }
    bet.book = words.book
    guard let typed = next[0].price else { return bet }
    do {
      bet.price = try Price(typed: typed, in: context.odds, near: knownPrice(of: bet.pick, at: next[0].game.slot))
    } catch {
      throw Misreading(reason: "the price \(typed.quoted): \(error)")
    }
    return bet
  }

  /// The same, for `--bet`.
  package func bet(flagged text: String, _ context: BetContext) throws(Mistake) -> NamedBet {
    do { return try bet(in: text, context) } catch {
      let near = error.candidates.map {
        "\(words(for: $0.pick, on: $0.match, fixture: $0.fixture)) (\($0.fixture.billing(short: true)))"
      }
      throw Mistake(
        "--bet \(text.quoted): \(error.reason)" + (near.isEmpty ? "" : "; try " + near.joined(separator: "; ")))
    }
  }

  /// The bets that the text may be the start of.
  package func bets(completing text: String, _ context: BetContext) -> [NamedBet] {
    (try? BetWords(text, odds: context.odds, on: board)).map { bets(near: $0, context) } ?? []
  }

  /// Words that read back as this very bet: with its day or its id, where it is not on the team's next game.
  package func words(for pick: Pick, on match: MatchKey, fixture: Fixture) -> String {
    let plain = fixture.words(for: pick)
    let id = board.publicID(of: match).description
    let byID = plain + (id.contains(where: \.isWhitespace) ? " id:\"\(id)\"" : " id:\(id)")
    let byDay = plain + " day:" + CivilTime(fixture.start, in: .local).dateText
    return [plain, byDay].first { (try? bet(in: $0))?.match == match } ?? byID
  }

  /// Whether the text is some bet on this game, whichever others it may be too.
  func mayRead(_ text: String, at slot: Slot) -> Bool {
    guard let words = try? BetWords(text, odds: .decimal, on: board), count(of: words.nameParts, at: slot) > 0,
      let game = GameNames(at: slot, on: board)
    else { return false }
    return !Reading(of: words, in: game, on: self).picks.isEmpty
  }

  /// Some book's price for the bet, at its line if that is quoted, whether or not it can be had now.
  package func knownPrice(of pick: Pick, at slot: Slot) -> Price? {
    let quotes = quotes(on: pick, at: slot).map(\.quote).filter { $0.price(of: pick.selection) != nil }
    return (quotes.first { $0.line == pick.line } ?? quotes.first)?.price(of: pick.selection)
  }

  /// All that the user may mean by it, those on the very bet first.
  package func quotes(on pick: Pick, at slot: Slot) -> [Appraisal] {
    let shown = valuation(of: pick.bet, at: slot)
    let others = valuations(of: pick.bet.topic, at: slot).filter { $0.bet != shown.bet }.flatMap(\.appraisals)
    return shown.appraisals + others.filter { $0.quote.bet.period == pick.bet.period }
  }

  /// The next game first.
  private func readings(of words: BetWords, _ context: BetContext) -> [Reading] {
    func read(_ slot: Slot) -> Reading? { GameNames(at: slot, on: board).map { Reading(of: words, in: $0, on: self) } }
    let games = games(for: words, context)
    let parts = words.words.filter { Term.mayName($0) || $0.allSatisfy(\.isNumber) }.flatMap(\.parts)
    let named = ranked(games, context) { count(of: parts, at: $0) }.prefix(Self.mostGames)
    // So few that the words alone can tell, however odd the names.
    let all = named.isEmpty && games.count <= Self.mostGames ? games : Array(named)
    let readings = all.sorted { isSooner($0, than: $1, context) }.compactMap(read).filter(\.namesSomeone)
    guard readings.isEmpty, let only = games.count == 1 ? games[0] : context.selected.flatMap(board.slot(of:)) else {
      return readings
    }
    return words.words.isEmpty ? [] : [read(only)].compactMap(\.self)
  }

  func games(for words: BetWords, _ context: BetContext) -> [Slot] {
    [words.filter, context.filter].filter { !$0.isEmpty }.reduce(board.slots) { slots, filter in
      slots.filter { filter.matches($0, on: self, market: nil, stars: context.stars) }
    }
  }

  /// Those that score above nothing, the highest first and then the soonest.
  func ranked(_ games: [Slot], _ context: BetContext, by score: (Slot) -> Int) -> [Slot] {
    games.map { (slot: $0, score: score($0)) }.filter { $0.score > 0 }
      .sorted { $0.score == $1.score ? isSooner($0.slot, than: $1.slot, context) : $0.score > $1.score }.map(\.slot)
  }

  /// How many of these are words of a game's names, or start them.
  func count(of parts: [String], at slot: Slot, whole: Bool = true) -> Int {
    let (teams, players) = (board[slot].searchText, board[slot].subjects.flatMap(\.parts))
    return parts.count { part in
      teams.hasTeamWord(part, whole: whole) || players.contains { whole ? $0 == part : $0.hasPrefix(part) }
    }
  }

  /// The games to come in their order, and then those that are over, the latest first.
  private func isSooner(_ slot: Slot, than other: Slot, _ context: BetContext) -> Bool {
    func isOver(_ slot: Slot) -> Bool {
      let isLongAgo = board[slot].start + Self.longestGame < context.time ?? board.now
      guard context.time == nil else { return isLongAgo }
      return board[slot].fixture?.isOver == true || isLongAgo && board[slot].status != .live
    }
    let (isPast, isOtherPast) = (isOver(slot), isOver(other))
    return isPast != isOtherPast
      ? isOtherPast : isPast ? board.startsEarlier(other, slot) : board.startsEarlier(slot, other)
  }

  private func reason(for words: BetWords, _ readings: [Reading], _ context: BetContext) -> String {
    let best = readings.filter(\.namesSomeone).max { $0.fit < $1.fit }
    if let mistake = best?.mistake { return mistake.description }
    guard let word = words.words.first(where: Term.mayName) else {
      return readings.first?.mistake?.description ?? "name a team or a player"
    }
    let isFiltered = !words.filter.isEmpty || !context.filter.isEmpty
    return "no team or player \(isFiltered ? "that fits the filter" : "on the board") is called \(word.quoted)"
  }
}
