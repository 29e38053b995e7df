import Ledger
import OddsFeeds
import OddsModel
import Providers
import Storage
import Upstreams

/// Asks the named leagues' providers about the days of the open bets. Returns whether any answered.
@MainActor func askForResults(of file: LedgerFile, settings: Settings) async throws(Stop) -> Bool {
  // The free one with most to tell goes first, and the next is asked only for what that lacks.
  let order = ["espn", "oddsapi", "kalshi"]
  let words = try SourceWords(settings).all
  var (limiters, errands) = (Feeds.Limiters(), [String: ResultsErrand]())
  var hasAnswer = false
  for name in order {
    for word in words where word.lowercased().hasPrefix(name + ":") {
      let own = String(word.dropFirst(name.count + 1))
      let league = League.named(own, at: name)
      guard
        let source = try Feeds.upstream(
          named: word, demo: settings.demo, network: settings.network, limiters: &limiters, clock: SystemClock())
          as? any Scorekeeper
      else { continue }
      let competition = Competition(sport: league?.sport, league: league?.title ?? own)
      var errand = errands[league?.name ?? own] ?? ResultsErrand(file: file, settings: settings, league: competition)
      do throws(Stop) { hasAnswer = try await errand.ask(source) || hasAnswer } catch {
        await source.close()
        throw error
      }
      errands[league?.name ?? own] = errand
      await source.close()
    }
  }
  return hasAnswer
}

/// What is still to be learnt of one league's open bets.
@MainActor private struct ResultsErrand {
  let file: LedgerFile
  let settings: Settings
  let league: Competition
  private let now = SystemClock().wall
  /// Those whose game some source has had.
  private var answered = Set<FollowedLeg.ID>()
  /// A source has listed every game, so no other can find one for a bet in words.
  private var hasSeenAllGames = false

  init(file: LedgerFile, settings: Settings, league: Competition) {
    (self.file, self.settings, self.league) = (file, settings, league)
  }

  /// Returns whether it answered.
  mutating func ask(_ source: any Scorekeeper) async throws(Stop) -> Bool {
    var wanted = try unsettled()
    guard !wanted.days.isEmpty else { return false }
    if wanted.isCut {
      warn("\(source.source.name) is asked about \(Unsettled.mostDays) days at most; --filter chooses other bets")
    }
    var page = ResultsPage(of: source.source, rules: settings.rules, at: now)
    do { page.add(try await source.results(on: wanted.days)) } catch {
      warn("no past results from \(source.source.name): \(error.cause)")
      return false
    }
    let findings = page.findings(of: wanted.loose, listsWholeDays: source.listsWholeDays)
    try file.orStop { () throws(StorageError) in try file.take(findings) }
    hasSeenAllGames = hasSeenAllGames || source.listsWholeDays
    if !findings.isEmpty { wanted = try unsettled() }
    for match in page.gamesOfProps(among: wanted.followed) {
      do { page.add(try await source.boxScore(of: match)) } catch {
        warn("no box score from \(source.source.name): \(error.cause)")
        break
      }
    }
    let news = page.news(of: wanted.followed)
    if news.changes(wanted.followed) { try file.orStop { () throws(StorageError) in try file.take(news) } }
    answered.formUnion(news.filter(\.hasGame).map(\.id))
    return true
  }

  private func unsettled() throws(Stop) -> Unsettled {
    let open = try file.orStop(file.open).filter(settings.view.query.filter.matches)
    return Unsettled(among: open, in: league, at: now, without: answered, takesLoose: !hasSeenAllGames)
  }
}
