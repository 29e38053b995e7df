import CNcurses
import Platform

/// Turns styles into what this terminal can show. The user's own background and text colours are left alone.
@MainActor struct Palette {
  private let colors: Int32

  init() {
    colors =
      environment("NO_COLOR") == nil && has_colors() && start_color() == OK && use_default_colors() == OK
      ? curses_colors() : 0
    for color in Color.allCases where colors >= 8 {
      init_pair(Int16(color.rawValue), colors >= 256 ? color.middleTone : color.basic, -1)
      if colors >= 256 { init_pair(Int16(color.rawValue) + 8, color.lightTone, 24) }
    }
  }

  func cell(_ cell: Cell) -> cchar_t {
    let color = cell.style.color
    let wanted = cell.style.attributes
    var attributes = (wanted.contains(.bold) ? curses_bold : 0) | (wanted.contains(.underline) ? curses_underline : 0)
    var pair = colors >= 8 ? Int32(color.rawValue) : 0
    if wanted.contains(.reverse) { attributes |= curses_reverse }
    if color == .grey, colors < 256 { attributes |= curses_dim }
    if wanted.contains(.selected) {
      if colors >= 256 {
        pair += 8
      } else {
        attributes = attributes ^ curses_reverse
        pair = 0
      }
    }
    return curses_cell(cell.base, cell.mark, cell.secondMark, attributes, pair)
  }
}

extension Color {
  /// Each has a contrast of at least 3:1 with both black and white.
  fileprivate var middleTone: Int16 { [-1, 244, 29, 167, 166, 32, 134][Int(rawValue)] }
  /// For the selection's dark blue.
  fileprivate var lightTone: Int16 { [231, 250, 120, 217, 221, 159, 219][Int(rawValue)] }
  /// Yellow cannot be read on white, so amber is magenta here.
  fileprivate var basic: Int16 { [-1, -1, 2, 1, 5, 6, 5][Int(rawValue)] }
}
