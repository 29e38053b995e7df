/// What the program asks of a board, besides its reports.
extension Board {
  /// The slots of the matches that `query` selects, in its order.
  package func slots(matching query: Query = Query(), stars: Set<MatchKey> = []) -> [Slot] {
    var order = RowOrder(self)
    order.refresh(self, query: query, stars: stars, keeping: nil, isHeld: false, at: clock)
    return order.rows.map(Int.init)
  }

  /// The rules with the books that the user has picked. On a board that has none of them, all books count.
  package func rules(forMyBooks mine: Set<String>) -> PricingRules {
    var rules = rules
    rules.onlyBooks = mine.contains { books.isQuoted(Book($0)) } ? mine : nil
    return rules
  }

  /// One for each book that the rules name and no quote is from.
  package func warnings(ofUnknownBooksIn rules: PricingRules) -> [String] {
    rules.warnings(ofBooksNotAmong: quotedBooks)
  }

  /// An id that is unique on the board: the source's own, behind the source's number where there are several.
  package func publicID(of key: MatchKey) -> MatchID {
    let isBare = sources.count == 1 || key.source == 0 && isOneSetOfFiles && numberedKey(key.id) == nil
    return isBare ? key.id : MatchID("\(key.source + 1):\(key.id)")
  }

  package func key(forPublicID id: MatchID) -> MatchKey? {
    sources.count == 1 ? MatchKey(id) : numberedKey(id) ?? (isOneSetOfFiles ? MatchKey(id) : nil)
  }

  /// Unlinked, they would be one source with no numbers, so the first keeps its ids as they are.
  private var isOneSetOfFiles: Bool { sources.allSatisfy { $0.source.jointName != nil } }

  private func numberedKey(_ id: MatchID) -> MatchKey? {
    let parts = id.description.split(separator: ":", maxSplits: 1)
    guard parts.count == 2, let number = Int(parts[0]), (1...sources.count).contains(number) else { return nil }
    return MatchKey(MatchID(String(parts[1])), source: number - 1)
  }

  /// The fixture with the opening prices that the board has seen, so that they outlive a restart or a relay.
  package func fixture(at slot: Slot) -> Fixture? {
    var fixture = standingFixture(at: slot)
    let opening = summary(at: slot, .moneyline).opening
    if !opening.isEmpty { fixture?.opening = opening }
    return fixture
  }

  /// With what the board has learnt of the match, which its quotes no longer tell.
  func standingFixture(at slot: Slot) -> Fixture? {
    var fixture = listings[slot].fixture
    fixture?.isClosed = states[slot].isClosed
    fixture?.hasDraw = states[slot].hasDraw
    return fixture
  }

  /// The match that this event, which has just been applied, lists as being in play.
  package func matchInPlay(after event: Event) -> MatchKey? {
    if case .quote = event { return nil }
    guard let id = event.matchID, let slot = indexes[currentSource][id], states[slot].status == .live else {
      return nil
    }
    return self.slot(of: key(at: slot)).map(key(at:))
  }
}
