import OddsCore
import OddsFeeds
import OddsFormats
import Platform

/// One flag, which is also a key of the config file. This table drives parsing, help, the manual and completions.
struct Option: Sendable {
  typealias Apply<Value> = @Sendable (Value, inout Settings) throws(Mistake) -> Void

  let name: String
  /// Nil for a switch.
  let placeholder: String?
  let help: String
  var choices: [String] = []
  let apply: Apply<String>

  static let all = groups.flatMap(\.options)

  static let groups: [(title: String, options: [Option])] = [
    ("The view", view), ("Pricing", pricing), ("Alerts", alerts), ("Printing and files", files),
    ("Recording and replay", time),
    ("Servers and providers", network), ("The demo", demo), ("General", general),
  ]

  private static let view: [Option] = [
    .choice("odds", "FORMAT", "how prices are written") { $1.view.odds = $0 },
    .choice("sort", "KEY", "the order") { $1.view.query.sort = $0 },
    .flag("reverse", "reverse the order") { $1.view.query.isReversed = $0 },
    .filter("filter", "show what matches, as in 'league:nba edge>2'") { $1.view.query.filter = $0 },
    .choice("market", "NAME", "the market on show") { $1.view.query.chosenMarket = $0 },
    .flag("ascii", "use ASCII characters only") { $1.view.isASCII = $0 },
    .flag("no-mouse", "leave the mouse to the terminal") { $1.usesMouse = !$0 },
  ]

  private static let pricing: [Option] = [
    .choice("devig", "METHOD", "how margins are removed") { $1.rules.devig = $0 },
    .text("sharp", "BOOK", "take fair prices from this book alone") { $1.rules.sharp = $0.lowercased() },
    .text("commission", "BOOK=PERCENT", "a book's cut of winnings; may be repeated") { text, settings throws(Mistake) in
      for pair in text.split(separator: ",").map({ $0.split(separator: "=").map(\.trimmed) }) {
        guard pair.count == 2, let percent = Double(plain: pair[1].prefix { $0 != "%" }), (0...100).contains(percent)
        else {
          throw Mistake("\(text.quoted) must be a book and a percentage, as in betfair_ex_uk=2")
        }
        settings.rules.commissions[pair[0].lowercased()] = percent / 100
      }
    },
    .text("only-books", "LIST", "the books that you can bet at") {
      $1.rules.onlyBooks = Set($0.lowercased().split(separator: ",").map(\.trimmed))
    },
    .number("stale-after", "SECONDS", 0...1e10, "the age at which a quote stops counting (600)") {
      $1.rules.staleAfter = .seconds($0)
    },
    .number("value-edge", "PERCENT", 0...1000, "the edge that is marked as value (2)") {
      $1.rules.valueEdge = $0 / 100
    },
    .whole("stake", 1...1_000_000_000, "the total stake of an arbitrage (100)") { $1.view.stake = $0 },
    .number("bankroll", "N", 1...1e12, "the bankroll for Kelly stakes (1000)") { $1.view.bankroll = $0 },
    .number("kelly", "SHARE", 0...1, "the share of the full Kelly stake (0.25)") { $1.view.kelly = $0 },
  ]

  private static let alerts: [Option] = [
    .filter("alert", "alert when a match starts to match; may be repeated") { $1.alerts.append($0) },
    .text("on-alert", "COMMAND", "run for each alert, with its JSON as input") { $1.alertCommand = $0 },
  ]

  private static let files: [Option] = [
    .choice("format", "FORMAT", "what print writes") { $1.format = $0 },
    .number("for", "SECONDS", 0...1e9, "listen this long; also ends watch and serve") { $1.duration = .seconds($0) },
    .text("at", "TIME", "a file's board as it stood at this time") { text, settings throws(Mistake) in
      guard let time = Instant(iso: text) ?? Instant(written: text) else {
        throw Mistake("\(text.quoted) must be a time, as in 2025-07-04T13:00:00Z")
      }
      settings.reading.until = time
    },
    .choice("date-order", "ORDER", "how a sheet's 03/04/2025 is read") {
      $1.reading.dateOrder = .some($0 as DateOrder)
    },
  ]

  private static let time: [Option] = [
    .text("record", "FILE", "append all that arrives to a recording") { $1.recording = $0 },
    .number("speed", "N", 0.01...1e9, "the speed of a replay (1)") { $1.speed = $0 },
    .whole("rewind-memory", placeholder: "MB", 0...1_000_000, "kept for rewinding (8, more on a large board)") {
      $1.rewindBytes = $0 << 20
    },
  ]

  private static let network: [Option] = [
    .text("host", "ADDRESS", "where serve listens (127.0.0.1)") { $1.relay.host = $0 },
    .whole("port", 0...65535, "its port (8765); 0 takes a free one") { $1.relay.port = $0 },
    .text("token-file", "FILE", "the token of serve and its clients") { $1.tokenFile = $0 },
    .address("stream-url", ["ws", "wss", "http", "https"], "another address for a source's socket") {
      $1.network.streamURL = $0
    },
    .address("base-url", ["http", "https"], "another address for a source's REST root") { $1.network.baseURL = $0 },
    .text("ca-file", "FILE", "trust the certificates in this file") { path, settings throws(Mistake) in
      guard Paths.kind(of: path) == .regular else { throw Mistake("there is no file \(path.quoted)") }
      settings.network.caFile = path
    },
    .flag("lean", "ask a relay for the rows on screen only") { $1.network.isLean = $0 },
    .number("interval", "SECONDS", 0.1...1e7, "the time between polls") { $1.network.interval = .seconds($0) },
    .text("key-file", "FILE", "the key of The Odds API") { $1.keyFile = $0 },
    .text("regions", "LIST", "oddsapi: the books of these regions (us)") { $1.network.regions = $0 },
    .text("bookmakers", "LIST", "oddsapi: these books, in place of regions") { $1.network.bookmakers = $0 },
    .text("markets", "LIST", "oddsapi: the markets (moneyline,spread,total)") { $1.network.markets = $0 },
    .whole("reserve", 0...1_000_000_000, "oddsapi: stop with this many credits left (20)") { $1.network.reserve = $0 },
  ]

  private static let demo: [Option] = [
    .whole("matches", 0...Limits.matches, "how many matches (100)") { $1.demo.matches = $0 },
    .number("rate", "N", 0...1e7, "updates a second (10)") { $1.demo.rate = $0 },
    .whole("books", 1...64, "how many bookmakers (5)") { $1.demo.books = $0 },
    .whole("seed", 0...Int.max, "which day to simulate (1)") { $1.demo.seed = UInt64($0) },
    .choice("scenario", "NAME", "how loading goes") { $1.demo.scenario = $0 },
  ]

  private static let general: [Option] = [
    .text("config", "FILE", "in place of ~/.config/oddstop/config.json") { $1.configFile = $0 },
    .text("profile", "NAME", "a profile of the config file") { $1.profile = $0 },
    .flag("no-cache", "neither read nor write the cache") { $1.usesCache = !$0 },
    .flag("help", "show this help") { $1.wantsHelp = $0 },
    .flag("version", "show the version") { $1.wantsVersion = $0 },
  ]
}
