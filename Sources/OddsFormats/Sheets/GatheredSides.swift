import OddsModel

/// Puts together the quotes whose sides are in rows of their own, which need not be neighbours.
struct GatheredSides {
  private struct Key: Hashable {
    let match: MatchID
    let quote: QuoteKey
  }

  /// Sides that were taken further apart than this are of two snapshots.
  private static let sameSnapshot = Interval.minutes(1)

  /// The latest at each line and stage.
  private var quotes: [Key: [StagedQuote]] = [:]

  /// Gives it the sides that earlier rows priced, and says whether there were any. A side that is priced again begins
  /// a new quote.
  mutating func complete(_ quote: inout Quote, of match: MatchID, stage: Heading.Stage) -> Bool {
    let key = Key(match: match, quote: quote.key.withoutDraw)
    return Self.complete(&quote, at: stage, among: &quotes[key, default: []])
  }

  private static func complete(_ quote: inout Quote, at stage: Heading.Stage, among lines: inout [StagedQuote]) -> Bool
  {
    let earlier = lines.firstIndex { $0.stage == stage && $0.quote.line == quote.line }.map {
      lines.remove(at: $0).quote
    }
    defer { lines.append((stage, quote)) }
    guard let earlier, isSameSnapshot(earlier, quote),
      quote.runners.allSatisfy({ $0.back.price == nil || earlier.price(of: $0.selection) == nil })
    else { return false }
    for runner in earlier.runners where runner.back.price != nil { quote[runner.selection] = runner }
    quote.time = earlier.time.map { max($0, quote.time ?? $0) }
    return true
  }

  func has(_ side: Selection, of key: QuoteKey, at line: Line?, in match: MatchID, stage: Heading.Stage) -> Bool {
    let lines = quotes[Key(match: match, quote: key.withoutDraw)] ?? []
    return lines.contains { own, quote in
      own == stage && quote.line == line ?? .zero
        && quote.runners.contains { $0.selection.storedName == side.storedName && $0.back.price != nil }
    }
  }

  /// So that a later side does not bring back what has been withdrawn.
  mutating func forget(_ key: QuoteKey, of match: MatchID) { quotes[Key(match: match, quote: key.withoutDraw)] = nil }

  private static func isSameSnapshot(_ first: Quote, _ second: Quote) -> Bool {
    guard let a = first.time, let b = second.time else { return first.time == second.time }
    return max(a, b) - min(a, b) <= sameSnapshot
  }
}
