/// One book's whole market at one moment, since taking out a margin needs all of its prices. With no price, and not
/// suspended, it withdraws the book's last one.
public struct Quote: Equatable, Sendable {
  /// No book offers a whole market for less, so something is missing or mistaken.
  public static let leastTotal = 0.97

  // In the order that packs them best, since a board holds very many.
  public var book: Book
  public var flags: Flags = []
  /// How far its book moved the first side's chance, if that was back to the very prices of an earlier quote.
  public var jump: Float = 0
  public private(set) var market: MarketKey
  /// Its times and its sequence number, with `min` for none.
  private var microseconds = Int64.min, heardMicroseconds = Int64.min, movedMicroseconds = Int64.min
  private var number = Int64.min
  /// One for each selection of the market, priced or not, in the order that they are shown.
  public private(set) var runners: Runners
  public var links = SlipLinks()
  /// Where the feed states it.
  public var fee: Fee?
  /// That of its sizes.
  public var currency: Currency?

  public init(_ market: MarketKey, runners: some Sequence<Runner>, by book: Book) {
    self.market = market
    self.runners = Runners(runners)
    self.book = book
  }

  /// Of a game. A price for the draw makes it a bet that has one.
  public init(
    book: Book = .unnamed, bet: Bet = Bet(.moneyline), line: Line = .zero, prices: Prices = Prices(),
    flags: Flags = [], time: Instant? = nil
  ) {
    self.init(MarketKey(bet, at: line), runners: bet.selections.lazy.map { Runner($0) }, by: book)
    self.prices = prices
    self.flags = flags
    self.time = time
  }

  public init(withdrawing key: QuoteKey) {
    self.init(
      book: key.book, bet: key.bet, line: key.alternateLine ?? .zero, flags: key.alternateLine == nil ? [] : .alternate)
  }

  /// When the source last confirmed it.
  public var time: Instant? {
    get { microseconds == .min ? nil : Instant(microseconds: microseconds) }
    set { microseconds = newValue?.microseconds ?? .min }
  }

  /// When its source was last heard, if that is polled or an exchange's socket, and shares its row with others.
  public var heardAt: Instant? {
    get { heardMicroseconds == .min ? nil : Instant(microseconds: heardMicroseconds) }
    set { heardMicroseconds = newValue?.microseconds ?? .min }
  }

  /// When its prices last changed, by the same clock, if some source of its row may not have been heard since.
  public var movedAt: Instant? {
    get { movedMicroseconds == .min ? nil : Instant(microseconds: movedMicroseconds) }
    set { movedMicroseconds = newValue?.microseconds ?? .min }
  }

  public var sequence: Int64? {
    get { number == .min ? nil : number }
    set { number = newValue ?? .min }
  }

  public var key: QuoteKey { QuoteKey(book: book, bet: bet, alternateLine: alternateLine) }
  public var alternateLine: Line? { isAlternate ? line : nil }

  /// The runners keep their prices, and a draw comes or goes.
  public var bet: Bet {
    get { market.bet }
    set {
      if (newValue.market, newValue.hasDraw) != (bet.market, bet.hasDraw) {
        runners = Runners(newValue.selections.map { self[$0] })
      }
      market.bet = newValue
    }
  }

  public var line: Line {
    get { market.line }
    set { market.line = newValue }
  }

  public subscript(selection: Selection) -> Runner {
    get { runners.place(of: selection).map { runners[$0] } ?? Runner(selection) }
    set {
      if selection == .draw { bet.hasDraw = true }
      guard let place = runners.place(of: selection) else {
        return assertionFailure("a \(bet.title) has no \(selection)")
      }
      runners[place] = newValue
    }
  }

  /// The best to back at.
  public func best(on selection: Selection) -> PriceLadder.Level? {
    guard let place = runners.place(of: selection) else { return nil }
    return runners.best(at: place)
  }

  public func price(of selection: Selection) -> Price? { best(on: selection)?.price }

  public var prices: Prices {
    get { Prices(runners.map(\.selection), price(of:)) }
    set {
      for place in runners.indices { runners[place].back = PriceLadder() }
      for selection in newValue.selections { self[selection].back = PriceLadder(newValue[selection]) }
    }
  }

  public var isAlternate: Bool { flags.contains(.alternate) }

  /// It is the book's main line in a market of the full game.
  public var isMain: Bool { !bet.isSideBet && !isAlternate }

  public var hasPrices: Bool { runners.indices.contains { runners.best(at: $0) != nil } }
  /// It says more of an order book than its best prices.
  public var hasDepth: Bool { runners.contains(where: \.hasDepth) }
  public var hasLay: Bool { runners.hasLay }
  public var isComplete: Bool { runners.indices.allSatisfy { runners.best(at: $0) != nil } }
  public var isWithdrawal: Bool { !hasPrices && !flags.contains(.suspended) && !hasLay }

  /// It withdraws or suspends, and names no market.
  public var isBare: Bool { !hasPrices && !hasLay && bet == Bet(.moneyline) }

  /// Nil if a selection has no price.
  public var margin: Double? { runners.top.margin }
  public var isUnderround: Bool { runners.top.isUnderround }

  /// Its two prices are too long to be all of the bet.
  public var leavesRoomForDraw: Bool { bet.market == .moneyline && !bet.hasDraw && isUnderround }

  public func hasPrices(of other: Quote) -> Bool {
    guard runners.count >= other.runners.count else { return other.hasPrices(of: self) }
    return runners.indices.allSatisfy { runners.best(at: $0)?.price == other.price(of: runners.selection(at: $0)) }
  }

  /// The same bets, once the game's two sides have been exchanged.
  public var swapped: Quote {
    var quote = self
    quote.market = market.swapped
    quote.runners = Runners(runners.map { self[$0.selection.swapped].swapped })
    quote.links = links.swapped
    if bet.market.sides.first == .teamA { quote.jump = -jump }
    return quote
  }

  /// Its prices are the offers of other bettors. A size alone may be a bookmaker's limit.
  public var isOrderBook: Bool { book.kind == .exchange || flags.contains(.orderBook) || hasLay }
  public var isOfExchange: Bool { book.kind == .exchange || hasLay || runners.contains(where: \.hasSize) }

  /// Its first side's share of what its prices imply. Nil if a selection has no price.
  public var firstShare: Double? {
    guard let margin, let price = runners.best(at: 0)?.price else { return nil }
    return price.impliedProbability / (1 + margin)
  }

  /// Whether its prices to back are the best of this order book.
  public func isTop(of depth: [Runner]) -> Bool {
    hasPrices && depth.allSatisfy { $0.back.price == price(of: $0.selection) }
  }

  public var withoutDepth: Quote {
    guard hasDepth else { return self }
    var quote = self
    for place in runners.indices {
      let runner = runners[place]
      quote.runners[place] = Runner(
        runner.selection, back: PriceLadder(runner.back.levels.prefix(1)), lay: PriceLadder(runner.lay.levels.prefix(1))
      )
    }
    return quote
  }

  /// Takes the deeper levels of each runner whose best price is the same.
  public mutating func deepen(by depth: [Runner]) {
    for runner in depth {
      guard let place = runners.place(of: runner.selection) else { continue }
      runners[place].back = runners[place].back.deepened(by: runner.back)
      runners[place].lay = runners[place].lay.deepened(by: runner.lay)
      runners[place].traded = runner.traded
    }
  }
}

/// What a new quote replaces. Only an alternate's line is part of it: a book that moves any other has left the old one.
public struct QuoteKey: Hashable, Sendable {
  public var book: Book
  public var bet: Bet
  public var alternateLine: Line?

  public init(book: Book, bet: Bet, alternateLine: Line? = nil) {
    self.book = book
    self.bet = bet
    self.alternateLine = alternateLine
  }

  public var isMain: Bool { !bet.isSideBet && alternateLine == nil }

  public var isMainOrRunner: Bool { isMain || bet.market == .outright }

  /// The same for all the quotes that one with no price for the draw may replace.
  public var withoutDraw: QuoteKey { QuoteKey(book: book, bet: bet.with(draw: false), alternateLine: alternateLine) }
}
