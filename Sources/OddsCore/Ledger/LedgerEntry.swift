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

    package init(source: String, id: MatchID, isSwapped: Bool) {
      self.source = source
      self.id = id
      self.isSwapped = isSwapped
    }
  }

  package var id: Int64
  package var placed: Instant
  package var fixture: Fixture
  package var bet: Bet
  /// Team A's handicap, or the total.
  package var line: Line
  package var outcome: Outcome
  package var book: Book
  package var price: Price
  package var fee = Fee.free
  /// For a lay, the backer's.
  package var stake: Double
  package var isLay = false
  package var isFreeBet = false
  package var isPractice = false
  package var isThreeWay = false
  package var isContract = false
  /// It was noted in play, so the price before the start is no measure of it.
  package var isInPlay = false
  package var aliases: [Alias] = []
  /// The latest firm fair price near the start, which becomes the close when the match begins.
  package var lastFair: TimedChance?
  package var closingFair: Double?
  package var result = Result.open
  /// The score that settled it. Nil for a result that the user set.
  package var score: Score?
  /// Why there is no close or no result.
  package var remark: String?

  package init(
    id: Int64 = 0, placed: Instant, fixture: Fixture, bet: Bet, line: Line, outcome: Outcome, book: Book, price: Price,
    stake: Double
  ) {
    self.id = id
    self.placed = placed
    self.fixture = fixture
    self.bet = bet
    self.line = line
    self.outcome = outcome
    self.book = book
    self.price = price
    self.stake = stake
  }

  /// "Owls +1.5".
  package var name: String { fixture.name(of: outcome, in: bet, line: line) }

  /// The line as the chosen side has it.
  package var ownLine: Line { line.seen(by: outcome, in: bet.market) }

  package var clv: Double? { closingFair.map(edge(at:)) }

  /// With a remark where the start has passed and no board has shown the match since.
  package func explained(at now: Instant) -> LedgerEntry {
    guard result == .open, remark == nil, closingFair == nil, !isPractice, fixture.start < now else { return self }
    var entry = self
    entry.remark = "no close: the match has not been seen since its start"
    return entry
  }

  /// The expected return on what is put up, if the selection has this chance.
  func edge(at chance: Double) -> Double {
    isLay ? (1 - chance) * (1 - fee.rate) / (price.decimal - 1) - chance : price.net(of: fee) * chance - 1
  }
}

/// A fair chance, and when it was last known to hold.
package struct TimedChance: Equatable, Sendable {
  package var chance: Double
  package var time: Instant

  package init(_ chance: Double, at time: Instant) {
    self.chance = chance
    self.time = time
  }
}
