/// An open bet against the board as it stands: nil figures where no firm fair price or opposite price exists.
package struct LedgerStanding: Equatable, Sendable {
  package struct Hedge: Equatable, Sendable {
    package struct Leg: Equatable, Sendable {
      package var name: String
      package var book: Book
      package var price: Price
      package var stake: Double
    }

    package var legs: [Leg]
    /// The least that the bet and its hedge make together, a push included.
    package var locked: Double
  }

  package var edge: Double?
  package var hedge: Hedge?
  package var match: MatchKey?

  package init() {}
}

extension Board {
  package func standing(of entry: LedgerEntry) -> LedgerStanding { LedgerStanding() }
}
