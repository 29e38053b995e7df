import Imports
import Ledger
import OddsFormats
import Storage

/// `oddstop ledger import`. All its files are one change, and none is made where one of them cannot be read.
func importBets(into file: LedgerFile, from words: [String], settings: Settings) throws(Stop) {
  let mostProblems = 50
  guard !words.isEmpty else { throw .usage("use: oddstop ledger import FILE...") }
  var options = BetSheet.Options()
  (options.reading, options.names) = (settings.reading, settings.bet.columns)
  (options.rules, options.book) = (settings.rules, settings.view.promotion.book)
  options.odds = settings.flagged.contains("odds") ? settings.view.odds : nil

  var reading = options.reading
  reading.rawSheet = options.rawSheet
  let files = try NamedFiles(words, options: reading)
  files.warnings.forEach(warn)

  var batch = BetBatch()
  var (report, skipped) = ("", 0)
  for path in files.paths {
    let sheets: [BetSheet]
    do { sheets = try BetSheet.all(in: path, options: options) } catch { throw .failed("\(error)") }
    for sheet in sheets {
      let open = sheet.entries.count { $0.result == .open }
      report += "\(path.printable): \(sheet.title), with \(sheet.entries.count.counting("bet")), \(open) open\n"
      for problem in sheet.problems.prefix(mostProblems) { warn("skipped \(path): \(problem)") }
      if sheet.problems.count > mostProblems {
        warn("skipped \(path): \(sheet.problems.count - mostProblems) more rows")
      }
      for note in sheet.notes { warn("\(path): \(note)") }
      skipped += sheet.problems.count
      for var entry in sheet.entries {
        if let tags = settings.bet.tags {
          entry.tags = LedgerEntry.tags(in: (entry.tags + tags).joined(separator: ","))
        }
        guard batch.add(entry) == .disputed else { continue }
        warn("\(path): an earlier file has another result for \(entry.words.quoted) of \(entry.dateText), which stands")
      }
    }
  }
  guard !batch.entries.isEmpty || skipped == 0 else { throw .failed("no row could be read, so nothing was imported") }
  let tally = try file.orStop { () throws(StorageError) in try file.merge(batch.entries) }
  let parts = [
    (tally.settled, "settled"), (tally.known + tally.disputed.count, "there already"),
    (tally.removed, "that you removed"), (skipped, "skipped"),
  ]
  report += "Imported \(tally.added.counting("bet"))" + parts.filter { $0.0 > 0 }.map { ", \($0) \($1)" }.joined()
  try output((report + (tally.added + tally.settled > 0 ? "; undo takes it all back\n" : "\n")).utf8)
  if !tally.disputed.isEmpty {
    warn(
      "the file has another result or profit for \(tally.disputed.asBets); to take its word, settle each as open and import again"
    )
  }
  if !tally.doubled.isEmpty {
    warn(
      "\(tally.doubled.asBets) may now be there twice, as the file has new ones with the same price, stake and day"
    )
  }
}
