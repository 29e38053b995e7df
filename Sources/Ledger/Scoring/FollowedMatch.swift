import Analysis
import Linking

/// The paper bets on one match of a recording, and how well the recording saw its close.
struct FollowedMatch: Sendable {
  /// A recording that loses sight of a bet's line earlier than this before the start has missed the close.
  private static let closeLasts = Interval.minutes(10)

  /// The sources of its row, when it was last seen.
  private(set) var members: [Member] = []

  private var fixture: Fixture
  private var bets: [PaperBet] = []
  private var startedAt: Instant?

  init(_ fixture: Fixture) { self.fixture = fixture }

  /// A feed may use an id again, even for the same two teams.
  func isSameGame(as new: Fixture) -> Bool {
    let isRematch = fixture.status == .finished && new.status != .finished && new.start != fixture.start
    return !isRematch && Sides(of: new, after: fixture) != .anotherGame
  }

  mutating func loseSight(at time: Instant) {
    for index in bets.indices where startedAt == nil { bets[index].confirmedAt = min(bets[index].confirmedAt, time) }
  }

  /// The match is now in another source's row, which may have bets of its own.
  mutating func move(to new: Fixture, isSwapped: Bool, joining other: FollowedMatch?) {
    relist(as: new, isSwapped: isSwapped)
    guard var other else { return }
    other.relist(as: new)
    place(other.bets)
  }

  mutating func follow(_ new: Fixture, at slot: Slot, on priced: PricedBoard, filter: Filter) {
    let board = priced.board
    relist(as: new)
    members = board.members(at: slot)
    let hasStarted = board[slot].hasBeenInPlay || board.now >= new.start
    startedAt = hasStarted ? startedAt ?? min(board.now, new.start) : nil
    guard !hasStarted || new.status != .finished else { return }
    place(priced.valueSignals(at: slot, matching: filter).map { PaperBet(on: $0, at: slot, of: board) })
    let untried = Market.gameLines.filter { !isTried($0) }
    if !hasStarted { place(priced.trials(at: slot, matching: filter, in: untried)) }
    if !hasStarted, !bets.isEmpty { noteFairPrices(at: slot, on: priced) }
  }

  /// The bets, once nothing more will be heard of the match after `end`.
  func finalBets(at end: Instant) -> [PaperBet] {
    let closeBegins = (startedAt ?? fixture.start) - Self.closeLasts
    let accounts = members.map { Account(fixture: $0.fixture, isSwapped: $0.isSwapped) }
    return bets.map { bet in
      var bet = bet
      if min(bet.confirmedAt, end) < closeBegins { bet.closingChance = nil }
      bet.settle(by: accounts.isEmpty ? [Account(fixture: fixture, isSwapped: false)] : accounts)
      return bet
    }
  }

  private mutating func relist(as new: Fixture, isSwapped: Bool? = nil) {
    if isSwapped ?? (Sides(of: new, after: fixture) == .exchanged) {
      for index in bets.indices { bets[index].swapSides() }
    }
    fixture = new
  }

  private mutating func place(_ new: [PaperBet]) {
    let trials = new.filter { $0.trial != nil && !isTried($0.bet.market) }
    for bet in new where bet.trial == nil && !bets.contains(where: { $0.pick == bet.pick && $0.trial == nil }) {
      bets.append(bet)
    }
    bets += trials
  }

  private func isTried(_ market: Market) -> Bool { bets.contains { $0.trial != nil && $0.bet.market == market } }

  private mutating func noteFairPrices(at slot: Slot, on priced: PricedBoard) {
    let board = priced.board
    // A quote with no time stands for as long as a live source is up, but a saved poll says nothing of what followed.
    let untimed = board[slot].keys.contains { board.sources[$0.source].isLive } ? .distantFuture : board.now
    loseSight(at: board.now)
    for index in bets.indices {
      let quotes = LineQuotes(for: bets[index].terms, at: slot, isSwapped: false, on: priced)
      guard let chance = quotes.firmChance(at: board.now)?.chance,
        let confirmedAt = quotes.witnesses.filter({ $0.doubt == nil }).map({ $0.quote.time ?? untimed }).max()
      else { continue }
      bets[index].closingChance = chance
      bets[index].confirmedAt = confirmedAt
    }
  }
}
