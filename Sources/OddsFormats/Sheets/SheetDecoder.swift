import OddsCore

/// Reads a table of separated values, whatever its delimiter and wherever its header is.
struct SheetDecoder {
  private static let linesAboveHeader = 50
  private static let linesInCell = 20

  private let name: String
  private let splitsSeasons: Bool
  private var order: DateOrder?
  private var table: (layout: SheetLayout, delimiter: UInt8, reader: CSVReader)?
  private var books = BookCache()
  private var line: [UInt8] = []
  private var lineNumber = 0
  private var followsReturn = false
  /// The lines of a row whose quoted cell has not ended.
  private var openLines: [[UInt8]] = []
  /// Rows that wait for a date that shows whether days come first.
  private var waiting: [(number: Int, cells: [String])] = []

  init(name: String, options: ReadingOptions) {
    self.name = name
    splitsSeasons = options.splitsSeasons
    order = options.dateOrder
  }

  var hasHeader: Bool { table != nil }
  var isHopeless: Bool { table == nil && lineNumber > Self.linesAboveHeader }

  /// Empty bytes mark the end.
  mutating func feed(_ bytes: [UInt8], into decoded: inout Decoded) throws(Mistake) {
    for byte in bytes.isEmpty ? [UInt8(ascii: "\r")] : bytes {
      defer { followsReturn = byte == UInt8(ascii: "\r") }
      if byte != UInt8(ascii: "\n"), byte != UInt8(ascii: "\r") {
        line.append(byte)
        guard line.count <= Limits.messageBytes else {
          throw Mistake("line \(lineNumber + 1) is longer than the limit of 16 MB")
        }
      } else if !followsReturn || byte != UInt8(ascii: "\n") {
        lineNumber += 1
        if table == nil { try findHeader(into: &decoded) } else { read(line, into: &decoded) }
        line.removeAll(keepingCapacity: true)
        if isHopeless { return }
      }
    }
    guard bytes.isEmpty else { return }
    while !openLines.isEmpty { abandonOpenRow(into: &decoded) }
    if let (number, cells) = waiting.first, let text = table?.layout.start(in: cells).text {
      throw Mistake(
        "line \(number): \(text.quoted) could have the day or the month first; add --date-order dmy or --date-order mdy"
      )
    }
  }

  private mutating func findHeader(into decoded: inout Decoded) throws(Mistake) {
    for delimiter in ",;\t|".utf8 {
      guard let layout = CSVReader(delimiter: delimiter).row(from: line).flatMap(SheetLayout.init) else { continue }
      if let column = layout.missingColumn { throw Mistake("line \(lineNumber): the header needs a column \(column)") }
      if layout.lacksPrices { decoded.skip("\(name): line \(lineNumber): no column of prices; name them 1, X and 2") }
      table = (layout, delimiter, CSVReader(delimiter: delimiter))
      order = order ?? layout.knownOrder
      return
    }
  }

  private mutating func read(_ line: [UInt8], into decoded: inout Decoded) {
    guard let table else { return }
    guard let cells = table.reader.row(from: line) else {
      openLines.append(line)
      if openLines.count > Self.linesInCell { abandonOpenRow(into: &decoded) }
      return
    }
    let number = lineNumber - openLines.count
    openLines = []
    guard cells.contains(where: { !$0.isEmpty }) else { return }
    let date = order == nil ? table.layout.start(in: cells).date : nil
    order = order ?? date?.provenOrder
    waiting.append((number, cells))
    guard order != nil || waiting.count == 1 && date?.isAmbiguous != true else { return }
    for (number, cells) in waiting {
      do {
        try table.layout.read(cells, order: order ?? .dmy, splitsSeasons: splitsSeasons, books: &books, into: &decoded)
      } catch {
        // Files that were joined together repeat their header.
        if SheetLayout(header: cells) == nil { decoded.skip("\(name): line \(number): \(error)") }
      }

    }
    waiting = []
  }

  /// A stray quotation mark costs its own line, and not the ones that it seemed to swallow.
  private mutating func abandonOpenRow(into decoded: inout Decoded) {
    guard let delimiter = table?.delimiter else { return }
    let swallowed = openLines.dropFirst()
    lineNumber -= swallowed.count
    decoded.skip("\(name): line \(lineNumber): a quotation mark is never closed")
    table?.reader = CSVReader(delimiter: delimiter)
    openLines = []
    for line in swallowed {
      lineNumber += 1
      read(line, into: &decoded)
    }
  }
}
