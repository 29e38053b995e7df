import OddsModel

/// The quote in one object or row.
struct QuoteFields {
  var book = Book.unnamed
  var namedMarket: Market?
  var line: Line?
  var time: Instant?
  /// It is not known which quote it would replace.
  var hasUnknownMarket = false
  /// The market's two sides, and its draw.
  private var first, draw, second: Price?
  private var hasDraw = false
  private var sequence: Int64?
  private var fee: Fee?
  private var flags: Quote.Flags = []
  /// That which the keys of its prices belong to.
  private var keyedMarket: Market?
  private(set) var hasPriceKey = false
  private var isSuspended: Bool?
  private var extras: ExtraFields?
  /// What is wrong with the first field that could not be read.
  private var mistake: Mistake?

  /// The record is a quote, or was meant to be.
  var isPresent: Bool {
    hasPriceKey || mistake != nil || isSuspended == true && stoppage == nil || extras?.hasLay == true
  }

  /// `suspended` with no book, market or price is said of the whole match.
  var stoppage: Stoppage?? {
    guard let isSuspended, !hasPriceKey, namedMarket == nil, book == .unnamed, extras == nil else { return nil }
    return .some(isSuspended ? .suspended : nil)
  }

  /// False for a field that is no part of a quote.
  mutating func set(_ field: NativeField, _ value: some FieldValue, books: inout BookCache) -> Bool {
    switch field {
    case .teamAOdds: first = price(field, value)
    case .teamBOdds: second = price(field, value)
    case .drawOdds:
      draw = price(field, value)
      hasDraw = true
    case .overOdds, .underOdds:
      keyedMarket = .total
      if field == .overOdds { first = price(field, value) } else { second = price(field, value) }
    case .yesOdds, .noOdds:
      keyedMarket = .yesNo
      if field == .yesOdds { first = price(field, value) } else { second = price(field, value) }
    case .bookmaker:
      if let book = books.book(named: value.string ?? "") {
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

  var prices: Prices { [.teamA: first, .draw: draw, .teamB: second] }

  /// The first side of a total is its over.
  mutating func set(_ price: Price, on side: Selection, isLay: Bool) {
    guard !isLay else {
      extras = extras ?? ExtraFields()
      extras?.lays[side] = price
      return
    }
    hasPriceKey = true
    hasDraw = hasDraw || side == .draw
    if side == .teamA { first = price } else if side == .teamB { second = price } else { draw = price }
  }

  /// A sheet has a column for the draw, so two prices that leave this much over have lost theirs.
  mutating func expectDraw(below margin: Double = -0.1) {
    guard market == .moneyline, let first, let second else { return }
    if first.impliedProbability + second.impliedProbability - 1 < margin { hasDraw = true }
  }

  /// A price that is there but null says that the book has none.
  mutating func noteNull(_ field: NativeField) {
    if [.teamAOdds, .teamBOdds, .overOdds, .underOdds, .yesOdds, .noOdds].contains(field) { hasPriceKey = true }
  }

  /// Appends the quote. Of one that cannot be read it appends the withdrawal, and throws why: the book has moved on,
  /// and its last price must not stand beside the other books' new ones.
  func append(to events: inout [Event], of id: MatchID) throws(Mistake) {
    do { events.append(.quote(id, try finished())) } catch {
      events += withdrawal.map { .quote(id, $0) }
      throw error
    }
  }

  /// For a record that cannot be read. Empty where it is not known which quote it would have replaced.
  var withdrawal: [Quote] { book == .unnamed ? [] : statedWithdrawal }

  /// For a record that says that it has no price.
  var statedWithdrawal: [Quote] { hasUnknownMarket || extras?.isBetUnknown == true ? [] : withdrawals(in: [market]) }

  /// For a record that broke off after these fields, and so may have been about any market.
  var withdrawalsIfTorn: [Quote] {
    book == .unnamed ? [] : withdrawals(in: namedMarket ?? keyedMarket != nil ? [market] : Market.gameLines)
  }

  /// With the record's book, time and flags.
  func quote(onRunner name: String, at price: Price) throws(Mistake) -> Quote {
    if let mistake { throw mistake }
    var quote = Quote(
      book: book, bet: Bet(runner: name), prices: [.yes: price], flags: flags.subtracting(.alternate), time: time)
    (quote.sequence, quote.fee, quote.links) = (sequence, fee, SlipLinks(page: extras?.page))
    return quote
  }

  var isOfWholeField: Bool { bet(in: .outright) == Bet(.outright) }

  /// An outright with no runner and no price is said of all the book's runners, as a record with no market is.
  private var market: Market {
    let market = namedMarket ?? keyedMarket ?? extras?.keyedMarket ?? .moneyline
    return market == .outright && isOfWholeField && first ?? second == nil && keyedMarket == nil ? .moneyline : market
  }

  private func withdrawals(in markets: [Market]) -> [Quote] {
    markets.map { market in
      let alternateLine = flags.contains(.alternate) && market.hasLine ? line ?? .zero : nil
      var withdrawal = Quote(withdrawing: QuoteKey(book: book, bet: bet(in: market), alternateLine: alternateLine))
      withdrawal.time = time
      withdrawal.sequence = sequence
      return withdrawal
    }
  }

  private func bet(in market: Market) -> Bet {
    let bet = extras?.bet(in: market) ?? Bet(market)
    return hasDraw ? bet.with(draw: true) : bet
  }

  func finished() throws(Mistake) -> Quote {
    if let mistake { throw mistake }
    let (bet, sides) = (bet(in: market), market.sides)
    if let keyed = keyedMarket, keyed.sides != sides {
      throw Mistake(
        "\(keyed.sides.first.name)Odds and \(keyed.sides.second.name)Odds belong to the market \(keyed.rawValue)")
    }
    if sides.first == .yes { try checkYesOrNo(bet) }
    let runners = bet.selections.lazy.map { [first, draw, second] in
      Runner($0, back: PriceLadder($0 == sides.first ? first : $0 == sides.second ? second : draw))
    }
    var quote = Quote(MarketKey(bet, at: market.hasLine ? line ?? .zero : .zero), runners: runners, by: book)
    quote.flags = market.hasLine ? flags : flags.subtracting(.alternate)
    quote.time = time
    quote.sequence = sequence
    quote.fee = fee
    extras?.complete(&quote)
    if market.hasLine, line == nil, quote.hasPrices || quote.isAlternate || quote.hasLay {
      throw Mistake("a \(market.rawValue) needs its line")
    }
    if let mistake = extras?.mistake { throw mistake }
    // A relay adds the suspension for readers that know none of these.
    if !quote.flags.isDisjoint(with: .passedOnAsSuspended), quote.hasPrices {
      quote.flags.remove(.suspended)
    }
    return quote
  }

  private func checkYesOrNo(_ bet: Bet) throws(Mistake) {
    if bet.hasDraw { throw Mistake("the market \(market.rawValue) has no draw") }
    if keyedMarket == nil, first ?? second != nil {
      throw Mistake("the market \(market.rawValue) has yesOdds and noOdds")
    }
    if market == .yesNo, bet.stat == nil {
      throw Mistake("a yes-no bet needs its stat, such as \"both teams to score\"")
    }
    if market == .outright, bet != bet.subject.map(Bet.init(runner:)) {
      throw Mistake("an outright needs its runner as the subject, and no period or stat")
    }
  }

  private mutating func refuse(_ new: Mistake) { mistake = mistake ?? new }

  private mutating func price(_ field: NativeField, _ value: some FieldValue) -> Price? {
    hasPriceKey = true
    let price = value.price
    if price == nil { refuse(value.complaint(field, "odds above 1")) }
    return price
  }

  private mutating func setFlag(_ field: NativeField, _ value: some FieldValue) -> Bool {
    guard let flag = NativeField.flags.first(where: { $0.key == field })?.value else { return false }
    if value.flag == nil { refuse(value.complaint(field, "true or false")) }
    if value.flag == true { flags.insert(flag) }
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
      self.time = time
    case .seq:
      guard let sequence = value.number.flatMap({ Int64(exactly: $0) }) else {
        throw value.complaint(field, "a whole number")
      }
      self.sequence = sequence
    case .market:
      hasUnknownMarket = true
      namedMarket = try Market(named: value.name ?? "", kind: "market")
      hasUnknownMarket = false
    case .line:
      guard let line = value.number.flatMap(Line.init) else { throw value.complaint(field, "a number") }
      self.line = line
    case .contractFee: fee = .perContract(try Self.rate(field, value))
    // A stored quote may have both, and then the contract's fee is the true one.
    case .commission:
      if fee?.isPerContract != true { fee = .onWinnings(try Self.rate(field, value)) }
    default: if value.number == 3 { hasDraw = true }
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
