/// Curses knows nothing of hyperlinks, so their cells are written once more, inside OSC 8, after it has drawn them.
struct Hyperlinks {
  private var lines: [Int: Text] = [:]
  private var changed = Set<Int>()

  /// Curses keeps or shifts cells that look the same, and their old links with them. So while there are any, each row
  /// that changes must be sent whole.
  private var areOnScreen = false

  mutating func note(_ line: Text, at row: Int) {
    lines[row] = line.links.isEmpty ? nil : line
    changed.insert(row)
    areOnScreen = areOnScreen || !line.links.isEmpty
  }

  mutating func scroll(_ rows: Range<Int>, by count: Int) {
    let old = lines
    for row in rows { lines[row] = rows.contains(row + count) ? old[row + count] : nil }
    changed.formUnion(rows)
  }

  mutating func forgetScreen(height: Int) {
    lines = lines.filter { $0.key < height }
    changed.formUnion(lines.keys)
  }

  /// The rows to send whole, and what to write after them. It leaves the cursor and the style as curses has them.
  mutating func take(styledBy sequence: (Style) -> String) -> (rows: [Int], links: String) {
    let rows = areOnScreen ? changed.sorted() : []
    var output = ""
    for row in rows {
      guard let line = lines[row] else { continue }
      for link in line.links {
        var words = Text()
        words.cells = Array(line.cells[link.columns])
        output += "\u{1B}[\(row + 1);\(link.columns.lowerBound + 1)H\u{1B}]8;;\(link.address)\u{1B}\\"
        output += sequence(words.cells[0].style) + words.text + "\u{1B}]8;;\u{1B}\\"
      }
    }
    (changed, areOnScreen) = ([], !lines.isEmpty)
    return (rows, output.isEmpty ? "" : "\u{1B}7" + output + "\u{1B}8")
  }
}
