import OddsModel

/// Which books judge each quote of a line, and the edges that follow.
struct Judging: Sendable {
  private let quoted: QuotedLine
  private let all: JudgedQuotes
  private let unconfirmed: Set<Confirmation.Offer>
  /// With the books whose lines are near enough for a signal.
  private let near: FairPrice
  /// A one-sided price may have any margin, so only books at its own line judge it. Nil where that is the same.
  private let sameLine: FairPrice?
  /// By the user's model.
  let forecast: BySelection<Double>?

  init(_ quoted: QuotedLine, among all: JudgedQuotes, unconfirmed: Set<Confirmation.Offer>) {
    (self.quoted, self.all, self.unconfirmed) = (quoted, all, unconfirmed)
    near = FairPrice(of: quoted, moved: all.ladder?.moved(to: quoted.line, onlyInReach: true) ?? [], rules: all.rules)
    let needsOwn = !near.moved.isEmpty && quoted.standings.contains { $0.abstention == .oneSided }
    forecast = all.forecast?.chances(on: quoted.market, in: all.game, scores: all.ladder?.model)
    sameLine = needsOwn ? FairPrice(of: quoted, moved: [], rules: all.rules) : nil
  }

  func bestEdge(where isWanted: (Edge) -> Bool = { _ in true }) -> Edge? {
    var best: Edge?
    for column in quoted.chances.columns {
      for row in quoted.standings.indices {
        if let edge = edge(at: row, column: column), edge.isBetter(than: best), isWanted(edge) { best = edge }
      }
    }
    return best
  }

  /// Nil unless the price is firm, and has judges near enough.
  func edge(at row: Int, column: Int) -> Edge? {
    guard let offer = firmOffer(row, column), var reference = reference(at: row, column: column) else { return nil }
    let selection = quoted.selections[column]
    if !unconfirmed.isEmpty, unconfirmed.contains(.init(place: quoted.standings[row].place, selection: selection)) {
      reference.shortfall = .unconfirmed
    }
    return Edge(of: offer, on: selection, row: row, against: reference)
  }

  func reference(at row: Int, column: Int, onceMoved: Bool = false) -> Reference? {
    func reference(by judges: FairPrice) -> Reference? {
      blended(judges.reference(for: row, column: column, onceMoved: onceMoved), column: column)
    }
    if isOneSided(row), let sameLine { return reference(by: sameLine) }
    return reference(by: near)
  }

  /// For a price that is not on the board.
  func reference(forPriceAt book: Book.ID?, column: Int) -> Reference? {
    blended(near.reference(forPriceAt: book, column: column), column: column)
      ?? estimate(column: column) { $0.reference(forPriceAt: book, column: column) }
  }

  /// By all the books, however far away their lines are.
  func estimatedEdge(at row: Int, column: Int) -> Edge? {
    guard let offer = firmOffer(row, column), !isOneSided(row),
      let reference = estimate(column: column, { $0.reference(for: row, column: column) })
    else { return nil }
    return Edge(of: offer, on: quoted.selections[column], row: row, against: reference)
  }

  /// The books at other lines that stand behind a quote's edges.
  func moved(judging row: Int) -> [MovedQuote] {
    if isOneSided(row) { return [] }
    return near.reference(for: row, column: 0) != nil ? near.moved : all.ladder?.moved(to: quoted.line) ?? []
  }

  private func estimate(column: Int, _ ask: (FairPrice) -> Reference?) -> Reference? {
    guard let ladder = all.ladder else { return nil }
    var reference = ask(FairPrice(of: quoted, moved: ladder.moved(to: quoted.line), rules: all.rules))
    reference?.shortfall = ladder.model.use == .estimates ? .propLine : .farLine
    return blended(reference, column: column)
  }

  private func blended(_ market: Reference?, column: Int) -> Reference? {
    guard var reference = market, let own = forecast?[quoted.selections[column]] else { return market }
    reference.opinion = Opinion(model: own, market: reference.marketChance, weight: all.rules.modelWeight)
    return reference
  }

  private func isOneSided(_ row: Int) -> Bool { quoted.standings[row].abstention == .oneSided }

  private func firmOffer(_ row: Int, _ column: Int) -> Chances.Offer? {
    quoted.chances.offer(row, column).flatMap { quoted.standings[row].isFirm(at: $0.level) ? $0 : nil }
  }
}
