/// The books that stand behind the fair price of one line.
///
/// By `auto`, books with the same prices count once, and each edge is measured by the cautious rules of `Reference`.
/// By any other method every book counts, and the reference is their median.
struct FairPrice {
  /// An exchange with a wider margin has too little money in it to be sharp.
  private static let liquidMargin = 0.04

  private let isCautious: Bool
  private let usesChosenBook: Bool
  private var all = Consensus()
  private var sharps = Consensus()
  private var counted: [(prices: Prices, isSharp: Bool)] = []
  private var chosen: PerOutcome<Double>?

  init(rules: PricingRules) {
    isCautious = rules.method == .auto
    usesChosenBook = rules.sharp != nil
  }

  /// Takes the line's witnesses, and gives each its role.
  mutating func gather(_ appraisals: inout [Appraisal], at line: Line) {
    all.removeAll()
    sharps.removeAll()
    counted.removeAll(keepingCapacity: true)
    chosen = nil
    // Sharp books go first, so that it is the soft one of a pair that counts as the copy.
    if isCautious { gather(&appraisals, at: line, sharp: true) }
    gather(&appraisals, at: line, sharp: false)
  }

  private mutating func gather(_ appraisals: inout [Appraisal], at line: Line, sharp: Bool) {
    for index in appraisals.indices where appraisals[index].offer.line == line {
      guard isSharp(appraisals[index]) == sharp, isWitness(appraisals[index]) else { continue }
      appraisals[index].role = add(appraisals[index], isSharp: sharp)
    }
  }

  /// Without the quote's own book, and its copies.
  @inline(__always) func reference(for appraisal: borrowing Appraisal) -> Reference? {
    if usesChosenBook {
      return appraisal.isChosenSharp ? nil : chosen.map { Reference(median: $0, books: 1) }
    }
    let role = appraisal.role
    let own = role == .none ? nil : appraisal.probabilities
    let books = all.count - (own == nil ? 0 : 1)
    guard let median = all.median(without: own) else { return nil }
    guard isCautious, let lowest = all.lowest(without: own) else {
      return median.scaled.map { Reference(median: $0, books: books) }
    }

    var reference = Reference(rule: .soft, median: median, lowest: lowest, books: books)
    let prices = appraisal.offer.prices
    let isAmongSharps = role == .sharp || role == .copy && counted.contains { $0 == (prices, true) }
    if let sharp = sharps.lowest(without: isAmongSharps ? own : nil) {
      reference.rule = .sharp
      reference.sharp = sharp
    } else if isAmongSharps {
      reference.rule = .ownSharp
      reference.sharp = appraisal.probabilities
    }
    return reference
  }

  /// No book's reference gives more than this. Leaving one book out moves any other by at most one place.
  var ceiling: PerOutcome<Double> {
    guard isCautious, all.count > 3 else { return PerOutcome(all: 1) }
    let median = all.values(at: all.count / 2 + 1)
    let lowest = all.values(at: 1)
    let sharp = sharps.count == 0 ? PerOutcome(all: 0) : sharps.values(at: min(1, sharps.count - 1))
    return PerOutcome { max(sharp[$0], (median[$0] + lowest[$0]) / 2) }
  }

  /// The best guess at the true chances, with no caution in it, and how many books it rests on.
  func estimate(from appraisals: [Appraisal], at line: Line) -> (chances: PerOutcome<Double>?, books: Int) {
    let usable = appraisals.filter { $0.informs(line) }
    if usesChosenBook { return (usable.first(where: \.isChosenSharp)?.probabilities, 1) }
    if isCautious, let median = sharps.median() ?? all.median() {
      return (median.scaled, sharps.count > 0 ? sharps.count : all.count)
    }
    var consensus = Consensus()
    for appraisal in usable { consensus.add(appraisal.probabilities) }
    return (consensus.median()?.scaled, usable.count)
  }

  @inline(__always) private func isSharp(_ appraisal: Appraisal) -> Bool {
    guard isCautious else { return false }
    return appraisal.kind == .sharp || appraisal.kind == .exchange && appraisal.offer.margin ?? 1 <= Self.liquidMargin
  }

  @inline(__always) private func isWitness(_ appraisal: Appraisal) -> Bool {
    let isBelieved = appraisal.doubt == nil || !isCautious && (appraisal.doubt == .traded || appraisal.doubt == .thin)
    guard appraisal.exclusion == nil, isBelieved, let margin = appraisal.offer.margin else { return false }
    return appraisal.isChosenSharp || margin <= PricingRules.widestMargin
  }

  @inline(__always) private mutating func add(_ appraisal: Appraisal, isSharp: Bool) -> Appraisal.Role {
    if appraisal.isChosenSharp { chosen = appraisal.probabilities }
    if isCautious {
      guard !counted.contains(where: { $0.prices == appraisal.offer.prices }) else { return .copy }
      counted.append((appraisal.offer.prices, isSharp))
    }
    all.add(appraisal.probabilities)
    if isSharp { sharps.add(appraisal.probabilities) }
    return isSharp ? .sharp : .soft
  }
}
