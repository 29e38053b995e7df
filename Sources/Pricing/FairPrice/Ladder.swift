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
    let chance: Double
    let centre: ScoreModel.Centre
    let origin: (line: Int, row: Int)
    var standing: Standing
  }

  let model: ScoreModel
  /// For each book, in the order of the lines.
  private var books: [[Rung]] = []

  /// Of every informative quote. `lines` are in order.
  init(of lines: [QuotedLine], model: ScoreModel) {
    self.model = model
    var ids: [Book.ID] = []
    for (index, line) in lines.enumerated() where model.covers(line.line) {
      guard let cut = model.cut(at: line.line) else { continue }
      for (row, standing) in line.standings.enumerated() where standing.isInformative {
        let chance = line.chances[row, 0]
        guard let centre = model.centre(giving: chance, at: cut) else { continue }
        let rung = Rung(line: line.line, chance: chance, centre: centre, origin: (index, row), standing: standing)
        if let place = ids.firstIndex(of: standing.book) {
          books[place].append(rung)
        } else {
          ids.append(standing.book)
          books.append([rung])
        }
      }
    }
  }

  /// Each book's, by its quote that is nearest to even.
  var centres: [(book: Book.ID, centre: ScoreModel.Centre)] {
    books.compactMap { rungs in
      rungs.min { ($0.chance - 0.5).magnitude < ($1.chance - 0.5).magnitude }.map { ($0.standing.book, $0.centre) }
    }
  }

  /// Once the lines have given each quote its role.
  mutating func keepJudges(of lines: [QuotedLine]) {
    for book in books.indices {
      for place in books[book].indices {
        let origin = books[book][place].origin
        books[book][place].standing = lines[origin.line].standings[origin.row]
      }
      books[book].removeAll { $0.standing.role == .none }
    }
    books.removeAll(where: \.isEmpty)
  }

  /// One for each book that has no rung at the line.
  func moved(to line: Line, onlyInReach: Bool = false) -> [MovedQuote] {
    guard model.covers(line), let cut = model.cut(at: line) else { return [] }
    var moved: [MovedQuote] = []
    for rungs in books {
      let rung = Self.nearest(to: line, among: rungs)
      guard rung.line != line else { continue }
      let chance = model.chance(at: cut, around: rung.centre)
      if onlyInReach, !model.reaches(from: rung.line, to: line, shift: chance - rung.chance) { continue }
      moved.reserveCapacity(books.count)
      moved.append(
        MovedQuote(
          book: rung.standing.book, role: rung.standing.role, isChosenSharp: rung.standing.isChosenSharp,
          chance: chance, shift: chance - rung.chance, origin: rung.origin))
    }
    return moved
  }

  /// Of two that are as near, the one that is nearer to even, whose margin comes out best.
  private static func nearest(to line: Line, among rungs: [Rung]) -> Rung {
    func distance(_ rung: Rung) -> (Int32, Double) {
      (abs(rung.line.hundredths - line.hundredths), (rung.chance - 0.5).magnitude)
    }
    let after = rungs.partitionPoint { $0.line >= line }
    let (low, high) = (rungs[max(after - 1, 0)], rungs[min(after, rungs.count - 1)])
    return distance(low) < distance(high) ? low : high
  }
}
