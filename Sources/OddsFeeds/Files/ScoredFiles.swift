import Analysis
import Ledger
import OddsFormats
import Platform

/// Reads files into the scorers. It blocks, and so belongs on a thread of its own.
package struct ScoredFiles: Sendable {
  package private(set) var seasons: SeasonScorer
  package private(set) var recordings: [ScoredRecording] = []
  /// Only the records that could not be read.
  package private(set) var rejects = Decoded()

  package init(_ paths: [String], options: ReadingOptions, rules: PricingRules, filter: Filter) throws(Mistake) {
    var options = options
    options.splitsSeasons = true
    seasons = SeasonScorer(rules: rules, filter: filter)
    // A recording is a board by itself. Any other file may hold only the matches or only the prices of one.
    let recorded = paths.filter { FileReader.canReadTwice($0) && FileLook($0).format == .recording }
    for group in recorded.map({ [$0] }) + [paths.filter { !recorded.contains($0) }] where !group.isEmpty {
      try read(group, options: options, into: RecordingScorer(rules: rules, filter: filter))
    }
  }

  private mutating func read(_ paths: [String], options: ReadingOptions, into blank: RecordingScorer) throws(Mistake) {
    var (scorer, seasons, rejects) = (blank, seasons, rejects)
    var timedByQuotes = false
    let reader = FileReader(options: options) { decoded, reader in
      var decoded = decoded
      if [.native, .sheet].contains(reader.decoder.format) { timedByQuotes = true }
      for match in exchange(&decoded.seasonMatches, with: []) { seasons.add(match) }
      scorer.play(exchange(&decoded.events, with: []))
      rejects.append(decoded)
      return true
    }
    for path in paths { try reader.read(path) }
    reader.finish()
    let recording = scorer.finish()
    let isSeasonsAlone = scorer.books.isEmpty && seasons.hasRows
    (self.seasons, self.rejects) = (seasons, rejects)
    guard !isSeasonsAlone else { return }
    if let reason = Self.obstacle(to: scorer, timedByQuotes: timedByQuotes) {
      throw Mistake("\(FileFeed.title(of: paths)) cannot be scored: \(reason)")
    }
    recordings.append(recording)
  }

  private static func obstacle(to scorer: RecordingScorer, timedByQuotes: Bool) -> String? {
    let advice = "score takes a file of --record, quotes with times, or a football-data season"
    if scorer.books.isEmpty { return "it holds no prices" }
    if scorer.moments == 0 { return "its prices have no times; \(advice)" }
    if scorer.moments == 1 { return "it is one snapshot, with no later prices; \(advice)" }
    if scorer.books.count == 1, !scorer.hasModel { return "it has one book, and value is measured against others" }
    guard timedByQuotes, scorer.hasLateQuote else { return nil }
    return "its quotes are not in order of time, so a signal could see later prices"
  }
}
