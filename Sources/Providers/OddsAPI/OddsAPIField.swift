import OddsFormats

/// An event of The Odds API that is a future. Its runners are all those whom any book lists.
struct OddsAPIField {
  /// The key of each one's sport.
  static let keys = [
    "nba": "basketball_nba_championship_winner", "nfl": "americanfootball_nfl_super_bowl_winner",
    "mlb": "baseball_mlb_world_series_winner", "nhl": "icehockey_nhl_championship_winner",
    "ncaaf": "americanfootball_ncaaf_championship_winner", "ncaab": "basketball_ncaab_championship_winner",
    "worldcup": "soccer_fifa_world_cup_winner", "masters": "golf_masters_tournament_winner",
    "pga": "golf_pga_championship_winner", "usopen": "golf_us_open_winner",
    "open": "golf_the_open_championship_winner",
  ]

  private let key: String
  private let future: Future?
  private var runners: [Field.Runner] = []
  /// By a runner's letters, so that all the books spell it alike.
  private var names: [String: String] = [:]
  private(set) var offers: [OddsAPIGame.Entry] = []

  init(sport key: String) {
    self.key = key
    future = Future.all.first { Self.keys[$0.name] == key }
  }

  static func isFuture(key: String) -> Bool { key.hasSuffix("_winner") }

  static func recognises(_ json: JSON) -> Bool {
    json["home_team"].name == nil
      && (isFuture(key: json["sport_key"].name ?? "")
        || json["bookmakers"].elements.contains { $0["markets"].elements.contains { $0["key"] == "outrights" } })
  }

  /// One bookmaker's backs and lays.
  mutating func add(
    _ bookmaker: JSON, as book: Book, usState: String?, unread: inout UnreadMarkets,
    into decoded: inout Decoded
  ) {
    var entries: [String: OddsAPIGame.Entry] = [:]
    var doubled = Set<String>()
    for market in bookmaker["markets"].elements {
      let isLay = market["key"] == "outrights_lay"
      guard isLay || market["key"] == "outrights" else {
        unread.add(market["key"].name ?? "unnamed")
        continue
      }
      var blank = Quote(book: book, time: market["last_update"].instant ?? bookmaker["last_update"].instant)
      blank.links = SlipLinks(page: market.link(in: usState) ?? bookmaker.link(in: usState))
      for item in market["outcomes"].elements {
        guard let name = item["name"].name.flatMap({ runner(named: $0) }) else {
          decoded.skip("\(book.name): a runner has no name")
          continue
        }
        blank.bet = Bet(runner: name)
        var entry = entries[name] ?? OddsAPIGame.Entry(quote: blank)
        let number = item["price"].number ?? 0
        let earlier = isLay ? exchange(&entry.lays[.yes], with: number) : exchange(&entry.numbers[.yes], with: number)
        if !isLay { (entry.quote, entry.slips[.yes]) = (blank, item.link(in: usState)) }
        if earlier ?? number != number, doubled.insert(name).inserted {
          decoded.skip("\(book.name): the runner \(name.quoted) comes twice")
        }
        entries[name] = entry
      }
    }
    offers += entries.filter { !doubled.contains($0.key) }.sorted { $0.key < $1.key }.map(\.value)
  }

  /// The service's time may be that of the final, or of the opening week.
  func fixture(title: String, commencing time: Instant) throws(Mistake) -> Fixture {
    if let future { return try future.fixture(commencing: time, runners: runners) }
    let league = League.all.first { $0.names["oddsapi"].map { key.hasPrefix($0 + "_") } == true }
    var fixture = try Fixture(
      future: title, runners: runners, isExclusive: Self.isFuture(key: key), settles: time, league: league)
    fixture.sport = league?.sport ?? String(key.prefix { $0 != "_" })
    fixture.isStartGuessed = true
    return fixture
  }

  private mutating func runner(named name: String) -> String? {
    let letters = (future?.majorLeague.map { Franchise.fullName(for: name, in: $0) } ?? name).letters
    if names[letters] == nil, !letters.isEmpty {
      names[letters] = name
      runners.append(Field.Runner(name))
    }
    return names[letters]
  }
}
