import Analysis
import OddsBoard
import OddsModel
import Pricing
import Testing

/// Quotes that do not replace each other give the same figures in any order. Only whose name is on equal prices may differ.
struct OrderOfQuotesTests {
  private static let books = ["pinnacle", "smarkets", "north", "south", "east", "west"]

  @Test(arguments: ["ice hockey", "soccer", "basketball", nil], [Devig.auto, .shin])
  func shufflingChangesNoFigure(sport: String?, method: Devig) throws {
    var random = SeededRandom(seed: UInt64(sport?.count ?? 0))
    var kinds = Set<Opportunity.Kind>()
    func priced(_ quotes: [Quote]) -> PricedBoard {
      let events =
        [.fixture(.number(1), listed("Owls v Foxes", sport: sport))] + quotes.map { Event.quote(.number(1), $0) }
      return board(events, rules: rules { $0.devig = method }).priced
    }
    for round in 0..<12 {
      let quotes = Self.quotes(hasTwoMoneylines: sport == "ice hockey" || sport == "basketball", &random)
      let first = priced(quotes)
      let expected = Self.figures(on: first)
      kinds.formUnion(first.opportunities(Search(Set(Opportunity.Kind.allCases))).map(\.kind))
      for order in [quotes.reversed(), quotes.shuffled(using: &random), quotes.shuffled(using: &random)] {
        let difference = firstDifference(Self.figures(on: priced(order)), expected)
        try #require(difference == nil, "round \(round)")
      }
    }
    #expect(kinds == Set(Opportunity.Kind.allCases))
  }

  /// From a short list of prices, so that books copy and tie.
  private static func quotes(hasTwoMoneylines: Bool, _ random: inout SeededRandom) -> [Quote] {
    var all: [Quote] = []
    func add(_ bet: Bet, by book: String, at line: Double = 0, flags: Quote.Flags = []) {
      let (share, scale) = (0.46 + Double(random.below(5)) * 0.02, bet.hasDraw ? 0.78 : 1.03)
      var quote = Quote(
        book: Book(book), bet: bet, line: Line(line)!,
        prices: sides(of: bet.market, 1 / (share * scale), 1 / ((1 - share) * scale)),
        flags: random.chance(0.05) ? flags.union(.suspended) : flags)
      if bet.hasDraw { quote[.draw].back = PriceLadder(Price(3.8 + Double(random.below(3)) / 10)) }
      for runner in quote.runners where book == "smarkets" {
        quote[runner.selection].back = PriceLadder(runner.back.price, size: [0.5, 30, 400][random.below(3)])
        quote[runner.selection].lay = PriceLadder(Price(runner.back.price!.decimal + 0.1), size: 200)
      }
      all.append(quote)
    }
    for book in books {
      let moneylines = [[false], [true], hasTwoMoneylines ? [false, true] : [true], []][random.below(4)]
      for hasDraw in moneylines { add(Bet(.moneyline, hasDraw: hasDraw), by: book) }
      for bet in [Bet(.total), Bet(.spread), Bet(.total, subject: "Ann Ray", stat: "points")] where random.chance(0.6) {
        add(bet, by: book, at: [4.5, 5.5, 5.5][random.below(3)])
        if random.chance(0.3) { add(bet, by: book, at: [4.5, 5.5, 6.5][random.below(3)], flags: .alternate) }
      }
    }
    return all
  }

  private static func figures(on priced: PricedBoard) -> [String] {
    let report = priced.reports[0]
    return ["\(report.fixture.hasDraw)"] + (report.markets + report.sideBets).flatMap(figures)
      + priced.opportunities(Search(Set(Opportunity.Kind.allCases))).map(figures)
  }

  private static func figures(of report: BetReport) -> [String] {
    let summary = report.summary
    let row = text(summary.line.value, summary.margin, summary.edge?.size, summary.arbitrage?.size)
    return [
      "\(report.bet.title) \(report.bet.hasDraw) \(row) \(summary.best.values) \((summary.value, summary.announcesArbitrage))"
    ]
      + report.lines.flatMap { line in
        let quotes = line.quotes.map { quote in
          let edges = line.selections.map { text(line.edge(of: quote, on: $0)?.size) }
          return "\(quote.book.name) \(quote.quote.isAlternate) \(quote.reason ?? "") \(edges)"
        }
        let whole = text(line.line.value, line.best.margin, line.edge?.size, line.arbitrage?.attainableReturn)
        return [whole + " \(line.fair?.books ?? 0) \(line.fair?.chances.values.map { text($0) } ?? [])"]
          + quotes.sorted()
      }
  }

  private static func figures(of row: Opportunity) -> String {
    let legs = row.legs.map { "\($0.selection.name) \(text($0.line.value, $0.net))" }
    let sums = text(row.figure, row.chance, row.stakes?.profit, row.stakes?.worstProfit, row.stakes?.bestProfit)
    return "\(row.kind) \(row.bet.title) \(legs) \(row.stakes?.amounts ?? []) \(sums) \(row.books)"
  }

  private static func text(_ numbers: Double?...) -> String {
    numbers.map { $0?.fixed(8) ?? "-" }.joined(separator: " ")
  }
}
