import OddsBoard

/// Of several live pipes on one board, one may die. Its frozen prices must not stand beside the others' live ones.
struct PipeWatch {
  private struct BookBet: Hashable {
    let book: Book
    let bet: Bet

    init(_ quote: Quote) {
      book = quote.book
      bet = quote.bet.with(draw: false)
    }
  }

  private typealias Coverage = [MatchID: Set<BookBet>]

  /// What each pipe has quoted. Nil once it has ended.
  private var quoted: [Coverage?]
  private var dimmed = Coverage()

  init(pipes: Int) { quoted = Array(repeating: [:], count: pipes) }

  mutating func note(_ events: [Event], from pipe: Int) {
    guard quoted.count > 1 else { return }
    for event in events {
      switch event {
      case .quote(let id, let quote): quoted[pipe]?[id, default: []].insert(BookBet(quote))
      case .removal(let id):
        for each in quoted.indices { quoted[each]?[id] = nil }
        dimmed[id] = nil
      default: break
      }
    }
  }

  /// Takes offline what only this pipe quoted. When the last has ended, the board is a file like any other.
  mutating func end(_ pipe: Int, source: SourceID, on board: Board) -> [Event] {
    let ended = quoted[pipe].take() ?? [:]
    let open = quoted.compactMap { $0 }
    var events: [Event] = []
    for id in Set(ended.keys).union(dimmed.keys).sorted() {
      let changing = open.isEmpty ? dimmed[id] ?? [] : open.reduce(ended[id] ?? []) { $0.subtracting($1[id] ?? []) }
      guard !changing.isEmpty else { continue }
      dimmed[id, default: []].formUnion(changing)
      for var quote in board.quotes(of: MatchKey(id, source: source)) where changing.contains(BookBet(quote)) {
        if open.isEmpty { quote.flags.remove(.offline) } else { quote.flags.insert(.offline) }
        events.append(.quote(id, quote))
      }
    }
    return events.isEmpty ? [] : [.begin(.together)] + events + [.commit]
  }
}
