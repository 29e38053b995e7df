import OddsModel

/// What one side of one quote is worth.
package struct Edge: Equatable, Sendable {
  /// The expected profit of a unit stake, after the fee.
  package private(set) var size: Double
  package let selection: Selection
  package let reference: Reference
  /// Its quote's place among those of its line.
  let row: Int
  /// A size that is not known is no limit.
  private let available: Double
  let net: Double

  init(of offer: Chances.Offer, on selection: Selection, row: Int, against reference: Reference) {
    (size, net) = (offer.net * reference.chance - 1, offer.net)
    available = offer.level.size ?? .infinity
    (self.selection, self.row, self.reference) = (selection, row, reference)
  }

  func rewarded(with reward: Reward?) -> Edge {
    var edge = self
    if reward != nil { edge.size = Payoff(net: net, reward: reward).edge(at: reference.chance) }
    return edge
  }

  /// It is above nothing, and has the evidence that value needs.
  package var isSignal: Bool { size > 0 && reference.shortfall == nil }
  /// False for one above nothing that lacks the evidence of a signal.
  package var isSound: Bool { isSignal || size <= 0 }
  package var isModelled: Bool { reference.isModelled }

  /// Why it is above nothing and yet no signal.
  package var why: String? { size > 0 ? reference.shortfall?.reason : nil }

  package func isValue(by rules: PricingRules) -> Bool { size >= rules.valueEdge && reference.shortfall == nil }

  /// A signal comes before any edge that is none. Of equal ones, it is the one with most on offer.
  package func isBetter(than other: Edge?) -> Bool {
    other.map { (isSignal ? 1 : 0, size, available) > ($0.isSignal ? 1 : 0, $0.size, $0.available) } ?? true
  }
}
