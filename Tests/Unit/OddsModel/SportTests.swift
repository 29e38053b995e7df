import Analysis
import OddsModel
import Pricing
import Testing

@testable import Ledger

/// What a league's name says of how its bets are settled.
struct SportTests {
  @Test(arguments: [
    ("ATP", true), ("WTA Rome", true), ("KXATPMATCH", true), ("tennis_atp_us_open", true), ("Table Tennis", false),
    ("US Open Cup", false),
  ])
  func tennisIsKnownByItsTours(league: String, isTennis: Bool) {
    #expect((listed("Ray v Lee", league).competition.sport == .tennis) == isTennis)
  }

  @Test(arguments: [
    ("NFL", true), ("KXNFLGAME", true), ("EPL", true), ("UFC", true), ("Football", true), ("Mixed Martial Arts", true),
    ("NCAA Soccer", true), ("americanfootball_ncaaf", false), ("College Football", false), ("NBA", false),
    ("ATP", false),
  ])
  func tiesAreKnownByTheLeague(league: String, canTie: Bool) {
    #expect(listed("Owls v Foxes", league).canEndLevel(in: Bet(.moneyline)) == canTie)
  }

  @Test(arguments: [("ATP", false), ("Volleyball", false), ("NBA", true)])
  func aPaperBetOnATotalIsNotSettledOnSets(league: String, isSettled: Bool) throws {
    let board = board([
      match(1, league: league), total(1, "pinnacle", 20.5, 1.9, 1.9), total(1, "north", 20.5, 1.89, 1.9),
      total(1, "west", 20.5, 1.9, 1.89), total(1, "south", 20.5, 1.7, 2.1),
    ])
    let slot = board.firstSlot
    let signal = try #require(board.priced.valueSignals(at: slot, matching: Filter()).first)
    var bet = PaperBet(on: signal, at: slot, of: board)
    var fixture = try #require(board[slot].fixture)
    fixture.apply(Progress(status: .finished, score: "2-1"))
    bet.settle(by: [Account(fixture: fixture, isSwapped: false)])
    #expect((bet.profit != nil) == isSettled)
  }
}
