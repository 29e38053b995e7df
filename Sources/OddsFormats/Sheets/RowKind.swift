/// What a cell may say of all the prices in its row.
enum RowKind {
  case open, close, back, lay

  private static let words: [String: RowKind] = byWord([
    .open: "open opening opener", .close: "close closing", .back: "back", .lay: "lay",
  ])

  init?(_ cell: Cell) {
    guard let kind = cell.string.flatMap({ Self.words[$0.lowercased()] }) else { return nil }
    self = kind
  }

  var stage: Heading.Stage? { self == .open ? .open : self == .close ? .close : nil }
}
