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
  /// So many of the games that share a word with the text are read, which keeps typing within a frame.
  private static let mostNamed = 24
  /// A board of no more games is read whole where none shares a word.
  private static let fewGames = 100
  /// A game that started longer ago than this is over, whether or not its source has said so.
  private static let longestGame = Interval.hours(6)

  package func bet(in text: String, _ context: BetContext = BetContext()) throws(Misreading) -> NamedBet {
    let words: BetWords
    do { words = try BetWords(text, odds: context.odds, on: board) } catch { throw Misreading(reason: "\(error)") }
    let readings = readings(of: words, context)
    let next = nextGames(among: readings, ordinal: words.ordinal)
    let bets = next.flatMap { reading in
      reading.picks.map { NamedBet($0, on: board[reading.game.slot].key, fixture: reading.game.fixture) }
    }
    guard var bet = bets.first, let reading = next.first(where: { !$0.picks.isEmpty }) else {
      let lacksGame = next.isEmpty && !readings.isEmpty
      let reason =
        lacksGame ? "they have no game \(words.ordinal ?? 1) that day" : reason(for: words, next.first, context)
      throw Misreading(reason: reason, candidates: self.bets(near: words, context))
    }
    guard bets.count == 1 else {
      throw Misreading(reason: "it fits \(bets.count) bets", candidates: Array(bets.prefix(Self.mostCandidates)))
    }
    (bet.book, bet.reward, bet.isTwoWay) = (words.book, words.reward, reading.phrase?.isThreeWay == false)
    guard let typed = reading.price else { return bet }
    do {
      bet.price = try Price(typed: typed, in: context.odds, near: knownPrice(of: bet.pick, at: reading.game.slot))
    } catch {
      throw Misreading(reason: "the price \(typed.quoted): \(error)")
    }
    return bet
  }

  /// One for each team or player that the words fit best. A bet that its next game lacks is not sought in a later one.
  private func nextGames(among readings: [Reading], ordinal: Int?) -> [Reading] {
    let longest = readings.filter { $0.fit.0 == readings.map(\.fit.0).max() }
    let read = longest.filter { !$0.picks.isEmpty }
    guard let fit = (read.isEmpty ? longest : read).map(\.fit).max(by: <) else { return [] }
    let fitting = longest.filter { $0.fit == fit }
    // A team's name alone is its next game, and not its title.
    let games = fitting.filter { !$0.game.fixture.isField }
    let best = games.isEmpty ? fitting : games
    var seen = Set<[String]>()
    return best.filter { seen.insert($0.identity).inserted }.compactMap { next in
      guard let ordinal else { return next }
      let thatDay = best.filter { $0.identity == next.identity && $0.game.fixture.day == next.game.fixture.day }
      return thatDay.sorted { board.startsEarlier($0.game.slot, $1.game.slot) }.dropFirst(ordinal - 1).first
    }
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

  /// What follows the bet in the text: its price, its book and its offer.
  package func ending(of text: String, _ context: BetContext) -> String {
    (try? BetWords(text, odds: context.odds, on: board))?.ending ?? ""
  }

  /// Words that read back as this very bet: with its day or its id, where it is not on the team's next game.
  package func words(for pick: Pick, on match: MatchKey, fixture: Fixture) -> String {
    let plain = fixture.words(for: pick)
    return [plain, plain + " " + fixture.dayTerm].first { (try? bet(in: $0))?.match == match }
      ?? plain + " " + board.idTerm(for: match)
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
    func read(_ slots: some Sequence<Slot>) -> [Reading] {
      slots.sorted { isSooner($0, than: $1, context) }.compactMap { GameNames(at: $0, on: board) }
        .map { Reading(of: words, in: $0, on: self) }
    }
    let (games, parts) = (games(for: words, context), words.nameParts)
    let sharing = ranked(games, context) { count(of: parts, at: $0) }
    // The first game of a doubleheader may be over, and so come last.
    var readings = read(sharing.prefix(words.ordinal == nil ? Self.mostNamed : sharing.count))
    // Another spelling, such as PSG, shares no word with its name.
    if games.count <= Self.fewGames, !parts.isEmpty || games.count == 1, !readings.contains(where: \.namesSomeone) {
      readings = read(games)
    }
    let named = readings.filter(\.namesSomeone)
    guard named.isEmpty, !words.words.isEmpty else { return named }
    return read((games.count == 1 ? games[0] : context.selected.flatMap(board.slot(of:))).map { [$0] } ?? [])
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

  private func reason(for words: BetWords, _ reading: Reading?, _ context: BetContext) -> String {
    let name = words.words.drop { !Term.mayName($0) }.prefix(while: Term.mayName).joined(separator: " ")
    if let mistake = reading?.mistake, reading?.namesSomeone == true || name.isEmpty { return mistake.description }
    guard !name.isEmpty else { return "name a team or a player" }
    let isFiltered = !words.filter.isEmpty || !context.filter.isEmpty
    return "no team or player \(isFiltered ? "that fits the filter" : "on the board") is called \(name.quoted)"
  }
}
