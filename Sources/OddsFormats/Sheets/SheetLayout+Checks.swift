import OddsModel

/// A title's words are only a guess until the first rows bear them out.
extension SheetLayout {
  /// How many rows are held back to judge by.
  static let sampleRows = 200

  var wantsSample: Bool {
    outcomes?.hasStrangeBooks == true || sets.contains { !$0.isCertain || $0.lineColumn != nil && !$0.isLineCertain }
  }

  /// Drops the columns that the rows do not bear out, and returns what the user should know of that.
  mutating func check(against rows: [[String]]) -> [String] {
    let bets = Dictionary(grouping: rows, by: bet)
    outcomes?.keepBooks(among: Array(bets.values))
    if outcomes?.isEmpty == true { outcomes = nil }
    sets = sets.filter { $0.isCertain || $0.book.isEmpty || isBook($0, in: rows) }
    let moneyline = sets.first { $0.market ?? .moneyline == .moneyline }
    var notes: [String] = []
    sets = sets.compactMap { set in
      guard let market = set.market, market != .moneyline, set.fixedLine == nil else { return set }
      let prices = set.priceIndices.map { headings[$0].title.quoted }.joined(separator: " and ")
      guard let column = set.lineColumn, market == .spread || set.isLineCertain || !isFinalTotal(column, in: rows)
      else {
        notes.append(
          "the prices of \(prices), as no column gives their line; name it with --columns \(market == .spread ? "home_spread" : "total")=COLUMN"
        )
        explained.formUnion(set.indices)
        return nil
      }
      guard market == .spread, !set.isLineCertain || !set.isLineSided && headings[column].role != .field(.line) else {
        return set
      }
      var set = set
      switch moneyline.flatMap({ agrees(set, with: $0, in: rows) }) {
      case true?: return set
      case nil where set.isLineSided: return set
      case false? where !set.isLineSided:
        set.isLineReversed = true
        return set
      default:
        let title = headings[column].title
        notes.append(
          "the spreads, as the sign of \(title.quoted) cannot be told; add --columns home_spread=\(title.shellWord) if it is the home side's handicap, or away_spread= if it is the other's"
        )
        explained.formUnion(set.indices)
        return nil
      }
    }
    return notes
  }

  /// Whether a column that is not read holds the price that would make `prices` a whole book.
  func hidesDraw(beside prices: Prices, in row: [String], isAmerican: Bool) -> Bool {
    guard prices[.draw] == nil, prices.margin(over: [.teamA, .teamB]) ?? 0 < 0 else {
      return false
    }
    return headings.indices.contains { column in
      guard headings[column].role == nil, !headings[column].namesOtherFigures,
        let price = Cell(row, column)?.price(isAmerican: isAmerican)
      else { return false }
      return PriceColumns.sumOfABook.contains(prices.impliedTotal + 1 / price.decimal)
    }
  }

  /// What the rows of one bet's outcomes share.
  private func bet(of row: [String]) -> [String?] {
    let roles: [Heading.Role] = [
      .game, .field(.matchID), .field(.teamA), .field(.teamB), .field(.market), .field(.subject),
    ]
    return (roles.compactMap { columns[$0] } + startColumns + takenColumns).map { Cell(row, $0)?.string }
  }

  private func isBook(_ set: PriceColumns, in rows: [[String]]) -> Bool {
    let sums = rows.map { prices(of: set, in: $0) }.filter { $0[.teamA] != nil && $0[.teamB] != nil }.map(
      \.impliedTotal)
    guard !Book(set.book).isKnown else { return true }
    guard !sums.isEmpty else { return set.priceIndices.contains { headings[$0].namesOdds } }
    return PriceColumns.areABooks(sums)
  }

  func isFinalTotal(_ column: Int, in rows: [[String]]) -> Bool {
    let played = rows.compactMap { row in
      Score(scoreCells(in: row)).map { Double($0.teamA + $0.teamB) == Cell(row, column)?.number }
    }
    return played.count > 1 && !played.contains(false)
  }

  /// Whether the side that gives points is the one that the moneyline favours. Nil where the rows do not tell.
  private func agrees(_ spread: PriceColumns, with moneyline: PriceColumns, in rows: [[String]]) -> Bool? {
    let votes = rows.compactMap { row -> Bool? in
      let prices = prices(of: moneyline, in: row)
      guard let line = try? spread.line(in: row), line != .zero, let home = prices[.teamA], let away = prices[.teamB],
        (home.impliedProbability - away.impliedProbability).magnitude >= 0.1
      else { return nil }
      return (line < .zero) == (home < away)
    }
    let share = Double(votes.count { $0 }) / Double(votes.count)
    return share >= 0.95 ? true : share <= 0.05 ? false : nil
  }
}

extension String {
  /// A title as it can be typed in `--columns`, which is blind to spaces and punctuation.
  var shellWord: String { String(prefix(60).map { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "." ? $0 : "_" }) }
}
