import OddsCore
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
    #expect(board.moneyline.appraisals.map(\.offer.prices) == [prices(2.2, nil, 1.7), prices(2.2, nil, 1.7)])
  }
}
