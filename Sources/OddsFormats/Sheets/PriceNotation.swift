import OddsModel

/// Whether a sheet's prices are American. Alone, "150" and "1,200" could be either, so each book's other rows decide.
struct PriceNotation {
  private enum Look {
    case american, decimal
    /// Numbers with no sign that could be either, and how many of them would be over 100 as decimal odds.
    case either(long: Int)

    /// Nil where there is no number to go by.
    init?(_ prices: [Cell]) {
      var long = 0
      var grouped = 0
      var hasShort = false
      for cell in prices {
        guard let number = cell.thousands ?? cell.number else { continue }
        if number.magnitude < 100 {
          hasShort = hasShort || number > 1
        } else if cell.isSigned {
          self = .american
          return
        } else if cell.thousands == nil {
          long += 1
        } else {
          grouped += 1
        }
      }
      guard hasShort || long + grouped > 0 else { return nil }
      self = hasShort || grouped > 1 && long == 0 ? .decimal : .either(long: long)
    }
  }

  /// By the names of the books, which are empty in a sheet that names none.
  private var american = Set<String>()
  private var decimal = Set<String>()
  private var longPrices = 0

  func areAmerican(_ prices: [Cell], of book: String) -> Bool { isAmerican(Look(prices), of: book) }

  mutating func areAmerican(learningFrom prices: [Cell], of book: String) -> Bool {
    let look = Look(prices)
    learn(look, of: book)
    return isAmerican(look, of: book)
  }

  /// Later rows may yet show how these prices are written.
  func isInDoubt(_ prices: [Cell], of book: String) -> Bool {
    guard case .either(let long) = Look(prices) else { return false }
    return long < 2 && isAmerican(book) == nil && (american.isEmpty || !decimal.isEmpty)
  }

  /// For a row of the sample, before it is read.
  mutating func learn(from prices: [Cell], of book: String) {
    let look = Look(prices)
    if case .either(let long) = look { longPrices += long }
    learn(look, of: book)
  }

  private mutating func learn(_ look: Look?, of book: String) {
    guard american.count + decimal.count < Limits.books else { return }
    if case .american = look { american.insert(book) }
    if case .decimal = look { decimal.insert(book) }
  }

  private func isAmerican(_ look: Look?, of book: String) -> Bool {
    switch look {
    case .american: true
    case .decimal, nil: false
    case .either(let long): long > 1 || isAmerican(book) ?? (!american.isEmpty || decimal.isEmpty && longPrices > 1)
    }
  }

  /// Of a book that has used both, "150" is taken for the shorter price, which can show no false arbitrage.
  private func isAmerican(_ book: String) -> Bool? {
    american.contains(book) ? true : decimal.contains(book) ? false : nil
  }
}

extension SheetLayout {
  /// One for each of the set's sides.
  func prices(of set: PriceColumns, in row: [String]) -> [Price?] {
    let isAmerican = notation.areAmerican(set.cells(in: row), of: bookName(of: set, in: row))
    return set.prices.map { Cell(price: row, $0)?.price(isAmerican: isAmerican) }
  }

  /// For a set whose titles name its sides.
  func sidePrices(of set: PriceColumns, in row: [String]) -> Prices {
    var prices = Prices()
    for case (let side?, let price) in zip(set.sides.map(\.selection), self.prices(of: set, in: row)) {
      prices[side] = price
    }
    return prices
  }

  mutating func learnNotation(from rows: [[String]]) {
    notation = PriceNotation()
    for row in rows { learnNotation(from: row) }
  }

  mutating func learnNotation(from row: [String]) {
    for set in sets { notation.learn(from: set.cells(in: row), of: bookName(of: set, in: row)) }
  }

  func hasPriceInDoubt(in row: [String]) -> Bool {
    sets.contains { notation.isInDoubt($0.cells(in: row), of: bookName(of: $0, in: row)) }
  }
}

extension PriceColumns {
  func cells(in row: [String]) -> [Cell] { sides.compactMap { Cell(price: row, $0.price) } }
}
