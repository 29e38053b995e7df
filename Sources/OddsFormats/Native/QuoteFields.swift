import OddsCore

/// The quote in one object or row.
struct QuoteFields {
  private var book = Book.unnamed
  private var offer = Offer()
  private var hasLine = false
  private var hasMarket = false
  private var hasUnknownMarket = false
  private var hasTotals = false
  private var hasPriceKey = false
  private var isSuspended: Bool?
  private var extras: ExtraFields?
  /// What is wrong with the first field that could not be read.
  private var mistake: Mistake?

  /// The record is a quote, or was meant to be.
  var isPresent: Bool {
    hasPriceKey || mistake != nil || isSuspended == true && stoppage == nil || extras?.liquidity.lay.isEmpty == false
  }

  /// `suspended` with no book, market or price is said of the whole match.
  var stoppage: Stoppage?? {
    guard let isSuspended, !hasPriceKey, !hasMarket, book == .unnamed, extras == nil else { return nil }
    return .some(isSuspended ? .suspended : nil)
  }

  /// False for a field that is no part of a quote.
  @inline(__always) mutating func set(_ field: NativeField, _ value: some FieldValue, books: inout BookCache) -> Bool {
    switch field {
    case .teamAOdds: setPrice(.teamA, field, value)
    case .teamBOdds: setPrice(.teamB, field, value)
    case .drawOdds:
      setPrice(.draw, field, value)
      offer.flags.insert(.threeWay)
    case .overOdds, .underOdds:
      hasTotals = true
      setPrice(field == .overOdds ? .teamA : .teamB, field, value)
    case .bookmaker:
      if let book = value.book(among: &books) {
        self.book = book
      } else {
        refuse(value.complaint(field, "a name of at most \(Limits.nameBytes) bytes"))
      }
    case .time, .seq, .market, .line, .commission, .contractFee, .outcomes:
      do { try setDetail(field, value) } catch { refuse(error) }
    case .matchID, .teamA, .teamB, .startTime, .league, .status, .score: return false
    default: return setFlag(field, value) || setExtra(field, value)
    }
    return true
  }

  static func has(_ field: NativeField) -> Bool {
    var fields = QuoteFields()
    var books = BookCache()
    return Cell("1").map { fields.set(field, $0, books: &books) } ?? false
  }

  mutating func setTime(_ time: Instant?) { offer.time = time }

  /// A sheet has a column for the draw, so two prices that leave this much over have lost theirs.
  mutating func expectDraw(below margin: Double = -0.1) {
    guard offer.market == .moneyline, !hasTotals, offer.margin ?? 0 < margin else { return }
    offer.flags.insert(.threeWay)
  }

  /// A price that is there but null says that the book has none.
  mutating func noteNull(_ field: NativeField) {
    if [.teamAOdds, .teamBOdds, .overOdds, .underOdds].contains(field) { hasPriceKey = true }
  }

  /// Appends the quote. Of one that cannot be read it appends the withdrawal, and throws why: the book has moved on,
  /// and its last price must not stand beside the other books' new ones.
  @inline(__always) func append(to events: inout [Event], of id: MatchID) throws(Mistake) {
    do { events.append(.quote(id, try finished())) } catch {
      events += withdrawal.map { .quote(id, $0) }
      throw error
    }
  }

  /// Empty where it is not known which quote this one would have replaced.
  var withdrawal: [Quote] { hasUnknownMarket || extras?.isBetUnknown == true ? [] : withdrawals(in: [market]) }

  /// For a record that broke off after these fields, and so may have been about any market.
  var withdrawalsIfTorn: [Quote] { withdrawals(in: hasMarket || hasTotals ? [market] : Market.allCases) }

  private var market: Market { !hasMarket && (hasTotals || extras?.hasTotals == true) ? .total : offer.market }

  private func withdrawals(in markets: [Market]) -> [Quote] {
    guard book != .unnamed else { return [] }
    return markets.map { market in
      var withdrawal = Quote(book: book, market: market, time: offer.time)
      if offer.isAlternate, market != .moneyline {
        withdrawal.offer.flags = .alternate
        withdrawal.offer.line = offer.line
      }
      if let extras { withdrawal.bet = extras.bet(in: market) }
      withdrawal.offer.sequence = offer.sequence
      return withdrawal
    }
  }

  @inline(__always) private func finished() throws(Mistake) -> Quote {
    if let mistake { throw mistake }
    var quote = Quote(offer, by: book)
    quote.offer.market = market
    if hasTotals, market != .total { throw Mistake("overOdds and underOdds belong to the market total") }
    if market == .moneyline {
      quote.offer.line = .zero
      quote.offer.flags.remove(.alternate)
    } else if !hasLine, !quote.offer.prices.isEmpty || quote.offer.isAlternate || extras?.liquidity.lay.isEmpty == false
    {
      throw Mistake("a \(market.rawValue) needs its line")
    }
    if let extras {
      if let mistake = extras.mistake { throw mistake }
      quote.liquidity = extras.liquidity
      quote.bet = extras.bet(in: market)
      if extras.liquidity.lay[.draw] != nil { quote.offer.flags.insert(.threeWay) }
    }
    // A relay adds the suspension for readers that know neither of these.
    if quote.offer.flags.contains(.offline) || quote.offer.flags.contains(.outOfOrder), !quote.offer.prices.isEmpty {
      quote.offer.flags.remove(.suspended)
    }
    return quote
  }

  private mutating func refuse(_ new: Mistake) { mistake = mistake ?? new }

  @inline(__always) private mutating func setPrice(_ outcome: Outcome, _ field: NativeField, _ value: some FieldValue) {
    hasPriceKey = true
    offer.prices[outcome] = value.price
    if offer.prices[outcome] == nil { refuse(value.complaint(field, "odds above 1")) }
  }

  private mutating func setFlag(_ field: NativeField, _ value: some FieldValue) -> Bool {
    guard let flag = NativeField.flags.first(where: { $0.key == field })?.value else { return false }
    if value.flag == nil { refuse(value.complaint(field, "true or false")) }
    if value.flag == true { offer.flags.insert(flag) }
    if field == .suspended { isSuspended = value.flag }
    return true
  }

  private mutating func setExtra(_ field: NativeField, _ value: some FieldValue) -> Bool {
    guard ExtraFields.has(field) else { return false }
    let fields = extras ?? ExtraFields()
    do { try fields.set(field, value) } catch { refuse(error) }
    extras = fields
    return true
  }

  private mutating func setDetail(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    switch field {
    case .time:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      offer.time = time
    case .seq:
      guard let sequence = value.number.flatMap({ Int64(exactly: $0) }) else {
        throw value.complaint(field, "a whole number")
      }
      offer.sequence = sequence
    case .market:
      hasUnknownMarket = true
      offer.market = try Market(named: value.name ?? "", kind: "market")
      hasUnknownMarket = false
      hasMarket = true
    case .line:
      guard let line = value.number.flatMap(Line.init) else { throw value.complaint(field, "a number") }
      offer.line = line
      hasLine = true
    case .contractFee: offer.fee = .perContract(try Self.rate(field, value))
    // A stored quote may have both, and then the contract's fee is the true one.
    case .commission:
      if offer.fee?.isPerContract != true { offer.fee = .onWinnings(try Self.rate(field, value)) }
    default: if value.number == 3 { offer.flags.insert(.threeWay) }
    }
  }

  /// No book keeps all of the winnings, so from 1 up it is a percentage.
  private static func rate(_ field: NativeField, _ value: some FieldValue) throws(Mistake) -> Double {
    let percent = value.string.flatMap { $0.hasSuffix("%") ? Double(plain: $0.dropLast().trimmed) : nil }
    guard let number = percent ?? value.number, (0...100).contains(number) else {
      throw value.complaint(field, "a share such as 0.05, or a percentage")
    }
    return percent != nil || number >= 1 ? number / 100 : number
  }
}
