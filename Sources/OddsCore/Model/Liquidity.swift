/// An amount of money for each outcome, any of which may be unknown. They are kept in hundredths, rounded down.
package struct Sizes: Equatable, Sendable {
  private var hundredths = PerOutcome(all: UInt32.max)

  package init() {}

  package subscript(outcome: Outcome) -> Double? {
    get { hundredths[outcome] == .max ? nil : Double(hundredths[outcome]) / 100 }
    set { hundredths[outcome] = newValue.flatMap { $0 >= 0 ? UInt32(min($0 * 100 + 1e-6, 4e9)) : nil } ?? .max }
  }

  /// Under one unit of stake is on offer.
  func isThin(_ outcome: Outcome) -> Bool { hundredths[outcome] < 100 }

  var mirrored: Sizes {
    var sizes = self
    sizes.hundredths = hundredths.mirrored
    return sizes
  }
}

/// What an exchange adds to a quote: how much can be staked at each price, and the prices for laying.
package struct Liquidity: Equatable, Sendable {
  package var sizes = Sizes()
  package var lay = Prices()
  package var laySizes = Sizes()
  package var currency: Currency?

  package init() {}

  package func available(on outcome: Outcome) -> Money? { sizes[outcome].map { Money($0, in: currency) } }

  package var mirrored: Liquidity {
    var other = self
    other.sizes = sizes.mirrored
    other.lay = lay.mirrored
    other.laySizes = laySizes.mirrored
    return other
  }
}
