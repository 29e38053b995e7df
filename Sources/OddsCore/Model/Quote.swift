package enum Market: String, CaseIterable, Sendable {
  case moneyline, spread, total

  var index: Int { self == .moneyline ? 0 : self == .spread ? 1 : 2 }
}

/// Team A's handicap or the points total, in hundredths. Moneylines have zero.
package struct Line: Hashable, Comparable, Sendable {
  private let hundredths: Int32

  package static let zero = Line(hundredths: 0)

  private init(hundredths: Int32) { self.hundredths = hundredths }

  package init?(_ value: Double) {
    guard value.magnitude <= 1e6 else { return nil }
    hundredths = Int32((value * 100).rounded())
  }

  package var value: Double { Double(hundredths) / 100 }
  package var opposite: Line { Line(hundredths: -hundredths) }

  /// "-1.5" for a spread, "210.5" for a total, nothing for a moneyline.
  package func text(in market: Market) -> String {
    market == .moneyline ? "" : value.trimmed(2, signed: market == .spread)
  }

  package static func < (a: Line, b: Line) -> Bool { a.hundredths < b.hundredths }
}

/// What a new quote replaces. The line is no part of it: a book that moves its line has left the old one.
package struct QuoteKey: Hashable, Sendable {
  package var book: Book
  package var market: Market

  package init(book: Book, market: Market) {
    self.book = book
    self.market = market
  }
}

/// A whole price for one market. Without prices, and not suspended, it withdraws the last one.
package struct Offer: Equatable, Sendable {
  package struct Flags: OptionSet, Sendable {
    package let rawValue: UInt16

    package init(rawValue: UInt16) { self.rawValue = rawValue }

    /// The bet has a draw, whether or not the draw has a price just now.
    package static let threeWay = Flags(rawValue: 1)
    package static let suspended = Flags(rawValue: 2)
    /// The prices of past trades, which nobody is offering now.
    package static let lastTraded = Flags(rawValue: 4)
    /// Passed on by a relay that has lost the source of it.
    package static let offline = Flags(rawValue: 8)
    /// It came by polling, or from a saved poll.
    package static let polled = Flags(rawValue: 16)
    /// The top of an order book, whose every change is sent.
    package static let orderBook = Flags(rawValue: 32)
    /// It was made before its match's start or latest score.
    package static let predates = Flags(rawValue: 64)
    /// Its time was in the future when it came, so its true age is unknown.
    package static let futureTime = Flags(rawValue: 128)
    /// Passed on by a relay that is catching up after a sleep.
    package static let unconfirmed = Flags(rawValue: 256)
    /// Its book has since sent quotes that had to be ignored.
    package static let outOfOrder = Flags(rawValue: 512)
    /// A relay has moved its time to the present of a replay, so that time says nothing of its order.
    package static let retimed = Flags(rawValue: 1024)
    /// It was stale in play already when the score last changed.
    package static let outdated = Flags(rawValue: 2048)
  }

  // Optionals are stored as marker values, which keeps an offer under 40 bytes.
  private var storedTime = Instant.distantPast
  private var storedSequence = Int64.min
  package var prices = Prices()
  package var line = Line.zero
  private var commissionBasisPoints = UInt16.max
  package var flags: Flags = []
  package var market = Market.moneyline

  init() {}

  /// Takes back the other.
  init(withdrawing other: Offer) { market = other.market }

  /// When the source last confirmed it.
  package var time: Instant? {
    get { storedTime == .distantPast ? nil : storedTime }
    set { storedTime = newValue ?? .distantPast }
  }

  package var sequence: Int64? {
    get { storedSequence == .min ? nil : storedSequence }
    set { storedSequence = newValue ?? .min }
  }

  /// The share of winnings that the book keeps, where the feed states it.
  package var commission: Double? {
    get { commissionBasisPoints == .max ? nil : Double(commissionBasisPoints) / 10_000 }
    set {
      commissionBasisPoints = newValue.flatMap { (0...1).contains($0) ? UInt16(($0 * 10_000).rounded()) : nil } ?? .max
    }
  }

  package var isThreeWay: Bool { flags.contains(.threeWay) }
  package var isComplete: Bool { prices.isComplete(threeWay: isThreeWay) }
  package var isWithdrawal: Bool { prices.isEmpty && !flags.contains(.suspended) }
  package var margin: Double? { prices.margin(threeWay: isThreeWay) }
}

/// One bookmaker's offer.
package struct Quote: Equatable, Sendable {
  package typealias Flags = Offer.Flags

  package var book: Book
  package var offer: Offer

  package init(_ offer: Offer, by book: Book) {
    self.book = book
    self.offer = offer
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

  package init(withdrawing key: QuoteKey) { self.init(book: key.book, market: key.market) }

  package var key: QuoteKey { QuoteKey(book: book, market: offer.market) }

}

/// An exchange's lay prices, and the money waiting at the best price of each side.
package struct Depth: Equatable, Sendable {
  package var lay = Prices()
  package var backSize = PerOutcome(all: 0.0)
  package var laySize = PerOutcome(all: 0.0)

  package init() {}

  var mirrored: Depth {
    var depth = Depth()
    depth.lay = lay.mirrored
    depth.backSize = backSize.mirrored
    depth.laySize = laySize.mirrored
    return depth
  }
}
