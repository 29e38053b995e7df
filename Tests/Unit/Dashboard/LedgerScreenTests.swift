import Ledger
import OddsModel
import TerminalKit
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

  private func ledger(of entry: LedgerEntry) async -> Screen {
    let screen = await screen()
    var view = LedgerView()
    (view.entries, view.count) = ([entry], 1)
    screen.coordinator.show(view)
    await screen.type("5")
    return screen
  }

  private var parlay: LedgerEntry {
    let legs = ["Owls ML", "Hares -1.5"].map { LedgerLeg(words: $0, price: Price(2)) }
    return LedgerEntry(legs, at: Book("north"), stake: 10, placed: epoch)
  }

  @Test(arguments: [
    ("w", Settlement(.won)), ("23.50", Settlement(.cashedOut, payout: 23.5)), ("won 15", Settlement(.won, payout: 15)),
    ("2 void", Settlement(.void, ofLeg: 1)),
  ])
  func aBetIsSettledWholeByALegOrForAnAmount(typed: String, settlement: Settlement) async {
    let screen = await ledger(of: parlay)
    #expect(screen.text.contains("2-leg parlay") && screen.text.contains("2  Hares -1.5"))
    await screen.type("s" + typed)
    await screen.press(.enter)
    #expect(changes.all == [.settle(id: 0, settlement)])
  }

  @Test func theFormChangesOnlyWhatWasTyped() async {
    let screen = await ledger(of: parlay)
    await screen.press("e", .up, .up)
    await screen.type("promo, late")
    await screen.press(.enter)
    var amendment = Amendment()
    amendment.tags = ["promo", "late"]
    #expect(changes.all == [.edit(id: 0, amendment)])
  }

  @Test func aBetInFreeWordsIsNoted() async throws {
    let screen = await ledger(of: parlay)
    await screen.type("aOwls to win the cup @ +600")
    await screen.press([.tab] + "north".map(Key.character) + [.tab, .tab, "5", .enter])
    guard case .write(let entries) = changes.all.first else { throw Mistake("nothing was noted: \(screen.text)") }
    #expect(
      entries.map { "\($0.words) \($0.odds ?? 0) \($0.stake) \($0.book.name)" } == ["Owls to win the cup 7.0 5.0 north"]
    )
  }

  @Test func aParlayIsNotedFromItsSlip() async throws {
    let screen = await screen()
    await screen.store.apply([match(2, "Hares", "Bison"), quote(2, "north", 3, 1.4)], from: 0)
    for bet in ["$owls", "$hares"] { await screen.press(bet.map(Key.character) + [.enter, "&"]) }
    await screen.type("Xn25")
    #expect(screen.lines[23].contains("2 legs at north at 6.30"))
    await screen.press(.enter)
    guard case .add(let slips, true, let amendment) = changes.all.first else { throw Mistake("no parlay was noted") }
    #expect(slips.map(\.price) == [Price(2.1), Price(3)] && amendment.stake == 25 && amendment.odds == nil)
  }

  @Test func aTypedCommaIsReadInTheFormatOnShow() throws {
    #expect(try Price(typed: "1,200", in: .american, near: nil) == Price(13))
    #expect(try Price(typed: "1,200", in: .decimal, near: nil) == Price(1.2))
    #expect(try Price(typed: "12,5", in: .percent, near: nil) == Price(8))
  }
}
