/// A usable quote, with just what it takes to weigh it against the others at its line.
struct Seat: Sendable {
  /// An exchange with a wider margin has too little money in it to be sharp.
  private static let liquidMargin = 0.04

  let probabilities: PerOutcome<Double>
  let changedAt: Instant
  let prices: Prices
  let book: BookID
  let doubts: PerOutcome<Doubt?>
  /// The outcome that its book has lately shortened.
  let move: Outcome?
  let isBettable: Bool
  /// It has a say in the fair price.
  let isWitness: Bool
  let isSharp: Bool
  let isChosenSharp: Bool
  let fee: Fee

  /// `isCautious` is for the method `auto`.
  @inline(__always) init(_ appraisal: borrowing Appraisal, isCautious: Bool) {
    probabilities = appraisal.probabilities
    changedAt = appraisal.changedAt
    prices = appraisal.offer.prices
    book = appraisal.book
    doubts = appraisal.doubts
    move = appraisal.doubt == .repeated ? nil : Steam.move(of: appraisal.drift)
    isBettable = appraisal.isBettable
    isChosenSharp = appraisal.isChosenSharp
    fee = appraisal.fee

    let margin = appraisal.offer.margin ?? .infinity
    let doubt = appraisal.doubt
    let isChosen = appraisal.isChosenSharp
    let isBelieved = doubt == nil || !isCautious && (doubt == .traded || doubt == .thin)
    isWitness = isBelieved && (margin <= PricingRules.widestMargin || isChosen && margin.isFinite)
    let kind = appraisal.kind
    isSharp = isCautious && (kind == .sharp || kind == .exchange && margin <= Self.liquidMargin)
  }

  var isFirm: Bool { doubts.teamA == nil && doubts.draw == nil && doubts.teamB == nil }
}
