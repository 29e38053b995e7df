/// The books that stand behind the fair price of one line.
///
/// By `auto`, books with the same prices count once, and each edge is measured by the cautious rules of `Reference`.
/// By any other method every book counts, and the reference is their median.
struct FairPrice: Sendable {
  /// An exchange with a wider margin has too little money in it to be sharp.
  private static let liquidMargin = 0.04

  private let isCautious: Bool
  private let usesChosenBook: Bool
  private let chosenRow: Int?
  private let all: Consensus
  private let sharps: Consensus

  /// Gives each quote its role.
  init(of quotes: inout [Standing], chances: Chances, rules: PricingRules) {
    isCautious = rules.method == .auto
    usesChosenBook = rules.sharp != nil
    for row in quotes.indices { quotes[row].role = Self.role(of: quotes[row], isCautious: isCautious) }
    if isCautious { Self.markCopies(among: &quotes, chances: chances) }
    chosenRow = quotes.lastIndex { $0.isChosenSharp && $0.role != .none }
    all = Consensus(of: quotes, chances: chances) { $0.role == .soft || $0.role == .sharp }
    sharps = Consensus(of: quotes, chances: chances) { $0.role == .sharp }
  }

  /// Without the quote's own book, and its copies.
  func reference(for quote: Standing, row: Int, column: Int, chances: Chances) -> Reference? {
    if usesChosenBook {
      return quote.isChosenSharp ? nil : chosenRow.map { Reference(median: chances[$0, column], books: 1) }
    }
    func own(_ column: Int) -> Double? { quote.role == .none ? nil : chances[row, column] }
    let books = all.count - (quote.role == .none ? 0 : 1)
    guard let median = all.median(column, without: own(column)) else { return nil }
    guard isCautious, let lowest = all.lowest(column, without: own(column)) else {
      let sum = chances.columns.reduce(0) { $0 + (all.median($1, without: own($1)) ?? 0) }
      return sum > 0 ? Reference(median: median / sum, books: books) : nil
    }
    var reference = Reference(rule: .soft, median: median, lowest: lowest, books: books)
    if let sharp = sharps.lowest(column, without: quote.hasSharpPrices ? own(column) : nil) {
      reference.rule = .sharp
      reference.sharp = sharp
    } else if quote.hasSharpPrices {
      reference.rule = .ownSharp
      reference.sharp = chances[row, column]
    }
    return reference
  }

  /// The best guess at the true chances, with no caution in it, and how many books it rests on.
  func estimate(from quotes: [Standing], chances: Chances) -> (chances: [Double], books: Int)? {
    let witnesses = sharps.count > 0 ? sharps : all
    let books =
      isCautious && witnesses.count > 0
      ? witnesses
      : Consensus(of: quotes, chances: chances) { $0.isInformative && ($0.isChosenSharp || !usesChosenBook) }
    let medians = chances.columns.compactMap { books.median($0) }
    // Medians taken selection by selection can all be zero.
    let sum = medians.reduce(0, +)
    return sum > 0 ? (medians.map { $0 / sum }, books.count) : nil
  }

  private static func role(of quote: Standing, isCautious: Bool) -> Standing.Role {
    let isBelieved = quote.doubt == nil || !isCautious && (quote.doubt == .traded || quote.doubt == .thin)
    guard quote.exclusion == nil, isBelieved, let margin = quote.margin,
      margin <= PricingRules.widestMargin || quote.isChosenSharp
    else { return .none }
    let kind = quote.kind
    return isCautious && (kind == .sharp || kind == .exchange && margin <= liquidMargin) ? .sharp : .soft
  }

  /// Sharp books go first, so that it is the soft one of a pair that counts as the copy.
  private static func markCopies(among quotes: inout [Standing], chances: Chances) {
    var originals: [(row: Int, chance: Double)] = []
    originals.reserveCapacity(quotes.count)
    for role in [Standing.Role.sharp, .soft] {
      for row in quotes.indices where quotes[row].role == role {
        let chance = chances[row, 0]
        let original = originals.first { $0.chance == chance && chances.haveSamePrices($0.row, row) }?.row
        quotes[row].hasSharpPrices = quotes[original ?? row].role == .sharp
        if original == nil { originals.append((row, chance)) } else { quotes[row].role = .copy }
      }
    }
  }
}
