import Analysis
import Imports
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

/// Whatever is imported must be exported in a form that can be imported again, with the same money.
func importBets(in input: Input) {
  func entries(in input: Input) -> [LedgerEntry] {
    ((try? BetSheet.all(in: input.saved(), options: BetSheet.Options())) ?? []).flatMap(\.entries)
  }
  let bets = entries(in: input)
  _ = GameRisk.all(of: bets, rates: ExchangeRates()).map(\.holding)
  _ = PricedBoard(games).findings(of: bets.flatMap(\.looseLegs))
  for bet in bets {
    _ = JSONWriter.line { $0.write(bet) }
    let again = entries(in: Input(bytes: Array((CSVPrintout.ledgerHeader + CSVPrintout.row(of: bet)).utf8)))
    precondition(again.map(\.stake) == [bet.stake] && again[0].result == bet.result)
    precondition(again[0].profit == bet.profit || bet.profit?.magnitude ?? 0 > 1e9)
  }
}

/// A bet in each market, a parlay and one in words, in the current schema.
func writeLedgerSeed(to path: String) throws {
  guard let line = Line(2.5) else { return }
  let fixture = Fixture(teamA: "Owls", teamB: "Foxes", start: Input.now + .hours(1))
  let legs =
    Market.gameLines.map {
      LedgerLeg(NotedPick(Pick($0.sides.first, in: Bet($0), at: line), on: fixture), price: Price(2.1))
    }
    + [LedgerLeg(words: "Owls to win the cup", price: Price(7))]
  let file = LedgerFile(path: path)
  _ = try file.make(
    .write((legs.map { [$0] } + [legs]).map { LedgerEntry($0, at: Book("north"), stake: 10, placed: Input.now) }))
  _ = try file.make(.settle(id: 1, Settlement(.won)))
}
