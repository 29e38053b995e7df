import OddsCore

/// Of several live pipes on one board, one may die. Its books' frozen prices must not stand beside the others' live ones.
struct PipeWatch {
  private var books: [Set<Book>?]
  private var dimmed = Set<Book>()

  init(pipes: Int) { books = Array(repeating: [], count: pipes) }

  mutating func note(_ events: [Event], from pipe: Int) {
    guard books.count > 1 else { return }
    for case .quote(_, let quote) in events { books[pipe]?.insert(quote.book) }
  }

  /// Takes offline the books that only this pipe quoted. When the last has ended, the board is a file like any other.
  mutating func end(_ pipe: Int, source: SourceID, on board: Board) -> [Event] {
    let ended = books[pipe].take() ?? []
    let open = books.compactMap { $0 }
    let changing = open.isEmpty ? dimmed : open.reduce(ended) { $0.subtracting($1) }
    guard !changing.isEmpty else { return [] }
    dimmed.formUnion(changing)
    let events = board.slots().filter { board.key(at: $0).source == source }.flatMap { slot in
      board.heldQuotes(at: slot).filter { changing.contains($0.book) }.map { held in
        var quote = held
        quote.offer.flags = open.isEmpty ? held.offer.flags.subtracting(.offline) : held.offer.flags.union(.offline)
        return Event.quote(board.key(at: slot).id, quote)
      }
    }
    return [.begin(.together)] + events + [.commit]
  }
}
