/// One side of a runner's order book.
struct Ladder {
  private struct Rung {
    /// Rungs are kept in rising order of this, with the best last, where most changes happen.
    var rank: Double
    var price, size: Double
  }

  enum Keying { case highestPrice, lowestPrice, level }

  /// Betfair has 350 prices, and its finest ladder a few thousand in use.
  private static let capacity = 10_000

  private var rungs: [Rung] = []

  var best: (price: Double, size: Double)? { rungs.last.map { ($0.price, $0.size) } }

  /// Takes `[[price, size], ...]`, or `[[level, price, size], ...]`. A size of zero deletes.
  @inline(__always) mutating func apply(_ changes: JSON, keyedBy keying: Keying) {
    for change in changes.elements {
      var numbers = change.elements
      let level = keying == .level ? numbers.next()?.number : 0
      guard let level, let price = numbers.next()?.number, let size = numbers.next()?.number else { continue }
      set(Rung(rank: keying == .level ? -level : keying == .highestPrice ? price : -price, price: price, size: size))
    }
  }

  private mutating func set(_ rung: Rung) {
    var index = rungs.count
    while index > 0, rungs[index - 1].rank > rung.rank { index -= 1 }
    if index > 0, rungs[index - 1].rank == rung.rank {
      if rung.size > 0 { rungs[index - 1] = rung } else { rungs.remove(at: index - 1) }
    } else if rung.size > 0, rungs.count < Self.capacity {
      rungs.insert(rung, at: index)
    }
  }
}

/// What is on offer for one runner. A stream carries whichever of the three kinds of ladder was subscribed to.
struct RunnerBook {
  let id: Int64
  private(set) var lastTraded: Double?
  private(set) var hasHadOffers = false
  private var allBacks = Ladder()
  private var shownBacks = Ladder()
  private var topBacks = Ladder()
  private var allLays = Ladder()
  private var shownLays = Ladder()
  private var topLays = Ladder()

  init(id: Int64) { self.id = id }

  var back: (price: Double, size: Double)? { allBacks.best ?? shownBacks.best ?? topBacks.best }
  var lay: (price: Double, size: Double)? { allLays.best ?? shownLays.best ?? topLays.best }

  mutating func apply(_ change: JSON) {
    for (key, value) in change.members {
      switch key {
      case "atb": allBacks.apply(value, keyedBy: .highestPrice)
      case "atl": allLays.apply(value, keyedBy: .lowestPrice)
      case "batb": topBacks.apply(value, keyedBy: .level)
      case "batl": topLays.apply(value, keyedBy: .level)
      case "bdatb": shownBacks.apply(value, keyedBy: .level)
      case "bdatl": shownLays.apply(value, keyedBy: .level)
      case "ltp":
        lastTraded = value.number
        continue
      default: continue
      }
      hasHadOffers = true
    }
  }
}
