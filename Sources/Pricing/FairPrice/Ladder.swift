import OddsModel

/// One book's word on a line that it does not quote itself: that of its nearest quote, moved by the model.
struct MovedQuote: Sendable {
  let book: Book.ID
  let role: Standing.Role
  let isChosenSharp: Bool
  /// The first side's chance at this line, and how much that differs from its chance at its own.
  let chance, shift: Double
  /// The place of its own line among the bet's, and its own among that line's quotes.
  let origin: (line: Int, row: Int)

  func chance(column: Int) -> Double { column == 0 ? chance : 1 - chance }
}

/// Each book's quotes of one bet as centres of its model, so that every book has a say at every line.
struct Ladder: Sendable {
  private struct Rung {
    let line: Line
    let book: Book.ID
    let isChosenSharp: Bool
    var role = Standing.Role.none
    let chance: Double
    let centre: ScoreModel.Centre
    let origin: (line: Int, row: Int)

    var distanceFromEven: Double { (chance - 0.5).magnitude }
  }

  /// One book's places among the rungs, and the centre of the one that is nearest to even.
  struct Span {
    let book: Book.ID
    let centre: ScoreModel.Centre
    fileprivate let places: Range<Int>
  }

  let model: ScoreModel
  /// The lowest centre first.
  private(set) var books: [Span] = []
  /// Book after book, each in the order of its lines.
  private var rungs: [Rung] = []

  /// Of every informative quote. `lines` are in order.
  init(of lines: [QuotedLine], model: ScoreModel) {
    self.model = model
    var byBook: [[Rung]] = []
    var ids: [Book.ID] = []
    for (index, line) in lines.enumerated() where model.covers(line.line) {
      guard let cut = model.cut(at: line.line) else { continue }
      for (row, quote) in line.standings.enumerated() where quote.isInformative {
        let chance = line.chances[row, 0]
        guard let centre = model.centre(giving: chance, at: cut) else { continue }
        let place = ids.firstIndex(of: quote.book) ?? ids.count
        if place == ids.count {
          ids.append(quote.book)
          byBook.append([])
        }
        byBook[place].append(
          Rung(
            line: line.line, book: quote.book, isChosenSharp: quote.isChosenSharp, chance: chance, centre: centre,
            origin: (index, row)))
      }
    }
    take(Array(byBook.joined()))
  }

  /// Once the lines have given each quote its role.
  mutating func keepJudges(of lines: [QuotedLine]) {
    for place in rungs.indices {
      rungs[place].role = lines[rungs[place].origin.line].standings[rungs[place].origin.row].role
    }
    if rungs.contains(where: { $0.role == .none }) { take(rungs.filter { $0.role != .none }) }
  }

  /// One for each book that has no rung at the line.
  func moved(to line: Line, onlyInReach: Bool = false) -> [MovedQuote] {
    guard model.covers(line), let cut = model.cut(at: line) else { return [] }
    var moved: [MovedQuote] = []
    for book in books {
      let rung = rungs[nearest(to: line, among: book.places)]
      guard rung.line != line else { continue }
      let chance = model.chance(at: cut, around: rung.centre)
      if onlyInReach, !model.reaches(from: rung.line, to: line, shift: chance - rung.chance) { continue }
      if moved.isEmpty { moved.reserveCapacity(books.count) }
      moved.append(
        MovedQuote(
          book: rung.book, role: rung.role, isChosenSharp: rung.isChosenSharp, chance: chance,
          shift: chance - rung.chance,
          origin: rung.origin))
    }
    return moved
  }

  private mutating func take(_ rungs: [Rung]) {
    (self.rungs, books) = (rungs, [])
    var rest = rungs[...]
    while let book = rest.first?.book {
      let own = rest.prefix { $0.book == book }
      rest = rest.dropFirst(own.count)
      guard let even = own.min(by: { $0.distanceFromEven < $1.distanceFromEven }) else { continue }
      books.append(Span(book: book, centre: even.centre, places: own.indices))
    }
    books.sort { $0.centre < $1.centre }
  }

  /// Of two that are as near, the one that is nearer to even, whose margin comes out best.
  private func nearest(to line: Line, among places: Range<Int>) -> Int {
    guard places.count > 1 else { return places.lowerBound }
    func distance(_ place: Int) -> (Int32, Double) {
      (abs(rungs[place].line.hundredths - line.hundredths), rungs[place].distanceFromEven)
    }
    let after = places.partitionPoint { rungs[$0].line >= line }
    let (low, high) = (max(after - 1, places.lowerBound), min(after, places.upperBound - 1))
    return distance(low) < distance(high) ? low : high
  }
}
