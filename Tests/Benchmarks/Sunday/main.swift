// Prices an NFL Sunday afresh: 16 games, each with 30 books in three markets and six ladders of 70 lines.

import Analysis
import Platform

let games = 16
let books = 30
let rungs = 70
let runs = 200

/// Books that nearly agree, at lines up to a point apart. The first few have a ladder for the spread and the total.
func sunday(ladders: Int) -> Board {
  var random = SeededRandom(seed: 1)
  var board = Board(sources: [Source(name: "sunday", kind: .file)])
  board.apply(.health(SourceHealth(.reading)))
  for game in 0..<games {
    let id = MatchID.number(Int64(game))
    board.apply(
      .fixture(id, Fixture(teamA: "Home \(game)", teamB: "Away \(game)", start: .distantFuture, league: "NFL")))
    let fair = [
      Market.spread: (random.uniform(-10, 10) * 2).rounded() / 2, .total: (random.uniform(38, 52) * 2).rounded() / 2,
    ]
    for number in 0..<books {
      let book = Book(number == 0 ? "pinnacle" : "book\(number)")
      func offer(_ market: Market, at line: Double, flags: Quote.Flags = []) {
        let modelled = market == .total ? market : .spread
        guard let even = fair[modelled].flatMap(Line.init), let line = Line(line),
          let chance = ModelledGame.nfl.model(of: Bet(modelled))?.move(
            0.5 + 0.005 * random.normal(), from: even, to: line)
        else { preconditionFailure("the NFL has a model at every line here") }
        let prices: Prices = [
          market.sides.first: Price(pow(chance, -0.94)), market.sides.second: Price(pow(1 - chance, -0.94)),
        ]
        board.apply(.quote(id, Quote(book: book, bet: Bet(market), line: line, prices: prices, flags: flags)))
      }
      offer(.moneyline, at: 0)
      for market in [Market.spread, .total] {
        let main = fair[market, default: 0] + Double(random.below(3) - 1) / 2
        offer(market, at: main)
        guard 2 * number < ladders else { continue }
        for rung in 0..<rungs { offer(market, at: main + Double(rung - rungs / 2) / 2, flags: .alternate) }
      }
    }
  }
  return board
}

for ladders in [6, 12] {
  let board = sunday(ladders: ladders)
  var edges = 0
  let times = (0..<runs).map { _ in
    let began = uptimeMicroseconds()
    let priced = PricedBoard(board)
    edges = board.slots.flatMap { priced.valuations(at: $0) }.flatMap(\.lines).count { $0.edge != nil }
    return Double(uptimeMicroseconds() - began) / 1000
  }
  let slowest = times.sorted()[runs * 95 / 100]
  print(
    "\(ladders) ladders: \(board.quoteCount) quotes, \(edges) lines with an edge, \(times.median.fixed(1)) ms, \(slowest.fixed(1)) at p95"
  )
}
