import Engine
import History
import Ledger
import OddsFormats
import Printouts

func readHistory(at path: String) {
  let file = HistoryFile(path: path)
  defer { file.close() }
  var list = try? ChangeList(of: file, at: nil, matching: Filter(), in: nil)
  while let row = try? list?.next() { _ = JSONWriter.line { $0.write(row) } }
  _ = try? file.scored(by: PricingRules(), filter: Filter(), at: Input.now)
  for game in (try? file.games()) ?? [] {
    var tape = Tape(of: Focus(Bet(.spread)), rules: PricingRules(), end: Input.now)
    if let past = try? file.filled(game) { tape.play(past, until: Input.now) }
  }
}

/// Two polls of a game in each market, in the current schema.
func writeHistorySeed(to path: String) throws {
  var (board, historian) = (Board(sources: [Source(name: "fuzz", kind: .polled)]), Historian())
  let fixture = Fixture(teamA: "Owls", teamB: "Foxes", start: Input.now - .hours(1), league: "NFL")
  for (hours, price) in [(3.0, 1.9), (2, 1.8)] {
    let quotes = Market.gameLines.map { market in
      let prices: Prices = [market.sides.first: Price(price), market.sides.second: Price(1.95)]
      return Event.quote(.number(1), Quote(book: Book("north"), bet: Bet(market), prices: prices))
    }
    let start: [Event] = [
      .arrival(Input.now - .hours(hours), from: 0), .begin(.snapshot), .fixture(.number(1), fixture),
    ]
    for event in start + quotes + [.commit] { historian.follow(event, board.apply(event), on: board) }
  }
  historian.noteSpells(on: board, at: board.now)
  let file = HistoryFile(path: path)
  file.add(historian.takeNotes(), at: board.now)
  try file.flush()
  file.close()
}
