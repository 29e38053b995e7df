import OddsModel

/// What the quotes of a bet say against those at its other lines, and in its other markets.
extension [QuotedLine] {
  /// In winning chance. Of 267,000 real spreads, none was further from its own book's moneyline.
  private static let widestContradiction = 0.08
  /// The margin of a rung that is further from even cannot be taken out well enough to compare it.
  private static let centralChances = 0.2...0.8
  private static let smallestCrowd = 3
  /// Between books that agree.
  private static let usualDifference = 0.025

  /// The rule for books far apart at one line, between the books' centres.
  mutating func judgeAcrossLines(by ladder: Ladder) {
    guard count > 1, ladder.model.use != .estimates else { return }
    var centres = ladder.books.map(\.centre)
    guard !centres.isEmpty else { return }
    var outliers = Set<Book.ID>()
    let median = centres.median
    forEachWholeQuote(ladder.model) { standing, chance, cut in
      guard centres.count >= 3 || standing.abstention != nil,
        (chance - ladder.model.chance(at: cut, around: median)).magnitude > QuotedLine.plausibleDistance
      else { return }
      standing.exclude(as: .implausible)
      outliers.insert(standing.book)
    }
    centres = ladder.books.filter { !outliers.contains($0.book) }.map(\.centre)
    guard centres.count > 1, centres.count.isMultiple(of: 2) else { return }
    let camps = (centres[centres.count / 2 - 1], centres[centres.count / 2])
    forEachWholeQuote(ladder.model) { standing, _, cut in
      let gap = ladder.model.chance(at: cut, around: camps.1) - ladder.model.chance(at: cut, around: camps.0)
      if gap > QuotedLine.plausibleDistance { standing.castDoubt(.disputed) }
    }
  }

  /// A spread whose sign has been lost looks like any other, until it is put beside its book's moneyline. Where its book
  /// has none, it shows by agreeing with the others once the sign is put back.
  mutating func judgeSpreads(by ladder: Ladder, against winningChances: [Book.ID: Double]) {
    let model = ladder.model
    guard let level = model.cut(at: .zero) else { return }
    let crowd = ladder.books.count >= Self.smallestCrowd ? ladder.books.map(\.centre).median : nil
    for index in indices where model.covers(self[index].line) {
      guard let cut = model.cut(at: self[index].line), let opposite = model.cut(at: self[index].line.opposite) else {
        continue
      }
      for row in self[index].standings.indices {
        let standing = self[index].standings[row]
        guard let chance = self[index].likelyChance(at: row),
          !standing.isAlternate || Self.centralChances.contains(chance)
        else { continue }
        if let stated = winningChances[standing.book] {
          let gap = model.centre(giving: chance, at: cut).map {
            (model.chance(at: level, around: $0) - stated).magnitude
          }
          if gap ?? 0 > Self.widestContradiction { self[index].standings[row].castDoubt(.contradicted) }
        } else if let crowd, (chance - model.chance(at: cut, around: crowd)).magnitude > Self.widestContradiction,
          (chance - model.chance(at: opposite, around: crowd)).magnitude < Self.usualDifference
        {
          self[index].standings[row].castDoubt(.mirrored)
        }
      }
    }
  }

  /// A feed may flip between a book's present price and an old one. It is believed once the others are nearer to where
  /// it has jumped than to where it was.
  mutating func markGhosts(among held: [HeldQuote], ladder: Ladder?) {
    for index in indices {
      for row in self[index].standings.indices {
        let (standing, line) = (self[index].standings[row], self[index])
        guard case let jump = Double(held[standing.place].quote.jump), jump != 0, standing.margin != nil else {
          continue
        }
        let direct = line.standings.indices.filter { line.standings[$0].isInformative }
        let crowd =
          direct.filter { line.standings[$0].book != standing.book }.map { line.chances[$0, 0] }
          + (ladder?.moved(to: line.line) ?? []).filter { $0.book != standing.book }.map(\.chance)
        if crowd.count >= Self.smallestCrowd, (line.chances[row, 0] - crowd.median) / jump > 0.5 {
          self[index].standings[row].castDoubt(.ghost)
        }
      }
    }
  }

  /// Each that is usable and has both prices, with its first side's chance.
  private mutating func forEachWholeQuote(
    _ model: ScoreModel, _ judge: (inout Standing, Double, ScoreModel.Cut) -> Void
  ) {
    for index in indices where model.covers(self[index].line) {
      guard let cut = model.cut(at: self[index].line) else { continue }
      for row in self[index].standings.indices
      where self[index].standings[row].exclusion == nil && self[index].standings[row].margin != nil {
        let chance = self[index].chances[row, 0]
        judge(&self[index].standings[row], chance, cut)
      }
    }
  }
}

extension QuotedLine {
  /// That of -110 on both sides.
  private static let usualMargin = 0.048

  /// The first side's, by a usable quote. One price alone is taken to hold the usual margin.
  fileprivate func likelyChance(at row: Int) -> Double? {
    guard standings[row].abstention == .oneSided else { return standings[row].isInformative ? chances[row, 0] : nil }
    return chances.offer(row, 0) != nil
      ? chances[row, 0] / (1 + Self.usualMargin) : 1 - chances[row, 1] / (1 + Self.usualMargin)
  }
}
