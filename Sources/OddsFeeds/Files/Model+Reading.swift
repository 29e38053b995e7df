import OddsFormats
import Platform

extension Model {
  package static let mostRows = 100_000

  /// Its sheet is read as one of odds is, whatever its separator, encoding or archive. It blocks.
  package static func read(_ path: String, options: ReadingOptions) throws(Mistake) -> Model {
    var options = options
    (options.isModel, options.kind) = (true, .file)
    var all = Decoded()
    let reader = FileReader(options: options) { decoded, _ in
      all.append(decoded)
      return all.rows.count <= mostRows && all.events.isEmpty
    }
    reader.seeksCatalogues = false
    try reader.read(path)
    do throws(Mistake) {
      guard all.rows.count <= mostRows else { throw Mistake("a model has at most \(mostRows) rows") }
      guard !all.rows.isEmpty else { throw ModelSheet.noHeader }
      var (rows, warnings) = ([Row](), all.problems)
      var rest = all.rows[...]
      while let header = rest.popFirst() {
        let body = rest.prefix { !$0.isHeader }
        rest = rest.dropFirst(body.count)
        let sheet = try ModelSheet(header: header, body: Array(body), dateOrder: options.dateOrder)
        rows += sheet.rows
        warnings += sheet.warnings
      }
      if rows.isEmpty, let last = warnings.first(where: { $0.hasPrefix("line") }) {
        throw Mistake("no row can be used; \(last)")
      }
      if rows.isEmpty { warnings.append("it has no rows") }
      let named =
        warnings.count > 50 ? warnings.prefix(50) + ["\(warnings.count - 50) more lines are skipped"] : warnings
      return Model(
        name: Paths.name(of: path), rows: rows,
        warnings: named + reader.decoder.warnings.map { String($0.trimmingPrefix(path + ": ")) })
    } catch { throw Mistake("\(path): \(error)") }
  }
}
