/// What the user's own model says of one game.
public struct Forecast: Equatable, Sendable {
  /// Of team A's lead, or of the total.
  public enum Projection: Equatable, Sendable {
    /// As a book would set it, so that either side is an even bet.
    case line(Double)
    case mean(Double)

    public var value: Double {
      switch self {
      case .line(let value), .mean(let value): value
      }
    }

    fileprivate var opposite: Projection { if case .line = self { .line(-value) } else { .mean(-value) } }
  }

  /// Of the results. They add up to one, unless only one is known.
  public var chances = BySelection<Double>()
  public var lead, total: Projection?

  public init() {}

  /// The markets that it speaks of.
  public var markets: [Market] {
    [chances.isEmpty ? nil : .moneyline, lead.map { _ in .spread }, total.map { _ in .total }].compactMap(\.self)
  }

  public func swapped(if isSwapped: Bool) -> Forecast {
    var forecast = self
    if isSwapped { (forecast.chances, forecast.lead) = (chances.swapped, lead?.opposite) }
    return forecast
  }

  /// Takes what the other says of one market.
  public mutating func take(_ market: Market, from other: Forecast) {
    switch market {
    case .moneyline: chances = other.chances
    case .spread: lead = other.lead
    case .total: total = other.total
    case .yesNo, .outright: break
    }
  }

  /// Whether the two say the same of a market, as a row for each team may.
  public func agrees(with other: Forecast, in market: Market) -> Bool {
    func figure(_ forecast: Forecast) -> Double? {
      switch market {
      case .moneyline: forecast.chances[.teamA] ?? forecast.chances[.teamB].map { 1 - $0 }
      case .spread: forecast.lead?.value
      case .total: forecast.total?.value
      case .yesNo, .outright: nil
      }
    }
    return ((figure(self) ?? 0) - (figure(other) ?? 0)).magnitude < 0.011
  }

  /// With the third result worked out from the two that are given. Nil where they cannot be one game's.
  public static func whole(_ given: BySelection<Double>) -> BySelection<Double>? {
    guard given.values.count > 1 else { return given }
    let rounding = 0.0201
    var chances = given
    let rest = 1 - given.values.reduce(0, +)
    if let missing = Selection.results.first(where: { given[$0] == nil }), rest > (missing == .draw ? rounding : 0) {
      chances[missing] = rest
    }
    let sum = chances.values.reduce(0, +)
    return (sum - 1).magnitude <= rounding ? chances.map { $0 / sum } : nil
  }
}
