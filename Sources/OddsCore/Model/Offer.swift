/// A whole price for one market. Without prices, and not suspended, it withdraws the last one.
public struct Offer: Equatable, Sendable {
  public struct Flags: OptionSet, Sendable {
    public let rawValue: UInt16

    public init(rawValue: UInt16) { self.rawValue = rawValue }

    /// The bet has a draw, whether or not the draw has a price just now.
    public static let threeWay = Flags(rawValue: 1)
    public static let suspended = Flags(rawValue: 2)
    /// The prices of past trades, which nobody is offering now.
    public static let lastTraded = Flags(rawValue: 4)
    /// Passed on by a relay that has lost the source of it.
    public static let offline = Flags(rawValue: 8)
    /// It came by polling, or from a saved poll.
    public static let polled = Flags(rawValue: 16)
    /// The top of an order book, whose every change is sent.
    public static let orderBook = Flags(rawValue: 32)
    /// It was made before its match's start or latest score.
    public static let predates = Flags(rawValue: 64)
    /// Its time was in the future when it came, so its true age is unknown.
    public static let futureTime = Flags(rawValue: 128)
    /// Passed on by a relay that is catching up after a sleep.
    public static let unconfirmed = Flags(rawValue: 256)
    /// Its book has since sent quotes that had to be ignored.
    public static let outOfOrder = Flags(rawValue: 512)
    /// A relay has moved its time to the present of a replay, so that time says nothing of its order.
    public static let retimed = Flags(rawValue: 1024)
    /// It was stale in play already when the score last changed.
    public static let outdated = Flags(rawValue: 2048)
    /// One rung of a ladder: it replaces only the book's quote at the same line.
    public static let alternate = Flags(rawValue: 4096)
    fileprivate static let contractFee = Flags(rawValue: 8192)
    /// Its quote has a lay price, and so stands even with no price to back.
    static let hasLay = Flags(rawValue: 16384)
    /// It is offline because it was saved by an earlier run.
    static let cached = Flags(rawValue: 32768)
  }

  // Optionals are stored as marker values, which keeps an offer under 40 bytes.
  private var storedTime = Instant.distantPast
  private var storedSequence = Int64.min
  public var prices = Prices()
  public var line = Line.zero
  private var feeBasisPoints = UInt16.max
  public var flags: Flags = []
  public var market = Market.moneyline

  public init() {}

  /// Takes back the other.
  init(withdrawing other: Offer) {
    market = other.market
    line = other.line
    flags = other.flags.intersection(.alternate)
  }

  /// When the source last confirmed it.
  public var time: Instant? {
    get { storedTime == .distantPast ? nil : storedTime }
    set { storedTime = newValue ?? .distantPast }
  }

  public var sequence: Int64? {
    get { storedSequence == .min ? nil : storedSequence }
    set { storedSequence = newValue ?? .min }
  }

  /// Where the feed states it.
  package var fee: Fee? {
    @inline(__always) get {
      feeBasisPoints == .max
        ? nil : Fee(rate: Double(feeBasisPoints) / 10_000, isPerContract: flags.contains(.contractFee))
    }
    set {
      feeBasisPoints =
        newValue.flatMap { (0...1).contains($0.rate) ? UInt16(($0.rate * 10_000).rounded()) : nil } ?? .max
      flags.remove(.contractFee)
      if newValue?.isPerContract == true { flags.insert(.contractFee) }
    }
  }

  public var isAlternate: Bool { flags.contains(.alternate) }

  public var isThreeWay: Bool { flags.contains(.threeWay) }
  public var isComplete: Bool { prices.isComplete(threeWay: isThreeWay) }
  public var isWithdrawal: Bool { prices.isEmpty && !flags.contains(.suspended) && !flags.contains(.hasLay) }
  public var margin: Double? { prices.margin(threeWay: isThreeWay) }
}
