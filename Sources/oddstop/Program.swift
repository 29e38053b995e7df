import OddsFormats
import Platform

/// Why the program ends early.
enum Stop: Error {
  case failed(String)
  case usage(String)

  static func ifAny(_ failures: [String]) throws(Stop) {
    if !failures.isEmpty { throw .failed(failures.joined(separator: "; ")) }
  }

  /// A reader that has seen enough, such as `head`, is no failure.
  static func ifOutputIsLost(to error: SystemError) throws(Stop) {
    if error.code != EPIPE { throw .failed("cannot write the output: \(error)") }
  }
}

func orUsage<Answer>(_ work: () throws(Mistake) -> Answer) throws(Stop) -> Answer {
  do { return try work() } catch { throw .usage(error.description) }
}

func warn(_ text: String) { try? File.standardError.write("oddstop: \(text.printable)\n") }

func output(_ bytes: some Sequence<UInt8>) throws(Stop) {
  do { try File.standardOutput.write(Array(bytes)) } catch { try Stop.ifOutputIsLost(to: error) }
}

/// JSON, with an object to a line.
func output<Row>(arrayOf rows: [Row], _ write: (inout JSONWriter, Row) -> Void) throws(Stop) {
  let objects = rows.map { row in JSONWriter.line { write(&$0, row) }.dropLast() }
  try output(Array("[".utf8) + objects.joined(separator: ",\n".utf8) + "]\n".utf8)
}

@main enum Program {
  static func main() async {
    // Both are reported where they happen, as errors of a write.
    for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
    useOneHeap()
    do { try await run(Array(CommandLine.arguments.dropFirst())) } catch {
      switch error {
      case .failed(let reason): quit(1, reason)
      case .usage(let reason): quit(2, reason)
      }
    }
  }

  private static func quit(_ status: Int32, _ reason: String) -> Never {
    warn(reason)
    exit(status)
  }

  @MainActor private static func run(_ arguments: [String]) async throws(Stop) {
    let speaksUTF8 = adoptLocale()
    var settings: Settings
    do {
      settings = try Settings(arguments: arguments)
      if settings.readsSources { try settings.network.readSecrets() }
    } catch { throw .usage("\(error)") }
    if settings.wantsHelp { return try output(Help.text.utf8) }
    if settings.wantsVersion { return try output("oddstop \(programVersion)\n".utf8) }
    if File.standardOutput.isTerminal {
      settings.view.isASCII = settings.view.isASCII || !speaksUTF8
      settings.view.clock = .local
    } else {
      settings.command = settings.command ?? .print
    }
    settings.view.clock = settings.clock ?? settings.view.clock
    if settings.command == nil { settings.recallView() }

    try settings.readModel()
    switch settings.command {
    case nil: try await Session.run(runDashboard, settings: settings)
    case .print: try await Session.run(runPrint, settings: settings)
    case .scan: try await Session.run(runScan, settings: settings)
    case .price: try await Session.run(runPrice, settings: settings)
    case .ledger: try await runLedger(settings)
    case .score: try await runScore(settings)
    case .setup: try runSetup(settings)
    case .help: try output(Help.text.utf8)
    case .watch: try await Session.run(runWatch, settings: settings)
    case .service: try runService(settings, arguments: arguments)
    case .history: try await runHistory(settings)
    case .serve: try await Session.run(runServe, settings: settings)
    case .sources: if settings.wantsCheck { try await runCheck(settings) } else { try output(SourcesPage.text.utf8) }
    case .manual: try output(Help.manualPage.utf8)
    case .completions:
      guard let shell = settings.sources.first.flatMap(Shell.init) else {
        throw .usage("name a shell: bash, zsh or fish")
      }
      try output(shell.completions.utf8)
    }
  }
}
