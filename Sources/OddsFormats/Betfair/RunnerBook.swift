import OddsCore

/// What is on offer for one runner. A stream carries whichever of the three kinds of ladder was subscribed to.
struct RunnerBook {
  let id: Int64
  let handicap: Double
  private(set) var lastTraded: Double?
  private(set) var hasHadOffers = false
  private var allBacks = Ladder()
  private var shownBacks = Ladder()
  private var topBacks = Ladder()
  private var allLays = Ladder()
  private var shownLays = Ladder()
  private var topLays = Ladder()
  private var trades = Ladder()
  private var statedVolume = 0.0

  init(id: Int64, handicap: Double) {
    self.id = id
    self.handicap = handicap
  }

  /// In Betfair's PRO files `tv` is not the running total, so the trades themselves count where they are sent.
  @inline(__always) var volume: Double { trades.isEmpty ? statedVolume : (trades.total * 100).rounded() / 100 }

  /// Adds its prices at one level of the order book, of which the best is zero.
  @inline(__always) borrowing func describe(level number: Int, as outcome: Outcome, in level: inout Depth.Level) {
    if let back = !allBacks.isEmpty ? allBacks[number] : !shownBacks.isEmpty ? shownBacks[number] : topBacks[number] {
      level.back[outcome] = Price(back.price)
      level.backSizes[outcome] = back.size
    }
    if let lay = !allLays.isEmpty ? allLays[number] : !shownLays.isEmpty ? shownLays[number] : topLays[number] {
      level.lay[outcome] = Price(lay.price)
      level.laySizes[outcome] = lay.size
    }
  }

  /// Returns whether anything on show may have changed. Most messages are about deeper levels.
  mutating func apply(_ change: JSON) -> Bool {
    var isNew = false
    for (key, value) in change.members {
      if let isTopNew = applyOffers(key, value) {
        isNew = isNew || isTopNew || !hasHadOffers
        hasHadOffers = true
      } else if applyTrades(key, value) {
        isNew = true
      }
    }
    return isNew
  }

  /// Nil for a key that names no ladder of offers.
  @inline(__always) private mutating func applyOffers(_ key: JSON, _ value: JSON) -> Bool? {
    switch key {
    case "atb": allBacks.apply(value, keyedBy: .highestPrice)
    case "atl": allLays.apply(value, keyedBy: .lowestPrice)
    case "batb": topBacks.apply(value, keyedBy: .level)
    case "batl": topLays.apply(value, keyedBy: .level)
    case "bdatb": shownBacks.apply(value, keyedBy: .level)
    case "bdatl": shownLays.apply(value, keyedBy: .level)
    default: nil
    }
  }

  @inline(__always) private mutating func applyTrades(_ key: JSON, _ value: JSON) -> Bool {
    switch key {
    case "trd": _ = trades.apply(value, keyedBy: .highestPrice)
    case "tv": statedVolume = value.number ?? 0
    case "ltp": lastTraded = value.number
    default: return false
    }
    return true
  }
}
