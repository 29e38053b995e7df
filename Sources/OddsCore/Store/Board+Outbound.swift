/// The board as events for another program: under public ids, and with each source's health folded into its quotes.
extension Board {
  package func outboundQuotes(at slot: Slot) -> [Quote] { quotes[states[slot].quotes].map { outbound($0.quote, at: slot) } }

  /// All that is known of one match.
  package func outboundEvents(at slot: Slot) -> [Event] {
    let id = publicID(of: key(at: slot))
    guard let fixture = fixture(at: slot) else { return [] }
    return [.fixture(id, fixture)] + outboundQuotes(at: slot).map { .quote(id, $0) }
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
      case .trusted: events += outboundQuotes(at: slot).map { .quote(id, $0) }
      case .quoted(let key):
        let block = states[slot].quotes
        let quote = quotes.index(of: key, in: block).map { outbound(quotes[block, $0].quote, at: slot) }
        events.append(.quote(id, quote ?? Quote(withdrawing: key)))
      case .removed, .repriced: break
      }
    }
  }

  private func outbound(_ quote: Quote, at slot: Slot) -> Quote {
    var quote = quote
    quote.sequence = nil
    if context(at: slot).exclusion != nil { quote.flags.insert(.offline) }
    return quote
  }
}
