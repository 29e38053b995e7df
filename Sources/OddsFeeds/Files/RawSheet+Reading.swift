import OddsFormats

extension RawSheet {
  /// It is read as one of odds is, whatever its separator, encoding or archive. A workbook may have several. It blocks.
  package func read(_ path: String, options: ReadingOptions) throws(Mistake)
    -> (tables: [(header: SheetRow, body: [SheetRow])], problems: [String], warnings: [String])
  {
    var options = options
    (options.rawSheet, options.kind) = (self, .file)
    var all = Decoded()
    let reader = FileReader(options: options) { decoded, _ in
      all.append(decoded)
      return all.rows.count <= mostRows && all.events.isEmpty
    }
    reader.seeksCatalogues = false
    try reader.read(path)
    guard all.rows.count <= mostRows else { throw Mistake("\(path): \(name) has at most \(mostRows) rows") }
    guard !all.rows.isEmpty else { throw Mistake("\(path): \(noHeader)") }
    var tables: [(header: SheetRow, body: [SheetRow])] = []
    var rest = all.rows[...]
    while let header = rest.popFirst() {
      let body = rest.prefix { !$0.isHeader }
      rest = rest.dropFirst(body.count)
      tables.append((header, Array(body)))
    }
    return (tables, all.problems, reader.decoder.warnings.map { String($0.trimmingPrefix(path + ": ")) })
  }
}
