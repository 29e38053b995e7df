import OddsModel

/// One effect of an event on a row of the table.
package struct Change: Sendable {
  package enum Kind: Sendable {
    /// New on the board, or at a new start time.
    case placed
    /// Something else of its fixture is new.
    case described
    /// Gone from the board, or into the row of another source's match.
    case removed(MatchKey, into: Slot?)
    /// It has other quotes than it had, and there is no list of those that went.
    case replaced
    case quoted(QuoteKey)
    /// Its quotes have other flags or bets, as when its source goes down.
    case trusted
    /// Its quotes are as they were, but those of this topic, or of any, may be worth something else.
    case repriced(Bet?)
    /// The group that changed it has ended.
    case committed
    /// A source's own fixture is new, changed or gone, or the board has taken it out of its row unasked.
    case relisted(MatchKey, lostLink: Bool)
  }

  package let slot: Slot
  package let kind: Kind

  package init(_ kind: Kind, at slot: Slot) {
    self.slot = slot
    self.kind = kind
  }
}
