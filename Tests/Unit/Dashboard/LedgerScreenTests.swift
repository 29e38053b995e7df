import Ledger
import OddsModel
import Testing

@testable import Dashboard

@MainActor struct LedgerScreenTests {
  private final class Changes {
    var all: [LedgerChange] = []
    var answer = Result<String, Mistake>.success("Noted")
  }

  private let changes = Changes()

  private func screen() async -> Screen {
    let screen = await Screen([match(1, "Owls", "Foxes"), quote(1, "north", 2.1, 1.8), quote(1, "south", 1.8, 2.1)])
    screen.coordinator.changeLedger = { [changes] in
      changes.all.append($0)
      return changes.answer
    }
    return screen
  }

  private func slip(_ outcome: Selection, _ book: String, _ price: Double, _ stake: Double) -> Slip {
    Slip(
      Pick(outcome, in: Bet(.moneyline)), on: MatchKey(.number(1)), teams: Teams("Owls", "Foxes"),
      book: Book(book), price: Price(price)!, stake: stake)
  }

  @Test func anyBooksPriceIsNotedWithItsPriceAndStakeEdited() async {
    let screen = await screen()
    await screen.press(.enter, .character("n"), .down)
    #expect(screen.lines[23].contains("Note Owls, south at 1.80  stake 100"))
    await screen.type("12.5")
    await screen.press(.backTab)
    await screen.type("1.85")
    await screen.press(.enter)
    #expect(changes.all == [.add([slip(.teamA, "south", 1.85, 12.5)])] && screen.lines[23].contains("Noted"))
  }

  @Test func allLegsOfASignalAreNotedTogether() async {
    let screen = await screen()
    await screen.type("4/is:arb")
    await screen.press(.enter, .character("n"), .enter)
    #expect(changes.all == [.add([slip(.teamA, "north", 2.1, 50), slip(.teamB, "south", 2.1, 50)])])
  }

  @Test func aBadStakeOrAFailedSaveKeepsTheForm() async {
    let screen = await screen()
    await screen.type("n-5")
    await screen.press(.enter)
    #expect(changes.all.isEmpty && screen.lines[23].contains("stake -5"))
    changes.answer = .failure(Mistake("the disk is full"))
    await screen.press(.control("u"), .character("7"), .enter)
    #expect(screen.lines[23].contains("stake 7") && screen.lines[23].contains("the disk is full"))
  }

  @Test func aTypedCommaIsReadInTheFormatOnShow() throws {
    #expect(try Price(typed: "1,200", in: .american, near: nil) == Price(13))
    #expect(try Price(typed: "1,200", in: .decimal, near: nil) == Price(1.2))
    #expect(try Price(typed: "12,5", in: .percent, near: nil) == Price(8))
  }
}
