import OddsCore

/// What a venue offers on one market of a game, at one line.
struct Rung {
  var prices = Prices()
  var liquidity = Liquidity()
  var fee: Fee?
  /// Some of it is closed to trading.
  var isHalted = false

  var isPriced: Bool { !prices.isEmpty || !liquidity.lay.isEmpty }

  var mirrored: Rung {
    var rung = self
    rung.prices = prices.mirrored
    rung.liquidity = liquidity.mirrored
    return rung
  }

  /// Keeps the better price, and of two equal ones the larger.
  mutating func offer(_ price: Price?, on outcome: Outcome, stake: Money? = nil) {
    guard let price else { return }
    let size = stake?.amount
    if let held = prices[outcome], (held, liquidity.sizes[outcome] ?? 0) >= (price, size ?? 0) { return }
    prices[outcome] = price
    liquidity.sizes[outcome] = size
    liquidity.currency = stake?.currency ?? liquidity.currency
  }

  /// Keeps the shorter price, which is the better one to lay at.
  mutating func offerLay(_ price: Price?, on outcome: Outcome, stake: Money?) {
    guard let price, price <= liquidity.lay[outcome] ?? price else { return }
    liquidity.lay[outcome] = price
    liquidity.laySizes[outcome] = stake?.amount
    liquidity.currency = stake?.currency ?? liquidity.currency
  }
}
