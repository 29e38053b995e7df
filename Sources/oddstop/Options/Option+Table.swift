import Dashboard
import OddsFormats
import Platform
import Pricing
import Providers

/// Every flag. This table drives parsing, help, the manual and completions.
extension Option {
  static let all = groups.flatMap(\.options)

  static let groups: [(title: String, options: [Option])] = [
    ("The view", view), ("Pricing", pricing), ("Bets and offers", bets), ("Alerts", alerts), ("The ledger", ledger),
    ("Printing and files", files),
    ("History, recording and replay", past),
    ("Servers and providers", network + Provider.all.flatMap(options(of:))), ("The demo", demo), ("General", general),
  ]

  private static let view: [Option] = [
    .choice("layout", "NAME", "how games are shown; real leagues open as a slate") {
      $1.view.layout = .some($0 as Layout)
    },
    .choice("odds", "FORMAT", "how prices are written") { $1.view.odds = $0 },
    .choice("sort", "KEY", "the order") { $1.view.query.sort = $0 },
    .flag("reverse", "reverse the order") { $1.view.query.isReversed = $0 },
    .filter("filter", "show what matches, as in 'league:nba edge>2'") { $1.view.query.filter = $0 },
    .choice("market", "NAME", "the market on show") {
      $1.view.query.chosenMarket = $0
      ($1.view.isMarketChosen, $1.view.isSlateOnMarket) = (true, true)
    },
    .text("kind", .list, "what scan lists (value,arbitrage): \(Opportunity.Kind.names.joined(separator: ", "))") {
      text, settings throws(Mistake) in
      let kinds = try text.split(separator: ",").map { name throws(Mistake) in
        // As a filter has it.
        try name.trimmed.lowercased() == "arb" ? .arbitrage : Opportunity.Kind(named: name.trimmed, kind: "kind")
      }
      guard !kinds.isEmpty else { throw Mistake("must name a kind") }
      settings.view.query.chosenSearch.kinds = Set(kinds)
    },
    .whole("top", 0...1_000_000, "scan fills up to N rows with the bets nearest to value") { $1.top = $0 },
    .choice("clock", "HOURS", "how times are written, in place of the locale's way") {
      $1.clock = .some($0 as ClockStyle)
    },
    .flag("ascii", "use ASCII characters only") { $1.view.isASCII = $0 },
    .flag("no-mouse", "leave the mouse to the terminal") { $1.usesMouse = !$0 },
  ]

  private static let pricing: [Option] = [
    .choice("devig", "METHOD", "how the fair price is found") { $1.rules.devig = $0 }
      .showing { $0.rules.devig.rawValue },
    .text("sharp", "BOOK", "take fair prices from this book alone") { $1.rules.sharp = Book.key(of: $0) },
    .text("currency", "CODE", "my currency, which stakes are in") { code, settings throws(Mistake) in
      guard let currency = Currency(code.trimmed) else { throw Mistake("\(code.quoted) must be a code such as USD") }
      settings.rules.rates.own = currency
    }
    .showing { $0.rules.rates.own?.code },
    .text("fx", "CODE=RATE", "what one unit of another currency is worth in mine; may be repeated") {
      text, settings throws(Mistake) in
      for pair in text.split(separator: ",").map({ $0.split(separator: "=").map(\.trimmed) }) {
        guard pair.count == 2, let currency = Currency(pair[0]), let rate = Double(plain: pair[1]),
          (1e-9...1e9).contains(rate)
        else { throw Mistake("\(text.quoted) must be a currency and a rate above 0, as in GBP=1.27") }
        settings.rules.rates.rates[currency] = rate
      }
    },
    .text("commission", "BOOK=PERCENT", "a book's cut of winnings; may be repeated") { text, settings throws(Mistake) in
      for pair in text.split(separator: ",").map({ $0.split(separator: "=").map(\.trimmed) }) {
        guard pair.count == 2, let percent = Double(plain: pair[1].prefix { $0 != "%" }), (0...100).contains(percent)
        else {
          throw Mistake("\(text.quoted) must be a book and a percentage, as in betfair_ex_uk=2")
        }
        settings.rules.commissions[Book.key(of: pair[0])] = percent / 100
      }
    },
    .text("only-books", .list, "the books that you can bet at") {
      $1.rules.onlyBooks = Set($0.split(separator: ",").map { Book.key(of: $0.trimmed) })
      $1.view.myBooks = nil
    },
    .number("stale-after", "SECONDS", 0...1e10, "the age at which a quote stops counting") {
      $1.rules.staleAfter = .seconds($0)
    }
    .showing(number: { $0.rules.staleAfter.seconds }),
    .number("value-edge", "PERCENT", 0...1000, "the edge that is marked as value") {
      $1.rules.valueEdge = $0 / 100
    }
    .showing(number: { $0.rules.valueEdge * 100 }),
    .number("min-arb", "PERCENT", 0...1000, "the return from which an arbitrage is announced") {
      $1.rules.smallestArbitrage = $0 / 100
    }
    .showing(number: { $0.rules.smallestArbitrage * 100 }),
    .number("max-hold", "PERCENT", 0...100, "the margin up to which a hold is low") { $1.rules.largestHold = $0 / 100 }
      .showing(number: { $0.rules.largestHold * 100 }),
    .text("model", .file, "a sheet of my own chances, spreads or totals") { $1.modelFile = $0 },
    .number("model-weight", "SHARE", 0...1, "its share in the fair price") { $1.rules.modelWeight = $0 }
      .showing(number: { $0.rules.modelWeight }),
    .flag("polled-in-play", "let polled prices give signals in play") { $1.rules.trustsPollsInPlay = $0 },
    stake.showing(number: { Double($0.view.staking.stake) }),
    .number("bankroll", "N", 1...1e12, "the bankroll for Kelly stakes") { $1.view.staking.bankroll = $0 }
      .showing(number: { $0.view.staking.bankroll }),
    .number("kelly", "SHARE", 0...1, "the share of the full Kelly stake") { $1.view.staking.kelly = $0 }
      .showing(number: { $0.view.staking.kelly }),
  ]

  private static let alerts: [Option] = [
    .filter("alert", gathers: true, "alert when a match starts to match; may be repeated") { $1.alerts.append($0) },
    .text("on-alert", "COMMAND", "run for each alert, with its JSON as input") { $1.alertCommand = $0 },
    .text("notify", "TARGET", "send each alert as a line: to desktop, or to a URL by POST") {
      text, settings throws(Mistake) in settings.notifyTarget = try NotifyTarget(text)
    },
  ]

  private static let files: [Option] = [
    .choice("format", "FORMAT", "what print, scan, price, history, ledger and score write") { $1.format = $0 },
    .number("for", "SECONDS", 0...1e9, "listen this long; also ends watch, serve and --check") {
      $1.duration = .seconds($0)
    },
    .time("at", "a file's board as it stood at this time") { $1.reading.until = $0 },
    .text("columns", .list, "what a sheet's columns mean, as in home=casa,away=fora,1=odd_casa") {
      text, settings throws(Mistake) in
      if settings.bet.isImport { try settings.bet.columns.add(text) } else { try settings.reading.columns.add(text) }
    },
    .text("encoding", "NAME", "that of text files, by iconv's names") { name, settings throws(Mistake) in
      guard Transcoder(from: name) != nil else {
        throw Mistake("unknown encoding \(name.quoted); `iconv -l` lists them, such as windows-1252")
      }
      settings.reading.encoding = name
    }
    .showing { $0.reading.encoding },
    .choice("date-order", "ORDER", "how a sheet's 03/04/2025 is read") {
      $1.reading.dateOrder = .some($0 as DateOrder)
    },
    .text("zone", "NAME", "that of a sheet's times, such as ET or Australia/Sydney") { name, settings throws(Mistake) in
      settings.reading.zone = try Zone(named: name)
    },
  ]

  private static let past: [Option] = [
    .flag("no-history", "keep no history of live prices") { $1.keepsHistory = !$0 },
    .whole("history-size", placeholder: "MB", 1...1_000_000, "the most that the history may take") {
      $1.historyMegabytes = $0
    }
    .showing(number: { Double($0.historyMegabytes) }),
    .text("record", .file, "append all that arrives to a recording") { $1.recording = $0 },
    .number("speed", "N", 0.01...1e9, "the speed of a replay (1)") { $1.speed = $0 },
    .whole("rewind-memory", placeholder: "MB", 0...1_000_000, "kept for rewinding (32, more on a large board)") {
      $1.rewindBytes = $0 << 20
    },
  ]

  private static let network: [Option] = [
    .text("venues", .list, "the providers that a bare league stands for") { text, settings throws(Mistake) in
      settings.venues = try text.split(separator: ",").map { name throws(Mistake) in try Provider(named: name.trimmed) }
    },
    .flag("futures", "also ask for the named leagues' futures, and read those in saved replies") {
      $1.reading.wantsFutures = $0
    },
    .flag("link", "take each file for a source to link; --link=false links no sources") { $1.links = $0 },
    .text("host", "ADDRESS", "where serve listens") { $1.relay.host = $0 }
      .showing { $0.relay.host },
    .whole("port", 0...65535, "its port; 0 takes a free one") { $1.relay.port = $0 }
      .showing(number: { Double($0.relay.port) }),
    .text("token-file", .file, "the token of serve and its clients") { $1.network.tokenFile = $0 },
    .text("stream-url", "[NAME=]URL", "another address for the socket of every source, or of one provider") {
      text, settings throws(Mistake) in
      try settings.network.streamURL.set(text) { text throws(Mistake) in
        try address(text, schemes: ["ws", "wss", "http", "https"])
      }
    },
    .text("base-url", "[NAME=]URL", "the same for the REST root") { text, settings throws(Mistake) in
      try settings.network.baseURL.set(text) { text throws(Mistake) in try address(text, schemes: ["http", "https"]) }
    },
    .text("interval", "[NAME=]SECONDS", "the same for the time between polls") { text, settings throws(Mistake) in
      try settings.network.interval.set(text) { text throws(Mistake) in .seconds(try number(text, in: 0.1...1e7)) }
    },
    .text("ca-file", .file, "trust the certificates in this file") { path, settings throws(Mistake) in
      guard Paths.kind(of: path) == .regular else { throw Mistake("there is no file \(path.quoted)") }
      settings.network.caFile = path
    },
    .whole(
      "prop-budget", placeholder: "CREDITS", 0...1_000_000_000,
      "the most that one press of x spends on the games in view"
    ) {
      $1.view.propBudget = $0
    }
    .showing(number: { Double($0.view.propBudget) }),
    .text("us-state", "CODE", "where you bet, for the links of books that have a site for each state") {
      code, settings throws(Mistake) in
      settings.network.usState = try usState(code)
      settings.reading.usState = settings.network.usState
    },
    .flag("lean", "ask a relay for the rows on screen only") { $1.network.isLean = $0 },
    .flag("check", "with sources: ask each once, and say what worked") { $1.wantsCheck = $0 },
    .text("save-replies", .folder, "with --check: keep the replies, without secrets") { $1.replyFolder = $0 },
  ]

  private static func options(of provider: Provider) -> [Option] {
    let key = provider.secret.map { secret in
      text(secret.fileFlag, .file, "the key of \(provider.title)") { $1.network.choices[secret.fileFlag] = $0 }
    }
    let own = provider.settings.map { setting in
      let help = "\(provider.name): \(setting.help)"
      let option =
        switch setting.kind {
        case .list: text(setting.name, .list, help) { $1.network.choices[setting.name] = $0 }
        case .whole(let range): whole(setting.name, range, help) { $1.network.choices[setting.name] = String($0) }
        }
      return option.showing { _ in setting.usual }
    }
    return (key.map { [$0] } ?? []) + own
  }

  private static let demo: [Option] = [
    .whole("matches", 0...Limits.matches, "how many matches") { $1.demo.matches = $0 }
      .showing(number: { Double($0.demo.matches) }),
    .number("rate", "N", 0...1e7, "updates a second") { $1.demo.rate = $0 }
      .showing(number: { $0.demo.rate }),
    .text("books", "N", "how many bookmakers") { text, settings throws(Mistake) in
      guard let count = Int(text), (1...64).contains(count) else {
        throw Mistake(
          text.contains(where: \.isLetter)
            ? "is the number of books in the demo; to name your own, use --only-books \(text.printable)"
            : "\(text.quoted) must be a whole number from 1 to 64")
      }
      settings.demo.books = count
    }
    .showing(number: { Double($0.demo.books) }),
    .whole("seed", 0...Int.max, "which day to simulate") { $1.demo.seed = UInt64($0) }
      .showing(number: { Double($0.demo.seed) }),
    .choice("scenario", "NAME", "how loading goes") { $1.demo.scenario = $0 },
  ]

  private static let general: [Option] = [
    .text("config", .file, "in place of ~/.config/oddstop/config.json") { $1.configFile = $0 },
    .text("profile", "NAME", "a profile of the config file") { $1.profile = $0 },
    .flag("no-cache", "neither read nor write the cache") { $1.usesCache = !$0 },
    .flag("help", "show this help") { $1.wantsHelp = $0 },
    .flag("version", "show the version") { $1.wantsVersion = $0 },
  ]
}
