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

/// A code such as GBP or USDC. It holds no reference, so the board can copy it as bytes.
package struct Currency: Hashable, Sendable {
  private let letters: UInt32

  package static let pounds = Currency("GBP")
  package static let dollars = Currency("USD")

  package init?(_ text: String) {
    let code = ["£": "GBP", "$": "USD", "€": "EUR"][text] ?? text.uppercased()
    guard (3...4).contains(code.utf8.count), code.utf8.allSatisfy({ (65...90).contains($0) }) else { return nil }
    letters = code.utf8.reduce(0) { $0 << 8 | UInt32($1) }
  }

  package var code: String {
    String(decoding: [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: letters >> $0) }.filter { $0 != 0 }, as: UTF8.self)
  }
}

package struct Money: Equatable, Sendable {
  package var amount: Double
  package var currency: Currency?

  package init(_ amount: Double, in currency: Currency?) {
    self.amount = amount
    self.currency = currency
  }

  /// "£0.03", "$1250", "38k CHF". It is never more than the amount.
  package var text: String {
    let (unit, suffix) = amount >= 1e7 ? (1e6, "m") : amount >= 1e4 ? (1e3, "k") : (1, "")
    let number =
      amount < 10 ? ((amount * 100 + 1e-6).rounded(.down) / 100).fixed(2) : (amount / unit).rounded(.down).fixed(0)
    guard let code = currency?.code else { return number + suffix }
    return ["GBP": "£", "USD": "$", "EUR": "€"][code].map { $0 + number + suffix } ?? "\(number)\(suffix) \(code)"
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

  var mirrored: Liquidity {
    var other = self
    other.sizes = sizes.mirrored
    other.lay = lay.mirrored
    other.laySizes = laySizes.mirrored
    return other
  }
}

/// The order book of an exchange's moneyline. It is only shown: signals go by the quotes' own sizes.
package struct Depth: Equatable, Sendable {
  package struct Level: Equatable, Sendable {
    package var back = Prices()
    package var backSizes = Sizes()
    package var lay = Prices()
    package var laySizes = Sizes()

    package init() {}
  }

  package static let mostLevels = 3

  /// The best first.
  package var levels: [Level] = []
  package var traded = Sizes()

  package init() {}

  package var mirrored: Depth {
    var depth = self
    for (index, level) in levels.enumerated() {
      depth.levels[index].back = level.back.mirrored
      depth.levels[index].backSizes = level.backSizes.mirrored
      depth.levels[index].lay = level.lay.mirrored
      depth.levels[index].laySizes = level.laySizes.mirrored
    }
    depth.traded = traded.mirrored
    return depth
  }
}
