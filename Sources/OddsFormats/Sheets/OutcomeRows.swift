import OddsModel

/// Gathers quotes from rows that name their outcomes: one a row, or two side by side.
struct OutcomeRows {
  private struct Columns {
    let label, price: Int
    let line: Int?
    /// Set where each book has a column.
    var book: Book?
  }

  private struct Side {
    let book: Book
    let outcome: Selection
    let line: Line?
    /// Nil for a blank.
    let cell: Cell?
  }

  private struct Key: Hashable {
    let match: MatchID
    let quote: QuoteKey
  }

  /// Sides that were taken further apart than this are of two snapshots.
  private static let sameSnapshot = Interval.minutes(1)

  private var slots: [Columns]
  private let drawColumn: Int?
  /// The sides of a quote need not be neighbours.
  private var gathered: [Key: [Line: Quote]] = [:]

  init?(columns: [Heading.Role: Int], headings: [Heading]) {
    func price(_ side: Selection, _ field: NativeField) -> Int? { columns[.price(nil, side)] ?? columns[.field(field)] }
    let pairs = [(Selection.teamA, NativeField.teamAOdds), (.teamB, .teamBOdds)].compactMap { side, field in
      columns[.label(side)].flatMap { label in
        price(side, field).map { Columns(label: label, price: $0, line: columns[.line(nil, side)]) }
      }
    }
    if pairs.count == 2 {
      slots = pairs
      drawColumn = price(.draw, .drawOdds)
    } else if let label = columns[.label(nil)], let price = columns[.price(nil, nil)] {
      slots = [
        Columns(
          label: label, price: price,
          line: columns[.field(.line)] ?? columns[.line(nil, nil)] ?? columns[.line(.spread, nil)])
      ]
      drawColumn = nil
    } else if let label = columns[.label(nil)], headings.contains(where: \.mayBeBook),
      PriceColumns.all(in: headings).isEmpty
    {
      func line(of book: String) -> Int? {
        let roles: [Heading.Role?] = [.field(.line), .line(nil, nil), .line(.spread, nil)]
        return headings.firstIndex { $0.book == book && roles.contains($0.role) }
      }
      slots = headings.enumerated().filter(\.element.mayBeBook).map { index, heading in
        Columns(label: label, price: index, line: line(of: heading.book) ?? line(of: ""), book: Book(heading.book))
      }
      drawColumn = nil
    } else {
      return nil
    }
  }

  private var isPaired: Bool { slots.first?.label != slots.last?.label }
  var isEmpty: Bool { slots.isEmpty }
  var hasStrangeBooks: Bool { slots.contains { $0.book?.isKnown == false } }

  /// Drops each column with a strange name whose prices do not add up as a book's do. Each of `bets` is the rows of one.
  mutating func keepBooks(among bets: [[[String]]]) {
    slots.removeAll { slot in
      guard slot.book?.isKnown == false else { return false }
      let isAmerican = PriceNotation.areAmerican(bets.joined().compactMap { Cell($0, slot.price) })
      let sums = bets.compactMap { rows -> Double? in
        let prices = rows.compactMap { Cell($0, slot.price)?.price(isAmerican: isAmerican) }
        return prices.count < 2 ? nil : prices.reduce(0) { $0 + 1 / $1.decimal }
      }
      return !PriceColumns.areABooks(sums)
    }
  }

  var indices: [Int] {
    slots.flatMap { [$0.label, $0.price, $0.line] }.compactMap { $0 } + [drawColumn].compactMap { $0 }
  }

  /// `book` is the name in the row's own column of books.
  func prices(in row: [String], of book: String) -> [SheetLayout.BookPrices] {
    guard slots.first?.book == nil else {
      return slots.map { ($0.book?.name ?? "", Cell(row, $0.price).map { [$0] } ?? []) }
    }
    return [(book, (slots.map(\.price) + [drawColumn]).compactMap { Cell(row, $0) })]
  }

  /// The row's quotes, each with the sides that earlier rows gave it. `quote` has the row's book, bet and time.
  /// A side that cannot be read gives a withdrawal, as its book has moved on, and `badCell` says why.
  /// `areAmerican` has an answer for each of `prices(in:of:)`.
  mutating func quotes(
    in row: [String], like quote: Quote, of match: MatchID, fixture: FixtureFields, areAmerican: [Bool],
    badCell: inout Mistake?
  ) throws(Mistake) -> [Quote] {
    var quotes: [Quote] = []
    var withdrawals: [Quote] = []
    var blanks: [Quote] = []
    for side in try sides(in: row, like: quote, fixture: fixture, areAmerican: areAmerican) {
      var quote = quote
      quote.book = side.book
      quote.line = side.line ?? .zero
      let key = Key(match: match, quote: quote.key.withoutDraw)
      let earlier = side.line.flatMap { gathered[key]?[$0] }
      guard let cell = side.cell else {
        if earlier?.prices[side.outcome] != nil { blanks.append(quote) }
        continue
      }
      guard let line = side.line else {
        badCell = badCell ?? Mistake("a \(quote.bet.market.rawValue) needs its line")
        if !quote.isAlternate { withdrawals.append(quote) }
        continue
      }
      guard let price = cell.price else {
        badCell = badCell ?? Mistake("the price is \((cell.string ?? "").quoted), but must be odds above 1")
        withdrawals.append(quote)
        continue
      }
      if let earlier, earlier.prices[side.outcome] == nil, !isPaired || !quotes.isEmpty,
        Self.isSameSnapshot(earlier, quote)
      {
        quote.prices = earlier.prices
        quote.time = earlier.time.map { max($0, quote.time ?? $0) }
      }
      quote.prices[side.outcome] = price
      gathered[key, default: [:]][line] = quote
      quotes = quotes.filter { $0.book != side.book || $0.line != line } + [quote]
    }
    withdrawals += blanks.filter { blank in !quotes.contains { $0.key.withoutDraw == blank.key } }
    for withdrawal in withdrawals { forget(withdrawal.key, of: match) }
    return quotes.filter { quote in !withdrawals.contains { $0.key == quote.key.withoutDraw } } + withdrawals
  }

  /// So that a later side does not bring back what has been withdrawn.
  mutating func forget(_ quote: QuoteKey, of match: MatchID) {
    gathered[Key(match: match, quote: quote.withoutDraw)] = nil
  }

  private func sides(in row: [String], like quote: Quote, fixture: FixtureFields, areAmerican: [Bool]) throws(Mistake)
    -> [Side]
  {
    func price(in column: Int?, isAmerican: Bool) -> Cell? {
      guard var cell = Cell(row, column), !cell.isBlankPrice else { return nil }
      cell.isAmerican = isAmerican
      return cell
    }
    let market = quote.bet.market
    var sides: [Side] = []
    for (place, slot) in slots.enumerated() {
      guard let label = Cell(row, slot.label)?.string else { continue }
      let cell = price(in: slot.price, isAmerican: areAmerican[slot.book == nil ? 0 : place])
      do {
        let (outcome, written) = try Self.side(label, in: market, of: fixture)
        let own = market == .moneyline ? .zero : Cell(row, slot.line)?.line ?? written
        let line = own?.seen(by: outcome, in: market)
        sides.append(Side(book: slot.book ?? quote.book, outcome: outcome, line: line, cell: cell))
      } catch { if cell != nil { throw error } }
    }
    if market == .moneyline, let cell = price(in: drawColumn, isAmerican: areAmerican[0]) {
      sides.append(Side(book: quote.book, outcome: .draw, line: .zero, cell: cell))
    }
    return sides
  }

  private static func isSameSnapshot(_ first: Quote, _ second: Quote) -> Bool {
    guard let a = first.time, let b = second.time else { return first.time == second.time }
    return max(a, b) - min(a, b) <= sameSnapshot
  }

  /// A label may end in its line, as "Over 8.5" and "Owls -1.5" do.
  private static func side(_ label: String, in market: Market, of fixture: FixtureFields) throws(Mistake) -> (
    Selection, Line?
  ) {
    func outcome(_ name: String) -> Selection? {
      let name = name.looseName
      if market == .total {
        return ["over", "o"].contains(name) ? .over : ["under", "u"].contains(name) ? .under : nil
      }
      if name == fixture.teamA?.looseName { return .teamA }
      if name == fixture.teamB?.looseName { return .teamB }
      return ["home": .teamA, "1": .teamA, "away": .teamB, "2": .teamB, "draw": .draw, "tie": .draw, "x": .draw][name]
    }
    if let whole = outcome(label) { return (whole, nil) }
    if market != .moneyline, let cut = label.lastIndex(of: " "), let line = Cell(label[cut...].trimmed)?.line,
      let side = outcome(String(label[..<cut]))
    {
      return (side, line)
    }
    throw Mistake("the outcome \(label.quoted) is \(market == .total ? "not over or under" : "neither of the teams")")
  }
}
