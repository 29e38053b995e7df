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

/// One bookmaker's whole price for one market. Without prices, and not suspended, it withdraws the last one.
package struct Quote: Equatable, Sendable {
  package struct Flags: OptionSet, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// The bet has a draw, whether or not the draw has a price just now.
    package static let threeWay = Flags(rawValue: 1)
    package static let suspended = Flags(rawValue: 2)
    /// The prices of past trades, which nobody is offering now.
    package static let lastTraded = Flags(rawValue: 4)
    /// Passed on by a relay that has lost the source of it.
    package static let offline = Flags(rawValue: 8)
  }

  // Optionals are stored as marker values, which keeps a quote at 40 bytes.
  private var storedTime = Instant.distantPast
  private var storedSequence = Int64.min
  package var prices: Prices
  package var line: Line
  package var book: Book
  private var commissionBasisPoints = UInt16.max
  package var market: Market
  package var flags: Flags

  package init(
    book: Book = .unnamed, market: Market = .moneyline, line: Line = .zero, prices: Prices = Prices(),
    flags: Flags = [],
    time: Instant? = nil
  ) {
    self.book = book
    self.market = market
    self.line = line
    self.prices = prices
    self.flags = prices[.draw] == nil ? flags : flags.union(.threeWay)
    self.time = time
  }

  package init(withdrawing key: QuoteKey) { self.init(book: key.book, market: key.market) }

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

  package var key: QuoteKey { QuoteKey(book: book, market: market) }
  package var isThreeWay: Bool { flags.contains(.threeWay) }
  package var isComplete: Bool { prices.isComplete(threeWay: isThreeWay) }
  package var isWithdrawal: Bool { prices.isEmpty && !flags.contains(.suspended) }
  package var margin: Double? { prices.margin(threeWay: isThreeWay) }
}

/// An exchange's lay prices, and the money waiting at the best price of each side.
package struct Depth: Equatable, Sendable {
  package var lay = Prices()
  package var backSize = PerOutcome(all: 0.0)
  package var laySize = PerOutcome(all: 0.0)

  package init() {}
}
