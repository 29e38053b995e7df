import Analysis

/// What the user says of a bet, as it is noted or later. Whatever is nil stays as it is.
package struct Amendment: Equatable, Sendable {
  package var legs: [LedgerLeg]?
  /// With its fee.
  package var book: Book?
  package var fee: Fee?
  /// Of the whole, before any boost.
  package var odds: Double?
  /// The one leg that `legs` and `odds` speak of, counted from 0.
  package var place: Int?
  package var stake: Double?
  package var currency: Currency??
  package var placed: Instant?
  package var isLay: Bool?
  package var reward: Reward??
  package var league: String?
  package var tags: [String]?
  /// An empty one is none.
  package var note: String?

  package init() {}
}

/// How the user settles a bet, or one leg of it.
package struct Settlement: Equatable, Sendable {
  package var result: LedgerEntry.Result
  /// What came back, stake included.
  package var payout: Double?
  package var place: Int?

  package init(_ result: LedgerEntry.Result, payout: Double? = nil, ofLeg place: Int? = nil) {
    (self.result, self.payout, self.place) = (result, payout, place)
  }
}

extension LedgerEntry {
  package mutating func amend(_ change: Amendment) throws(Mistake) {
    let old = self
    try check(change.place)
    if let new = change.legs, new != legs { try replace(legAt: change.place, with: new) }
    if let odds = change.odds { try set(odds: odds, ofLegAt: change.place) }
    if let new = change.book, new != book {
      (book, fee, isContract) = (new, isParlay ? .free : change.fee ?? new.usualFee, new.usualFee.isPerContract)
      for place in legs.indices { legs[place].game?.offering = nil }
    }
    if let time = change.placed, time != placed { move(to: time) }
    stake = change.stake?.toCent ?? stake
    currency = change.currency ?? currency
    isLay = change.isLay ?? isLay
    reward = change.reward ?? reward
    tags = change.tags ?? tags
    if let text = change.note?.printable.trimmed { note = text.isEmpty ? nil : text }
    for place in legs.indices where change.place ?? place == place {
      guard let league = change.league.map({ $0.isEmpty ? nil : $0 }) else { break }
      if legs[place].game == nil {
        legs[place].clues.league = league
      } else {
        legs[place].game?.fixture.league = league
      }
    }
    regrade()
    try checkTerms()
    // What came back stays, unless nothing was either lost or won.
    guard let amount = statedProfit, result == .cashedOut || stake != old.stake && amount != 0 else { return }
    statedProfit = (amount + old.risked - risked).toCent
  }

  mutating func settle(_ settlement: Settlement) throws(Mistake) {
    let result = settlement.result
    try check(settlement.place)
    guard settlement.payout == nil || result != .open && (settlement.place == nil || !isParlay) else {
      throw Mistake("a payout settles the whole bet")
    }
    guard result != .cashedOut || settlement.payout != nil else {
      throw Mistake("a cash-out needs what came back, stake included")
    }
    guard settlement.payout ?? 0 <= risked || [.won, .halfWon, .cashedOut].contains(result) else {
      throw Mistake("a bet that is \(result.rawValue) pays no more than it risked; leave out the result for a cash-out")
    }
    if let place = isParlay ? settlement.place : 0 {
      let remark = "settled by you" + (legs[place].close == nil ? "; no close was seen" : "")
      legs[place].settle(as: result, remark: result == .open ? nil : remark)
    } else {
      statedResult = result == .open ? nil : result
    }
    if settlement.place == nil || !isParlay { statedProfit = settlement.payout.map { ($0 - risked).toCent } }
  }

  /// As a file has it. A profit that follows from the price is not kept, so that it follows an edit too.
  package mutating func state(_ result: Result, profit amount: Double?) {
    if !isParlay, legs[0].result != result { legs[0].settle(as: result, remark: nil) }
    (statedResult, statedProfit) = (nil, nil)
    if isParlay, result != .open, self.result != result { statedResult = result }
    if result != .open, let amount = amount?.toCent, amount != profit { statedProfit = amount }
  }

  package mutating func set(odds: Double, ofLegAt place: Int? = nil) throws(Mistake) {
    guard Price(min(odds, 2)) != nil, odds <= Self.longestOdds else {
      throw Mistake("decimal odds are above 1, and at most 1000000000")
    }
    guard let place = isParlay ? place : 0 else {
      wholeOdds = odds
      return
    }
    legs[place].price = Price(odds)
    if !isParlay { wholeOdds = legs[0].price == nil ? odds : nil }
  }

  package func checkTerms() throws(Mistake) {
    guard Self.stakes.contains(stake) else { throw Mistake("a stake must be from 0.01 to 1000000000") }
    guard legs.count <= Self.mostLegs else { throw Mistake("a bet has at most \(Self.mostLegs) legs") }
    guard odds ?? 1 <= Self.longestOdds else { throw Mistake("decimal odds are at most 1000000000") }
    guard isLay else { return }
    guard reward == nil else { throw Mistake("a lay cannot be a free bet, or have a boost") }
    guard !isParlay, odds != nil else { throw Mistake("a lay is a single bet with a price") }
  }

  /// As it was before a change, with the closes and results that oddstop has found since. A game that it has
  /// found since may rest on that change, and is looked for again.
  func restored(over current: LedgerEntry) -> LedgerEntry {
    var entry = self
    let now = Dictionary(uniqueKeysWithValues: current.followedLegs.map { ($0.id, $0) })
    for old in followedLegs {
      guard let learnt = now[old.id] else { continue }
      var leg = legs[old.id.place]
      (leg.game, leg.close) = (learnt.game, learnt.close)
      leg.game?.fixture = old.game.fixture
      if learnt.game.score != nil, !legs[old.id.place].isSettledByUser {
        (leg.result, leg.remark) = (learnt.result, learnt.remark)
      } else {
        leg.game?.score = old.game.score
      }
      entry.legs[old.id.place] = leg
    }
    entry.regrade()
    return entry
  }

  private func check(_ place: Int?) throws(Mistake) {
    guard let place, !legs.indices.contains(place) else { return }
    throw Mistake("bet \(id) has \(legs.count.counting("leg"))")
  }

  /// A new selection keeps the old one's price unless it has its own, and a result that the user gave.
  private mutating func replace(legAt place: Int?, with new: [LedgerLeg]) throws(Mistake) {
    guard !new.isEmpty, place == nil || new.count == 1 else { throw Mistake("give one bet for one leg") }
    guard new.count == 1, let place = isParlay ? place : 0 else {
      let (odds, result, amount) = (odds, single?.isSettledByUser == true ? result : statedResult, statedProfit)
      (legs, wholeOdds, statedResult, statedProfit) = (new, nil, nil, nil)
      if isParlay { fee = .free }
      if self.odds == nil, let odds { try set(odds: odds) }
      if let result { state(result, profit: amount) }
      return
    }
    let old = exchange(&legs[place], with: new[0])
    legs[place].price = new[0].price ?? old.price
    if !isParlay, new[0].price != nil { wholeOdds = nil }
    if new[0].game == nil {
      legs[place].clues.league = old.league
      if new[0].clues.start == nil {
        (legs[place].clues.start, legs[place].clues.isDateOnly) = (old.clues.start, old.clues.isDateOnly)
      }
      legs[place].clues.event = old.clues.event
    }
    if old.close?.isImported == true { legs[place].close = old.close }
    if old.isSettledByUser { legs[place].settle(as: old.result, remark: nil) }
  }

  private mutating func move(to time: Instant) {
    placed = time
    for place in legs.indices {
      guard let fixture = legs[place].game?.fixture else { continue }
      if legs[place].game?.restsOnPlacing == true {
        legs[place].forgetGame()
        continue
      }
      let isInPlay = time >= fixture.start && !fixture.isDateOnly
      legs[place].game?.isInPlay = isInPlay
      guard isInPlay else { continue }
      legs[place].game?.lastFair = nil
      legs[place].close = nil
    }
  }

  /// A back may have become a lay.
  private mutating func regrade() {
    guard let wager, let score = single?.game?.score else { return }
    legs[0].result = Result(of: wager, for: score, isLay: isLay)
  }
}
