import Analysis

/// A bet that the user has noted.
package struct LedgerEntry: Equatable, Sendable {
  /// As the user has it: a lay is won when the selection loses.
  package enum Result: String, CaseIterable, Sendable {
    case open, won, lost, push
    case halfWon = "half-won"
    case halfLost = "half-lost"
    case void
  }

  /// What one source called the match.
  package struct Alias: Equatable, Sendable {
    package var source: String
    package var id: MatchID
    package var isSwapped: Bool
  }

  package var id: Int64 = 0
  package var placed: Instant
  package var fixture: Fixture
  package var pick: Pick
  package var book: Book
  package var price: Price
  package var fee = Fee.free
  /// For a lay, the backer's.
  package var stake: Double
  package var isLay = false
  package var isFreeBet = false
  package var isPractice = false
  /// Nil until its book's own quote has been seen.
  package var offering: Offering?
  package var isContract = false
  /// It was noted in play, so the price before the start is no measure of it.
  package var isInPlay = false
  package var aliases: [Alias] = []
  /// Its teams play twice that day.
  package var isInDoubleheader = false
  /// The latest firm fair price near the start, which becomes the close when the match begins.
  package var lastFair: TimedChance?
  package var closingFair: Double?
  /// The market's, for the bet's side.
  package var closingLine: Line?
  package var isCloseModelled = false
  package var result = Result.open
  /// The score that settled it. Nil for a result that the user set.
  package var score: Score?
  package var ending: Ending?
  /// The commission that it does not pay, for losses in the same market.
  package var rebate = 0.0
  /// Why there is no close or no result, or that the result was corrected.
  package var remark: String?

  package init(_ pick: Pick, on fixture: Fixture, book: Book, price: Price, stake: Double, placed: Instant) {
    self.placed = placed
    self.fixture = fixture
    self.pick = pick
    self.book = book
    self.price = price
    self.stake = stake
  }

  package var bet: Bet { pick.bet }

  /// With no draw where that is in doubt.
  package var knownBet: Bet { mayBeEitherMoneyline ? bet.with(draw: false) : bet }

  /// "Owls +1.5".
  package var name: String { name(in: fixture) }

  /// As it could be typed.
  package var words: String { fixture.words(for: Pick(pick.selection, in: knownBet, at: pick.line)) }
  /// Under other names for its teams.
  package func name(in fixture: Fixture) -> String {
    fixture.name(of: Pick(pick.selection, in: knownBet, at: pick.line))
  }

  /// Against the closing chance. A free bet's is its worth for each unit, and is not to be averaged with others.
  package var clv: Double? { closingFair.map(edge(at:)) }

  package var isSettledByUser: Bool { result != .open && score == nil }

  /// "closed at +3.5 (modelled)", where the market's line was another than the bet's.
  package var closeNote: String? {
    guard let closingLine, closingLine != pick.ownLine else { return isCloseModelled ? "modelled close" : nil }
    return "closed at \(closingLine.text(in: bet.market))" + (isCloseModelled ? " (modelled)" : "")
  }

  var terms: Terms { Terms(wager, offering: offering, fixture: fixture, ending: ending) }

  /// Books offer it both with and without overtime, and nothing tells which it is.
  var mayBeEitherMoneyline: Bool {
    bet.isGameMoneyline && terms.offering(in: fixture.competition.sport, hasDraw: true) == .inDoubt
  }

  /// For a bet of format 1. In soccer, only quotes with no draw can have given a fair price to one that has none.
  package mutating func inferOffering() {
    guard bet == Bet(.moneyline), lastFair != nil, fixture.competition.sport == .soccer else { return }
    offering = .twoWay
  }

  mutating func close(at fair: TimedChance?) {
    (closingFair, closingLine, isCloseModelled) = (fair?.chance, fair?.line, fair?.isModelled == true)
  }

  mutating func learn(_ seen: Offering?, in sport: Sport?, hasDraw: Bool) {
    var terms = terms
    terms.learn(seen, in: sport, hasDraw: hasDraw)
    (offering, pick) = (terms.offering, terms.wager.pick)
  }

  /// With a remark where the start has passed and no board has shown the match since.
  package func explained(at now: Instant) -> LedgerEntry {
    guard result == .open, remark == nil, closingFair == nil, !isPractice, fixture.start < now else { return self }
    var entry = self
    entry.remark = "no close: the match has not been seen since its start"
    return entry
  }

  /// A free bet's edge is what it is worth, which is marked so as not to pass for that of cash.
  package func text(ofEdge edge: Double) -> String {
    isFreeBet ? edge.percent(0) + "fb" : edge.percent(signed: true)
  }

  /// The expected return on what is put up, if the selection has this chance.
  func edge(at chance: Double) -> Double {
    if isLay { return (1 - chance) * (1 - fee.rate) / (price.decimal - 1) - chance }
    return Payoff(net: price.net(of: fee), reward: reward).edge(at: chance)
  }
}

extension Filter {
  package func matches(_ entry: LedgerEntry) -> Bool {
    admits(entry.bet, at: entry.book, on: Game(entry.fixture, ids: [.number(entry.id)]))
      && admits(entry.pick, priced: entry.price)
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
