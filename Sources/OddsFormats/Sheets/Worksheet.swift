import OddsModel

/// Writes a sheet of a workbook as CSV, with each number as its user sees it.
struct Worksheet {
  enum Format {
    case number, date, percent
    /// 1.5 that is shown as 6/4 is odds of 2.5.
    case fraction

    init(builtIn id: Int) {
      switch id {
      case 14...22, 27...36, 45...47, 50...58: self = .date
      case 9, 10: self = .percent
      case 12, 13: self = .fraction
      default: self = .number
      }
    }

    init(code: String) {
      // Quoted text, colours and escaped letters say nothing of the number.
      var closer: Character?
      var isEscaped = false
      let marks = code.lowercased().filter { character in
        if exchange(&isEscaped, with: character == "\\") { return false }
        if closer == nil, character == "\"" || character == "[" {
          closer = character == "[" ? "]" : character
        } else if closer == character {
          closer = nil
        }
        return closer == nil
      }
      self =
        marks.contains(where: "ymdhs".contains)
        ? .date : marks.contains("%") ? .percent : marks.contains("/") ? .fraction : .number
    }
  }

  static let tooLarge = Mistake("the workbook holds over \(Limits.replyBytes >> 20) MB; save the sheet as CSV")
  private static let mostRows = 1 << 20
  private static let mostColumns = 1 << 14

  let strings: [String]
  let formats: [Format]
  var countsFrom1904 = false

  /// Columns with nothing in them are left out, so that one far to the right costs no more than any other.
  func text(of xml: [UInt8]) throws(Mistake) -> [UInt8] {
    let cells = try cells(in: xml)
    let used = Set(cells.map(\.column)).sorted().prefix(SheetDecoder.mostColumns)
    let places = Dictionary(uniqueKeysWithValues: zip(used, 0...))
    var csv: [UInt8] = []
    var last = (row: 1, place: 0)
    for cell in cells {
      guard let place = places[cell.column] else { continue }
      csv += repeatElement(UInt8(ascii: "\n"), count: cell.row - last.row)
      csv += repeatElement(UInt8(ascii: ","), count: place - (cell.row == last.row ? last.place : 0))
      csv.append(UInt8(ascii: "\""))
      for byte in cell.text.printable.utf8 { csv += repeatElement(byte, count: byte == UInt8(ascii: "\"") ? 2 : 1) }
      csv.append(UInt8(ascii: "\""))
      last = (cell.row, place)
      guard csv.count <= Limits.replyBytes else { throw Self.tooLarge }
    }
    return csv
  }

  /// Those that are not empty, in order.
  private func cells(in xml: [UInt8]) throws(Mistake) -> [(row: Int, column: Int, text: String)] {
    var cells: [(row: Int, column: Int, text: String)] = []
    var (row, nextColumn) = (0, 0)
    var cell: [Substring: String] = [:]
    var value = ""
    var run = RichText()
    try XMLWalk.walk(xml) { step in
      run.follow(step)
      switch step {
      case .open("row", let attributes):
        row = max(row + 1, min(attributes["r"].flatMap { Int($0) } ?? 0, Self.mostRows))
        nextColumn = 0
      case .open("c", let attributes):
        cell = attributes
        value = ""
      case .close("v", let text): value = text
      case .close("c", _) where row > 0:
        let column = max(cell["r"].flatMap(Self.column) ?? 0, nextColumn)
        let text = shown(value.isEmpty ? run.take() : value, in: cell)
        nextColumn = column + 1
        if !text.isEmpty { cells.append((row, column, text)) }
      default: break
      }
    }
    return cells
  }

  /// From zero, for a reference such as "AB12".
  private static func column(of reference: String) -> Int? {
    let letters = reference.utf8.prefix { (65...90).contains($0) }
    return (1...3).contains(letters.count) ? min(letters.reduce(0) { $0 * 26 + Int($1) - 64 } - 1, mostColumns) : nil
  }

  private func shown(_ value: String, in cell: [Substring: String]) -> String {
    switch cell["t"] ?? "n" {
    case "s": return Int(value).flatMap { strings.indices.contains($0) ? strings[$0] : nil } ?? ""
    case "b": return value == "1" ? "true" : "false"
    case "n": break
    default: return value
    }
    guard let number = Double(value), number.magnitude < 1e12 else { return value }
    switch cell["s"].flatMap({ Int($0) }).flatMap({ formats.indices.contains($0) ? formats[$0] : nil }) ?? .number {
    case .number: return number == number.rounded() ? number.fixed(0) : number.trimmed(6)
    case .percent: return (number * 100).trimmed(4) + "%"
    case .fraction: return number.trimmed(6) + "/1"
    case .date:
      guard (0..<2_000_000).contains(number) else { return value }
      let days = number - SheetDate.serialOf1970 + (countsFrom1904 ? 1462 : 0)
      let time = CivilTime(Instant(microseconds: 0) + .seconds((days * 86400).rounded()))
      return number < 1
        ? time.secondsText : number == number.rounded() ? time.dateText : "\(time.dateText) \(time.secondsText)"
    }
  }
}
