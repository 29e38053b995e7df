package struct Size: Equatable, Sendable {
  package let width, height: Int

  package init(width: Int, height: Int) {
    self.width = max(0, width)
    self.height = max(0, height)
  }
}

/// A whole screen of lines.
package struct Canvas: Equatable, Sendable {
  package let size: Size
  package private(set) var lines: [Text]

  /// Lines are cut or padded to fit.
  package init(_ lines: [Text] = [], size: Size) {
    self.size = size
    self.lines = lines.filled(to: size.height).map { $0.width == size.width ? $0 : $0.fitted(to: size.width) }
  }

  /// Draws a box over what is there.
  package mutating func addBox(title: String, _ contents: [Text], placed alignment: Text.Alignment, top: Int? = nil) {
    let inner = min(contents.map(\.width).max() ?? 0, size.width - 4)
    guard inner > 0, size.height > 2 else { return }
    let rule = String(repeating: "─", count: inner + 2)
    let body = contents.prefix(size.height - 2)
    var head = Text("┌" + rule + "┐", .faint)
    head.overlay(Text(" \(title) ", Style(.blue, .bold)), at: 2)
    let box =
      [head] + body.map { Text("│ ", .faint) + $0.fitted(to: inner) + Text(" │", .faint) } + [
        Text("└" + rule + "┘", .faint)
      ]
    let left = size.width - inner - 4
    let spare = size.height - box.count
    for (offset, line) in box.enumerated() {
      lines[min(top ?? spare / 2, spare) + offset].overlay(
        line, at: alignment == .right ? left : alignment == .left ? 0 : left / 2)
    }
  }

  /// Moves the lines up, or for a negative count down, as a terminal would.
  package mutating func scroll(_ rows: Range<Int>, by count: Int) {
    let old = lines
    let blank = Text().fitted(to: size.width)
    for row in rows { lines[row] = rows.contains(row + count) ? old[row + count] : blank }
  }

}

extension [Text] {
  /// Cut, or padded with empty lines.
  package func filled(to height: Int) -> [Text] {
    Array(prefix(Swift.max(0, height))) + repeatElement(Text(), count: Swift.max(0, height - count))
  }

  /// These lines on the left, and `right` from `column` on.
  package func beside(_ right: [Text], at column: Int, height: Int) -> [Text] {
    zip(filled(to: height), right.filled(to: height)).map { $0.fitted(to: column) + $1 }
  }
}
