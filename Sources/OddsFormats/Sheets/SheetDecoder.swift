import OddsModel

/// Reads a table of separated values, whatever its delimiter and wherever its header is.
struct SheetDecoder {
  private static let linesAboveHeader = 50
  private static let linesInCell = 20
  private static let delimiters = Array(",;\t|".utf8)
  static let mostColumns = 2000

  private let name: String
  private let options: ReadingOptions
  private let memory: SheetMemory
  private var table: (delimiter: UInt8, reader: CSVReader)?
  private var sheet: Sheet?
  /// Of the rows under each header. Files that were joined together may each have their own.
  private(set) var warnings: [String] = []
  private(set) var whyNoPrices: Mistake?
  /// The lines in which no header was found, kept to say why.
  private var unread: [[UInt8]] = []
  private var line: [UInt8] = []
  private var lineNumber = 0
  private var followsReturn = false
  /// The lines of a row whose quoted cell has not ended.
  private var openLines: [[UInt8]] = []
  private var toldDelay: String?

  init(name: String, options: ReadingOptions, memory: SheetMemory) {
    (self.name, self.options, self.memory) = (name, options, memory)
  }

  var hasHeader: Bool { table != nil }
  var isHopeless: Bool { table == nil && lineNumber > Self.linesAboveHeader }

  /// For lines that have odds in them, under a header that was not understood.
  var refusal: Mistake? {
    for delimiter in Self.delimiters {
      let rows = unread.compactMap { CSVReader(delimiter: delimiter).row(from: $0) }.filter { $0.count > 1 }
      for start in rows.indices.dropLast()
      where rows[start].count(where: { !$0.isEmpty }) >= 3 && rows[start].count == rows[start + 1].count {
        let advice = SheetAdvice(
          layout: SheetLayout(rows[start].map(options.columns.heading)), rows: Array(rows[(start + 1)...]))
        if advice.hasOdds { return advice.refusal() }
      }
    }
    return nil
  }

  /// Empty bytes mark the end.
  mutating func feed(_ bytes: [UInt8], into decoded: inout Decoded) throws(Mistake) {
    defer {
      if options.kind != .file { sheet?.release(into: &decoded) }
      if options.kind == .pipe { tellOfDelay(into: &decoded) }
    }
    let (newline, carriageReturn) = (UInt8(ascii: "\n"), UInt8(ascii: "\r"))
    var rest = bytes.isEmpty ? [carriageReturn][...] : bytes[...]
    while !rest.isEmpty, !isHopeless {
      let text = rest.prefix { $0 != newline && $0 != carriageReturn }
      line += text
      guard line.count <= Limits.messageBytes else {
        throw Mistake("line \(lineNumber + 1) is longer than the limit of \(Limits.messageBytes >> 20) MB")
      }
      rest = rest.dropFirst(text.count)
      guard let ending = rest.popFirst() else { break }
      defer { followsReturn = ending == carriageReturn }
      guard !followsReturn || ending != newline || !line.isEmpty else { continue }
      lineNumber += 1
      if table == nil { findHeader(into: &decoded) } else { try read(line, into: &decoded) }
      line.removeAll(keepingCapacity: true)
    }
    guard bytes.isEmpty else { return }
    while !openLines.isEmpty { try abandonOpenRow(into: &decoded) }
    try finishSheet(lastLine: lineNumber - 1, into: &decoded)
  }

  /// A live pipe may never bring what its rows wait for.
  private mutating func tellOfDelay(into decoded: inout Decoded) {
    let cause = sheet?.whyWaiting
    if exchange(&toldDelay, with: cause) != cause { decoded.events.append(.health(SourceHealth(.live, cause: cause))) }
  }

  private mutating func findHeader(into decoded: inout Decoded) {
    for delimiter in Self.delimiters {
      guard let row = CSVReader(delimiter: delimiter).row(from: line), row.count > 1 else { continue }
      let titles = Array(row.prefix(Self.mostColumns))
      if let raw = options.rawSheet {
        guard raw.isHeader(titles) else { continue }
        decoded.rows.append(SheetRow(titles, line: lineNumber, isHeader: true))
      } else {
        sheet = makeSheet(under: titles)
        guard sheet != nil else { continue }
      }
      table = (delimiter, CSVReader(delimiter: delimiter))
      return
    }
    if line.count <= 4096 { unread.append(line) }
  }

  private mutating func read(_ line: [UInt8], into decoded: inout Decoded) throws(Mistake) {
    guard let table else { return }
    guard let cells = table.reader.row(from: line) else {
      openLines.append(line)
      if openLines.count > Self.linesInCell { try abandonOpenRow(into: &decoded) }
      return
    }
    let number = lineNumber - openLines.count
    openLines = []
    guard cells.contains(where: { !$0.isEmpty }) else { return }
    if options.rawSheet != nil { decoded.rows.append(SheetRow(cells, line: number)) }
    if sheet?.mayBeOtherHeader(cells) == true, let next = makeSheet(under: cells) {
      try finishSheet(lastLine: number - 1, into: &decoded)
      sheet = next
    } else {
      try sheet?.add(cells, line: number, into: &decoded)
    }
  }

  private func makeSheet(under header: [String]) -> Sheet? {
    Sheet(header: Array(header.prefix(Self.mostColumns)), name: name, options: options, memory: memory)
  }

  private mutating func finishSheet(lastLine: Int, into decoded: inout Decoded) throws(Mistake) {
    try sheet?.finish(lastLine: lastLine, into: &decoded)
    warnings += sheet?.warnings.filter { !warnings.contains($0) } ?? []
    whyNoPrices = whyNoPrices ?? sheet?.whyNoPrices
  }

  /// A stray quotation mark costs its own line, and not the ones that it seemed to swallow.
  private mutating func abandonOpenRow(into decoded: inout Decoded) throws(Mistake) {
    guard let delimiter = table?.delimiter else { return }
    let swallowed = openLines.dropFirst()
    lineNumber -= swallowed.count
    decoded.skip("\(name): line \(lineNumber): a quotation mark is never closed")
    table?.reader = CSVReader(delimiter: delimiter)
    openLines = []
    for line in swallowed {
      lineNumber += 1
      try read(line, into: &decoded)
    }
  }
}
