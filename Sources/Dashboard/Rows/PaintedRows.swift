import OddsModel
import TerminalKit

/// A listing's rows, as the last frame has them.
struct PaintedRows {
  let titles: [Text]
  /// When a flash or an arrow next ends.
  let deadline: Instant
  private(set) var lines: [Text] = []
  /// The lines of each row.
  private(set) var spans: [Range<Int>] = []

  init(titles: [Text] = [], rows: [[Text]] = [], deadline: Instant = .distantFuture) {
    self.titles = titles
    self.deadline = deadline
    for row in rows { add(row) }
  }

  mutating func add(_ row: [Text], under heading: [Text] = []) {
    lines += heading + row
    spans.append(lines.count - row.count..<lines.count)
  }

  /// How many lines it has moved up from `old`, whose first row was so many rows earlier. Nil where they share none.
  func shift(from old: PaintedRows, rows: Int) -> Int? {
    rows >= 0 ? old.spans.dropFirst(rows).first?.lowerBound : spans.dropFirst(-rows).first.map { -$0.lowerBound }
  }
}
