/// What a new quote replaces. Only an alternate's line is part of it: a book that moves any other has left the old one.
package struct QuoteKey: Hashable, Sendable {
  package var book: Book
  package var bet: Bet
  package var alternateLine: Line?

  package var isMain: Bool { !bet.isSideBet && alternateLine == nil }

  /// The same, once the match's sides have been exchanged.
  var mirrored: QuoteKey {
    bet.market == .spread ? QuoteKey(book: book, bet: bet, alternateLine: alternateLine?.opposite) : self
  }
}

/// One bookmaker's offer.
public struct Quote: Equatable, Sendable {
  package typealias Flags = Offer.Flags

  /// Boxed, so that the usual quote, which has neither, stays small.
  private final class Extras: Sendable {
    let topic: Bet.Topic?
    let liquidity: Liquidity?

    init?(topic: Bet.Topic?, liquidity: Liquidity?) {
      if topic == nil, liquidity == nil { return nil }
      self.topic = topic
      self.liquidity = liquidity
    }
  }

  public var book: Book
  private var extras: Extras?
  public var offer: Offer

  public init(_ offer: Offer, by book: Book) {
    self.book = book
    self.offer = offer
  }

  package init(_ offer: Offer, by book: Book, on bet: Bet, liquidity: Liquidity?) {
    self.init(offer, by: book)
    extras = Extras(topic: bet.topic, liquidity: liquidity)
  }

  package init(
    book: Book = .unnamed, market: Market = .moneyline, line: Line = .zero, prices: Prices = Prices(),
    flags: Flags = [], time: Instant? = nil
  ) {
    self.init(Offer(), by: book)
    offer.market = market
    offer.line = line
    offer.prices = prices
    offer.flags = prices[.draw] == nil ? flags : flags.union(.threeWay)
    offer.time = time
  }

  package init(withdrawing key: QuoteKey) {
    self.init(book: key.book, line: key.alternateLine ?? .zero)
    if key.alternateLine != nil { offer.flags.insert(.alternate) }
    bet = key.bet
  }

  package var bet: Bet {
    get { Bet(offer.market, topic: extras?.topic) }
    set {
      offer.market = newValue.market
      extras = Extras(topic: newValue.topic, liquidity: liquidity)
    }
  }

  package var liquidity: Liquidity? {
    @inline(__always) get { extras?.liquidity }
    set {
      extras = Extras(topic: extras?.topic, liquidity: newValue == Liquidity() ? nil : newValue)
      offer.flags.remove(.hasLay)
      if newValue?.lay.isEmpty == false { offer.flags.insert(.hasLay) }
    }
  }

  package var key: QuoteKey { QuoteKey(book: book, bet: bet, alternateLine: offer.isAlternate ? offer.line : nil) }

  /// It is the book's main line in a market of the full game.
  @inline(__always) package var isMain: Bool { extras?.topic == nil && !offer.isAlternate }

  var holdsBox: Bool { extras != nil }

  /// The same bets, once the match's sides have been exchanged.
  package var mirrored: Quote {
    offer.market == .total ? self : Quote(offer.mirrored, by: book, on: bet, liquidity: liquidity?.mirrored)
  }

  public static func == (a: Quote, b: Quote) -> Bool {
    a.offer == b.offer && a.book == b.book && a.bet == b.bet && a.liquidity == b.liquidity
  }
}
