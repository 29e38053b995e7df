/// One match's alternates and side bets, with a rung for each bet and line, so that an update prices only its own.
struct Ladders: Sendable {
  struct Rung: Sendable {
    let bet: Bet
    fileprivate(set) var line: Line
    var quotes = QuotePool.Block()
    fileprivate(set) var signals = Signals()
    fileprivate var expiry = Instant.distantFuture
    fileprivate var isTouched = false
  }

  /// The rung with the largest signal of one kind. The others are searched only when it gives way.
  struct Leader: Sendable {
    private var sizes: [Int: Float] = [:]
    private(set) var rung: Int?

    /// Returns whether the lead has changed hands or size.
    fileprivate mutating func set(_ size: Float?, at index: Int) -> Bool {
      let lead = rung.flatMap { rung in sizes[rung].map { ($0, -rung) } } ?? (-.infinity, 0)
      sizes[index] = size
      if let size, (size, -index) >= lead {
        rung = index
      } else if rung == index {
        rung = sizes.max { ($0.value, -$0.key) < ($1.value, -$1.key) }?.key
      } else {
        return false
      }
      return true
    }
  }

  private struct Seat: Hashable {
    let bet: Bet
    let book: BookID
  }

  /// With its entries in the tables.
  static let bytesPerRung = 160

  /// One with no quotes is vacant.
  var rungs: [Rung] = []
  var quoteCount = 0
  /// No rung changes by itself before this.
  private(set) var expiry = Instant.distantFuture
  private var values = [Leader](repeating: Leader(), count: Market.allCases.count)
  private var arbitrages = [Leader](repeating: Leader(), count: Market.allCases.count)
  private var places: [BetLine: Int] = [:]
  /// The rung of each quote that is no alternate, and so moves from line to line.
  private var seats: [Seat: Int] = [:]
  private var touched: [Int] = []
  private var vacant: [Int] = []

  func rung(of bet: Bet, at line: Line) -> Int? { places[BetLine(bet, at: line)] }
  func quotes(of bet: Bet, at line: Line) -> QuotePool.Block? { rung(of: bet, at: line).map { rungs[$0].quotes } }
  func seat(of book: BookID, in bet: Bet) -> Int? { seats[Seat(bet: bet, book: book)] }
  func bestValue(in market: Market) -> Rung? { values[market.index].rung.map { rungs[$0] } }
  func bestArbitrage(in market: Market) -> Rung? { arbitrages[market.index].rung.map { rungs[$0] } }

  mutating func setSeat(of book: BookID, at rung: Int, isTaken: Bool) {
    seats[Seat(bet: rungs[rung].bet, book: book)] = isTaken ? rung : nil
  }

  mutating func claimRung(of bet: Bet, at line: Line) -> Int {
    if let index = rung(of: bet, at: line) { return index }
    let index = vacant.popLast() ?? rungs.count
    if index == rungs.count {
      rungs.append(Rung(bet: bet, line: line))
    } else {
      rungs[index] = Rung(bet: bet, line: line)
    }
    places[BetLine(bet, at: line)] = index
    return index
  }

  /// Marks a rung as one to be priced again.
  mutating func touch(_ index: Int) {
    if !exchange(&rungs[index].isTouched, with: true) { touched.append(index) }
  }

  mutating func touchAll() {
    for index in rungs.indices where rungs[index].quotes.count > 0 { touch(index) }
  }

  mutating func touchExpired(at now: Instant) {
    expiry = .distantFuture
    for index in rungs.indices {
      if rungs[index].expiry <= now { touch(index) } else { expiry = min(expiry, rungs[index].expiry) }
    }
  }

  mutating func nextTouched() -> Int? { touched.popLast() }

  /// Takes a touched rung's new prices, and returns whether the match's best signals may have changed.
  mutating func setPriced(_ index: Int, signals: Signals, expiry new: Instant) -> Bool {
    let old = exchange(&rungs[index].signals, with: signals)
    rungs[index].isTouched = false
    rungs[index].expiry = new
    expiry = min(expiry, new)
    if rungs[index].quotes.count == 0 {
      places[BetLine(rungs[index].bet, at: rungs[index].line)] = nil
      vacant.append(index)
    }
    guard signals != old, signals.hasAny || old.hasAny else { return false }
    let market = rungs[index].bet.market.index
    let isValueNew = values[market].set(signals.value == nil ? nil : signals.edge, at: index)
    return arbitrages[market].set(signals.arbitrage > 0 ? signals.arbitrage : nil, at: index) || isValueNew
  }

  /// The match's sides have been exchanged.
  mutating func mirror() {
    let inUse = places.values.sorted()
    places = [:]
    for index in inUse {
      if rungs[index].bet.market == .spread { rungs[index].line = rungs[index].line.opposite }
      places[BetLine(rungs[index].bet, at: rungs[index].line)] = index
    }
  }
}

extension Signals {
  var hasAny: Bool { value != nil || arbitrage > 0 }
}
