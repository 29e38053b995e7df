import Engine
import History
import Ledger
import Platform
import Storage

/// Keeps the ledger in step with the user, the board and other panes.
@MainActor final class LedgerKeeper {
  private static let pause = Interval.seconds(1)
  private static let noHome = "the ledger needs HOME or XDG_DATA_HOME"

  /// Called with the first view, and after every change.
  var onChange: (@MainActor (LedgerView) -> Void)?
  /// Whether a board has shown the game of a bet in words.
  private(set) var hasFoundGames = false
  /// Why the last attempt to read the file, or to save a close or a result, failed.
  private(set) var problem: String?

  private let store: MatchStore
  private let sources: [Source]
  private let clock: any TimeSource
  private let file = LedgerFile.usual
  private let history: HistoryFile?
  private let rates: ExchangeRates
  private var filter = Filter()
  /// The legs that the history has been asked about.
  private var recalled = Set<FollowedLeg.ID>()
  private var includesOldBets = false
  private var saved = LedgerView()
  private var shown: LedgerView?
  private var revision: Int64?
  private var watched: [FollowedLeg.ID: FollowedLeg] = [:]
  private var loose: [LooseLeg] = []
  /// How many matches the board had when those were last looked for.
  private var searchedAmong: Int?
  private var unsaved: [MatchNews] = []
  /// What each news has made of a bet. Two panes whose sources differ would otherwise correct each other for ever.
  private var told: [FollowedLeg.ID: (news: MatchNews, before: FollowedLeg)] = [:]
  private let rounds = Rounds()

  init(
    store: MatchStore, sources: [Source], history: HistoryFile? = nil, rates: ExchangeRates = ExchangeRates(),
    clock: any TimeSource
  ) {
    self.rates = rates
    self.history = history
    self.store = store
    self.sources = sources
    self.clock = clock
  }

  /// Returns once the store knows the open bets, so that it misses no event of theirs.
  func start(includingOldBets: Bool) async {
    includesOldBets = includingOldBets
    await rounds.run(catchUp)
    rounds.start(every: Self.pause, on: clock, catchUp)
  }

  func stop() async {
    guard rounds.areRepeating else { return }
    await rounds.stop()
    await rounds.run(catchUp)
  }

  func show(only filter: Filter) async {
    self.filter = filter
    await rounds.run { [self] in
      revision = nil
      await catchUp()
    }
  }

  /// Returns only once the change is on the disk.
  func change(_ change: LedgerChange) async -> Result<String, Mistake> {
    var change = change
    do throws(Mistake) {
      if case .add(let slips, let isParlay, let amendment) = change {
        var entries = try await entries(for: slips, asParlay: isParlay)
        for place in entries.indices { try entries[place].amend(amendment) }
        change = .write(entries)
      }
    } catch { return .failure(error) }
    let answer = await use { [change] file throws(StorageError) in try file.make(change).words }
    await rounds.run(catchUp)
    return answer.mapError { Mistake(words(for: $0)) }
  }

  /// `past` is a board of the history, for slips that are not on the store's.
  func entries(for slips: [Slip], asParlay isParlay: Bool, on past: Board? = nil) async throws(Mistake) -> [LedgerEntry]
  {
    let board = await store.board
    // A recording puts its own sources in the place of ours.
    let isReplay = sources.contains { $0.kind == .replay } || board.sources.map(\.source) != sources
    let now = clock.wall
    var entries = slips.compactMap { PricedBoard(past ?? board).entry(for: $0, placed: now, isReplay: isReplay) }
    guard entries.count == slips.count, !slips.isEmpty else { throw Mistake("the match has changed or left the board") }
    for place in slips.indices where slips[place].placed == nil {
      guard let leg = entries[place].followedLegs.first, leg.game.isInPlay else { continue }
      entries[place].legs[0].game?.isInPlay = await !wasOnOfferOnlyBeforePlay(leg)
    }
    return isParlay ? [LedgerEntry(parlayOf: entries)] : entries
  }

  private func catchUp() async {
    var saving = await saveNews()
    var reading = await reload()
    if await findGames() {
      reading = await reload()
      saving = await saveNews()
      reading = await reload()
    }
    if await recall() { reading = await reload() }
    await report((saving ?? reading).map(words))
  }

  /// Looks on the board for the games of bets in words. Returns whether it found any.
  private func findGames() async -> Bool {
    guard !loose.isEmpty else { return false }
    let board = await store.board
    // Half a board could lack the team's next game.
    guard !board.sources.contains(where: \.health.isLoading) || !rounds.areRepeating,
      exchange(&searchedAmong, with: board.matchCount) != board.matchCount
    else { return false }
    let findings = await offloaded { [loose] in PricedBoard(board).findings(of: loose) }
    guard !findings.isEmpty, case .success = await use({ file throws(StorageError) in try file.take(findings) }) else {
      return false
    }
    hasFoundGames = true
    return true
  }

  private func wasOnOfferOnlyBeforePlay(_ entry: FollowedLeg) async -> Bool {
    guard let history else { return false }
    return await offloaded { (try? history.flush()).flatMap { try? history.wasOnOfferOnlyBeforePlay(entry) } } == true
  }

  /// Asks the history once about each bet whose game has begun. Returns whether any has changed.
  private func recall() async -> Bool {
    let new = watched.values.filter { $0.game.fixture.start < clock.wall && recalled.insert($0.id).inserted }
    guard let history, !new.isEmpty else { return false }
    let (rules, now) = (await store.board.rules, clock.wall)
    // What is wrong with the history is for its own keeper to say.
    let news = await offloaded { (try? history.flush()).flatMap { try? history.news(of: new, rules: rules, at: now) } }
    guard let news, news.changes(new) else { return false }
    return (try? await use { file throws(StorageError) in try file.take(news) }.get()) != nil
  }

  private func words(for error: StorageError) -> String { file?.words(for: error) ?? Self.noHome }

  private func saveNews() async -> StorageError? {
    guard !watched.isEmpty else { return nil }
    // What has not been saved is tried again, though its match may have gone by now.
    var entries = watched
    let news = (unsaved + (await store.takeNews())).filter { news in
      guard let old = entries[news.id], !hasTold(news, to: old) else { return false }
      entries[news.id]?.take(news)
      return entries[news.id] != old
    }
    unsaved = news.suffix(4 * watched.count)
    let isStopping = !rounds.areRepeating
    let isDue = watched.contains { id, old in
      isStopping ? entries[id] != old : entries[id]?.hasNews(since: old) == true
    }
    guard isDue else { return nil }
    if case .failure(let error) = await use({ file throws(StorageError) in try file.take(news) }) { return error }
    unsaved = []
    for news in news { told[news.id] = watched[news.id].map { (news, $0) } }
    for (id, old) in watched.sorted(by: { $0.key < $1.key }) where old.result != .open {
      guard let new = entries[id], new.result != old.result else { continue }
      await store.note(
        .warning,
        "bet \(id.bet)\(id.place > 0 ? ", leg \(id.place + 1)," : "") is now \(new.result.rawValue): \(new.remark ?? "")"
      )
    }
    return nil
  }

  /// A bet that the user has handed back is told again.
  private func hasTold(_ news: MatchNews, to entry: FollowedLeg) -> Bool {
    guard let last = told[entry.id], entry.result != .open || entry.remark != nil else { return false }
    return last.news == news && last.before == entry
  }

  private func reload() async -> StorageError? {
    guard file?.database.exists == true || revision ?? 0 != 0 else { return nil }
    let wantsView = onChange != nil
    let answer = await use { [revision, includesOldBets, filter, rates] file throws(StorageError) -> Contents? in
      let latest = try file.database.revision()
      guard latest != revision else { return nil }
      var view = wantsView ? try file.view(matching: filter, rates: rates) : LedgerView()
      view.holdings = try file.holdings(rates: rates)
      return (latest, includesOldBets ? try file.unfinished() : try file.watched(), view)
    }
    switch answer {
    case .failure(let error): return error
    case .success(nil): return nil
    case .success(let contents?):
      let legs = contents.unfinished.flatMap(\.followedLegs)
      revision = contents.revision
      watched = Dictionary(legs.map { ($0.id, $0) }) { first, _ in first }
      (loose, searchedAmong) = (contents.unfinished.flatMap(\.looseLegs), nil)
      await store.watch(legs, holdings: contents.view.holdings)
      saved = contents.view
      return nil
    }
  }

  private typealias Contents = (revision: Int64, unfinished: [LedgerEntry], view: LedgerView)

  private func report(_ new: String?) async {
    if exchange(&problem, with: new) != new, let new { await store.note(.warning, new) }
    var view = saved.explained(at: clock.wall)
    view.problem = problem
    if exchange(&shown, with: view) != view { onChange?(view) }
  }

  private func use<Answer: Sendable>(_ work: @escaping @Sendable (LedgerFile) throws(StorageError) -> Answer) async
    -> Result<Answer, StorageError>
  {
    guard let file else { return .failure(.unavailable(Self.noHome)) }
    return await offloaded { Result { () throws(StorageError) in try work(file) } }
  }
}
