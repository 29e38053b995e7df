import Analysis

/// Paper-bets the best early signal in each market of a season's matches. The board that finds them never
/// sees a close or a result.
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
  /// By the default rules whichever made the signal, so that all are held to one measure.
  private var closingBoard: Board
  private var seen = Set<MatchID>()

  package init(rules: PricingRules, filter: Filter) {
    self.filter = filter
    board = Board(seasonWith: rules)
    closingBoard = Board(seasonWith: PricingRules())
  }

  package var hasRows: Bool { !seen.isEmpty }
  package var hasMatches: Bool { !matches.isEmpty }

  package mutating func add(_ match: SeasonMatch) {
    guard seen.insert(match.id).inserted else { return }
    books.formUnion(match.quotes.early.map(\.book))
    if !match.pinnacleClose.contains(where: \.bet.isGameMoneyline) {
      withoutClose += 1
    } else if match.earlyBooks < Self.fewestBooks {
      withFewBooks += 1
    } else {
      matches.append(bestBets(on: match))
    }
  }

  private mutating func bestBets(on match: SeasonMatch) -> [PaperBet] {
    let bets = board.showing(match, with: match.quotes.early) { board, slot in
      let priced = PricedBoard(board)
      let signals = priced.valueSignals(at: slot, matching: filter)
      return priced.trials(at: slot, matching: filter)
        + Market.gameLines.compactMap { market in
          signals.filter { $0.bet.market == market }.min { $0.isBetter(than: $1) }.map {
            PaperBet(on: $0, at: slot, of: board)
          }
        }
    }
    guard !bets.isEmpty else { return [] }
    return closingBoard.showing(match, with: match.pinnacleClose) { board, slot in
      bets.map { bet in
        var bet = bet
        let quotes = LineQuotes(for: bet.terms, at: slot, isSwapped: false, on: PricedBoard(board))
        bet.closingChance = quotes.firmChance(at: board.now)?.chance
        bet.settle(by: [Account(fixture: match.fixture, isSwapped: false)])
        return bet
      }
    }
  }
}

extension Board {
  fileprivate init(seasonWith rules: PricingRules) {
    self.init(sources: [Source(name: "season", kind: .file)], rules: rules)
    apply(.health(SourceHealth(.reading)))
  }

  /// Has the match, as it was before play, only while `look` runs.
  fileprivate mutating func showing(_ match: SeasonMatch, with quotes: [Quote], _ look: (Board, Slot) -> [PaperBet])
    -> [PaperBet]
  {
    let fixture = match.fixture
    var listed = Fixture(teamA: fixture.teamA, teamB: fixture.teamB, start: fixture.start, league: fixture.league)
    listed.sport = fixture.sport
    apply([.begin(.together), .fixture(match.id, listed)] + quotes.map { .quote(match.id, $0) } + [.commit])
    defer { apply(.removal(match.id)) }
    return slot(of: MatchKey(match.id)).map { look(self, $0) } ?? []
  }
}

extension SeasonMatch {
  fileprivate var earlyBooks: Int { Set(quotes.early.filter { $0.bet.market == .moneyline }.map(\.book)).count }
  fileprivate var pinnacleClose: [Quote] { quotes.closing.filter { $0.book.key == "pinnacle" } }
}
