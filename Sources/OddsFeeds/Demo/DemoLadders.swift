import Pricing

/// What the first matches of the demo have beyond their main lines. It all follows from a book's view of the market,
/// and takes nothing from the random numbers, so the rest of the day is the same with it or without.
extension DemoMatch {
  private static let rungs = [-2.0, -1, 1, 2]
  /// In log-odds, from one rung to the next.
  private static let slope = 0.45

  /// The book's alternates for a spread or a total, and with the total its props.
  func ladder(from book: DemoBook, around main: Quote, view: Double) -> [Quote] {
    let market = main.bet.market
    guard book.hasLadders, market != .moneyline else { return [] }
    let logOdds = logOdds(of: market, view: view)
    func quote(_ bet: Bet, at line: Double, logOdds: Double, isAlternate: Bool = false) -> Quote {
      var quote = self.quote(from: book, market: market, line: line, logOdds: logOdds, draw: 0)
      quote.bet = bet
      if isAlternate { quote.flags.insert(.alternate) }
      return quote
    }
    let step = max(1, (league.pointsPerStrength / 2).rounded())
    let line = main.line.value
    let alternates = Self.rungs.map { rung in
      let at = line + rung * step
      let modelled = league.game?.model(of: Bet(market)).map { self.logOdds(by: $0, of: market, at: at, view: view) }
      let sloped = logOdds + rung * (market == .spread ? Self.slope : -Self.slope)
      return quote(Bet(market), at: at, logOdds: modelled ?? sloped, isAlternate: true)
    }
    guard market == .total else { return alternates }
    let half = (line / 2).rounded(.down) + 0.5
    return alternates + [
      quote(Bet(.total, period: Period("1st half")), at: half, logOdds: logOdds - 0.3),
      quote(Bet(.total, subject: names.teamA, stat: "team total"), at: half, logOdds: logOdds + 0.1),
      quote(
        Bet(.total, subject: "\(names.teamB) captain", stat: league.playerStat.name), at: league.playerStat.line,
        logOdds: logOdds - 0.1),
    ]
  }
}

extension DemoBook {
  /// The quote as the demo's exchange gives it, with the money on offer and prices to lay at.
  func withLiquidity(_ quote: Quote) -> Quote {
    guard isExchange else { return quote }
    var quote = quote
    quote.currency = .pounds
    for selection in quote.bet.selections {
      guard let price = quote.price(of: selection) else { continue }
      quote[selection].back = PriceLadder(price, size: Double(120 + price.steps / 1000 * 7919 % 1500))
      quote[selection].lay = PriceLadder(self.price(price.impliedProbability / (1 + 2 * margin)))
    }
    return quote
  }
}
