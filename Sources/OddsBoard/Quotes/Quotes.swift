import Pricing

/// The quotes that one source has for one match, by their topic.
struct Quotes: Sendable {
  /// In the order that their books first quoted.
  private struct Lines {
    var main: [HeldQuote] = []
    var alternates: [Line: [HeldQuote]] = [:]

    subscript(alternateLine: Line?) -> [HeldQuote] {
      get { alternateLine.map { alternates[$0] ?? [] } ?? main }
      _modify {
        guard let alternateLine else {
          yield &main
          return
        }
        yield &alternates[alternateLine, default: []]
        if alternates[alternateLine]?.isEmpty == true { alternates[alternateLine] = nil }
      }
    }

    var all: [HeldQuote] { alternates.isEmpty ? main : main + alternates.sorted { $0.key < $1.key }.flatMap(\.value) }
  }

  private var byTopic: [Bet: Lines] = [:]
  private(set) var count = 0

  var topics: [Bet] { byTopic.keys.sorted() }
  var all: [HeldQuote] { topics.flatMap(all(on:)) }

  var hasAlternates: Bool { byTopic.values.contains { !$0.alternates.isEmpty } }
  var hasSideBets: Bool { byTopic.count > Market.gameLines.count || byTopic.keys.contains(where: \.isSideBet) }

  func all(on topic: Bet) -> [HeldQuote] { byTopic[topic]?.all ?? [] }

  func contains(where isWanted: (Quote) -> Bool) -> Bool {
    byTopic.values.contains { $0.all.contains { isWanted($0.quote) } }
  }

  /// Those among which this quote is kept: the main ones of its topic, or the alternates at its line.
  func neighbours(of quote: Quote) -> [HeldQuote] { byTopic[quote.bet.topic]?[quote.alternateLine] ?? [] }

  /// Of one that is held, among its neighbours.
  func place(of quote: Quote) -> Int? { neighbours(of: quote).firstIndex { $0.quote == quote } }

  /// Of the same book and bet.
  func main(of quote: Quote) -> HeldQuote? { byTopic[quote.bet.topic]?.main.first { $0.quote.isBeside(quote) } }

  func alternates(of quote: Quote) -> [HeldQuote] {
    guard let all = byTopic[quote.bet.topic]?.alternates, !all.isEmpty else { return [] }
    return all.values.compactMap { $0.first { $0.quote.isBeside(quote) } }.sorted { $0.quote.line < $1.quote.line }
  }

  var neighbourhoods: [[HeldQuote]] { byTopic.values.flatMap { [$0.main] + $0.alternates.values } }

  /// `place` is among its neighbours, and nil adds it to them.
  mutating func set(_ held: HeldQuote, at place: Int?) {
    let (topic, line) = (held.quote.bet.topic, held.quote.alternateLine)
    if let place {
      byTopic[topic, default: Lines()][line][place] = held
    } else {
      byTopic[topic, default: Lines()][line].append(held)
      count += 1
    }
  }

  /// Puts it after its book's other quotes, so that their order tells which came last. Returns its new place.
  mutating func makeLatest(at place: Int, beside quote: Quote) -> Int {
    let all = neighbours(of: quote)
    guard all[(place + 1)...].contains(where: { $0.quote.book == quote.book }) else { return place }
    remove(at: place, beside: quote.key)
    set(all[place], at: nil)
    return all.count - 1
  }

  mutating func remove(at place: Int, beside key: QuoteKey) {
    let topic = key.bet.topic
    byTopic[topic]?[key.alternateLine].remove(at: place)
    if let lines = byTopic[topic], lines.main.isEmpty, lines.alternates.isEmpty { byTopic[topic] = nil }
    count -= 1
  }

  /// Returns those that went.
  mutating func removeAll(where isGone: (HeldQuote) -> Bool) -> [HeldQuote] {
    let (gone, kept) = (all.filter(isGone), all.filter { !isGone($0) })
    if !gone.isEmpty { refill(with: kept) }
    return gone
  }

  mutating func changeEach(_ change: (inout HeldQuote) -> Void) {
    var changed = all
    for place in changed.indices { change(&changed[place]) }
    refill(with: changed)
  }

  private mutating func refill(with quotes: [HeldQuote]) {
    self = Quotes()
    for held in quotes { set(held, at: nil) }
  }
}

extension Quote {
  fileprivate func isBeside(_ other: Quote) -> Bool { book == other.book && bet == other.bet }
}
