/// The board as events for another program: under public ids, and with each source's health folded into its quotes.
extension Board {
  package func outboundFixture(at slot: Slot) -> Event? {
    fixture(at: slot).map { .fixture(publicID(of: key(at: slot)), $0) }
  }

  package func outboundQuotes(at slot: Slot) -> [Event] {
    let id = publicID(of: key(at: slot))
    return heldQuotes(at: slot).map { .quote(id, outbound($0, at: slot)) }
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
      return [.fixture(id, fixture)] + usable.map { .quote(id, $0) }
    }
  }

  /// Appends what the last event changed.
  func appendOutboundChanges(to events: inout [Event]) {
    for change in changes {
      let slot = change.slot
      if case .repriced = change.kind { continue }
      let id = publicID(of: key(at: slot))
      if case .removed = change.kind { events.append(.removal(id)) }
      guard states[slot].isListed else { continue }
      switch change.kind {
      case .placed, .described: events += fixture(at: slot).map { [.fixture(id, $0)] } ?? []
      case .trusted: events += outboundQuotes(at: slot)
      case .quoted(let book, let market):
        let block = states[slot].quotes
        var quote = Quote(book: books.names[book], market: market)
        if let index = quotes.index(of: book, market, in: block), !quotes[block, index].offer.isWithdrawal {
          quote = outbound(Quote(quotes[block, index].offer, by: quote.book), at: slot)
        }
        events.append(.quote(id, quote))
      case .removed, .repriced: break
      }
    }
  }

  private func outbound(_ quote: Quote, at slot: Slot) -> Quote {
    Quote(circumstances(at: slot).carried(by: quote.offer), by: quote.book)
  }
}
