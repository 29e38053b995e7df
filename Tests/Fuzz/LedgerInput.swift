import Ledger
import OddsFormats
import OddsModel
import Printouts

func readLedger(at path: String) {
  let file = LedgerFile(path: path)
  _ = try? file.view()
  for entry in (try? file.entries()) ?? [] {
    _ = JSONWriter.line { $0.write(entry.explained(at: Input.now)) }
    _ = CSVPrintout.row(of: entry)
  }
}

/// A bet in each market, in the current schema.
func writeLedgerSeed(to path: String) throws {
  guard let price = Price(2.1), let line = Line(2.5) else { return }
  let fixture = Fixture(teamA: "Owls", teamB: "Foxes", start: Input.now + .hours(1))
  let entries = Market.allCases.map { market in
    LedgerEntry(
      Pick(market.sides.first, in: Bet(market), at: line), on: fixture, book: Book("north"), price: price, stake: 10,
      placed: Input.now)
  }
  let file = LedgerFile(path: path)
  _ = try file.add(entries)
  _ = try file.settle(1, as: .won)
}
