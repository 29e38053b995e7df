extension [Text] {
  /// A table for print, in which each column is as wide as its longest cell. A row may end early.
  package init(table rows: [[Text]], rightAligned: Set<Int>) {
    let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
      rows.lazy.compactMap { $0.dropFirst(column).first?.width }.max() ?? 0
    }
    self = rows.map { row in
      row.enumerated().reduce(into: Text()) { line, cell in
        line += cell.element.fitted(to: widths[cell.offset], rightAligned.contains(cell.offset) ? .right : .left)
        line.add("  ")
      }
    }
  }

  /// Plain text, with no spaces at the ends of its lines.
  package var printed: String {
    map { line in
      var text = line.text
      while text.last == " " { text.removeLast() }
      return text + "\n"
    }.joined()
  }
}

package func textTable(_ rows: [[String]], rightAligned: Set<Int>) -> String {
  [Text](table: rows.map { $0.map { Text($0) } }, rightAligned: rightAligned).printed
}
