import Ledger
import OddsFeeds
import OddsFormats
import Pricing

/// The bets of one table of a file, and all that must be said of how it was read.
package struct BetSheet {
  package static let mostRows = 200_000

  package struct Options: Sendable {
    package var reading = ReadingOptions()
    package var names = BetColumnNames()
    package var rules = PricingRules()
    /// For a sheet that names none.
    package var book: Book?
    /// That of a log's prices with no sign, where the user has said.
    package var odds: OddsFormat?

    package init() {}

    package var rawSheet: RawSheet {
      let noHeader = Mistake(
        "no line has the titles of a stake and of odds, a result or a profit; name them, as in --columns stake=importo,odds=quota"
      )
      return RawSheet("a file of bets", mostRows: mostRows, noHeader: noHeader) { [names] in
        Shape(BetColumns($0, names: names)) != nil
      }
    }
  }

  package let title: String
  package private(set) var entries: [LedgerEntry] = []
  /// Each row that was left out, with its line and the reason.
  package private(set) var problems: [String] = []
  package private(set) var notes: [String] = []

  /// It blocks.
  package static func all(in path: String, options: Options) throws(Mistake) -> [BetSheet] {
    let (tables, problems, warnings) = try options.rawSheet.read(path, options: options.reading)
    // Names that came out wrong would be stored, and then be other bets once the file is read rightly.
    if let warning = warnings.first(where: { $0.contains("--encoding") }) { throw Mistake("\(path): \(warning)") }
    var sheets: [BetSheet] = []
    for (header, body) in tables {
      do { sheets.append(try BetSheet(header: header, body: body, options: options)) } catch {
        throw Mistake("\(path): \(error)")
      }
    }
    sheets[0].problems += problems.map { String($0.trimmingPrefix(path + ": ")) }
    sheets[0].notes += warnings
    return sheets
  }

  package init(header: SheetRow, body: [SheetRow], options: Options) throws(Mistake) {
    let columns = BetColumns(header.cells, names: options.names)
    guard let shape = Shape(columns) else { throw Mistake("line \(header.line) has no titles of bets") }
    if case let absent = columns.absent(of: options.names), !absent.isEmpty {
      throw Mistake("it has no column for --columns \(absent.joined(separator: ","))")
    }
    title = shape.rawValue
    // Files that were joined together repeat their header.
    let rows = body.filter { $0.cells != header.cells }
    var reader: any BetReader =
      switch shape {
      case .own: try OwnReader(columns, rows: rows, options: options)
      case .kalshi: try KalshiReader(columns, rows: rows, options: options)
      default: try LogReader(shape, columns, rows: rows, options: options)
      }
    var batch = BetBatch()
    var counts: [String: Int] = [:]
    for row in rows {
      do throws(Mistake) {
        try Self.checkLength(of: row, under: columns)
        guard let (read, identity) = try reader.bet(in: row.cells) else { continue }
        var entry = read
        try entry.checkTerms()
        switch identity {
        case .reference(let reference): entry.reference = reference
        case .id(let id): entry.reference = Self.reference(to: id)
        case .terms(let terms):
          counts[terms, default: 0] += 1
          entry.reference = Self.reference(to: "\(terms) \(counts[terms] ?? 0)")
        }
        guard batch.add(entry) == .new else { throw Mistake("it has the id of a bet above, which is counted once") }
      } catch { problems.append("line \(row.line): \(error)") }
    }
    (entries, notes) = (batch.entries, reader.notes)
    // Many exports have the latest first.
    if shape != .own {
      entries = entries.indices.sorted { (entries[$0].placed, $0) < (entries[$1].placed, $1) }.map { entries[$0] }
    }
  }

  private static func checkLength(of row: SheetRow, under columns: BetColumns) throws(Mistake) {
    let needed = [BetField.stake, .odds, .result, .profit].compactMap { columns[$0] }.max() ?? columns.titles.count - 1
    guard row.cells.count > needed, row.cells.dropFirst(columns.titles.count).allSatisfy(\.isEmpty) else {
      throw Mistake("it has \(row.cells.count.counting("cell")) under \(columns.titles.count) titles")
    }
    guard row.cells.allSatisfy({ $0.utf8.count <= LedgerEntry.mostLegs * LedgerLeg.longestText }) else {
      throw Mistake("a cell has over \(LedgerEntry.mostLegs * LedgerLeg.longestText) bytes")
    }
  }

  /// It starts with a letter, so that no spreadsheet takes it for a number.
  private static func reference(to text: String) -> String { "i" + String(text.fingerprint, radix: 36) }
}

/// How a bet is known when its file is imported again.
enum Identity {
  case reference(String)
  /// No other bet has it.
  case id(String)
  /// All that settling it leaves as it was. Two bets may share these.
  case terms(String)
}

protocol BetReader {
  /// Nil for a row that is no bet, and has been taken into account.
  mutating func bet(in cells: [String]) throws(Mistake) -> (LedgerEntry, Identity)?
  /// Once all the rows have been read.
  var notes: [String] { get }
}

extension [SheetRow] {
  func texts(at columns: Int?...) -> some Sequence<String> {
    lazy.flatMap { row in columns.compactMap(row.cells.cell) }
  }
}

extension Bool {
  init(cell text: String?) throws(Mistake) {
    switch text?.lowercased() ?? "no" {
    case "true", "yes", "y", "1", "x": self = true
    case "false", "no", "n", "0": self = false
    case let word: throw Mistake("\(word.quoted) is neither yes nor no")
    }
  }
}
