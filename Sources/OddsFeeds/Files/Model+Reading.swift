import OddsFormats
import Platform

extension Model {
  /// It blocks.
  package static func read(_ path: String, options: ReadingOptions) throws(Mistake) -> Model {
    let (tables, problems, ofFile) = try RawSheet.model.read(path, options: options)
    do throws(Mistake) {
      var (rows, warnings) = ([Row](), problems)
      for (header, body) in tables {
        let sheet = try ModelSheet(header: header, body: body, options: options)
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
        warnings: named + ofFile)
    } catch { throw Mistake("\(path): \(error)") }
  }
}
