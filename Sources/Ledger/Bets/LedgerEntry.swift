import Analysis

/// A bet of the user's: a stake at a book, on one leg or on several that must all win.
package struct LedgerEntry: Equatable, Sendable {
  /// As the user has it: a lay is won when the selection loses.
  package enum Result: String, CaseIterable, Sendable {
    case open, won, lost, push
    case halfWon = "half-won"
    case halfLost = "half-lost"
    case void
    case cashedOut = "cashed-out"
  }

  package static let stakes = 0.01...1e9
  package static let longestOdds = 1e9
  package static let mostLegs = 50

  package var id: Int64 = 0
  /// By which an import knows it again, whatever has been edited. Empty until it is saved.
  package var reference = ""
  package var placed: Instant
  package var book: Book
  /// At least one.
  package var legs: [LedgerLeg]
  /// Before any boost. Nil where the legs' prices tell it, or nothing does.
  package var wholeOdds: Double?
  package var fee = Fee.free
  /// In whole cents. For a lay, the backer's.
  package var stake: Double
  /// Nil for the user's own, where that has no name.
  package var currency: Currency?
  package var isLay = false
  /// A boost or a free bet.
  package var reward: Reward?
  package var isContract = false
  package var isPractice = false
  package var tags: [String] = []
  package var note: String?
  /// A parlay's, where the user or a file has given it, whatever its legs say.
  package var statedResult: Result?
  /// What it really made, where its price and its result do not tell that.
  package var statedProfit: Double?
  /// The commission that it does not pay, for losses in the same market.
  package var rebate = 0.0

  package init(_ legs: [LedgerLeg], at book: Book, stake: Double, placed: Instant) {
    assert(!legs.isEmpty)
    (self.legs, self.book, self.stake, self.placed) = (legs, book, stake.toCent, placed)
  }

  package var isParlay: Bool { legs.count > 1 }
  package var isFreeBet: Bool { reward == .freeBet }
  /// Nil for a parlay.
  package var single: LedgerLeg? { isParlay ? nil : legs[0] }
  package var kind: BetKind { single?.kind ?? .parlay }

  /// As it could be typed.
  package var words: String { legs.map(\.words).joined(separator: " | ") }

  package func name(short isShort: Bool = false) -> String {
    single?.name(short: isShort) ?? "\(legs.count)-leg parlay"
  }

  /// Nil for a parlay across leagues.
  package var league: String? { legs.allSatisfy { $0.league == legs[0].league } ? legs[0].league : nil }

  /// When its last game starts, or else when it was placed.
  package var date: (time: Instant, isDateOnly: Bool) {
    legs.compactMap(\.date).max { $0.time < $1.time } ?? (placed, false)
  }

  /// In local time.
  package var dateText: String { date.time.localText(isDateOnly: date.isDateOnly) }

  /// Why there is no close or no result, or that the result was corrected.
  package var remark: String? {
    if let single, single.result == .open || profit != nil { return single.remark }
    guard profit == nil else { return nil }
    guard result != .open || legs.contains(where: { $0.result == .open }) else {
      return "no price is known for the legs that stand; settle it for what came back"
    }
    guard result == .open else { return "no price tells what it paid; settle it for what came back" }
    return legs.enumerated().lazy.compactMap { place, leg in
      leg.result == .open ? leg.remark.map { "leg \(place + 1): \($0)" } : nil
    }.first
  }

  /// With a remark on each leg whose time has passed with no word of it.
  package func explained(at now: Instant) -> LedgerEntry {
    guard result == .open, !isPractice else { return self }
    var entry = self
    for (place, leg) in legs.enumerated() where leg.result == .open && leg.remark == nil {
      if let game = leg.game {
        guard leg.close == nil, game.fixture.start < now else { continue }
        entry.legs[place].remark = "no close: the match has not been seen since its start"
      } else {
        entry.legs[place].remark =
          "its game is not known; `ledger LEAGUE` looks for it, if all its words are understood"
      }
    }
    return entry
  }

  /// A free bet's edge is what it is worth, which is marked so as not to pass for that of cash.
  package func text(ofEdge edge: Double) -> String {
    isFreeBet ? edge.percent(0) + "fb" : edge.percent(signed: true)
  }

  /// The one check of a typed stake.
  package static func stake(typed text: String) throws(Mistake) -> Double {
    guard let stake = amount(typed: text), stakes.contains(stake) else {
      throw Mistake("\(text.quoted) must be a stake from 0.01 to 1000000000 in whole cents, as in 12.50")
    }
    return stake
  }

  package static func payout(typed text: String) throws(Mistake) -> Double {
    guard let payout = amount(typed: text), (0...1e12).contains(payout) else {
      throw Mistake("\(text.quoted) must be what came back, stake included, as in 12.50")
    }
    return payout
  }

  /// Commas part them.
  package static func tags(in text: String) -> [String] {
    text.split(separator: ",").map { String($0).printable.trimmed }.reduce(into: []) { tags, tag in
      if !tag.isEmpty, !tags.contains(where: { $0.folded == tag.folded }) { tags.append(tag) }
    }
  }

  private static func amount(typed text: String) -> Double? {
    Double(plain: text.trimmed).flatMap { $0 == $0.toCent ? $0 : nil }
  }
}

extension Filter {
  /// The terms that only a noted bet has.
  package static let labelsOfBets = ["tag", "result", "kind", "month"]

  /// A parlay fits where one of its legs does, and has the price of the whole.
  package func matches(_ entry: LedgerEntry) -> Bool {
    let labels = [
      "tag": entry.tags, "result": [entry.result.rawValue], "kind": [entry.kind.rawValue],
      "month": [String(entry.dateText.prefix(7))],
    ]
    let legs = entry.legs.map { leg in
      var fixture = leg.game?.fixture ?? Fixture(teamA: leg.words, teamB: leg.clues.event ?? "", start: entry.date.time)
      fixture.league = leg.league
      let bet = leg.game?.pick.bet ?? Bet(leg.market ?? .moneyline, subject: leg.words)
      return Lone(bet, pick: leg.game?.pick, on: Game(fixture, ids: [.number(entry.id)], labels: labels))
    }
    return (market == nil || entry.legs.contains { $0.market == market })
      && admits(legs, at: entry.book, odds: entry.paidOdds)
  }
}
