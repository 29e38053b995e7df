/// The names of what has prices, but takes no single bet at them.
enum NoBook {
  private static let forecasters = ["accuscore", "teamrankings", "numberfire", "betegy", "fivethirtyeight"]

  /// They take only parlays at a fixed payout, from which a feed works out a price for one pick.
  private static let pickemApps = [
    "prizepicks", "underdog", "sleeper", "parlayplay", "chalkboard", "hotstreak", "ownersbox", "splashsports",
  ]

  /// Whatever stands beside one of these, it is no book: "betr_us_dfs", "DraftKings Pick6", "Action consensus".
  private static let tellingWords = [
    "dfs", "fantasy", "pickem", "picks", "pick6", "consensus", "average", "avg", "median",
  ]

  /// These tell only where the rest is filler, since MaxBet and TopSport are books.
  private static let extremes = [
    "best", "top", "max", "maximum", "high", "highest", "min", "minimum", "low", "lowest", "worst", "mean",
    "fair",
  ]
  private static let fillers = [
    "market", "mkt", "odds", "odd", "price", "prices", "line", "lines", "book", "books", "bookmaker", "bookmakers",
    "available", "overall", "all", "the", "of", "us", "uk", "eu", "oddsportal", "oddschecker", "betbrain",
  ]

  /// `letters` is a name as `String.letters` gives it.
  static func isNamed(_ letters: String) -> Bool {
    forecasters.contains(letters) || pickemApps.contains(where: letters.hasPrefix)
      || tellingWords.contains(where: letters.contains) || isExtreme(letters.filter { !$0.isNumber }[...])
  }

  private static func isExtreme(_ letters: Substring) -> Bool {
    var rest = letters
    var hasExtreme = false
    while let word = (extremes + fillers).filter(rest.hasPrefix).max(by: { $0.count < $1.count }) {
      hasExtreme = hasExtreme || extremes.contains(word)
      rest = rest.dropFirst(word.count)
    }
    return hasExtreme && rest.isEmpty
  }
}
