import Platform

/// The books that stand behind the fair price of one line.
///
/// By `auto`, books with the same prices count once, and each edge is measured by the cautious rules of `Reference`.
/// By any other method every book counts, and the reference is their median.
struct FairPrice: Sendable {
  /// The books that have the same prices.
  private struct Copies {
    let prices: Prices
    var books: Int16 = 0
    var sharpBooks: Int16 = 0
  }

  let isCautious: Bool
  private let usesChosenBook: Bool
  private var all = Consensus()
  private var sharps = Consensus()
  private var counted = ContiguousArray<Copies>()
  private var chosen: PerOutcome<Double>?

  init(rules: PricingRules) {
    isCautious = rules.method == .auto
    usesChosenBook = rules.sharp != nil
  }

  mutating func removeAll() {
    all.removeAll()
    sharps.removeAll()
    counted.removeAll(keepingCapacity: true)
    chosen = nil
  }

  /// Returns whether another book has the same prices already. A quote that is no witness changes nothing.
  @discardableResult
  @inline(__always) mutating func add(_ seat: Seat) -> Bool {
    guard seat.isWitness else { return false }
    if seat.isChosenSharp { chosen = seat.probabilities }
    let before = count(seat.prices, isSharp: seat.isSharp, as: 1)
    if before.books == 0 { all.add(seat.probabilities) }
    if seat.isSharp, before.sharpBooks == 0 { sharps.add(seat.probabilities) }
    return before.books > 0
  }

  /// Returns false where every other book's reference is as it was, because both quotes are soft copies.
  @inline(__always) mutating func replace(_ old: Seat, with new: Seat) -> Bool {
    let wasCopy = remove(old)
    let isCopy = add(new)
    return !wasCopy || !isCopy || old.isSharp || new.isSharp
  }

  /// Undoes `add`, and returns whether another book still has the same prices.
  @inline(__always) private mutating func remove(_ seat: Seat) -> Bool {
    guard seat.isWitness else { return false }
    if seat.isChosenSharp { chosen = nil }
    let before = count(seat.prices, isSharp: seat.isSharp, as: -1)
    if before.books <= 1 { all.remove(seat.probabilities) }
    if seat.isSharp, before.sharpBooks == 1 { sharps.remove(seat.probabilities) }
    return before.books > 1
  }

  /// Gives the line's usable quotes their roles, and the firm ones their references.
  func showWorking(in appraisals: inout [Appraisal], at line: Line) {
    let usable = appraisals.indices.filter { appraisals[$0].offer.line == line && appraisals[$0].exclusion == nil }
    let seats = usable.map { (index: $0, seat: Seat(appraisals[$0], isCautious: isCautious)) }
    var seen: [Prices] = []
    // Sharp books go first, so that it is the soft one of a pair that counts as the copy.
    for (index, seat) in seats.filter(\.seat.isSharp) + seats.filter({ !$0.seat.isSharp }) {
      if !appraisals[index].firmPrices.isEmpty { appraisals[index].reference = reference(for: seat) }
      guard seat.isWitness else { continue }
      let isCopy = isCautious && seen.contains(seat.prices)
      appraisals[index].role = isCopy ? .copy : seat.isSharp ? .sharp : .soft
      if !isCopy { seen.append(seat.prices) }
    }
  }

  @inline(__always) func prefetch(books: Int) {
    MemoryRange(first: books, of: counted).prefetch()
    all.prefetch(books: books)
  }

  /// Without the quote's own book, and its copies.
  @inline(__always) func reference(for seat: Seat) -> Reference? {
    if usesChosenBook {
      return seat.isChosenSharp ? nil : chosen.map { Reference(median: $0, books: 1) }
    }
    let own = seat.isWitness ? seat.probabilities : nil
    let books = all.count - (own == nil ? 0 : 1)
    guard let median = all.median(without: own) else { return nil }
    guard isCautious, let lowest = all.lowest(without: own) else {
      return median.scaled.map { Reference(median: $0, books: books) }
    }

    var reference = Reference(rule: .soft, median: median, lowest: lowest, books: books)
    let prices = seat.prices

    let isAmongSharps = own != nil && sharps.count > 0 && counted.contains { $0.prices == prices && $0.sharpBooks > 0 }
    if let sharp = sharps.lowest(without: isAmongSharps ? own : nil) {
      reference.rule = .sharp
      reference.sharp = sharp
    } else if isAmongSharps {
      reference.rule = .ownSharp
      reference.sharp = seat.probabilities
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

  /// Counts a book in or out, and returns how many had its prices before. Only the cautious method looks for copies.
  @inline(__always) private mutating func count(_ prices: Prices, isSharp: Bool, as weight: Int16) -> Copies {
    guard isCautious else { return Copies(prices: prices) }
    let index = counted.firstIndex { $0.prices == prices } ?? counted.count
    if index == counted.count { counted.append(Copies(prices: prices)) }
    let before = counted[index]
    let after = Copies(
      prices: prices, books: before.books + weight, sharpBooks: before.sharpBooks + (isSharp ? weight : 0))
    counted[index] = after.books > 0 ? after : counted[counted.count - 1]
    if after.books == 0 { counted.removeLast() }
    return before
  }
}
