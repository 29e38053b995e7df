import Engine

/// Items of which one is selected. The selection is an item and not a row number, so that no page or other pane puts
/// a different one under the keys.
struct ItemList<Item> {
  private(set) var items: [Item] = []
  private(set) var place = 0

  var selected: Item? { items.isEmpty ? nil : items[place] }

  /// If the selected item has gone, the one that takes its place is selected.
  mutating func show(_ new: [Item], knownBy id: (Item) -> some Equatable) {
    let kept = selected.flatMap { old in new.firstIndex { id($0) == id(old) } }
    items = new
    select(kept ?? place)
  }

  mutating func select(_ wanted: Int) { place = max(0, min(wanted, items.count - 1)) }

  mutating func move(_ move: Cursor.Move, page: Int) {
    place = move.place(from: place, to: items.count - 1, page: page)
  }

  /// The places of the screenful that holds the selection.
  func visible(in room: Int) -> Range<Int> {
    let top = place - place % max(1, room)
    return top..<min(top + max(1, room), items.count)
  }
}

extension Cursor.Move {
  /// Where it leads, between zero and `last`.
  func place(from place: Int, to last: Int, page: Int) -> Int {
    let wanted =
      switch self {
      case .rows(let count), .scroll(let count): place + count
      case .pages(let count): place + count * page
      case .first, .visibleRow: 0
      case .last: last
      }
    return max(0, min(wanted, last))
  }
}
