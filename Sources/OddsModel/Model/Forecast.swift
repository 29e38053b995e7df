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

  public func followed(by later: Forecast) -> Forecast {
    var both = later
    if later.chances.values.count < chances.values.count { both.chances = chances }
    // A row for each team gives one chance at a time.
    if chances.values.count == 1, later.chances.values.count == 1, chances.selections != later.chances.selections {
      both.chances = Self.whole(BySelection(Selection.results) { later.chances[$0] ?? chances[$0] }) ?? later.chances
    }
    (both.lead, both.total) = (later.lead ?? lead, later.total ?? total)
    return both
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
