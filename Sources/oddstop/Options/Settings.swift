import Dashboard
import OddsCore
import OddsFeeds
import OddsFormats
import Platform

enum Subcommand: String, CaseIterable {
  case print, watch, serve, sources, manual, completions

  var usage: (arguments: String, help: String) {
    switch self {
    case .print: ("[SOURCE...]", "the board once, on standard output")
    case .watch: ("[SOURCE...]", "no screen: alerts as JSON Lines, and --record")
    case .serve: ("[SOURCE...]", "the board as a feed for other oddstops")
    case .sources: ("", "the providers and their leagues")
    case .manual: ("", "the manual page, as roff")
    case .completions: ("SHELL", "completions for bash, zsh or fish")
    }
  }
}

enum PrintFormat: String, CaseIterable {
  case table, json, csv
}

/// All that the flags and the config file say.
struct Settings: Sendable {
  /// Nil for the dashboard.
  var command: Subcommand?
  var sources: [String] = []
  var demo = DemoOptions()
  var view = ViewOptions()
  var rules = PricingRules()
  var reading = ReadingOptions()
  var network = NetworkOptions()
  var relay = Relay.Settings()
  var format = PrintFormat.table
  var duration: Interval?
  var alerts: [Filter] = []
  var alertCommand: String?
  var recording: String?
  var speed: Double?
  var rewindBytes: Int?
  var tokenFile, keyFile, configFile, profile: String?
  var usesCache = true
  var usesMouse = true
  var wantsHelp = false
  var wantsVersion = false

  /// Flags win over the profile, and the profile over the rest of the config file.
  init(arguments: [String], configFolder: String? = Paths.folder(.config)) throws(Mistake) {
    let line = try CommandLineArguments(arguments)
    try apply(line.choices)
    command = line.words.first.flatMap(Subcommand.init)
    if showsBoard, let config = try Config(path: configFile, orIn: configFolder, profile: profile) {
      self = try Settings(arguments: Array(line.words.prefix(command == nil ? 0 : 1)), configFolder: nil)
      // Lists add up, so one that the flags give must not be added to the config's.
      try apply(
        config.choices.filter { choice in
          !line.choices.contains { $0.option.name == choice.option.name && $0.option.name == "alert" }
        })
      try apply(line.choices)
      sources = config.sources
    }
    if case let named = line.words.dropFirst(command == nil ? 0 : 1), !named.isEmpty {
      sources = Array(named)
    }
  }

  /// Whatever does not has no use for the config or the secrets, and must work when they are broken.
  var showsBoard: Bool { !wantsHelp && !wantsVersion && ![.sources, .manual, .completions].contains(command) }

  private mutating func apply(_ choices: [Choice]) throws(Mistake) {
    for choice in choices {
      do { try choice.option.apply(choice.value, &self) } catch { throw Mistake("\(choice.place): \(error)") }
    }
  }

  /// Secrets come from a file or the environment, never from a flag, which any user of the machine can see.
  mutating func readSecrets() throws(Mistake) {
    network.token = try Self.secret(file: tokenFile, variable: "ODDSTOP_TOKEN")
    network.oddsAPIKey = try Self.secret(file: keyFile, variable: "ODDS_API_KEY")
    relay.token = network.token
  }

  private static func secret(file: String?, variable: String) throws(Mistake) -> String? {
    var text = environment(variable)
    if let file {
      do { text = String(decoding: try File(file).readToEnd(limit: 4096), as: UTF8.self) } catch {
        throw Mistake("\(file): \(error)")
      }
    }
    guard let secret = text?.trimmed else { return nil }
    guard (1...1024).contains(secret.utf8.count), secret.utf8.allSatisfy({ (32...126).contains($0) }) else {
      throw Mistake("\(file ?? variable) must hold one line of plain ASCII text")
    }
    return secret
  }
}
