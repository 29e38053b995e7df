import Pricing

/// What an event means for all the runners of a field.
extension Board {
  /// Books leave hopeless runners up at such prices, which say nothing of the others.
  private static let hopeless = 0.011

  /// A book's withdrawal or suspension of a field is one of each runner that it has.
  mutating func put(_ bare: Quote, onRunnersOf key: MatchKey, except kept: Set<Bet>) {
    guard let slot = rows.slot(of: key) else { return }
    let quotes = rows[slot][key.source].quotes
    for topic in quotes.topics where topic.market == .outright && !kept.contains(topic) {
      guard quotes.all(on: topic).contains(where: { $0.quote.book == bare.book }) else { continue }
      var quote = bare
      quote.bet = topic
      file(&quote, at: slot)
    }
  }

  /// After a change of the runners, or of a quote on one that is out.
  mutating func findBooksBehind(at slot: Slot) {
    let out = rows[slot].lineup?.field.runners.filter { $0.status == .removed || $0.status == .lost } ?? []
    let offers = out.flatMap { quotes(on: Bet(runner: $0.name), at: slot) }.map(\.quote).filter {
      !$0.flags.contains(.suspended) && $0.price(of: .yes)?.impliedProbability ?? 0 > Self.hopeless
    }
    let books = Set(offers.map(\.book))
    if exchange(&rows[slot].booksBehind, with: books) != books { announce(.repriced(nil), at: slot) }
  }
}
