import Analysis

/// One selection of a bet. It has a game, words, or both.
package struct LedgerLeg: Equatable, Sendable {
  /// What is said of a game that has not been found.
  package struct Clues: Equatable, Sendable {
    /// "Bengals @ Browns".
    package var event: String?
    package var league: String?
    package var start: Instant?
    package var isDateOnly = false
    package var kind = BetKind.other

    package init() {}
  }

  /// As the user or a file wrote it. Nil for one that was taken from a board.
  package var text: String?
  package var clues = Clues()
  package var game: NotedPick?
  package var price: Price?
  package var close: Close?
  package var result = LedgerEntry.Result.open
  /// Why there is no close or no result, or that the result was corrected.
  package var remark: String?

  package init(_ game: NotedPick, price: Price?) { (self.game, self.price) = (game, price) }

  package init(words: String, kind: BetKind? = nil, price: Price? = nil) {
    (text, self.price) = (words, price)
    clues.kind = kind ?? BetKind(words: words)
  }

  package var words: String { text ?? game.map { $0.fixture.words(for: $0.knownPick) } ?? "" }
  /// "Owls +1.5".
  package func name(short isShort: Bool = false) -> String {
    game.map { (isShort ? $0.fixture.withShortNames : $0.fixture).name(of: $0.knownPick) } ?? words
  }

  package var league: String? { game?.fixture.league ?? clues.league }
  package var market: Market? { game?.pick.bet.market ?? clues.kind.market }
  package var kind: BetKind { game.map { BetKind($0.pick.bet, in: $0.fixture) } ?? clues.kind }

  package var date: (time: Instant, isDateOnly: Bool)? {
    game.map { ($0.fixture.start, $0.fixture.isDateOnly) } ?? clues.start.map { ($0, clues.isDateOnly) }
  }

  var isSettledByUser: Bool { result != .open && game?.score == nil }

  /// "closed at +3.5 (modelled)", where the market's line was another than the bet's.
  package var closeNote: String? {
    guard let close else { return nil }
    guard let line = close.line, let pick = game?.pick, line != pick.ownLine else {
      return close.isImported ? "the file's close" : close.isModelled ? "modelled close" : nil
    }
    return "closed at \(line.text(in: pick.bet.market))" + (close.isModelled ? " (modelled)" : "")
  }

  /// The game says all that the clues did. Its name as it was written is kept, in case it must be found again.
  package mutating func put(on found: NotedPick) {
    let event = clues.event
    (game, clues) = (found, Clues())
    clues.event = event
  }

  /// With all that was learnt from it.
  mutating func forgetGame() {
    if !isSettledByUser { (result, remark) = (.open, nil) }
    if close?.isImported != true { close = nil }
    (text, clues.league, clues.kind, game) = (words, league, kind, nil)
  }

  package func followsFromScore(isLay: Bool) -> Bool {
    guard let game, let score = game.score else { return false }
    return result == LedgerEntry.Result(of: Wager(game.pick), for: score, isLay: isLay)
  }

  mutating func settle(as new: LedgerEntry.Result, remark: String?) {
    (result, self.remark) = (new, remark)
    game?.score = nil
  }
}

/// The fair chance of a selection as its game began.
package struct Close: Equatable, Sendable {
  package var chance: Double
  /// The market's, for the bet's side.
  package var line: Line?
  package var isModelled = false
  /// It is what a file's closing price implies, with any margin that is in that.
  package var isImported = false

  package init(chance: Double, line: Line? = nil, isModelled: Bool = false, isImported: Bool = false) {
    (self.chance, self.line, self.isModelled, self.isImported) = (chance, line, isModelled, isImported)
  }
}

/// A selection in a known game, and what boards have shown of it.
package struct NotedPick: Equatable, Sendable {
  /// What one source called the match.
  package struct Alias: Equatable, Sendable {
    package var source: String
    package var id: MatchID
    package var isSwapped: Bool
  }

  package var fixture: Fixture
  package var pick: Pick
  /// Nil until its book's own quote has been seen.
  package var offering: Offering?
  /// It was placed in play, so the price before the start is no measure of it.
  package var isInPlay = false
  /// Its words were taken to mean the next game after it was placed.
  package var restsOnPlacing = false
  package var aliases: [Alias] = []
  /// Its teams play twice that day.
  package var isInDoubleheader = false
  /// The latest firm fair price near the start, which becomes the close when the match begins.
  package var lastFair: TimedChance?
  /// The score that settled it. Nil for a result that the user set.
  package var score: Score?
  package var ending: Ending?

  package init(_ pick: Pick, on fixture: Fixture) { (self.pick, self.fixture) = (pick, fixture) }

  /// With no draw where that is in doubt.
  package var knownPick: Pick {
    mayBeEitherMoneyline ? Pick(pick.selection, in: pick.bet.with(draw: false), at: pick.line) : pick
  }

  /// Books offer it both with and without overtime, and nothing tells which it is.
  var mayBeEitherMoneyline: Bool {
    pick.bet.isGameMoneyline && terms().offering(in: fixture.competition.sport, hasDraw: true) == .inDoubt
  }

  func terms(isContract: Bool = false) -> Terms {
    Terms(Wager(pick, isContract: isContract), offering: offering, fixture: fixture, ending: ending)
  }

  /// For a bet of format 1. In soccer, only quotes with no draw can have given a fair price to one that has none.
  mutating func inferOffering() {
    guard offering == nil, pick.bet == Bet(.moneyline), lastFair != nil, fixture.competition.sport == .soccer else {
      return
    }
    offering = .twoWay
  }

  mutating func learn(_ seen: Offering?, in sport: Sport?, hasDraw: Bool) {
    var terms = terms()
    terms.learn(seen, in: sport, hasDraw: hasDraw)
    (offering, pick) = (terms.offering, terms.wager.pick)
  }
}

/// A fair chance, and when it was last known to hold.
package struct TimedChance: Equatable, Sendable {
  package var chance: Double
  package var time: Instant
  /// The line that most books had, as the bet's side has it.
  package var line: Line?
  /// It was moved from other lines than the bet's.
  package var isModelled = false
}
