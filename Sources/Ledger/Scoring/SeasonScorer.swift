import Analysis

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
      matches.append(bestBets(on: match))
    }
  }

  private mutating func bestBets(on match: SeasonMatch) -> [PaperBet] {
    board.apply(match.beforehand)
    defer { board.apply(.removal(match.id)) }
    guard let slot = board.slot(of: MatchKey(match.id)) else { return [] }
    let signals = PricedBoard(board).valueSignals(at: slot, matching: filter)
    return Market.allCases.compactMap { market in
      guard let best = signals.filter({ $0.bet.market == market }).min(by: { $0.isBetter(than: $1) }) else {
        return nil
      }
      var bet = PaperBet(on: best, at: slot, of: board)
      bet.closingChance = match.closingChances(in: market, at: bet.pick.line)?[bet.pick.selection]
      bet.settle(by: [Account(fixture: match.fixture, isSwapped: false)])
      return bet
    }
  }
}

extension SeasonMatch {
  /// All that was known when the early prices were taken.
  var beforehand: [Event] {
    let listed = Fixture(teamA: fixture.teamA, teamB: fixture.teamB, start: fixture.start, league: fixture.league)
    return [.begin(.together), .fixture(id, listed)] + quotes.early.map { .quote(id, $0) } + [.commit]
  }

  var earlyBooks: Int { Set(quotes.early.filter { $0.bet.market == .moneyline }.map(\.book)).count }

  /// Pinnacle's, by the power method whatever rule made the signal, so that all rules are held to one measure.
  func closingChances(in market: Market, at line: Line) -> BySelection<Double>? {
    quotes.closing.first { $0.book.key == "pinnacle" && $0.bet.market == market && $0.line == line }
      .map { Devig.power.chances(of: $0.prices) }
  }
}
