import OddsModel

/// The books that judge the prices of one line: those that quote it, and those that have been moved to it.
///
/// By `auto`, books with the same prices count once, and each edge is measured by the cautious rules of `Reference`.
/// By any other method every book counts, and the reference is their median.
struct FairPrice: Sendable {
  let moved: [MovedQuote]

  private let quoted: QuotedLine
  private let isCautious: Bool
  private let usesChosenBook: Bool
  private var chosenRow: Int?
  /// After the selections' chances comes a column of shifts, where any book has been moved.
  private var all = Consensus.empty, sharps = Consensus.empty
  /// With equal prices each counted. Empty for a moneyline, and where no two are equal.
  private var every = Consensus.empty
  private let movedBooks: Int

  init(of quoted: QuotedLine, moved: [MovedQuote], rules: PricingRules) {
    (self.quoted, self.moved) = (quoted, moved)
    isCautious = rules.method == .auto
    usesChosenBook = rules.sharp != nil
    movedBooks = moved.count(where: \.role.counts)
    let rows = quoted.standings.count + moved.count
    if usesChosenBook {
      chosenRow =
        quoted.standings.lastIndex { $0.isChosenSharp && $0.role != .none }
        ?? moved.firstIndex(where: \.isChosenSharp).map { quoted.standings.count + $0 }
    }
    let columns = shiftColumn + (moved.isEmpty ? 0 : 1)
    all = Consensus(rows: rows, columns: columns, where: { role(at: $0).counts }, value: { value($0, $1) })
    sharps = Consensus(rows: rows, columns: shiftColumn, where: { role(at: $0) == .sharp }, value: { value($0, $1) })
    if quoted.market.bet.market.hasLine, (0..<rows).contains(where: { role(at: $0) == .copy }) {
      every = Consensus(rows: rows, columns: shiftColumn, where: { role(at: $0) != .none }, value: { value($0, $1) })
    }
  }

  /// For one of the line's own quotes, without its book and its copies. `onceMoved` asks what it would be at some other
  /// price, where the books that now share its prices would judge it too.
  func reference(for row: Int, column: Int, onceMoved: Bool = false) -> Reference? {
    let quote = quoted.standings[row]
    if quote.isChosenSharp { return nil }
    return reference(
      without: quote.role != .none ? row : movedRow(of: quote.book), hasSharpTwin: quote.hasSharpTwin, column: column,
      onceMoved: onceMoved)
  }

  /// For a price that is not on the board, at a book that may have others.
  func reference(forPriceAt book: Book.ID?, column: Int) -> Reference? {
    let own = quoted.standings.indices.filter { quoted.standings[$0].book == book }
    if let row = own.first(where: { role(at: $0) != .none }) ?? own.first {
      return reference(for: row, column: column, onceMoved: true)
    }
    guard !moved.contains(where: { $0.book == book && $0.isChosenSharp }) else { return nil }
    return reference(without: book.flatMap(movedRow), hasSharpTwin: false, column: column, onceMoved: false)
  }

  private func movedRow(of book: Book.ID) -> Int? {
    moved.firstIndex { $0.book == book && $0.role.counts }.map { quoted.standings.count + $0 }
  }

  private func reference(without ownRow: Int?, hasSharpTwin: Bool, column: Int, onceMoved: Bool) -> Reference? {
    if usesChosenBook { return chosenRow.map { chosenReference(at: $0, column: column) } }
    let isOwnMoved = ownRow ?? -1 >= quoted.standings.count
    func own(_ column: Int) -> Double? { ownRow.map { value($0, column) } }
    let isCounted = ownRow.map { !(onceMoved && !isOwnMoved && hasCopy($0)) } == true
    func counted(_ column: Int) -> Double? { isCounted ? own(column) : nil }
    guard let median = all.median(column, without: counted(column)) else { return nil }

    var reference = Reference(median: median, books: all.count - (isCounted ? 1 : 0))
    if movedBooks > (isOwnMoved ? 1 : 0) {
      reference.shift = all.median(shiftColumn, without: counted(shiftColumn))?.magnitude
    }
    guard isCautious, let lowest = all.lowest(column, without: counted(column)) else {
      let sum = quoted.chances.columns.reduce(0) { $0 + (all.median($1, without: own($1)) ?? 0) }
      reference.median /= sum
      return sum > 0 ? reference : nil
    }
    // Most lines are -110 on both sides, so a few books that differ must not outvote many that agree.
    reference.median = min(median, every.median(column, without: own(column)) ?? 1)
    (reference.rule, reference.lowest) = (.soft, min(lowest, reference.median))
    let ownSharp = hasSharpTwin || ownRow.map(role) == .sharp ? own(column) : nil
    if let sharp = sharps.lowest(column, without: (every.count > 0 || onceMoved) && hasSharpTwin ? nil : ownSharp) {
      (reference.rule, reference.sharp) = (.sharp, sharp)
    } else if let ownSharp {
      (reference.rule, reference.sharp) = (.ownSharp, ownSharp)
    }
    if reference.rule != .sharp, reference.books < Reference.enoughSoftBooks { reference.shortfall = .fewBooks }
    return reference
  }

  private var shiftColumn: Int { quoted.chances.columns.count }

  private func hasCopy(_ row: Int) -> Bool {
    role(at: row) != .none
      && quoted.standings.indices.contains { other in
        role(at: other) == .copy && quoted.chances.columns.allSatisfy { value(other, $0) == value(row, $0) }
      }
  }

  private func chosenReference(at row: Int, column: Int) -> Reference {
    var reference = Reference(median: value(row, column), books: 1)
    if row >= quoted.standings.count { reference.shift = value(row, shiftColumn).magnitude }
    return reference
  }

  /// The rows of the moved books follow those of the line's own quotes.
  private func role(at row: Int) -> Standing.Role {
    row < quoted.standings.count ? quoted.standings[row].role : moved[row - quoted.standings.count].role
  }

  private func value(_ row: Int, _ column: Int) -> Double {
    guard row >= quoted.standings.count else { return column == shiftColumn ? 0 : quoted.chances[row, column] }
    let quote = moved[row - quoted.standings.count]
    return column == shiftColumn ? quote.shift : quote.chance(column: column)
  }
}
