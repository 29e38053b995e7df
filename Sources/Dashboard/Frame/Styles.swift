import OddsModel
import TerminalKit

/// From the loudest to the quietest: what to act on, prices, names, where things are, and then all that is `faint`.
/// Green and red are kept for moves, profits and the health of sources.
extension Style {
  static let signal = Style(.amber, .bold)
  static let badge = Style(.amber, [.bold, .reverse])
  static let heading = Style(.blue, .bold)
  /// The heading that keys act on.
  static let lit = Style(.blue, [.bold, .reverse])
  static let book = Style(.teal)

  /// That of the side which keys act on, or of the order in force, is underlined.
  static func heading(isChosen: Bool) -> Style { Style(.blue, isChosen ? [.bold, .underline] : .bold) }
}

extension Text {
  /// By its code, where its title is too long. It leads to the bet's slip.
  init(_ book: Book, within width: Int = .max, link: SlipLink? = nil, style: Style = .book) {
    self = Text(book.title(within: width), style).linked(to: link)
  }

  func linked(to link: SlipLink?) -> Text { link.map { linked(to: $0.text) } ?? self }

  /// A name that is too long loses the end of its first word where that is enough, since Manchester has two teams.
  init(name: String, _ style: Style = .plain, width: Int) {
    var whole = Text(name, style)
    if whole.width > width { whole = Text(name.replacing(" State", with: " St"), style) }
    let first = name.prefix { $0 != " " }
    let kept = first.count - (whole.width - width) - 1
    guard whole.width > width, kept >= 3, first.count < name.count else {
      self = whole.fitted(to: width)
      return
    }
    self = Text(first.prefix(kept) + "." + whole.text.dropFirst(first.count), style).fitted(to: width)
  }
}

extension [Text] {
  /// A figure a line, each after its label. One that is nil takes none.
  init(labelled figures: KeyValuePairs<String, Text?>) {
    self = figures.compactMap { label, figure in figure.map { Text(label, .heading).fitted(to: 7) + $0 } }
  }

  /// Where they are too many, the last that fits counts the rest.
  func cut(to height: Int, counting words: (Int) -> String = { "\($0) more" }) -> [Text] {
    guard count > height, height > 1 else { return self }
    return prefix(height - 1) + [Text(" and " + words(count - height + 1), .faint)]
  }
}
