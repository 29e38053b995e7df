import Pricing

/// Which bet of a game each quote is on. Feeds seldom say whether overtime counts, so that goes by the sport and by what
/// the quote's own book offers, and never by the order or the number of quotes.
struct Filing {
  let sport: Sport?
  /// The game's own moneyline has a draw.
  let hasDraw: Bool
  /// Until its match comes a quote may be of any sport, so it replaces only one that is written as it is.
  var isListed = true

  var mayHaveTwoMoneylines: Bool { hasTwoMoneylines || !isListed }
  private var hasTwoMoneylines: Bool { sport?.hasTwoMoneylines == true }

  /// The same for all the ways to write what a book has only one of.
  func identity(of bet: Bet) -> Bet {
    guard isListed else { return bet }
    let bet =
      sport == .soccer && bet.isOnRegulation && (bet.market != .moneyline || bet.hasDraw) ? bet.with(period: nil) : bet
    guard bet.isGameMoneyline, bet.hasDraw else { return bet }
    return hasTwoMoneylines ? bet.with(period: .regulation) : bet.with(draw: false)
  }

  /// It is the game's moneyline, if only under soccer's other name for that.
  func isOfGame(_ bet: Bet) -> Bool { bet.isGameMoneyline || identity(of: bet).isGameMoneyline }

  /// It prices a moneyline of the game that has a draw, even if it gives no price for that.
  func isThreeWay(_ quote: Quote) -> Bool {
    (quote.bet.hasDraw || hasDraw && quote.leavesRoomForDraw) && quote.bet.topic.isGameMoneyline && quote.hasPrices
  }

  /// The place of the one that a quote replaces. With too few prices to be a bet with no draw, it may be on one that has.
  func place(replacedBy quote: Quote, among held: [HeldQuote]) -> Int? {
    func place(where isSame: (Quote) -> Bool) -> Int? {
      held.indices.first { held[$0].quote.book == quote.book && isSame(held[$0].quote) }
    }
    let own = place { $0.bet == quote.bet || identity(of: $0.bet) == identity(of: quote.bet) }
    if quote.bet.hasDraw {
      return own ?? place { $0.bet == quote.bet.with(draw: false) && (!$0.isComplete || $0.leavesRoomForDraw) }
    }
    guard quote.leavesRoomForDraw || !quote.isComplete && own.map({ held[$0].quote.isWithdrawal }) != false else {
      return own
    }
    return place { $0.bet == quote.bet.with(draw: true) } ?? own
  }

  /// Of neighbours that were filed by other rules, those that another has replaced by these.
  func superseded(among held: [HeldQuote], at now: Instant) -> [Quote] {
    var kept: [HeldQuote] = []
    var gone: [Quote] = []
    for new in held {
      guard let place = place(replacedBy: new.quote, among: kept) else {
        kept.append(new)
        continue
      }
      let isCurrent = Order(of: new.quote, after: kept[place].quote, at: now) == .current
      gone.append(isCurrent ? exchange(&kept[place], with: new).quote : new.quote)
    }
    return gone
  }

  /// The bets that the quotes of one topic are on, in order. Only hockey has `threeWayBooks`.
  func bets(among quotes: [HeldQuote], threeWayBooks: Set<Book>) -> [(bet: Bet, quotes: [HeldQuote])] {
    guard let topic = quotes.first?.quote.bet.topic else { return [] }
    let hasWithdrawals = quotes.indices.contains { quotes[$0].quote.isWithdrawal }
    let standing = hasWithdrawals ? quotes.filter { !$0.quote.isWithdrawal } : quotes
    guard !standing.isEmpty else { return [] }
    let quotes = hasDraw && topic.isGameMoneyline ? withDraws(standing) : standing
    let bet =
      topic.isSideBet
      ? { quotes[$0].quote.bet }
      : topic.market == .moneyline
        ? moneylineBet(among: quotes) : lineBet(among: quotes, unsure: threeWayBooks)
    let first = bet(0)
    guard quotes.indices.contains(where: { bet($0) != first }) else { return [(first, quotes)] }
    return Dictionary(grouping: quotes.indices, by: bet).sorted { $0.key < $1.key }.map { ($0, $1.map { quotes[$0] }) }
  }

  /// Prices that leave room for a draw which the game is known to have are on that bet, and not on another.
  private func withDraws(_ quotes: [HeldQuote]) -> [HeldQuote] {
    var quotes = quotes
    for place in quotes.indices where quotes[place].quote.leavesRoomForDraw && quotes[place].quote.bet.isGameMoneyline {
      quotes[place].quote.bet.hasDraw = true
    }
    return quotes
  }

  /// Gives the bet of the quote at each place.
  private func moneylineBet(among quotes: [HeldQuote]) -> (Int) -> Bet {
    guard hasTwoMoneylines else {
      func pricesDraw(_ place: Int) -> Bool {
        quotes[place].quote.bet.hasDraw && isOfGame(quotes[place].quote.bet) && quotes[place].quote.book.takesBets
      }
      // A linked source may have named no sport.
      let game = Bet(.moneyline, hasDraw: hasDraw || quotes.indices.contains(where: pricesDraw))
      return { isOfGame(quotes[$0].quote.bet) ? game : quotes[$0].quote.bet }
    }
    let hasThreeWay = hasDraw || quotes.indices.contains { quotes[$0].quote.bet.hasDraw }
    func isOnThreeWay(_ place: Int) -> Bool {
      quotes[place].quote.bet.hasDraw || hasThreeWay && quotes[place].quote.leavesRoomForDraw
    }
    let ofGame = quotes.indices.lazy.filter { quotes[$0].quote.bet.isGameMoneyline && quotes[$0].quote.book.takesBets }
    // With no two-way quote, the three-way is the row's moneyline.
    let isMain = !ofGame.isEmpty && ofGame.allSatisfy(isOnThreeWay)
    let threeWay = Bet(.moneyline, period: hasThreeWay && !isMain ? .regulation : nil, hasDraw: true)
    return { isOnThreeWay($0) ? threeWay : quotes[$0].quote.bet }
  }

  /// A hockey book whose only moneyline is three-way may settle all else on regulation time too. Such books are
  /// compared only with each other.
  private func lineBet(among quotes: [HeldQuote], unsure: Set<Book>) -> (Int) -> Bet {
    let isMixed = !unsure.isEmpty && quotes.contains { $0.quote.bet.period == nil && !unsure.contains($0.quote.book) }
    return { place in
      let bet = identity(of: quotes[place].quote.bet)
      return isMixed && bet.period == nil && unsure.contains(quotes[place].quote.book)
        ? bet.with(period: .maybeRegulation) : bet
    }
  }
}
