import OddsFormats

/// What a column of a log of bets may hold. These are the names of `--columns`.
package enum BetField: String, CaseIterable, Sendable {
  case stake, odds, result, profit, payout, close
  case placed, date, time, start
  case book, league, game, home, away
  case bet, player, side, line, period, market, type
  case tags, note, currency, free, lay, id, ignore

  /// As `Title.key` has them, the likeliest first.
  private var titles: String {
    switch self {
    case .stake:
      "stake amount moneywagered wager wagered staked risk risked betamount amountwagered wageramount betsize stakeamount puntata valorapostado"
    case .odds: "odds oddstaken price americanodds decimalodds betodds quota cotacoes"
    case .result: "result betresult winloss wl wonlost outcome status stato"
    case .profit: "profit betprofit pnl pl profitloss moneynet net netprofit profittoperdita lucroperda"
    case .payout: "payout returns return returned"
    case .close: "closingodds closingprice closingline close"
    case .placed:
      "timeplacediso placed placedat timeplaced dateplaced placeddate betplaced createdat timestamp piazzata realizada"
    case .date: "date betdate day"
    case .time: "time"
    case .start: "start starttime eventstartdate gamedate eventdate matchdate gametime kickoff"
    case .book: "book sportsbook bookmaker bookie site"
    case .league: "league leagues competition sport"
    case .game: "game event eventname match matchup fixture"
    case .home: "home hometeam"
    case .away: "away awayteam"
    case .bet: "selection betname betinfo pickdesc bet pick description wagerdescription dettagli descricao team"
    case .player: "player"
    case .side: "side backlay overunder ou direction"
    case .line: "line spread handicap points total"
    case .period: "period half"
    case .market: "market marketname markettype stat prop"
    case .type: "type bettype wagertype tipo"
    case .tags: "tags tag"
    case .note: "note notes comment comments"
    case .currency: "currency"
    case .free: "free freebet isfreebet bonusbet"
    case .lay: "lay islay"
    case .id: "betid parlayid"
    case .ignore: ""
    }
  }

  /// The lower its rank, the better a title stands for it.
  static let byTitle: [String: (field: BetField, rank: Int)] = allCases.reduce(into: [:]) { table, field in
    for (rank, title) in field.titles.split(separator: " ").enumerated() { table[String(title)] = (field, rank) }
  }
}

/// What the user has said of a log's columns.
package struct BetColumnNames: Sendable {
  private(set) var fields: [String: BetField] = [:]

  package init() {}

  /// Takes `FIELD=COLUMN,...`.
  package mutating func add(_ text: String) throws(Mistake) {
    for (name, title) in try ColumnNames.pairs(in: text, like: "stake=importo,odds=quota") {
      let field = BetField(rawValue: name.lowercased()) ?? BetField.byTitle[name.letters]?.field
      guard let field else { throw Mistake(unknown: "field", name, known: BetField.names) }
      fields[title.letters] = field
    }
  }
}

/// Which column of a log has what.
struct BetColumns {
  /// "Stake (€)".
  private struct Title {
    let key: String
    let unit: String

    init(_ text: String) {
      key = String(text.prefix { $0 != "(" }).letters
      unit = text.drop { $0 != "(" }.filter { !"()".contains($0) }.trimmed
    }

    /// Units are no money.
    var field: (field: BetField, rank: Int)? {
      ["units", "unit", "u", "%"].contains(unit.lowercased()) ? nil : BetField.byTitle[key]
    }
  }

  let titles: [String]
  private let places: [String: Int]
  private var columns: [BetField: Int] = [:]
  private var ignored = Set<Int>()
  /// That of the stake's title.
  private(set) var currency: Currency?

  init(_ titles: [String], names: BetColumnNames) {
    self.titles = titles
    let read = titles.map(Title.init)
    places = Dictionary(read.enumerated().map { ($1.key, $0) }) { first, _ in first }
    var ranks: [BetField: Int] = [:]
    for (place, title) in read.enumerated() {
      let named = names.fields[titles[place].letters] ?? names.fields[title.key]
      guard let (field, rank) = named.map({ ($0, -1) }) ?? title.field else { continue }
      if field == .ignore {
        ignored.insert(place)
      } else if rank < ranks[field] ?? .max {
        (columns[field], ranks[field]) = (place, rank)
      }
    }
    currency = columns[.stake].flatMap { Currency(sign: read[$0].unit) }
  }

  subscript(field: BetField) -> Int? {
    get { columns[field] }
    set { columns[field] = newValue }
  }

  /// By its letters.
  subscript(title title: String) -> Int? { places[title] }

  func has(_ titles: String...) -> Bool { titles.allSatisfy { places[$0] != nil } }

  var unused: [String] {
    titles.indices.filter { !titles[$0].isEmpty && !columns.values.contains($0) && !ignored.contains($0) }.map {
      titles[$0]
    }
  }

  /// Those that `--columns` names, and the sheet lacks.
  func absent(of names: BetColumnNames) -> [String] {
    names.fields.filter { key, _ in places[key] == nil && !titles.contains { $0.letters == key } }.map { "\($1)=\($0)" }
      .sorted()
  }
}

extension Currency {
  /// A bare $ may be any of several, and so is taken for the user's own.
  init?(sign: String) {
    guard sign != "$",
      let currency = Currency(["R$": "BRL", "US$": "USD", "C$": "CAD", "A$": "AUD"][sign.uppercased()] ?? sign)
    else { return nil }
    self = currency
  }
}
