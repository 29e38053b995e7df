/// What a venue keeps: a share of the winnings, or for a contract priced p, rate × p × (1 - p).
public struct Fee: Equatable, Sendable {
  private let basisPoints: UInt16
  public let isPerContract: Bool

  private init(rate: Double, isPerContract: Bool) {
    basisPoints = (0...1).contains(rate) ? UInt16((rate * 10_000).rounded()) : 10_000
    self.isPerContract = isPerContract
  }

  public var rate: Double { Double(basisPoints) / 10_000 }

  public static var free: Fee { .onWinnings(0) }

  /// What a unit stake at these decimal odds returns after it.
  public func net(odds: Double) -> Double {
    isPerContract ? odds / (1 + rate * (1 - 1 / odds)) : 1 + (odds - 1) * (1 - rate)
  }

  public static func onWinnings(_ rate: Double) -> Fee { Fee(rate: rate, isPerContract: false) }
  public static func perContract(_ rate: Double) -> Fee { Fee(rate: rate, isPerContract: true) }
}

/// A bet as it is really struck.
public struct Ticket: Equatable, Sendable {
  /// With the fee, where that is paid at once.
  public let cost: Double
  /// What comes back if it wins.
  public let prize: Double

  public init(cost: Double, prize: Double) {
    self.cost = cost
    self.prize = prize
  }

  /// What the user makes when it pays this much. A lay is the other side of the ticket, and pays its fee on a win.
  public func profit(paying payout: Double, reward: Reward?, isLay: Bool = false, fee: Fee = .free) -> Double {
    let backers = payout - cost
    if isLay { return backers < 0 ? -backers * (1 - fee.rate) : 0 - backers }
    return reward?.applied(to: backers) ?? backers
  }
}

extension Price {
  /// What a unit stake returns after the fee.
  public func net(of fee: Fee) -> Double { fee.net(odds: decimal) }

  /// The shortest price that returns this much after the fee.
  public init?(netting net: Double, after fee: Fee) {
    // For a contract, `net(of:)` is a quadratic in the price.
    let half = net * (1 + fee.rate) / 2
    let exact = fee.isPerContract ? half + (half * half - net * fee.rate).squareRoot() : 1 + (net - 1) / (1 - fee.rate)
    self.init((exact * Self.scale).rounded(.up) / Self.scale)
  }

  /// Contracts are bought whole, and an order's cost is rounded up to a cent, so they may leave some of the stake.
  public func ticket(for stake: Double, fee: Fee) -> Ticket {
    let net = net(of: fee)
    guard fee.isPerContract else { return Ticket(cost: stake, prize: stake * net) }
    // A price is kept to five decimals, and that error must not cost a contract or a cent.
    let slack = 1 + 0.5 / Double(steps)
    let contracts = (stake * net * slack).rounded(.down)
    return Ticket(cost: min(stake, (contracts / net / slack * 100).rounded(.up) / 100), prize: contracts)
  }
}
