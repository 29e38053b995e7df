/// A quote's probabilities by the default method, kept since they take far longer to work out than to compare.
struct Chances: Sendable {
  private static let whole = Double(UInt32.max)

  private var teamA: UInt32 = 0
  private var teamB: UInt32 = 0

  /// Not yet worked out.
  init() {}

  init(of offer: Offer) {
    guard offer.isComplete else { return }
    let probabilities = Devig.auto.probabilities(offer.prices)
    teamA = UInt32(probabilities.teamA * Self.whole)
    teamB = UInt32(probabilities.teamB * Self.whole)
  }

  /// For the complete offer that they belong to.
  @inline(__always) func probabilities(of offer: Offer) -> PerOutcome<Double> {
    let known = teamA == 0 && teamB == 0 ? Chances(of: offer) : self
    let first = Double(known.teamA) / Self.whole
    let second = Double(known.teamB) / Self.whole
    return PerOutcome(first, offer.isThreeWay ? max(0, 1 - first - second) : 0, second)
  }
}
