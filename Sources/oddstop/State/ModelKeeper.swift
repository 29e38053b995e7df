import Engine
import OddsFeeds
import OddsFormats
import Platform

/// Follows the file of the user's model, and says which of its rows need a look.
@MainActor final class ModelKeeper {
  private static let pause = Interval.milliseconds(400)

  private let store: MatchStore
  private let path: String
  private let options: ReadingOptions
  private let hasScreen, isFile: Bool
  private let clock: any TimeSource
  private let rounds = Rounds()
  /// That of the last reading, and that of the last look.
  private var read, seen: File.Version?
  private var isReported = false

  init?(store: MatchStore, settings: Settings, clock: any TimeSource) {
    guard let path = settings.modelFile, settings.rules.model != nil else { return nil }
    (self.store, self.path, self.clock) = (store, path, clock)
    (options, hasScreen) = (settings.reading, settings.command == nil)
    (read, seen, isFile) = (settings.modelVersion, settings.modelVersion, settings.modelVersion != nil)
  }

  func start() { rounds.start(every: Self.pause, on: clock, catchUp) }

  func stop() async {
    await rounds.stop()
    if !hasScreen { await rounds.run(report) }
  }

  private func catchUp() async {
    // A file that is still being written may end in the middle of a number.
    let version = Paths.version(of: path)
    if exchange(&seen, with: version) == version, version != read, isFile {
      await reload(version)
    }
    await report()
  }

  private func reload(_ version: File.Version?) async {
    let result = await offloaded { [path, options] in
      Result { () throws(Mistake) in try Model.read(path, options: options) }
    }
    guard Paths.version(of: path) == version else { return }
    read = version
    switch result {
    case .success(let model):
      await store.setModel(model)
      await store.note(.connection, "\(model.name) has changed, and has \(model.rows.count.counting("row"))")
      isReported = false
    case .failure(let mistake): await store.note(.warning, "\(mistake); the model stays as it was")
    }
  }

  /// Once for each reading, as soon as there is a board to link it to.
  private func report() async {
    guard !isReported else { return }
    let (board, rules) = await store.boardAndRules()
    guard board.tally.quotes > 0, !board.sources.contains(where: \.health.isLoading) else { return }
    isReported = true
    let warnings = await offloaded { PricedBoard(board, rules: rules).modelWarnings }
    for warning in warnings { await store.note(.warning, warning) }
    if hasScreen, warnings.count > 1 {
      await store.note(.warning, "your model has \(warnings.count) things to check; M and e show them")
    }
  }
}

extension Settings {
  /// For the commands that price a board.
  mutating func readModel() throws(Stop) {
    guard let path = modelFile, [nil, .print, .scan, .price, .watch, .score].contains(command) else { return }
    guard path != "-" else { throw .usage("--model takes a file; for a program's output, write --model <(PROGRAM)") }
    try check(file: path.contains("/") ? path : "./" + path)
    // A pipe is read once.
    modelVersion = Paths.kind(of: path) == .regular ? Paths.version(of: path) : nil
    do { rules.model = try Model.read(path, options: reading) } catch { throw .failed(error.description) }
  }
}
