import Ledger
import Linking
import OddsBoard
import OddsModel
import Testing

/// Whatever belongs to a team stays with it when a match is listed again.
struct SidesTests {
  @Test(arguments: [
    ("Kansas v Kansas State", "Kansas St v Kansas", Sides.exchanged),
    ("Kansas v Kansas State", "Kansas v Kansas St", .same),
    ("Dundee v Dundee United", "Dundee United FC v Dundee FC", .exchanged),
    ("Owls v Owls", "Owls FC v Owls FC", .anotherGame),
    ("TBD v TBD", "TBD v TBD", .same),
  ])
  func namesThatFitBothWaysAreNotTakenAsUnchanged(old: String, new: String, sides: Sides) {
    #expect(Sides(of: listed(new), after: listed(old)) == sides)
  }

  @Test func quotesFollowKansasWhenItsRivalIsRespelt() {
    let board = board([
      match(1, "Kansas", "Kansas State"), quote(1, "north", 1.7, 2.2),
      match(1, "Kansas St", "Kansas"), quote(1, "south", 2.2, 1.7),
    ])
    #expect(board.moneyline.appraisals.map(\.quote.prices) == [prices(2.2, nil, 1.7), prices(2.2, nil, 1.7)])
  }

  @Test func aBetThatIsBeingNotedStaysOnItsTeam() throws {
    func noted(_ market: Market, after events: [Event]) -> String? {
      let slip = Slip(
        Pick(market.sides.first, in: Bet(market), at: Line(1.5)!), on: matchKey(0, 1), teams: Teams("Owls", "Foxes"),
        book: Book("north"), price: Price(2)!, stake: 10)
      var board = Board(sources: [testSource, testSource], rules: rules { $0.linksSources = true })
      board.apply([.arrival(epoch, from: 0), match(1, "Owls", "Foxes")] + events)
      return board.priced.entry(for: slip, placed: epoch, isReplay: false)?.name()
    }
    #expect(noted(.spread, after: [match(1, "Foxes", "Owls")]) == "Owls +1.5")
    #expect(noted(.total, after: [match(1, "Foxes", "Owls")]) == "Over 1.5")
    #expect(noted(.moneyline, after: [match(1, "Hawks", "Bears")]) == nil)
    let link = Event.link(matchKey(0, 1), Link(leader: matchKey(1, 7), isSwapped: true))
    #expect(noted(.moneyline, after: [.arrival(epoch, from: 1), match(7, "Foxley", "Oakton"), link]) == "Oakton")
  }

  @Test func aJoinFollowsItsTeamsAndEndsWithTheGame() {
    let (owls, oakton) = (listed("Owls v Foxes"), listed("Oakton v Tolley"))
    let join = LinkChoice(
      first: matchKey(0), second: matchKey(1), verdict: .same, firstTeams: owls.teams, secondTeams: oakton.teams)
    var rows = LinkedRows(sources: [owls], [oakton], choices: [join])
    #expect(rows.text == "1.0>0.0")
    rows.set(listed("Tolley v Oakton"), for: matchKey(1))
    #expect(rows.text == "1.0~0.0")
    rows.set(listed("Foxes v Owls"), for: matchKey(0))
    #expect(rows.text == "1.0>0.0")
    rows.set(listed("Hawks v Bears"), for: matchKey(0))
    #expect(rows.text == "")
  }
}
