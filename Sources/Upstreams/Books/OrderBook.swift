import OddsFormats

/// The resting orders for one contract, which pays a dollar. Both sides are in the price of its Yes.
package struct OrderBook: Equatable, Sendable {
  package enum Side: Sendable { case bid, ask }

  /// In whole units, so that a level that is emptied comes to exactly nothing.
  package struct Level: Equatable, Sendable {
    /// In hundredths of a cent.
    package let price: Int
    /// In hundredths of a contract. Nil where only the price is known.
    package let count: Int?

    package init(price: Int, count: Int?) {
      self.price = price
      self.count = count
    }

    /// With no `count`, that is not known.
    package init(price: JSON, count: JSON) throws(Mistake) {
      guard let units = OrderBook.units(ofDollars: price.number) else {
        throw Mistake("a price is not between 0 and 1")
      }
      self.init(price: units, count: OrderBook.units(ofContracts: count.number))
      guard count.isNull || self.count != nil else { throw Mistake("a size is no number") }
    }

    /// From `["0.52", "100.00"]`.
    package init(pair: JSON) throws(Mistake) {
      guard let count = pair.elements.dropFirst().first(where: { !$0.isNull }) else {
        throw Mistake("a level has no size")
      }
      try self.init(price: pair.first, count: count)
    }
  }

  package enum Change: Equatable, Sendable {
    case set(Side, Level)
    /// Its count may be below zero.
    case add(Side, Level)
    /// The venue's word on its best price, which outranks the levels. Nil for an empty side.
    case best(Side, price: Int?)
  }

  static let dollar = 10_000

  /// The best comes last, where changes are cheapest.
  private var bids: [Level] = [], asks: [Level] = []

  package init() {}

  package init(bids: [Level], asks: [Level]) throws(Mistake) {
    for level in bids { try apply(.set(.bid, level)) }
    for level in asks { try apply(.set(.ask, level)) }
  }

  /// The top of one, by what each answer costs in a venue's list and how many can be had at that.
  package init(yes: (cost: Double?, count: Double?), no: (cost: Double?, count: Double?)) {
    func side(_ price: Int?, _ count: Double?) -> [Level] {
      price.flatMap { count == 0 ? nil : [Level(price: $0, count: Self.units(ofContracts: count))] } ?? []
    }
    asks = side(Self.units(ofDollars: yes.cost), yes.count)
    bids = side(Self.units(ofDollars: no.cost).map { Self.dollar - $0 }, no.count)
  }

  /// Nil unless a contract can cost that.
  package static func units(ofDollars price: Double?) -> Int? {
    guard let units = price.map({ ($0 * Double(dollar)).rounded() }), (1..<Double(dollar)).contains(units) else {
      return nil
    }
    return Int(units)
  }

  private static func units(ofContracts count: Double?) -> Int? {
    count.flatMap { $0.magnitude < 1e12 ? Int(($0 * 100).rounded()) : nil }
  }

  /// A list may have only the best level of a side, and no sizes.
  func agrees(with listed: OrderBook) -> Bool {
    [Side.bid, .ask].allSatisfy { side in
      let pairs = zip(self[side].reversed(), listed[side].reversed()).prefix(PriceLadder.mostLevels)
      return self[side].isEmpty == listed[side].isEmpty
        && pairs.allSatisfy { $0.price == $1.price && $0.count == $1.count ?? $0.count }
    }
  }

  /// An empty side has a price that no order can.
  var bests: (bid: Int, ask: Int) { (bids.last?.price ?? 0, asks.last?.price ?? Self.dollar) }

  /// Such orders would have traded, so some change has been missed.
  var isCrossed: Bool { bests.bid >= bests.ask }

  /// What Yes costs, the cheapest first.
  var yes: some Sequence<Level> { asks.reversed() }
  /// To buy No is to sell Yes.
  var no: some Sequence<Level> { bids.reversed().lazy.map { Level(price: Self.dollar - $0.price, count: $0.count) } }

  /// Throws where the change cannot have been made to this book.
  package mutating func apply(_ change: Change) throws(Mistake) {
    switch change {
    case .set(let side, let level): try put(level, on: side) { _ in level.count }
    case .add(let side, let level): try put(level, on: side) { $0 + (level.count ?? 0) }
    case .best(let side, let price):
      let rank = price.map { Self.rank(of: $0, on: side) } ?? .min
      while let best = self[side].last, Self.rank(of: best.price, on: side) > rank { self[side].removeLast() }
      if let price, self[side].last?.price != price { self[side].append(Level(price: price, count: nil)) }
    }
  }

  private subscript(side: Side) -> [Level] {
    get { side == .bid ? bids : asks }
    _modify { if side == .bid { yield &bids } else { yield &asks } }
  }

  private static func rank(of price: Int, on side: Side) -> Int { side == .bid ? price : -price }

  private mutating func put(_ level: Level, on side: Side, count: (_ held: Int) -> Int?) throws(Mistake) {
    let rank = Self.rank(of: level.price, on: side)
    let below = self[side].lastIndex { Self.rank(of: $0.price, on: side) <= rank }
    let held = below.flatMap { self[side][$0].price == level.price ? $0 : nil }
    let count = count(held.flatMap { self[side][$0].count } ?? 0)
    guard (0..<1 << 50).contains(count ?? 0) else { throw Mistake("more was taken from a level than it held") }
    let place = held ?? below.map { $0 + 1 } ?? 0
    if held != nil { self[side].remove(at: place) }
    if count != 0 { self[side].insert(Level(price: level.price, count: count), at: place) }
  }
}
