import OddsModel

/// The price of each selection that pays most after fees at the user's books. Of equal ones, the first stays.
package struct BestPrices: Equatable, Sendable {
  private struct Best: Equatable {
    let selection: Selection
    /// Its quote's place among those of the line.
    let row: Int
    let price: Price
    let net: Double
    let book: Book
    let links: SlipLinks
    let doubt: Doubt?
  }

  private var all: [Best] = []
  /// After fees. Nil where a selection has no price.
  package private(set) var margin: Double?

  /// Among the quotes of a line that count.
  init(at line: QuotedLine, held: [HeldQuote], where counts: (Standing) -> Bool) {
    let (selections, standings, chances) = (line.selections, line.standings, line.chances)
    all = chances.columns.compactMap { column in
      var best: (row: Int, offer: Chances.Offer)?
      for row in standings.indices where counts(standings[row]) {
        if let offer = chances.offer(row, column), offer.net > best?.offer.net ?? 0 { best = (row, offer) }
      }
      return best.map { row, offer in
        Best(
          selection: selections[column], row: row, price: offer.level.price, net: offer.net,
          book: held[standings[row].place].quote.book, links: held[standings[row].place].quote.links,
          doubt: standings[row].doubt(at: offer.level))
      }
    }
    margin = all.count == selections.count ? all.reduce(0) { $0 + 1 / $1.net } - 1 : nil
  }

  var rows: [Int] { all.map(\.row) }
  func row(of selection: Selection) -> Int? { all.first { $0.selection == selection }?.row }

  package var isEmpty: Bool { all.isEmpty }
  package var prices: Prices { bySelection(\.price) }
  package var books: BySelection<Book> { bySelection(\.book) }

  package var links: BySelection<SlipLink> { bySelection { $0.links[$0.selection] } }

  /// Why one of them is not firm.
  package var doubt: Doubt? { all.lazy.compactMap(\.doubt).first }

  private func bySelection<Value>(_ value: (Best) -> Value?) -> BySelection<Value> {
    var values = BySelection<Value>()
    for best in all { values[best.selection] = value(best) }
    return values
  }
}
