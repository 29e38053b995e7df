import Platform

/// One column of one row.
package struct Cell: Equatable, Sendable {
  /// Zero in the second column of a wide character.
  package var base: UInt32 = 32
  var mark: UInt32 = 0
  var secondMark: UInt32 = 0
  package var style = Style.plain
}

/// Styled text, measured in the cells that a terminal gives it. Control characters cannot get into one.
package struct Text: Equatable, Sendable {
  package enum Alignment: Sendable { case left, right, center }

  /// Some cells of one style, which lead somewhere when they are clicked.
  package struct Link: Equatable, Sendable {
    package let columns: Range<Int>
    package let address: String
  }

  package internal(set) var cells: [Cell] = []
  package private(set) var links: [Link] = []

  package init() {}
  package init(_ text: String, _ style: Style = .plain) { add(text, style) }
  package init(_ parts: (String, Style)...) { for (text, style) in parts { add(text, style) } }

  /// Each at the right of its column.
  package init(figures: [String], _ style: Style, widths: [Int]) {
    for (figure, width) in zip(figures, widths) { add(figure, style, width: width, .right) }
  }

  package var width: Int { cells.count }

  package var text: String {
    String(
      String.UnicodeScalarView(
        cells.flatMap { [$0.base, $0.mark, $0.secondMark] }.filter { $0 != 0 }.compactMap(Unicode.Scalar.init)))
  }

  package static func + (left: Text, right: Text) -> Text {
    var line = left
    line += right
    return line
  }

  package static func += (left: inout Text, right: Text) {
    left.addLinks(of: right, at: left.width)
    left.cells += right.cells
  }

  /// An address with anything but printable ASCII could end its escape sequence, and so leads nowhere.
  package func linked(to address: String) -> Text {
    var line = self
    if width > 0, address.utf8.allSatisfy({ (33...126).contains($0) }) {
      line.links = [Link(columns: cells.indices, address: address)]
    }
    return line
  }

  package mutating func add(_ text: String, _ style: Style = .plain) {
    var isJoined = false
    if cells.isEmpty { cells.reserveCapacity(text.utf8.count) }
    for scalar in text.unicodeScalars {
      switch scalar.value {
      case 32..<127: cells.append(Cell(base: scalar.value, style: style))
      case ..<0xA0, 0x2028, 0x2029: cells.append(Cell(style: style))
      // Terminals disagree on the width of joined, toned and varied emoji, but not on that of the first part.
      case 0x200D:
        isJoined = cells.last?.base == 0
        continue
      case 0xFE00...0xFE0F, 0x1F3FB...0x1F3FF: break
      default: if !isJoined { add(scalar, style) }
      }
      isJoined = false
    }
  }

  /// Adds text in exactly `width` cells.
  package mutating func add(_ text: String, _ style: Style = .plain, width: Int, _ alignment: Alignment = .left) {
    self += Text(text, style).fitted(to: width, alignment)
  }

  /// Padded, or cut with an ellipsis.
  package func fitted(to width: Int, _ alignment: Alignment = .left) -> Text {
    let end = max(0, width)
    let spare = max(0, end - cells.count)
    let before = alignment == .left ? 0 : alignment == .right ? spare : spare / 2
    var line = Text()
    line.cells = Array(repeating: Cell(), count: end)
    line.cells[before..<before + end - spare] = cells.prefix(end)
    line.addLinks(of: self, at: before)
    line.links.removeAll { $0.columns.upperBound > end }
    guard end > 0, cells.dropFirst(end).contains(where: { $0.base != 32 }) else { return line }
    // Never half of a wide character.
    let last = cells[end - 1].base == 0 ? end - 2 : end - 1
    line.cells[end - 1] = Cell(style: cells[last].style)
    line.cells[last] = Cell(base: 0x2026, style: cells[last].style)
    return line
  }

  /// This line on the left and `right` on the right, which is kept whole if need be at this line's cost.
  package func spread(_ right: Text, over width: Int) -> Text {
    (fitted(to: width - right.width) + right).fitted(to: width)
  }

  package mutating func restyle(_ change: (inout Style) -> Void) {
    for index in cells.indices { change(&cells[index].style) }
  }

  package func selected(if isSelected: Bool) -> Text {
    var line = self
    if isSelected { line.restyle { $0.attributes.insert(.selected) } }
    return line
  }

  package var dimmed: Text {
    var line = self
    line.restyle { $0 = .faint }
    return line
  }

  /// Faint, with a stroke through each character. Curses has no such attribute, so it is a combining mark.
  package var struckThrough: Text {
    var line = self
    line.links = []
    for index in cells.indices {
      line.cells[index].style = .faint
      guard cells[index].base > 32 else { continue }
      line.cells[index].secondMark = cells[index].mark
      line.cells[index].mark = 0x336
    }
    return line
  }

  /// Covers part of this line.
  package mutating func overlay(_ other: Text, at column: Int) {
    let range = (column..<column + other.width).clamped(to: cells.indices)
    guard column >= 0, !range.isEmpty else { return }
    if cells[range.lowerBound].base == 0 { cells[range.lowerBound - 1] = Cell() }
    if range.upperBound < cells.count, cells[range.upperBound].base == 0 { cells[range.upperBound] = Cell() }
    let part = other.fitted(to: range.count)
    cells[range] = part.cells[...]
    links.removeAll { $0.columns.overlaps(range) }
    addLinks(of: part, at: column)
  }

  package static func rule(_ title: Text, width: Int) -> Text {
    Text("─", .faint) + title + Text(String(repeating: "─", count: max(0, width - title.width - 1)), .faint)
  }

  /// Words broken into lines of at most `width` cells.
  package static func wrapping(_ text: String, _ style: Style = .plain, to width: Int) -> [Text] {
    var lines: [Text] = []
    for word in text.split(separator: " ").map({ Text(String($0), style) }) {
      if let last = lines.last, last.width + 1 + word.width <= width {
        lines[lines.count - 1] += Text(" ") + word
      } else {
        lines.append(word)
      }
    }
    return lines
  }

  private mutating func addLinks(of other: Text, at column: Int) {
    for link in other.links {
      links.append(
        Link(columns: link.columns.lowerBound + column..<link.columns.upperBound + column, address: link.address))
    }
  }

  private mutating func add(_ scalar: Unicode.Scalar, _ style: Style) {
    guard let width = cellWidth(of: scalar) else { return cells.append(Cell(base: 63, style: style)) }
    if width > 0 {
      cells.append(Cell(base: scalar.value, style: style))
      if width > 1 { cells.append(Cell(base: 0, style: style)) }
    } else if scalar.properties.generalCategory != .format, let index = cells.lastIndex(where: { $0.base != 0 }) {
      if cells[index].mark == 0 { cells[index].mark = scalar.value } else { cells[index].secondMark = scalar.value }
    }
  }
}
