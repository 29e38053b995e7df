/// A quote's probabilities by the default method, kept since they take far longer to work out than to compare.
struct Chances: Sendable {
  private static let whole = 4_294_967_295.0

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

/// The chances of recent prices. Books quote from a short list of them, so most have been seen before.
struct ChanceMemo: Sendable {
  private static let bits: UInt64 = 12

  private var entries: [(prices: Prices, chances: Chances)] = []

  @inline(__always) mutating func chances(of offer: Offer) -> Chances {
    guard offer.isComplete else { return Chances() }
    if entries.isEmpty { entries = Array(repeating: (Prices(), Chances()), count: 1 << Self.bits) }
    let steps = offer.prices.steps
    let mixed = (UInt64(steps.teamA) << 32 | UInt64(steps.teamB &+ steps.draw &* 31)) &* 0x9E37_79B9_7F4A_7C15
    let index = Int(mixed >> (64 - Self.bits))
    if entries[index].prices != offer.prices { entries[index] = (offer.prices, Chances(of: offer)) }
    return entries[index].chances
  }
}
