import OddsModel

/// One selection at one book, as part of something to bet on. Stakes are in the user's money.
package struct Leg: Equatable, Sendable {
  package let pick: Pick
  package let book: Book
  package let fee: Fee
  package let isLay: Bool
  package let link: SlipLink?
  /// The mean of its fills, once a stake has gone down the order book.
  package private(set) var price: Price
  /// Nil unless it has a size.
  package let currency: Currency?
  /// What one unit of that currency is worth. Nil where the user has given no rate.
  package fileprivate(set) var rate: Double? = 1
  let isContract: Bool
  /// Nil where nothing says.
  let quotedAt: Instant?
  /// Nil for a source that is heard all the time.
  let poll: Poll?
  private let offered: [PriceLadder.Level]
  /// How many of those a stake may take.
  fileprivate var reach = 1
  /// The amount whose mean its price is, in its own currency.
  private var taken: Double?

  /// To back. Nil unless it is firm, at the best price or behind one that is too thin to take.
  init?(_ selection: Selection, of quote: Appraisal, on bet: Bet) {
    guard quote.exclusion == nil, quote.isBettable, quote.doubt ?? .thin == .thin else { return nil }
    let levels = quote.quote[selection].back.soundLevels.drop(while: \.isThin)
    self.init(selection, of: quote, on: bet, at: Array(levels), isLay: false)
  }

  /// To back, beside other legs. A runner's order book is often all but empty, so it must say how much it has.
  init?(covering selection: Selection, of quote: Appraisal, on bet: Bet) {
    self.init(selection, of: quote, on: bet)
    if bet.market == .outright, quote.quote.isOrderBook, available == nil { return nil }
  }

  /// What is lacking or thin among an exchange's prices to back says nothing against those to lay.
  init?(laying selection: Selection, of quote: Appraisal, on bet: Bet) {
    let runner = quote.quote[selection]
    guard let best = runner.lay.best, quote.exclusion == nil, quote.isBettable,
      [nil, .partial, .thin].contains(quote.doubt),
      !best.isThin, quote.fee.rate < 1, best.price >= runner.back.price ?? best.price,
      quote.quote.bet.hasDraw == bet.hasDraw
    else { return nil }
    self.init(selection, of: quote, on: bet, at: [best], isLay: true)
  }

  /// At a price that the user has seen elsewhere.
  init(_ pick: Pick, typed price: Price, at book: Book, fee: Fee) {
    (self.pick, self.price, self.book, self.fee) = (pick, price, book, fee)
    (isLay, isContract) = (false, fee.isPerContract || book.usualFee.isPerContract)
    (link, currency, quotedAt, poll) = (nil, nil, nil, nil)
    offered = [PriceLadder.Level(price)]
  }

  private init?(_ selection: Selection, of quote: Appraisal, on bet: Bet, at levels: [PriceLadder.Level], isLay: Bool) {
    guard let best = levels.first else { return nil }
    pick = Pick(selection, in: bet, at: quote.quote.line)
    book = quote.book
    fee = quote.fee
    self.isLay = isLay
    // A side's own link is to back it.
    link = isLay ? quote.quote.links.page : quote.quote.links[selection]
    price = best.price
    currency = best.size == nil ? nil : quote.currency
    isContract = quote.isContract
    quotedAt = quote.quotedAt
    poll = quote.poll
    offered = levels
  }

  package var selection: Selection { pick.selection }

  /// Team A's handicap, or the total.
  package var line: Line { pick.line }

  /// The odds after the fee. A layer's are those at which the same is risked for what is won after it.
  package var net: Double { isLay ? 1 + (price.decimal - 1) / (1 - fee.rate) : price.net(of: fee) }

  /// The levels of the order book that a stake may take.
  package var ladder: PriceLadder { PriceLadder(offered.prefix(reach)) }

  package var available: Money? {
    offered[0].size == nil ? nil : Money(offered.prefix(reach).reduce(0) { $0 + ($1.size ?? 0) }, in: currency)
  }

  /// How much can be had at its price. A mean holds only for the stake that it is the mean of.
  package var availableAtPrice: Money? { taken.map { Money($0, in: currency) } ?? available }

  /// The most that can be staked.
  var limit: Double { available.flatMap { size in rate.map { size.amount * $0 } } ?? .infinity }

  var wager: Wager { Wager(pick, isContract: isContract) }

  /// A contract is bought in its own currency.
  func ticket(for stake: Double) -> Ticket {
    guard let rate, rate != 1 || reach > 1 else { return price.ticket(for: stake, fee: fee) }
    let tickets = ladder.fills(for: stake / rate).map { $0.price.ticket(for: $0.stake, fee: fee) }
    let cost = (tickets.reduce(0) { $0 + $1.cost } * rate * 100 - 1e-6).rounded(.up) / 100
    return Ticket(cost: min(stake, cost), prize: tickets.reduce(0) { $0 + $1.prize } * rate)
  }

  /// With the price that this stake gets, and only the levels that it takes.
  func filled(with stake: Double) -> Leg {
    let fills = reach > 1 ? ladder.fills(for: stake / (rate ?? 1)) : []
    var leg = self
    leg.reach = max(1, fills.count)
    guard fills.count > 1 else { return leg }
    let taken = fills.reduce(0) { $0 + $1.stake }
    let mean = fills.reduce(0) { $0 + $1.price.decimal * $1.stake } / taken
    leg.taken = taken
    leg.price = Price((mean * Price.scale).rounded(.down) / Price.scale) ?? price
    return leg
  }

  /// What the last level in reach pays, and the one behind it.
  fileprivate var marginalNets: (last: Double, next: Double?) {
    (offered[reach - 1].price.net(of: fee), offered.dropFirst(reach).first?.price.net(of: fee))
  }

  /// What comes back if all that is on offer is taken, and wins.
  var largestPrize: Double { limit.isFinite ? limit * filled(with: limit).net : .infinity }
}

/// Legs that are staked together.
extension [Leg] {
  /// What it costs to be paid one unit by each.
  package var cost: Double { reduce(0) { $0 + 1 / $1.net } }

  /// What exact stakes return, where the legs cover every result.
  package var exactReturn: Double { 1 / cost - 1 }

  /// Every size can be told in the user's money.
  var hasRates: Bool { allSatisfy { $0.rate != nil } }

  /// The leg that runs out first.
  var scarcest: Int? {
    indices.min { self[$0].largestPrize < self[$1].largestPrize }.flatMap { self[$0].largestPrize.isFinite ? $0 : nil }
  }

  /// With a rate for none of them unless there is one for all: one leg's size says nothing without the others'.
  func converted(by rates: ExchangeRates) -> [Leg] {
    let currencies = [Currency?](Set(map(\.currency)))
    let worths = map { rates.worth(of: $0.currency, among: currencies) }
    let hasAll = !worths.contains(nil)
    return zip(self, worths).map { leg, worth in
      var leg = leg
      leg.rate = hasAll ? worth : nil
      return leg
    }
  }

  /// With each order book opened as far down as one more unit still profits.
  var deepened: [Leg] {
    var legs = self
    while let scarcest = legs.scarcest, case (let last, let next?) = legs[scarcest].marginalNets,
      legs.reduce(1 / next - 1 / last, { $0 + 1 / $1.marginalNets.last }) < 1 - Cover.smallestReturn
    {
      legs[scarcest].reach += 1
    }
    return legs
  }

  /// At the prices that exact stakes of this total get. The shares hardly depend on the prices, so a few rounds do.
  func filled(withTotal total: Double) -> [Leg] {
    guard contains(where: { $0.reach > 1 }) else { return self }
    return (0..<4).reduce(self) { guess, _ in zip(self, guess).map { $0.filled(with: total / $1.net / guess.cost) } }
  }

  /// The largest total that the sizes allow, in the user's money. Nil where none limits it.
  var largestTotal: Double? {
    guard let scarcest else { return nil }
    let prize = self[scarcest].largestPrize
    return prize * filled(withTotal: prize * cost).cost
  }

  /// The same, to be shown.
  package func goodFor(in own: Currency?) -> Money? {
    let isConverted = contains { $0.rate != 1 }
    return largestTotal.map { Money($0, in: isConverted ? own : scarcest.flatMap { self[$0].currency }) }
  }
}
