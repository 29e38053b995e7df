import Linking
import OddsBoard

extension PricedBoard {
  /// All of the board's, best first.
  package func opportunities(_ search: Search, staking: Staking = Staking()) -> [Opportunity] {
    opportunities(search, at: board.slots, staking: staking)
  }

  /// Those of some rows, best first.
  package func opportunities(_ search: Search, at slots: [Slot], in market: Market? = nil, staking: Staking = Staking())
    -> [Opportunity]
  {
    let all = slots.flatMap { slot in
      let across = market ?? .outright == .outright ? dutch(for: search, at: slot, staking: staking) : nil
      return [across].compactMap(\.self)
        + opportunities(search, among: valuations(at: slot, in: market), at: slot, staking: staking)
    }
    return all.indices.sorted { all[$0].isBetter(than: all[$1]) }.map { all[$0] }
  }

  /// Value bets have their share of what all those on one side of the match are given.
  package func opportunities(_ search: Search, among bets: [Valuation], at slot: Slot, staking: Staking)
    -> [Opportunity]
  {
    guard let finder = finder(at: slot, staking: staking) else { return [] }
    func find(_ search: Search, in bet: Valuation) -> [Opportunity] {
      let rows = finder.find(search, in: bet)
      return board[slot].spellings(ofPlayerIn: bet.bet).map { names in rows.map { $0.assuming(spellings: names) } }
        ?? rows
    }
    let rows = bets.flatMap { find(search, in: $0) }
    // An offer is used once, so its rows share nothing.
    guard search.promotion.reward == nil, rows.contains(where: { $0.kind == .value }) else { return rows }
    let values = valuations(at: slot).flatMap { find(Search([.value]), in: $0) }
    return rows.map(SharedStakes(values, staking: staking, held: held(at: slot, in: staking)).applied)
  }

  /// The arbitrage across a field's runners.
  package func dutch(for search: Search, at slot: Slot, staking: Staking) -> Opportunity? {
    field(at: slot).flatMap { finder(at: slot, staking: staking)?.find(search, in: $0) }
  }

  /// What is at risk on the row's game, with the sides as the row has them.
  func held(at slot: Slot, in staking: Staking) -> [Side: Double] {
    guard !staking.holdings.isEmpty, let fixture = board.namedFixture(at: slot), fixture.provenance != .simulated else {
      return [:]
    }
    return staking.holdings.reduce(into: [:]) { held, holding in
      guard let isSwapped = fixture.isSwapped(asGameOf: holding.fixture) else { return }
      held.merge(holding.amounts(swapped: isSwapped), uniquingKeysWith: +)
    }
  }

  func finder(at slot: Slot, staking: Staking) -> Finder? {
    board.namedFixture(at: slot).map { Finder(match: board[slot].key, fixture: $0, rules: rules, staking: staking) }
  }

  /// The row as it stands now, confirmed or not, or nil if it has gone. A near bet may have become value.
  package func opportunity(_ id: Opportunity.ID, with promotion: Promotion, staking: Staking)
    -> Opportunity?
  {
    guard let slot = board.slot(of: id.match) else { return nil }
    var search = Search(id.kind == .near ? [.near, .value] : [id.kind], with: promotion)
    search.takesUnconfirmed = true
    if id.bet == Bet(.outright) { return dutch(for: search, at: slot, staking: staking) }
    return opportunities(search, among: [valuation(of: id.bet, at: slot)], at: slot, staking: staking).first {
      $0.follows(id)
    }
  }
}

extension Fixture {
  /// Nil unless the two are listings of one game.
  package func isSwapped(asGameOf other: Fixture) -> Bool? {
    guard !hasMoved(from: other) else { return nil }
    if teams == other.teams, start == other.start { return false }
    guard let likeness = Game(self).likeness(to: Game(other)), likeness.isFull else { return nil }
    return likeness.isOnTime || isDateOnly || other.isDateOnly ? likeness.isSwapped : nil
  }
}

extension Opportunity {
  /// It is that row, or the value that a near bet has become.
  package func follows(_ id: ID) -> Bool {
    guard match == id.match else { return false }
    return self.id == id || id.kind == .near && kind == .value && bet == id.bet && pick.selection == id.selection
  }
}
