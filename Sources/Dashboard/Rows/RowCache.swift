import TerminalKit

/// A row that would look the same keeps its lines, which makes them free to compare.
struct RowCache<ID: Hashable, Look: Equatable> {
  private var rows: [ID: (look: Look, lines: [Text])] = [:]

  subscript(id: ID) -> Look? { rows[id]?.look }

  mutating func lines(of looks: [(ID, Look)], selected: ID?, drawnBy draw: (Look) -> [Text]) -> [[Text]] {
    let old = exchange(&rows, with: [:])
    return looks.map { id, look in
      let lines = old[id].flatMap { $0.look == look ? $0.lines : nil } ?? draw(look)
      rows[id] = (look, lines)
      return lines.map { $0.selected(if: id == selected) }
    }
  }
}
