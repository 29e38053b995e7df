import Engine
import OddsFormats
import Platform

/// Files and pipes that together make one board.
package struct FileFeed: Feed {
  /// What the reading came to.
  private struct Outcome {
    var failures: [Mistake] = []
    var leftOut: [String] = []
    var unread: [String] = []
    var warnings: [String] = []
    var whyNoPrices: String?
    var hasQuotes = false
    var firstProblem: String?
    var hasMatches = false
    var hasOrphans = false
    var wasRecording = false
  }

  package private(set) var source: Source

  private let paths: [String]
  private var options: ReadingOptions

  /// With `followsPipes`, a pipe is a live source until it ends, and not merely a slow file.
  init(paths: [String], options: ReadingOptions, followsPipes: Bool) {
    let kind: Source.Kind = followsPipes && paths.contains(where: FileReader.isPipe) ? .pipe : .file
    source = Source(name: Self.title(of: paths), kind: kind)
    self.paths = paths
    self.options = options
    self.options.kind = kind
  }

  /// One feed for each group, all of which together are `paths`.
  package static func feeds(for groups: [[String]], of paths: [String], options: ReadingOptions, followsPipes: Bool)
    -> [FileFeed]
  {
    let titles = groups.map(title)
    return zip(groups, titles).map { group, title in
      var feed = FileFeed(paths: group, options: options, followsPipes: followsPipes)
      if titles.count(where: { $0 == title }) > 1 { feed.source.name = group[0] }
      if groups.count > 1 { feed.source.jointName = Self.title(of: paths) }
      return feed
    }
  }

  static func title(of paths: [String]) -> String {
    (paths.first.map { $0 == "-" ? "stdin" : Paths.name(of: $0) } ?? "")
      + (paths.count > 1 ? " +\(paths.count - 1)" : "")
  }

  package func run(into store: MatchStore, as id: SourceID) async {
    await store.apply([.health(SourceHealth(source.kind == .pipe ? .live : .reading))], from: id)
    let jobs = groups.map { FileJob(paths: $0, options: options, timekeeping: store.timekeeping) }
    let items = Handoff<(job: Int, FileJob.Item)>(capacity: 8)
    let stop = StopSignal()
    let workers = jobs.enumerated().map { number, job in Worker { job.run(sending: items, as: number, until: stop) } }

    if let outcome = await pass(items, of: jobs, to: store, as: id) { await report(outcome, to: store, as: id) }

    items.close()
    stop.raise()
    for worker in workers { await worker.join() }
  }

  /// Followed pipes may never end, so each is read by itself. The files go first, with the first of them.
  private var groups: [[String]] {
    let pipes = source.kind == .pipe ? paths.filter(FileReader.isPipe) : []
    return [paths.filter { !pipes.contains($0) } + pipes.prefix(1)] + pipes.dropFirst().map { [$0] }
  }

  /// Nil where the task is cancelled first.
  private func pass(
    _ items: Handoff<(job: Int, FileJob.Item)>, of jobs: [FileJob], to store: MatchStore, as id: SourceID
  ) async -> Outcome? {
    var outcome = Outcome()
    var watch = PipeWatch(pipes: jobs.count)
    var running = jobs.count
    while running > 0 {
      guard let (job, item) = await items.receive() else { return nil }
      switch item {
      case .events(var decoded):
        if id != 0 { Self.address(&decoded.events, from: id) }
        outcome.firstProblem = outcome.firstProblem ?? decoded.problems.first
        outcome.hasMatches = outcome.hasMatches || decoded.events.contains { $0.fixture != nil }
        outcome.hasQuotes = outcome.hasQuotes || decoded.events.contains(where: \.isOffer)
        watch.note(decoded.events, from: job)
        let tally = await store.apply(decoded, from: id)
        if tally.strangers > 0 { outcome.hasOrphans = true }
      case .recorded(let decoded):
        outcome.wasRecording = true
        await store.play(decoded)
      case .progress(let note): await store.apply([.health(SourceHealth(.reading, note: note))], from: id)
      case .end(let failures, let leftOut, let unread, let sheets):
        running -= 1
        outcome.failures += failures
        outcome.leftOut += leftOut
        outcome.unread += unread
        outcome.warnings += sheets.warnings
        outcome.whyNoPrices = outcome.whyNoPrices ?? sheets.whyNoPrices
        guard jobs.count > 1 else { break }
        await store.apply(watch.end(job, source: id, on: store.board), from: id)
        await store.note(.connection, "\(jobs[job].paths.last ?? "") has ended")
      }
    }
    return outcome
  }

  /// A file's decoder does not know which source it is.
  private static func address(_ events: inout [Event], from id: SourceID) {
    for index in events.indices {
      if case .arrival(let time, _) = events[index] { events[index] = .arrival(time, from: id) }
    }
  }

  private func report(_ outcome: Outcome, to store: MatchStore, as id: SourceID) async {
    if outcome.wasRecording {
      // A recording says for itself how its sources were at the end.
      guard !outcome.failures.isEmpty else { return }
      await store.apply([.session([source])], from: id)
    }
    var health = SourceHealth(.ended)
    if !outcome.failures.isEmpty { health.cause = outcome.failures.map(\.description).joined(separator: "; ") }
    if !outcome.hasQuotes, health.cause == nil, let unread = outcome.unread.first {
      health = SourceHealth(.failed, cause: "\(source.name) holds no prices but those of \(unread)")
    } else if !outcome.hasQuotes, health.cause == nil, let reason = outcome.whyNoPrices {
      health = SourceHealth(.failed, cause: reason)
    } else if outcome.hasMatches {
      for warning in outcome.warnings { await store.note(.warning, warning) }
      for note in outcome.leftOut { await store.note(.warning, "\(source.name): skipped \(note)") }
    } else if let cause = health.cause ?? whyEmpty(outcome) {
      health = SourceHealth(.failed, cause: cause)
    }
    await store.apply([.health(health)], from: id)
  }

  private func whyEmpty(_ outcome: Outcome) -> String? {
    if let note = outcome.leftOut.first { return "\(source.name) holds only \(note)" }
    if let problem = outcome.firstProblem { return "nothing usable: \(problem)" }
    return outcome.hasOrphans ? "\(source.name) holds quotes but no matches; give the file of matches too" : nil
  }
}
