import CCSV
import OddsModel

/// Cuts text into rows of cells with libcsv.
///
/// The pointers are sound because libcsv calls back only during `csv_parse`, while this object and the line are alive.
final class CSVReader {
  private var parser = csv_parser()
  private var cells: [String] = []
  private var isRowWhole = false

  init(delimiter: UInt8) {
    csv_init(&parser, UInt8(CSV_REPALL_NL))
    csv_set_delim(&parser, delimiter)
    // libcsv trims tabs by default, and would take empty cells of a tab-separated file with them.
    csv_set_space_func(&parser) { $0 == UInt8(ascii: " ") ? 1 : 0 }
  }

  deinit { csv_free(&parser) }

  /// Takes one line without its ending. Nil while a quoted cell is still open.
  func row(from line: some Collection<UInt8>) -> [String]? {
    var parser = parser
    let bytes = line + [UInt8(ascii: "\n")]
    csv_parse(
      &parser, bytes, bytes.count,
      { text, count, reader in
        guard let reader else { return }
        let cell = String(decoding: UnsafeRawBufferPointer(start: text, count: text == nil ? 0 : count), as: UTF8.self)
        Unmanaged<CSVReader>.fromOpaque(reader).takeUnretainedValue().cells.append(cell.trimmed)
      },
      { _, reader in
        if let reader { Unmanaged<CSVReader>.fromOpaque(reader).takeUnretainedValue().isRowWhole = true }
      }, Unmanaged.passUnretained(self).toOpaque())
    self.parser = parser
    guard isRowWhole else { return nil }
    isRowWhole = false
    let row = exchange(&cells, with: [])
    cells.reserveCapacity(row.count)
    return row
  }
}
