/// Why a usable quote is not firm: it may be shown as the best price, but gives no signal.
package enum Doubt: String, CaseIterable, Sendable {
  case finished, backlog, updating, polled, future, traded, partial, underround, disputed, repeated, thin, ambiguous
  case ghost, contradicted, mirrored, emptied, old, beforeExit, frozen

  package var reason: String {
    switch self {
    case .finished: "the match has finished"
    case .backlog: "read after a sleep, and not yet confirmed"
    case .updating: "the rest of its update is still on the way"
    case .polled: "polled in play, so it may have gone"
    case .future: "its time is in the future"
    case .traded: "last traded, and not on offer"
    case .partial: "it lacks an outcome that the match has"
    case .underround: "its prices add up to under 97%"
    case .disputed: "the books are over 20 points apart"
    case .repeated: "its book's main line is the same one"
    case .ambiguous: "its sheet does not say which game it is"
    case .ghost: "it jumped back to an old price, and the others did not"
    case .contradicted: "over 8 points from its own book's moneyline"
    case .mirrored: "it is the others' line with the wrong sign"
    case .emptied: "its order book has been emptied in play"
    case .old: "not confirmed within --stale-after"
    case .frozen: "minutes behind the rest of its poll, so it may be gone"
    case .beforeExit: "from before a runner went out"
    case .thin: "under one unit of stake is on offer"
    }
  }
}
