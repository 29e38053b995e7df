import Pricing

/// The board as events for another program: under public ids, and with each source's health folded into its quotes.
extension Board {
  /// With the opening prices that the board has seen, so that they outlive a restart or a relay.
  package func outboundFixture(at slot: Slot) -> Event? {
    var fixture = rows[slot].fixture
    fixture?.opening = opening(of: .moneyline, at: slot)?.prices
    return fixture.map { .fixture(publicID(of: rows[slot].key), $0) }
  }

  package func outboundQuotes(at slot: Slot) -> [Event] {
    let id = publicID(of: rows[slot].key)
    let standing = rows[slot].topics.flatMap { quotes(on: $0, at: slot) }.filter { !$0.quote.isWithdrawal }
    return outbound(standing.map(\.quote), at: slot).map { .quote(id, $0) }
  }

  package func outboundState(at slot: Slot) -> [Event] {
    outboundFixture(at: slot).map { [$0] + outboundQuotes(at: slot) } ?? []
  }

  /// One source's matches under their own ids, without the quotes that it no longer vouches for.
  package func usableEvents(of source: SourceID) -> [Event] {
    rows.slots(of: source).flatMap { slot -> [Event] in
      let listing = rows[slot][source]
      guard let fixture = listing.fixture else { return [] }
      let quotes = listing.standingQuotes.map(circumstances(of: listing, at: slot).carried)
      return [.fixture(listing.key.id, fixture)]
        + quotes.filter { !$0.flags.contains(.offline) }.map { .quote(listing.key.id, $0) }
    }
  }

  /// For a change that the last event made.
  package func outboundEvents(for change: Change) -> [Event] {
    let slot = change.slot
    if case .removed(let key, _) = change.kind { return [.removal(publicID(of: key))] }
    guard isListed(slot) else { return [] }
    let id = publicID(of: rows[slot].key)
    return switch change.kind {
    case .placed, .described: outboundFixture(at: slot).map { [$0] } ?? []
    case .trusted: outboundQuotes(at: slot)
    case .replaced: [.removal(id)] + outboundState(at: slot)
    case .quoted(let key): outboundQuotes(for: key, at: slot).map { .quote(id, $0) }
    case .removed, .repriced, .committed, .relisted: []
    }
  }

  /// A withdrawal where the board no longer has it. One that names no draw takes the book's three-way quote with it,
  /// so that one follows.
  private func outboundQuotes(for key: QuoteKey, at slot: Slot) -> [Quote] {
    let row = rows[slot]
    let own = quotes(on: key.bet.topic, at: slot).lazy.map(\.quote).filter {
      $0.book == key.book && $0.key.alternateLine == key.alternateLine && !$0.isWithdrawal
    }
    let present = own.first { row.identity(of: $0.key) == row.identity(of: key) }
    return outbound(present.map { [$0] } ?? [Quote(withdrawing: key)] + own, at: slot)
  }

  /// A linked row may go back to a book's older quote from another source, which a client must not take for a late one.
  private func outbound(_ quotes: [Quote], at slot: Slot) -> [Quote] {
    quotes.map(circumstances(at: slot).carried).map { quote in
      var quote = quote
      if rows[slot].isLinked, quote.time != nil { quote.flags.insert(.retimed) }
      return quote
    }
  }
}
