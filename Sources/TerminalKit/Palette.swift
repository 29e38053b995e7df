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
    let (attributes, pair) = look(of: cell.style)
    return curses_cell(cell.base, cell.mark, cell.secondMark, attributes, pair)
  }

  /// The same look as an escape sequence, for what curses cannot write.
  func sequence(for style: Style) -> String {
    let (attributes, pair) = look(of: style)
    var (ink, paper) = (Int16(-1), Int16(-1))
    if pair > 0 { pair_content(Int16(pair), &ink, &paper) }
    let flags = [(curses_bold, "1"), (curses_dim, "2"), (curses_underline, "4"), (curses_reverse, "7")]
    let tones = [(3, ink), (4, paper)].filter { $1 >= 0 }.map { $1 < 8 ? "\($0)\($1)" : "\($0)8;5;\($1)" }
    return "\u{1B}[" + (["0"] + flags.filter { attributes & $0.0 != 0 }.map(\.1) + tones).joined(separator: ";") + "m"
  }

  private func look(of style: Style) -> (attributes: attr_t, pair: Int32) {
    let (color, wanted) = (style.color, style.attributes)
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
    return (attributes, pair)
  }
}

extension Color {
  /// Each has a contrast of at least 3:1 with both black and white.
  fileprivate var middleTone: Int16 { [-1, 244, 29, 167, 166, 32, 134, 30][Int(rawValue)] }
  /// For the selection's dark blue.
  fileprivate var lightTone: Int16 { [231, 250, 120, 217, 221, 159, 219, 116][Int(rawValue)] }
  /// Yellow cannot be read on white, so amber is magenta here.
  fileprivate var basic: Int16 { [-1, -1, 2, 1, 5, 6, 5, 6][Int(rawValue)] }
}
