/// The board as events for another program: under public ids, and with each source's health folded into its quotes.
extension Board {
  package func outboundFixture(at slot: Slot) -> Event? {
    fixture(at: slot).map { .fixture(publicID(of: key(at: slot)), $0) }
  }

  package func outboundQuotes(at slot: Slot) -> [Event] {
    let id = publicID(of: key(at: slot))
    return heldQuotes(at: slot).map { .quote(id, outbound($0, at: slot)) }
      + (depths[slot].map { [.depth(id, $0)] } ?? [])
  }

  package func outboundState(at slot: Slot) -> [Event] {
    outboundFixture(at: slot).map { [$0] + outboundQuotes(at: slot) } ?? []
  }

  /// One source's matches under their own ids, without the quotes that it no longer vouches for.
  package func usableEvents(of source: SourceID) -> [Event] {
    slots(of: source).flatMap { slot -> [Event] in
      guard let fixture = fixture(at: slot) else { return [] }
      let id = key(at: slot).id
      let usable = heldQuotes(at: slot).map { outbound($0, at: slot) }.filter { !$0.offer.flags.contains(.offline) }
      return [.fixture(id, fixture)] + usable.map { .quote(id, $0) } + (depths[slot].map { [.depth(id, $0)] } ?? [])
    }
  }

  /// Appends what the last event changed.
  func appendOutboundChanges(to events: inout [Event]) {
    for change in changes {
      let slot = change.slot
      if case .repriced = change.kind { continue }
      let id = publicID(of: key(at: slot))
      if case .removed = change.kind { events.append(.removal(id)) }
      guard states[slot].isShown else { continue }
      switch change.kind {
      case .placed, .described: events += fixture(at: slot).map { [.fixture(id, $0)] } ?? []
      case .trusted: events += outboundQuotes(at: slot)
      case .deepened: events.append(.depth(id, depths[slot] ?? Depth()))
      case .replaced: events += [.removal(id)] + outboundState(at: slot)
      case .quoted(let book, let market, let isAlternate, let rung):
        let key = quoteKey(book, market, isAlternate: isAlternate, rung: rung, at: slot)
        events.append(.quote(id, outboundQuote(key, at: slot)))
      case .removed, .repriced: break
      }
    }
  }

  /// A withdrawal where the board no longer has it.
  private func outboundQuote(_ key: QuoteKey, at slot: Slot) -> Quote {
    let withdrawal = Quote(withdrawing: key)
    guard let (shelf, index) = place(of: withdrawal, at: slot) else { return withdrawal }
    let held = quote(at: index, of: shelf)
    return held.offer.isWithdrawal ? withdrawal : outbound(held, at: slot)
  }

  private func outbound(_ quote: Quote, at slot: Slot) -> Quote {
    var quote = quote
    quote.offer = circumstances(at: slot).carried(by: quote.offer)
    return quote
  }
}
