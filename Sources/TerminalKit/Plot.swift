/// A line chart, in braille dots or in ASCII.
package struct Plot {
  private let size: Size
  private let isASCII: Bool
  private var dots: [UInt8]
  /// A cell has one colour, which is that of the last line drawn through it.
  private var styles: [Style]

  package init(size: Size, isASCII: Bool) {
    self.size = size
    self.isASCII = isASCII
    dots = [UInt8](repeating: 0, count: size.width * size.height)
    styles = [Style](repeating: .plain, count: dots.count)
  }

  /// How many values fit across.
  package var resolution: Int { size.width * 2 }

  /// Values run from 0 at the bottom to 1 at the top. Nil leaves a gap, and steps are joined up.
  package mutating func draw(_ values: [Double?], _ style: Style = Style(.blue)) {
    guard !dots.isEmpty else { return }
    var last: Int?
    for (x, value) in values.prefix(resolution).enumerated() {
      let level = value.map(level(of:))
      defer { last = level }
      guard let level else { continue }
      for y in min(level, last ?? level)...max(level, last ?? level) {
        dots[y / 4 * size.width + x / 2] |= y % 4 == 3 ? 0x40 << (x % 2) : 1 << (y % 4 + x % 2 * 3)
        styles[y / 4 * size.width + x / 2] = style
      }
    }
  }

  /// Each row after its part of the scale, which has a tick wherever there is a label.
  package func lines(scaleWidth: Int, gap: String = "", label: (_ row: Int) -> String?) -> [Text] {
    (0..<size.height).map { row in
      let label = label(row)
      var line =
        Text(label ?? "", .faint).fitted(to: scaleWidth, .right) + Text(gap + (label == nil ? "│" : "┤"), .faint)
      for cell in row * size.width..<(row + 1) * size.width { line.add(String(character(dots[cell])), styles[cell]) }
      return line
    }
  }

  package func row(of value: Double) -> Int { level(of: value) / 4 }

  private func level(of value: Double) -> Int {
    Int(((1 - min(max(value, 0), 1)) * Double(size.height * 4 - 1)).rounded())
  }

  private func character(_ dots: UInt8) -> Character {
    guard dots != 0 else { return " " }
    guard isASCII else { return Character(Unicode.Scalar(0x2800 + UInt32(dots)) ?? " ") }
    return dots.nonzeroBitCount > 3 ? "|" : dots & 0x3F == 0 ? "_" : "-"
  }
}

/// One bar for each level from 1 to 8.
package func sparkline(_ levels: [Int]) -> String {
  String(String.UnicodeScalarView(levels.compactMap { Unicode.Scalar(0x2580 + UInt32(min(max($0, 1), 8))) }))
}
