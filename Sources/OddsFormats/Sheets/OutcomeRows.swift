import OddsCore

/// Gathers quotes from rows that name their outcomes: one a row, or two side by side.
struct OutcomeRows {
  private struct Slot {
    let label, price: Int
    let line: Int?
    /// Set where each book has a column.
    var book: Book?
  }

  private struct Key: Hashable {
    let match: MatchID
    let book: Book
    let bet: Bet
    let line: Line
    let isAlternate: Bool
  }

  /// Sides that were taken further apart than this are of two snapshots.
  private static let sameSnapshot = Interval.minutes(1)

  private var slots: [Slot]
  private let drawColumn: Int?
  private var isAmerican = false
  /// The sides of a quote need not be neighbours.
  private var gathered: [Key: Offer] = [:]

  init?(columns: [Heading.Role: Int], headings: [Heading]) {
    func price(_ side: Outcome, _ field: NativeField) -> Int? { columns[.price(nil, side)] ?? columns[.field(field)] }
    let pairs = [(Outcome.teamA, NativeField.teamAOdds), (.teamB, .teamBOdds)].compactMap { side, field in
      columns[.label(side)].flatMap { label in
        price(side, field).map { Slot(label: label, price: $0, line: columns[.line(nil, side)]) }
      }
    }
    if pairs.count == 2 {
      slots = pairs
      drawColumn = price(.draw, .drawOdds)
    } else if let label = columns[.label(nil)], let price = columns[.price(nil, nil)] {
      slots = [
        Slot(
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
        Slot(label: label, price: index, line: line(of: heading.book) ?? line(of: ""), book: Book(heading.book))
      }
      drawColumn = nil
    } else {
      return nil
    }
  }

  private var isPaired: Bool { slots.first?.label != slots.last?.label }
  var isEmpty: Bool { slots.isEmpty }

  /// Drops each column with a strange name whose prices do not add up as a book's do. Each of `bets` is the rows of one.
  mutating func keepBooks(among bets: [[[String]]]) {
    slots.removeAll { slot in
      guard slot.book?.isKnown == false else { return false }
      let isAmerican = Cell.areAmerican(bets.joined().compactMap { Cell($0, slot.price) })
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

  /// One price alone cannot show that 150 is American.
  mutating func learnFormat(from rows: [[String]]) {
    isAmerican = Cell.areAmerican(rows.flatMap { row in slots.compactMap { Cell(row, $0.price) } })
  }

  /// The row's quotes, each with the sides that earlier rows gave it. `quote` has the row's book, bet and time.
  mutating func quotes(in row: [String], like quote: Quote, of match: MatchID, fixture: Fixture?) throws(Mistake)
    -> [Quote]
  {
    let market = quote.offer.market
    var sides: [(book: Book, outcome: Outcome, line: Line, cell: Cell)] = []
    for slot in slots {
      guard let label = Cell(row, slot.label)?.string, let cell = Cell(row, slot.price), !cell.isBlankPrice else {
        continue
      }
      let (outcome, written) = try Self.side(label, in: market, of: fixture)
      guard let line = market == .moneyline ? .zero : Cell(row, slot.line)?.line ?? written else {
        throw Mistake("a \(market.rawValue) needs its line")
      }
      sides.append(
        (slot.book ?? quote.book, outcome, market == .spread && outcome == .teamB ? line.opposite : line, cell))
    }
    if market == .moneyline, let cell = Cell(row, drawColumn), !cell.isBlankPrice {
      sides.append((quote.book, .draw, .zero, cell))
    }
    var quotes: [Quote] = []
    for (book, outcome, line, cell) in sides {
      guard let price = cell.price(isAmerican: isAmerican) else {
        throw Mistake("the price is \((cell.string ?? "").quoted), but must be odds above 1")
      }
      let key = Key(match: match, book: book, bet: quote.bet, line: line, isAlternate: quote.offer.isAlternate)
      var quote = quote
      quote.book = book
      if let earlier = gathered[key], earlier.prices[outcome] == nil, !isPaired || !quotes.isEmpty,
        Self.isSameSnapshot(earlier, quote.offer)
      {
        quote.offer.prices = earlier.prices
        quote.offer.time = earlier.time.map { max($0, quote.offer.time ?? $0) }
      }
      quote.offer.line = line
      quote.offer.prices[outcome] = price
      if quote.offer.prices[.draw] != nil { quote.offer.flags.insert(.threeWay) }
      gathered[key] = quote.offer
      quotes = quotes.filter { $0.book != book || $0.offer.line != line } + [quote]
    }
    return quotes
  }

  private static func isSameSnapshot(_ first: Offer, _ second: Offer) -> Bool {
    guard let a = first.time, let b = second.time else { return first.time == second.time }
    return max(a, b) - min(a, b) <= sameSnapshot
  }

  /// A label may end in its line, as "Over 8.5" and "Owls -1.5" do.
  private static func side(_ label: String, in market: Market, of fixture: Fixture?) throws(Mistake) -> (Outcome, Line?)
  {
    func outcome(_ name: String) -> Outcome? {
      let name = name.looseName
      if market == .total {
        return ["over", "o"].contains(name) ? .teamA : ["under", "u"].contains(name) ? .teamB : nil
      }
      if name == fixture?.teamA.looseName { return .teamA }
      if name == fixture?.teamB.looseName { return .teamB }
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
