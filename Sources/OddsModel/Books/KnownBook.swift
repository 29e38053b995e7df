/// What is known of a bookmaker beyond its prices. A book that is not listed is a soft one with no fee.
public struct KnownBook: Sendable {
  public enum Kind: Sendable {
    case soft
    /// It takes large bets from winners, so its prices are close to the truth.
    case sharp
    /// As good as a sharp book while its prices are tight.
    case exchange
    /// A forecaster, an average, a best-of or a pick'em app, at which nobody can place one bet.
    case noBook
  }

  public let name: String
  public let title: String
  /// The other names that feeds give it. Case, accents and punctuation make no other name.
  var aliases: [String] = []
  var kind = Kind.soft
  public var fee = Fee.free
  /// That of its sizes.
  var currency: Currency?
  var pause: WeeklyPause?

  static let all = sharpBooks + exchanges + softBooks

  private static let sharpBooks = [
    KnownBook(name: "pinnacle", title: "Pinnacle", aliases: ["pinnacle sports"], kind: .sharp),
    KnownBook(name: "circa", title: "Circa", aliases: ["circa sports"], kind: .sharp),
    KnownBook(name: "betcris", title: "Betcris", kind: .sharp),
  ]

  private static let exchanges = [
    // Its regions share one order book.
    KnownBook(
      name: "betfair_ex", title: "Betfair",
      aliases: ["betfair", "betfair_exchange", "betfair_ex_uk", "betfair_ex_eu", "betfair_ex_au"], kind: .exchange,
      fee: .onWinnings(0.05), currency: .pounds),
    // It takes 2% in the UK and Ireland and 4% elsewhere. Quotes from its own feed state the higher.
    KnownBook(name: "matchbook", title: "Matchbook", kind: .exchange, fee: .onWinnings(0.02)),
    KnownBook(name: "smarkets", title: "Smarkets", kind: .exchange, fee: .onWinnings(0.02), currency: .pounds),
    KnownBook(name: "betdaq", title: "Betdaq", kind: .exchange, fee: .onWinnings(0.02), currency: .pounds),
    KnownBook(name: "polymarket", title: "Polymarket", kind: .exchange, fee: .perContract(0.05), currency: .dollars),
    KnownBook(
      name: "kalshi", title: "Kalshi", kind: .exchange, fee: .perContract(0.07), currency: .dollars, pause: .kalshi),
    // Its order books are not Polymarket's. Its replies state their fee, and this is the highest that they have.
    KnownBook(
      name: "polymarket_us", title: "Polymarket US", kind: .exchange, fee: .perContract(0.095), currency: .dollars),
    KnownBook(
      name: "gemini", title: "Gemini", aliases: ["gemini predictions"], kind: .exchange, fee: .perContract(0.07),
      currency: .dollars),
  ]

  /// Those whose names differ between feeds by more than punctuation.
  private static let softBooks = [
    KnownBook(name: "williamhill_us", title: "Caesars", aliases: ["caesars", "caesars sportsbook", "czr"]),
    KnownBook(name: "betmgm", title: "BetMGM", aliases: ["mgm"]),
    KnownBook(name: "draftkings", title: "DraftKings", aliases: ["draftkings sportsbook", "dk"]),
    KnownBook(name: "fanduel", title: "FanDuel", aliases: ["fanduel sportsbook", "fd"]),
    KnownBook(name: "betonlineag", title: "BetOnline", aliases: ["betonline"]),
    KnownBook(name: "mybookieag", title: "MyBookie", aliases: ["mybookie"]),
    KnownBook(name: "lowvig", title: "LowVig", aliases: ["lowvig.ag"]),
    KnownBook(name: "onexbet", title: "1xBet", aliases: ["1xbet"]),
    KnownBook(name: "sport888", title: "888sport", aliases: ["888sport"]),
    KnownBook(name: "betfair_sb", title: "Betfair Sportsbook", aliases: ["betfair_sb_uk", "betfair sportsbook"]),
  ]

  /// Books of which nothing is known but how they write their names.
  private static let titles = Dictionary(
    uniqueKeysWithValues: [
      "1xBet", "Bally Bet", "Barstool", "Bet365", "BetAnySports", "Betclic", "Betfred", "betPARX", "Betr",
      "BetRight", "BetRivers", "Betsson",
      "BetUS", "BetVictor", "Betway", "Bovada", "BoyleSports", "Bwin", "Casumo", "Codere", "Coolbet", "Coral",
      "ESPN BET", "Everygame",
      "Fanatics", "Fliff", "Grosvenor", "GTbets", "Hard Rock Bet", "Interwetten", "Ladbrokes", "LeoVegas",
      "LiveScore Bet", "Marathonbet", "Mr Green", "Neds",
      "NordicBet", "Novig", "Paddy Power", "PlayUp", "PMU", "PointsBet", "ProphetX", "Sky Bet", "Sportsbet",
      "SugarHouse", "SuperBook",
      "Suprabets", "TAB", "Tipico", "TwinSpires", "Unibet", "Virgin Bet", "William Hill", "Winamax", "WynnBET",
    ].map { ($0.letters, $0) })

  /// As odds screens shorten them, by title.
  static let codes = [
    "1xBet": "1XB", "888sport": "888", "Bally Bet": "BAL", "Bet365": "365", "BetAnySports": "BAS", "Betclic": "CLIC",
    "Betcris": "CRIS", "Betdaq": "DAQ", "Betfair": "BF", "Betfair Sportsbook": "BFSB", "Betfred": "FRED",
    "BetMGM": "MGM", "BetOnline": "BOL", "betPARX": "PARX", "BetRight": "BRT", "BetRivers": "BR", "Betsson": "BSN",
    "BetUS": "BUS", "BetVictor": "BV", "Betway": "WAY", "Bovada": "BOV", "BoyleSports": "BOY", "Caesars": "CZR",
    "Circa": "CIR", "DraftKings": "DK", "ESPN BET": "ESPN", "Fanatics": "FAN", "FanDuel": "FD", "Gemini": "GEM",
    "Hard Rock Bet": "HR", "Kalshi": "KAL", "Ladbrokes": "LAD", "LowVig": "LV", "Marathonbet": "MAR",
    "Matchbook": "MBK", "MyBookie": "MYB", "Novig": "NOV", "Paddy Power": "PP", "Pinnacle": "PIN", "PointsBet": "PB",
    "Polymarket": "POLY", "Polymarket US": "PMUS", "ProphetX": "PX", "Sky Bet": "SKY", "Smarkets": "SMK",
    "Unibet": "UNI", "William Hill": "WH",
  ]

  static let allTitles = Set(all.map(\.title) + titles.values).sorted()

  static func isKnown(letters: String) -> Bool { byLetters[letters] != nil || titles[letters] != nil }

  /// A name that is not known stays as it is. A country after a known one is kept: "Unibet UK" for "unibet_uk".
  static func title(of name: String, letters: String) -> String {
    if let title = byLetters[letters]?.title ?? titles[letters] { return title }
    guard letters.count > 2, let brand = titles[String(letters.dropLast(2))] else { return name }
    return "\(brand) \(letters.suffix(2).uppercased())"
  }

  static let byLetters = Dictionary(
    uniqueKeysWithValues: all.flatMap { book in ([book.name] + book.aliases).map { ($0.letters, book) } })
}
