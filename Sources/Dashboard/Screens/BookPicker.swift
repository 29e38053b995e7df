import OddsCore
import TerminalKit

/// The board's books, in columns, with a tick at those where the user can bet.
struct BookPicker {
  private static let columnWidth = 26

  let books: [Book]
  /// How many stand in one column.
  let height: Int
  private let state: DashboardState

  init(_ state: DashboardState) {
    self.state = state
    books = state.page.books.filter(\.takesBets).sortedForShow(mine: nil)
    height = max(1, state.layout.body.count - 3)
  }

  var lines: [Text] {
    let mine = state.pickedBooks
    let elsewhere = mine.subtracting(books.map(\.key)).count
    let note =
      mine.isEmpty
      ? "None is ticked, so all books count."
      : "Best prices and bets come from the ticked books; all inform the fair price."
    let title = Text((" My books ", .bold), (elsewhere > 0 ? "and \(elsewhere) not on this board " : "", .faint))
    let head = [
      Text.rule(title, width: state.size.width),
      Text(" " + (books.isEmpty ? "No quote names its book." : note), .faint), Text(),
    ]
    let shown = max(1, state.size.width / Self.columnWidth)
    let first = max(0, state.offset / height - shown + 1)
    return head
      + (0..<height).map { line in
        (first..<first + shown).map { $0 * height + line }.filter(books.indices.contains).reduce(Text()) {
          text, index in
          let isMine = mine.contains(books[index].key)
          var entry = Text(" [\(isMine ? "x" : " ")] \(books[index].title)", isMine ? Style(.blue, .bold) : .plain)
            .fitted(to: Self.columnWidth)
          if index == state.offset { entry.markSelected() }
          return text + entry
        }
      }
  }
}

extension DashboardState {
  var pickedBooks: Set<String> { options.myBooks ?? page.rules.onlyBooks ?? [] }

  /// Nil for a key that the picker leaves to the rest of the dashboard.
  mutating func pickBook(with key: Key) -> [Effect]? {
    let picker = BookPicker(self)
    switch key {
    case .character(" "), .character("x"):
      guard picker.books.indices.contains(offset) else { return [] }
      options.myBooks = pickedBooks.symmetricDifference([picker.books[offset].key])
    case .backspace: options.myBooks = []
    case .left, .right:
      offset = max(0, min(offset + (key == .left ? -picker.height : picker.height), picker.books.count - 1))
      return []
    case .enter:
      screen = .table
      return []
    default: return nil
    }
    return [.setMyBooks(pickedBooks)]
  }
}
