import OddsModel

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
  var volume: Double { trades.isEmpty ? statedVolume : (trades.total * 100).rounded() / 100 }

  func runner(as selection: Selection) -> Runner {
    var runner = Runner(
      selection, back: (!allBacks.isEmpty ? allBacks : !shownBacks.isEmpty ? shownBacks : topBacks).top,
      lay: (!allLays.isEmpty ? allLays : !shownLays.isEmpty ? shownLays : topLays).top)
    runner.traded = volume > 0 ? volume : nil
    return runner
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
  private mutating func applyOffers(_ key: JSON, _ value: JSON) -> Bool? {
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

  private mutating func applyTrades(_ key: JSON, _ value: JSON) -> Bool {
    switch key {
    case "trd": _ = trades.apply(value, keyedBy: .highestPrice)
    case "tv": statedVolume = value.number ?? 0
    case "ltp": lastTraded = value.number
    default: return false
    }
    return true
  }
}
