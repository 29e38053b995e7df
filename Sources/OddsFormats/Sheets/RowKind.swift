/// What a cell may say of all the prices in its row.
enum RowKind {
  case open, close, back, lay

  private static let byTitleWord: [HeadingWords.Word: RowKind] = [
    .open: .open, .close: .close, .back: .back, .lay: .lay,
  ]

  init?(_ cell: Cell) {
    guard let word = cell.string.flatMap({ HeadingWords.vocabulary[$0.lowercased()] }),
      let kind = Self.byTitleWord[word]
    else { return nil }
    self = kind
  }

  var stage: Heading.Stage? { self == .open ? .open : self == .close ? .close : nil }
}
