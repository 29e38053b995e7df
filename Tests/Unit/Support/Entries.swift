import Ledger
import OddsModel

/// A single of 10.
func noted(_ pick: Pick, on fixture: Fixture, at price: Double, book: String = "north", placed: Instant = epoch)
  -> LedgerEntry
{
  LedgerEntry([LedgerLeg(NotedPick(pick, on: fixture), price: Price(price))], at: Book(book), stake: 10, placed: placed)
}
