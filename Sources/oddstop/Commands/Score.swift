import Ledger
import OddsFeeds
import OddsFormats
import Platform
import Printouts
import Providers

func runScore(_ settings: Settings) async throws(Stop) {
  let files = try await read(settings)
  for problem in files.rejects.problems { warn("skipped \(problem)") }
  if files.rejects.skipped > 0 { warn("\(files.rejects.skipped.counting("record")) skipped") }
  let leftOut = matchesLeftOut(of: files.seasons)
  guard files.seasons.hasMatches || !files.recordings.isEmpty else {
    throw .failed("nothing can be scored: there are only \(leftOut.joined(separator: ", and "))")
  }
  for matches in leftOut { warn("left out \(matches)") }
  settings.rules.warnings(ofBooksNotAmong: Array(files.books)).forEach(warn)

  let query = settings.view.query
  let market = query.namedMarket(isChosen: settings.view.isMarketChosen)
  let card = Scorecard(seasons: files.seasons, recordings: files.recordings, market: market)
  if files.recordings.contains(where: \.isSimulated) { warn("these odds are simulated") }
  if card.all.bets > 0, card.all.edgeAtClose.count == 0 {
    warn("no bet has a closing price: that needs a signal before the start, and prices at its line up to the start")
  }
  switch settings.format {
  case .table: try output(ScoreTable(card: card, seasonMarket: files.seasons.hasMatches ? query.market : nil).text.utf8)
  case .csv: try output(CSVPrintout.table(of: card).utf8)
  case .json: try output(JSONWriter.line { $0.write(card) })
  }
}

private func read(_ settings: Settings) async throws(Stop) -> ScoredFiles {
  guard !settings.sources.isEmpty else { throw .usage("name a recording or a football-data season to score") }
  for path in settings.sources where path != "-" && Paths.kind(of: path) == nil {
    throw .failed("there is no file \(path.quoted); to score a live source, --record it first")
  }
  for path in settings.sources { try Feeds.check(path: path) }
  let result = await offloaded {
    var options = settings.reading
    options.now = SystemClock().wall
    options.replies = Provider.all.map(\.replies)
    var rules = settings.rules
    rules.linksSources = settings.areLinked
    return Result { () throws(Mistake) in
      try ScoredFiles(settings.sources, options: options, rules: rules, filter: settings.view.query.filter)
    }
  }
  do { return try result.get() } catch { throw .failed(error.description) }
}

private func matchesLeftOut(of seasons: SeasonScorer) -> [String] {
  [
    (seasons.withoutClose, "with no closing price from Pinnacle"),
    (seasons.withFewBooks, "with early prices from under \(SeasonScorer.fewestBooks) books"),
  ]
  .filter { count, _ in count > 0 }
  .map { count, reason in "\(count.counting("match", plural: "matches")) \(reason)" }
}
