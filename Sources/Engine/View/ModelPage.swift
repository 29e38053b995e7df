import Analysis

/// One screenful of the user's model.
package struct ModelPage: Sendable {
  package let places: Range<Int>
  package let rows: [ModelReport]

  init(rows wanted: Range<Int>, on priced: PricedBoard) {
    let order = priced.modelOrder
    places = wanted.clamped(to: order.indices)
    rows = order[places].compactMap(priced.modelReport)
  }
}
