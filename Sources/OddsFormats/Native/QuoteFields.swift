import OddsCore

/// The quote in one object or row.
struct QuoteFields {
  private var quote = Quote()
  private var hasLine = false
  private var hasMarket = false
  private var hasTotals = false
  private var hasPlaceholder = false
  private(set) var isPresent = false

  /// False for a field that is no part of a quote.
  @inline(__always) mutating func set(_ field: NativeField, _ value: some FieldValue, books: inout BookCache)
    throws(Mistake) -> Bool
  {
    func price() throws(Mistake) -> Price {
      guard let price = value.price else {
        if let number = value.number, (0...1).contains(number) { hasPlaceholder = true }
        throw value.complaint(field, "odds above 1")
      }
      return price
    }
    switch field {
    case .teamAOdds:
      quote.offer.prices[.teamA] = try price()
      isPresent = true
    case .teamBOdds:
      quote.offer.prices[.teamB] = try price()
      isPresent = true
    case .drawOdds:
      quote.offer.prices[.draw] = try price()
      isPresent = true
      quote.offer.flags.insert(.threeWay)
    case .overOdds, .underOdds:
      hasTotals = true
      quote.offer.prices[field == .overOdds ? .teamA : .teamB] = try price()
      isPresent = true
    case .bookmaker:
      guard let book = books.book(named: value.string ?? "") else {
        throw value.complaint(field, "a name of at most \(Limits.nameBytes) bytes")
      }
      quote.book = book
    case .time, .seq, .market, .line, .suspended, .offline, .lastTraded, .commission, .outcomes:
      try setDetail(field, value)
    default: return false
    }
    return true
  }

  /// Books send 0 or 1 where they have no price. The quote is skipped, but the book's last one must not stand beside
  /// the other books' new ones, where it could make an arbitrage.
  var withdrawal: Quote? {
    guard hasPlaceholder, quote.book != .unnamed else { return nil }
    var withdrawal = Quote(book: quote.book, market: hasTotals ? .total : quote.offer.market)
    withdrawal.offer.sequence = quote.offer.sequence
    return withdrawal
  }

  /// Two prices that leave this much over are a three-way bet that has lost its draw.
  mutating func expectDraw() {
    if quote.offer.market == .moneyline, !hasTotals, quote.offer.margin ?? 0 < -0.1 {
      quote.offer.flags.insert(.threeWay)
    }
  }

  /// A price that is there but null says that the book has none.
  mutating func noteNull(_ field: NativeField) {
    if [.teamAOdds, .teamBOdds, .overOdds, .underOdds].contains(field) { isPresent = true }
  }

  private mutating func setDetail(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .time:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      quote.offer.time = time
    case .seq:
      guard let sequence = value.number.flatMap({ Int64(exactly: $0) }) else {
        throw value.complaint(field, "a whole number")
      }
      quote.offer.sequence = sequence
    case .market:
      quote.offer.market = try Market(named: value.name ?? "", kind: "market")
      hasMarket = true
    case .line:
      guard let line = value.number.flatMap(Line.init) else { throw value.complaint(field, "a number") }
      quote.offer.line = line
      hasLine = true
    case .commission: quote.offer.commission = value.number
    case .outcomes: if value.number == 3 { quote.offer.flags.insert(.threeWay) }
    default:
      guard let isSet = value.flag else { throw value.complaint(field, "true or false") }
      if isSet {
        quote.offer.flags.insert(field == .suspended ? .suspended : field == .offline ? .offline : .lastTraded)
      }
      if isSet, field == .suspended { isPresent = true }
    }
  }

  @inline(__always) func finish() throws(Mistake) -> Quote {
    var quote = quote
    if hasTotals, !hasMarket { quote.offer.market = .total }
    if hasTotals, quote.offer.market != .total { throw Mistake("overOdds and underOdds belong to the market total") }
    if quote.offer.market == .moneyline {
      quote.offer.line = .zero
    } else if !hasLine, !quote.offer.prices.isEmpty {
      throw Mistake("a \(quote.offer.market.rawValue) needs its line")
    }
    // A relay adds the suspension for readers that do not know `offline`.
    if quote.offer.flags.contains(.offline), !quote.offer.prices.isEmpty { quote.offer.flags.remove(.suspended) }
    return quote
  }
}
