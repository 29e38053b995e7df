/// Paper-bets the best early signal in each market of a season's matches. Its board never sees a close or a result.
package struct SeasonScorer: Sendable {
  package static let fewestBooks = 4

  /// The matches that were left out, by the reason.
  package private(set) var withoutClose = 0
  package private(set) var withFewBooks = 0
  package private(set) var books = Set<Book>()
  /// The bets of each match that could be scored.
  private(set) var matches: [[PaperBet]] = []

  private let filter: Filter
  private var board: Board
  private var seen = Set<MatchID>()

  package init(rules: PricingRules, filter: Filter) {
    self.filter = filter
    board = Board(sources: [Source(name: "season", kind: .file)], rules: rules)
    board.apply(.health(SourceHealth(.reading)))
  }

  package var hasRows: Bool { !seen.isEmpty }
  package var hasMatches: Bool { !matches.isEmpty }

  package mutating func add(_ match: SeasonMatch) {
    guard seen.insert(match.id).inserted else { return }
    books.formUnion(match.quotes.early.map(\.book))
    if match.closingChances(in: .moneyline, at: .zero) == nil {
      withoutClose += 1
    } else if match.earlyBooks < Self.fewestBooks {
      withFewBooks += 1
    } else {
      let signals = bestSignals(of: match)
      matches.append(signals.map { bet(on: $0, in: match) })
    }
  }

  private mutating func bestSignals(of match: SeasonMatch) -> [Opportunity] {
    board.apply(match.beforehand)
    let signals = board.slot(of: MatchKey(match.id)).map { board.valueSignals(at: $0, matching: filter) } ?? []
    board.apply(.removal(match.id))
    return Market.allCases.compactMap { market in
      signals.filter { $0.bet.market == market }.min { $0.isBetter(than: $1) }
    }
  }

  private func bet(on signal: Opportunity, in match: SeasonMatch) -> PaperBet {
    var bet = PaperBet(on: signal)
    bet.closingChance = match.closingChances(in: bet.wager.market, at: bet.wager.line)?[bet.wager.outcome]
    bet.settle(by: match.fixture)
    return bet
  }
}
