import Engine
import TerminalKit

/// The board's books, in columns, with a tick at those where the user can bet.
struct BookPicker: Screen {
  private static let columnWidth = 26

  private var list = ItemList<Book>()

  func ask(_ request: inout PageRequest, in _: DashboardState) { request.wantsBooks = true }
  func hints(in _: DashboardState) -> Hints { .own(["Space": "tick", "Backspace": "clear all", "Enter": "done"]) }

  mutating func acceptPage(in state: inout DashboardState) -> Mode? {
    list.show(state.page.books.filter(\.takesBets).sortedByName, knownBy: \.key)
    return .books(self)
  }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    list.move(move, page: state.layout.pageStep)
    return .books(self)
  }

  mutating func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch key {
    case " ", "x": if let book = list.selected { state.pick(state.pickedBooks.symmetricDifference([book.key])) }
    case .backspace: state.pick([])
    case .left, .right: list.move(.pages(key == .left ? -1 : 1), page: columnHeight(in: state))
    case .enter: return .tab
    default: return nil
    }
    return .books(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    let books = list.items
    let height = columnHeight(in: state)
    let mine = state.pickedBooks
    let elsewhere = mine.subtracting(books.map(\.key)).count
    let note =
      mine.isEmpty
      ? "None is ticked, so all books count."
      : "Best prices and bets come from the ticked books; all inform the fair price."
    let title = Text((" My books ", .heading), (elsewhere > 0 ? "and \(elsewhere) not on this board " : "", .faint))
    let head = [
      Text.rule(title, width: state.size.width),
      Text(" " + (books.isEmpty ? "No quote names its book." : note), .faint), Text(),
    ]
    let shown = max(1, state.size.width / Self.columnWidth)
    let first = max(0, list.place / height - shown + 1)
    func entry(_ index: Int) -> Text {
      let isMine = mine.contains(books[index].key)
      let entry = Text(" [\(isMine ? "x" : " ")] \(books[index].title)", isMine ? Style(.blue, .bold) : .plain)
      return entry.fitted(to: Self.columnWidth).selected(if: index == list.place)
    }
    return head
      + (0..<height).map { line in
        (first..<first + shown).map { $0 * height + line }.filter(books.indices.contains).map(entry).reduce(Text(), +)
      }
  }

  private func columnHeight(in state: DashboardState) -> Int { max(1, state.layout.body.count - 3) }
}

extension DashboardState {
  var pickedBooks: Set<String> { options.myBooks ?? page.rules.onlyBooks ?? [] }

  fileprivate mutating func pick(_ books: Set<String>) {
    options.myBooks = books
    effects.append(.setMyBooks(books))
  }
}
