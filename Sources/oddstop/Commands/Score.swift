import History
import Ledger
import OddsFeeds
import OddsFormats
import Platform
import Printouts
import Storage

func runScore(_ settings: Settings) async throws(Stop) {
  guard !settings.sources.isEmpty else { return try scoreHistory(settings) }
  let files = try await read(settings)
  for problem in files.rejects.problems { warn("skipped \(problem)") }
  if files.rejects.skipped > 0 { warn("\(files.rejects.skipped.counting("record")) skipped") }
  let leftOut = matchesLeftOut(of: files.seasons)
  guard files.seasons.hasMatches || !files.recordings.isEmpty else {
    throw .failed("nothing can be scored: there are only \(leftOut.joined(separator: ", and "))")
  }
  for matches in leftOut { warn("left out \(matches)") }
  try report(seasons: files.seasons, recordings: files.recordings, settings: settings)
}

private func scoreHistory(_ settings: Settings) throws(Stop) {
  let history = try HistoryFile.storedOrStop(else: "name a recording or a football-data season to score")
  defer { history.close() }
  let (rules, filter) = (settings.rules, settings.view.query.filter)
  let recording = try history.orStop { history throws(StorageError) in
    try history.scored(by: rules, filter: filter, at: SystemClock().wall)
  }
  try report(seasons: SeasonScorer(rules: rules, filter: filter), recordings: [recording], settings: settings)
}

private func report(seasons: SeasonScorer, recordings: [ScoredRecording], settings: Settings) throws(Stop) {
  let books = recordings.reduce(seasons.books) { $0.union($1.books) }
  settings.rules.warnings(ofBooksNotAmong: Array(books)).forEach(warn)

  let query = settings.view.query
  let market = query.namedMarket(isChosen: settings.view.isMarketChosen)
  let card = Scorecard(seasons: seasons, recordings: recordings, market: market)
  if recordings.contains(where: \.isSimulated) { warn("these odds are simulated") }
  if card.all.bets > 0, card.all.edgeAtClose.count == 0 {
    warn("no bet has a closing price: that needs a signal before the start, and prices at its line up to the start")
  }
  let model = settings.rules.model.map {
    ModelScore(of: $0, weight: settings.rules.modelWeight, seasons: seasons, recordings: recordings, market: market)
  }
  model?.warnings.forEach(warn)
  let verdict = model.map { ModelVerdict(score: $0).lines } ?? []
  switch settings.format {
  case .table:
    let table = ScoreTable(card: card, seasonMarket: seasons.hasMatches ? query.market : nil)
    try output((table.text + (verdict.isEmpty ? "" : "\n" + verdict.joined(separator: "\n") + "\n")).utf8)
  case .csv:
    verdict.forEach(warn)
    try output(CSVPrintout.table(of: card).utf8)
  case .json: try output(JSONWriter.line { $0.write(card, model: model) })
  }
}

private func read(_ settings: Settings) async throws(Stop) -> ScoredFiles {
  for path in settings.sources where path != "-" && Paths.kind(of: path) == nil {
    throw .failed(
      "there is no file \(path.quoted); what a live source has shown is scored by `oddstop score` with no file")
  }
  let options = settings.reading(at: SystemClock().wall)
  let files = try NamedFiles(settings.sources, options: options)
  files.warnings.forEach(warn)
  let result = await offloaded {
    Result { () throws(Mistake) in
      try ScoredFiles(files.paths, options: options, rules: settings.rules, filter: settings.view.query.filter)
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
