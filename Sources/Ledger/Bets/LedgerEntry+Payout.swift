import Analysis

/// What a bet makes. A single is a parlay of one leg.
extension LedgerEntry {
  /// A parlay whose price is this near to its legs' product is paid by that product when one of them drops out.
  private static let roundingOfParlay = 0.01

  /// Before any boost.
  package var odds: Double? { wholeOdds ?? productOfLegs }
  /// With it.
  package var paidOdds: Double? {
    guard case .boost = reward else { return odds }
    return odds.map { 1 + Payoff(net: $0, reward: reward).win }
  }

  package var result: Result {
    guard isParlay else { return legs[0].result }
    if let statedResult { return statedResult }
    let results = legs.map(\.result)
    if results.contains(.lost) { return .lost }
    if results.contains(.open) { return .open }
    if results.allSatisfy({ $0 == .won }) { return wholeOdds == nil && hasLegsOfOneGame ? .open : .won }
    if results.allSatisfy({ $0 == .void }) { return .void }
    guard let paid = payoutOfLegs else { return .open }
    if results.contains(.halfWon) || results.contains(.halfLost) { return paid > stake ? .halfWon : .halfLost }
    return results.contains(.won) ? .won : .push
  }

  /// In whole cents, after fees. Nil while it is open, and for a win at a price that is not known.
  package var profit: Double? {
    guard result != .open else { return nil }
    return statedProfit ?? payout.map { (profit(paying: $0) + rebate).toCent }
  }

  /// The most that it can lose: a lay's liability, and nothing for a free bet.
  package var risked: Double { (0 - profit(paying: isLay ? ticket.prize : 0)).toCent }

  /// Against the closing chance. A free bet's is its worth for each unit, and is not to be averaged with others.
  package var clv: Double? { closingChance.flatMap(edge(at:)) }

  /// Legs of one game are not independent, so their chances cannot be multiplied.
  package var closingChance: Double? {
    let chances = legs.compactMap(\.close?.chance)
    return chances.count == legs.count && !hasLegsOfOneGame ? chances.reduce(1, *) : nil
  }

  /// What its close says that it should have made. A chance leaves pushes out, so they are expected to make nothing.
  var expectedProfit: Double? {
    guard profit != nil, let clv else { return nil }
    return result == .push ? 0 : clv * (isFreeBet ? stake : risked)
  }

  /// Of its profit, were its price fair. Results cannot tell this: ten wins in ten do not vary at all.
  var variance: Double {
    guard let odds else { return 0 }
    let swing = profit(if: .won) - profit(if: .lost)
    return swing * swing / odds * (1 - 1 / odds)
  }

  package var hasLegsOfOneGame: Bool {
    let games = legs.compactMap(\.game?.fixture)
    return games.indices.contains { place in games[..<place].contains { $0.isSwapped(asGameOf: games[place]) != nil } }
  }

  /// The expected return on what is put up, if the selection has this chance.
  func edge(at chance: Double) -> Double? {
    guard let odds else { return nil }
    if isLay { return (1 - chance) * (1 - fee.rate) / (odds - 1) - chance }
    return Payoff(net: fee.net(odds: odds), reward: reward).edge(at: chance)
  }

  /// For a single on a known game.
  var wager: Wager? { single?.game.map { Wager($0.pick, isContract: isContract) } }

  func profit(for score: Score) -> Double { profit(paying: wager?.payout(of: ticket, for: score) ?? stake) }
  func profit(if result: Result) -> Double { profit(paying: result.backers(ifLaid: isLay).payout(of: ticket)) }

  /// As the backer holds it. The stake is what the user says was paid, so it is not cut down to whole contracts.
  private var ticket: Ticket {
    Ticket(cost: stake, prize: stake * (isLay ? odds ?? 1 : fee.net(odds: odds ?? 1)))
  }

  /// What the backer gets back.
  private var payout: Double? {
    let result = result
    guard result != .cashedOut, odds != nil || ![.won, .halfWon].contains(result.backers(ifLaid: isLay)) else {
      return nil
    }
    if let score = single?.game?.score, let wager { return wager.payout(of: ticket, for: score) }
    let hasShrunk = isParlay && legs.contains { [.push, .void, .halfWon, .halfLost].contains($0.result) }
    guard hasShrunk, statedResult == .won || statedResult == nil && result != .lost else {
      return result.backers(ifLaid: isLay).payout(of: ticket)
    }
    return payoutOfLegs
  }

  /// What each leg brings back is staked on the next. Nil where the book would have to price the rest afresh.
  private var payoutOfLegs: Double? {
    if legs.allSatisfy({ $0.result == .push || $0.result == .void }) { return stake }
    guard let product = productOfLegs, let odds, (odds / product - 1).magnitude <= Self.roundingOfParlay,
      !hasLegsOfOneGame
    else { return nil }
    return legs.reduce(stake) { held, leg in
      // An open leg gets here only where the whole is said to have won.
      (leg.result == .open ? .won : leg.result).payout(of: Ticket(cost: held, prize: held * (leg.price?.exact ?? 1)))
    }
  }

  private var productOfLegs: Double? {
    legs.reduce(1) { product, leg in product.flatMap { product in leg.price.map { product * $0.exact } } }
  }

  private func profit(paying payout: Double) -> Double {
    ticket.profit(paying: payout, reward: reward, isLay: isLay, fee: fee)
  }
}

extension LedgerEntry.Result {
  init(of wager: Wager, for score: Score, isLay: Bool) {
    guard wager.pick.bet.market != .outright || score != .void else {
      self = .void
      return
    }
    // Half of this prize is none of the other payouts.
    let probe = Ticket(cost: 1, prize: 3)
    let paid = wager.payout(of: probe, for: score)
    let backers: Self = [.won, .halfWon, .halfLost, .lost].first { $0.payout(of: probe) == paid } ?? .push
    self = backers.backers(ifLaid: isLay)
  }

  /// Each result is that of a level game at some handicap, so the one payout function serves here too.
  fileprivate func payout(of ticket: Ticket) -> Double {
    Wager(Pick(.teamA, in: Bet(.spread), at: Line(handicap) ?? .zero)).payout(of: ticket, for: Score(0, 0))
  }

  /// A lay's result is the opposite of its backer's.
  fileprivate func backers(ifLaid isLay: Bool) -> Self {
    isLay ? [.won, .halfWon, .halfLost, .lost].first { $0.handicap == -handicap } ?? self : self
  }

  private var handicap: Double {
    switch self {
    case .won: 0.5
    case .halfWon: 0.25
    case .open, .push, .void, .cashedOut: 0
    case .halfLost: -0.25
    case .lost: -0.5
    }
  }
}
