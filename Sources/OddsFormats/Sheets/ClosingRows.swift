import OddsModel

/// Keeps a match's closing prices from standing beside the earlier ones of books that have no close. Prices from days
/// apart would show arbitrages that never existed.
struct ClosingRows {
  private var closed = Set<MatchID>()
  private var early: [MatchID: [QuoteKey]] = [:]

  /// What the board should have of one row's moneyline.
  mutating func admit(_ events: [Event], of id: MatchID, areEarly: Bool) -> [Event] {
    guard !events.isEmpty else { return [] }
    guard areEarly else {
      closed.insert(id)
      return (early.removeValue(forKey: id) ?? []).map { .quote(id, Quote(withdrawing: $0)) } + events
    }
    guard !closed.contains(id) else { return [] }
    for case .quote(_, let quote) in events { early[id, default: []].append(quote.key) }
    return events
  }
}
