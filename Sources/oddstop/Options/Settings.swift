import Dashboard
import Engine
import OddsFeeds
import OddsFormats
import Platform
import Providers

enum Subcommand: String, CaseIterable {
  case print, scan, price, history, ledger, score, watch, service, serve, setup, sources, help, manual, completions

  var usage: (arguments: String, help: String) {
    switch self {
    case .print: ("[SOURCE...]", "the board once, on standard output")
    case .scan: ("[SOURCE...]", "the bets worth making, best first")
    case .price: ("[SOURCE...]", "what each --bet is worth, with any offer, or as a --parlay")
    case .ledger:
      ("[SOURCE...]", "your bets, with results from the sources; or add, import, settle, edit, remove, undo")
    case .score: ("[FILE...]", "how the value signals of your history, a recording or a season did")
    case .setup: ("", "a few questions, and a config file where there is none")
    case .help: ("", "this help")
    case .watch: ("[SOURCE...]", "no screen: alerts as JSON Lines, and --record")
    case .service: ("[SOURCE...]", "a systemd user unit that runs that watch")
    case .history: ("[SOURCE...]", "each book's changes; with no source, from your own history")
    case .serve: ("[SOURCE...]", "the board as a feed for other oddstops")
    case .sources: ("[SOURCE...]", "the providers and their leagues; with --check, asks each once and says what worked")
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
  var network = NetworkSettings()
  var relay = Relay.Settings()
  var bet = BetOptions()
  var format = PrintFormat.table
  var top = 0
  /// Nil where the user has not said.
  var clock: ClockStyle?
  var duration: Interval?
  var alerts: [Filter] = []
  /// That of the flags or the config, whatever the dashboard remembers.
  private(set) var alertMarket = Market.moneyline
  var alertCommand: String?
  var notifyTarget: NotifyTarget?
  var recording: String?
  var speed: Double?
  var rewindBytes: Int?
  var modelFile: String?
  /// That of the file as it was just before it was read. Nil for a pipe.
  var modelVersion: File.Version?
  var configFile: String?
  var profile: String?
  /// Nil for all that can be reached.
  var venues: [Provider]?
  /// Nil where the user has not said.
  var links: Bool?
  /// The command is `ledger add` or `ledger edit`.
  var changesBet = false
  var wantsCheck = false
  var replyFolder: String?
  var usesCache = true
  var keepsHistory = true
  var historyMegabytes = 1000
  var usesMouse = true
  var wantsHelp = false
  var wantsVersion = false
  /// The names of the flags that were given, and the values that the config gives.
  private(set) var flagged = Set<String>()
  private(set) var configured: [String: String] = [:]

  init() {}

  /// Flags win over the profile, and the profile over the rest of the config file.
  init(arguments: [String], configFolder: String? = Paths.folder(.config)) throws(Mistake) {
    let line = try CommandLineArguments(arguments)
    command = line.words.first.flatMap(Subcommand.init)
    var flagsAlone = Settings()
    flagsAlone.command = command
    flagsAlone.bet.isImport = line.words.starts(with: ["ledger", "import"])
    try flagsAlone.apply(line.choices)
    if !flagsAlone.wantsHelp { try flagsAlone.refuseStrayCheck() }
    if flagsAlone.readsSources,
      let config = try Config(path: flagsAlone.configFile, orIn: configFolder, profile: flagsAlone.profile)
    {
      var replaced = line.choices.filter(\.option.gathers).map(\.option.name)
      // Named books stand in place of regions, but not of those that a flag gives.
      if line.choices.contains(where: { $0.option.name == "regions" }) { replaced.append("bookmakers") }
      try apply(config.choices.filter { !replaced.contains($0.option.name) })
      sources = config.sources
      for choice in config.choices { configured[choice.option.name] = choice.value }
    }
    // A bet is never made up of defaults, and the ledger opens no source unasked.
    if command == .ledger { (bet, sources, view.query, view.isMarketChosen) = (BetOptions(), [], Query(), false) }
    if command == .ledger { (view.promotion, bet.isImport) = (Promotion(), flagsAlone.bet.isImport) }
    if command == .history || command == .score { sources = [] }
    if flagsAlone.readsSources, let target = try NotifyTarget.fromEnvironment() { notifyTarget = target }
    try apply(line.choices)
    let named = line.words.dropFirst(command == nil ? 0 : 1)
    sources = (named.isEmpty ? sources : Array(named)).map(Paths.expanded)
    flagged = Set(line.choices.map(\.option.name))
    alertMarket = view.query.market
    rules.linksSources = links ?? true

    try completePromotion()
  }

  /// Whatever does not has no use for the config or the secrets, and must work when they are broken.
  var readsSources: Bool {
    !wantsHelp && !wantsVersion && (wantsCheck || ![.setup, .sources, .help, .manual, .completions].contains(command))
  }

  var isLean: Bool { network.isLean && command == nil }
  /// To note or change one bet, the others need not be read.
  var keepsLedger: Bool { [nil, .watch, .serve].contains(command) || command == .ledger && !changesBet }

  /// The providers that a bare league stands for.
  var chosenVenues: [Provider] {
    venues ?? Provider.all.filter { $0.secret == nil || network.options(for: $0).secret != nil }
  }

  /// For files that may be saved replies.
  func reading(at now: Instant) -> ReadingOptions {
    var options = reading
    (options.now, options.replies) = (now, Provider.all.map(\.replies))
    return options
  }

  /// Whether `--filter` and `--market` leave a bet in.
  func selects(_ row: Opportunity, on priced: PricedBoard, stars: Set<MatchKey>) -> Bool {
    view.query.filter.matches(row, on: priced, stars: stars)
      && (!view.isMarketChosen || row.bet.market == view.query.market)
  }

  private func refuseStrayCheck() throws(Mistake) {
    if wantsCheck, command != .sources { throw Mistake("--check belongs to `oddstop sources --check`") }
    if replyFolder != nil, !wantsCheck { throw Mistake("--save-replies belongs to `oddstop sources --check`") }
  }

  private mutating func apply(_ choices: [Choice]) throws(Mistake) {
    for choice in choices {
      do { try choice.option.apply(choice.value, &self) } catch { throw Mistake("\(choice.place): \(error)") }
    }
  }
}
