/// Decimal odds, above 1 and in steps of 0.00001.
public struct Price: Hashable, Comparable, Sendable {
  public static let scale = 100_000.0
  public let steps: UInt32

  public init?(_ decimal: Double) {
    // With the half, cutting off the fraction rounds it, and spares a call to the maths library.
    let steps = decimal * Self.scale + 0.5
    guard steps >= Self.scale + 1, steps < 40_000 * Self.scale + 1 else { return nil }
    self.steps = UInt32(steps)
  }

  public init?(american: Double) {
    guard american.magnitude >= 100 else { return nil }
    self.init(1 + (american > 0 ? american / 100 : 100 / -american))
  }

  init(steps: UInt32) { self.steps = steps }

  public var decimal: Double { Double(steps) / Self.scale }
  public var impliedProbability: Double { Self.scale / Double(steps) }

  /// The American price or the fraction that it was rounded from. Five decimals of -110 would pay 9999.99 on 11000.
  public var exact: Double {
    guard steps % 1000 != 0 else { return decimal }
    let american = 1 + 100 / (100 / (decimal - 1)).rounded()
    let fractions = (1...100).lazy.map { (decimal * Double($0)).rounded() / Double($0) }
    if let fraction = fractions.first(where: { Price($0) == self }) { return fraction }
    return Price(american) == self ? american : decimal
  }

  public static func < (a: Price, b: Price) -> Bool { a.steps < b.steps }
}

/// The prices of one market, any of which may be missing.
public typealias Prices = BySelection<Price>

extension Prices {
  /// The sum of the inverses less one, or nil if one of these has no price.
  public func margin(over selections: [Selection]) -> Double? {
    selections.allSatisfy { self[$0] != nil } ? impliedTotal - 1 : nil
  }

  /// A selection's share of what all the prices imply.
  public func share(of selection: Selection) -> Double { (self[selection]?.impliedProbability ?? 0) / impliedTotal }

  /// Least for two sides that are tight and near even money, as those of a main line are.
  public func distanceFromEven(in market: Market) -> Double {
    market.selections(withDraw: false).reduce(0) { $0 + ((self[$1]?.impliedProbability ?? 0) - 0.5).magnitude }
  }

  public var impliedTotal: Double { values.reduce(0) { $0 + $1.impliedProbability } }
}
