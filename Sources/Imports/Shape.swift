import OddsFormats

/// Whose export a sheet is, as its titles tell.
enum Shape: String {
  case own = "oddstop's own export"
  case pikkit = "a Pikkit export"
  case actionNetwork = "an Action Network export"
  case oddsJam = "an OddsJam export"
  case betfair = "Betfair's settled bets"
  case kalshi = "a Kalshi export"
  case log = "a log of bets"

  /// Nil for a row that is no header.
  init?(_ columns: BetColumns) {
    if columns.has("marketticker", "side") || columns.has("ticker", "contracts", "averageprice") {
      self = .kalshi
    } else if columns[.stake] == nil || [.odds, .profit, .result].allSatisfy({ columns[$0] == nil }) {
      return nil
    } else if columns.has("placed", "teama", "bookmaker", "closingfair") {
      self = .own
    } else if columns.has("betinfo", "betid") {
      self = .pikkit
    } else if columns.has("pickdesc", "starttime") {
      self = .actionNetwork
    } else if columns.has("betname", "marketname", "createdat") {
      self = .oddsJam
    } else if columns.has("piazzata") || columns.has("realizada") || columns.has("settled", "description", "liability")
    {
      self = .betfair
    } else {
      self = .log
    }
  }

  /// That of a time which names none.
  var zone: Zone {
    switch self {
    case .own, .pikkit, .actionNetwork: .utc
    case .oddsJam: .newYork
    case .betfair, .kalshi, .log: .local
    }
  }

  /// Nil where the column must show it.
  var oddsFormat: OddsFormat? {
    switch self {
    case .own, .pikkit, .betfair, .kalshi: .decimal
    case .actionNetwork: .american
    case .oddsJam, .log: nil
    }
  }
}
