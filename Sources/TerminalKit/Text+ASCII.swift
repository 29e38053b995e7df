extension Text {
  private static let standIns = Dictionary(
    uniqueKeysWithValues: zip(
      "▲▼●○◐◆◇¹²³⁴⁵⁶⁷»·…─━│┌┐└┘┤▁▂▃▄▅▆▇█↑↓←→×–−◀▶‖¢£€±".unicodeScalars.map(\.value),
      "^v*o~$.       >-~-=|+++++_.,-~=*#^v<>x--<>|cLE~".utf8))

  /// The same cells in ASCII. `plain` gives the letters that stand for any other character.
  package func inASCII(plain: (String) -> String) -> Text {
    guard cells.contains(where: { $0.base > 126 || $0.mark != 0 }) else { return self }
    var line = self
    line.cells = cells.map { cell in
      guard cell.base > 126 else { return Cell(base: cell.base == 0 ? 32 : cell.base, style: cell.style) }
      let byte = Self.standIns[cell.base] ?? Unicode.Scalar(cell.base).flatMap { plain(String($0)).utf8.first } ?? 63
      return Cell(base: byte > 126 ? 63 : UInt32(byte), style: cell.style)
    }
    return line
  }
}
