import Engine
import Ledger

/// From the flags of `oddstop ledger add` to its bets. Whatever could mean several is refused.
extension Slip {
  private static let mostCandidates = 10

  static func all(in settings: Settings, on board: Board, stars: Set<MatchKey>) throws(Mistake) -> [Slip] {
    let (options, priced) = (settings.bet, PricedBoard(board))
    guard options.texts.isEmpty || options.outcome == nil && options.line == nil else {
      throw Mistake("give the bet by --bet, or by --outcome and --line, and not both")
    }
    var bets = options.texts.isEmpty ? [try flaggedBet(settings, on: priced, stars: stars)] : []
    do { if bets.isEmpty { bets = try settings.typedBets(on: priced, stars: stars) } } catch {
      throw Mistake("\(error). With no source, any words are noted")
    }
    guard !options.isParlay || bets.allSatisfy({ $0.book == bets[0].book }) else {
      throw Mistake("a parlay's legs are all at one book")
    }
    return try bets.map { bet throws(Mistake) in try Slip(bet, settings: settings, on: priced) }
  }

  private init(_ bet: NamedBet, settings: Settings, on priced: PricedBoard) throws(Mistake) {
    let (options, promotion, books) = (settings.bet, settings.view.promotion, priced.board.quotedBooks)
    guard let book = bet.book, let stake = options.stake, let slot = priced.board.slot(of: bet.match) else {
      throw Mistake("a bet needs --book and --stake")
    }
    // A parlay's reward is the whole's, and its first leg carries it.
    let offered = bet.reward ?? promotion.reward
    let listed =
      options.isLay || options.placed != nil ? nil : priced.worth(of: bet, with: Promotion(), staking: Staking())?.leg
    let price = bet.price ?? listed?.price
    guard price != nil || options.isParlay else {
      throw Mistake("add its price, as in '\(bet.fixture.words(for: bet.pick)) @ -110'; the board cannot tell it")
    }
    guard !options.isLay || offered == nil else {
      throw Mistake("a lay cannot be a free bet, or have a boost")
    }
    if !book.isKnown, !books.contains(book) {
      warn("\(book.name.quoted) is not a known book" + book.query(among: books))
    }
    let pick = bet.price == nil ? listed?.pick ?? bet.pick : bet.pick
    let isPlain = pick.bet.hasDraw || bet.isTwoWay
    let meant = (isPlain ? nil : price).map { priced.pick(meaning: pick, from: book, priced: $0, at: slot) } ?? pick
    self.init(meant, on: bet.match, teams: bet.fixture.teams, book: book, price: price, stake: stake)
    (isLay, placed, reward) = (options.isLay, options.placed, offered)
    guard !options.texts.isEmpty else { return }
    let wording = AlertWording(staking: Staking(), odds: settings.view.odds)
    let offer = price.map { wording.offer(meant, at: $0, by: book, on: bet.fixture) } ?? bet.fixture.name(of: meant)
    let reward = options.isParlay ? nil : offered
    warn(
      "\(offer)\(reward.map { ", with the " + $0.title } ?? ""), in \(bet.fixture.billing()) of \(bet.fixture.start.iso)"
    )
  }

  private static func flaggedBet(_ settings: Settings, on priced: PricedBoard, stars: Set<MatchKey>) throws(Mistake)
    -> NamedBet
  {
    let (options, board) = (settings.bet, priced.board)
    guard let side = options.outcome, let book = settings.view.promotion.book, let typed = options.price,
      options.stake != nil
    else { throw Mistake("a bet needs --bet, --book and --stake; or --outcome, --book, --price and --stake") }
    let market = settings.view.query.market
    guard market.hasLine == (options.line != nil) else {
      throw Mistake(market.hasLine ? "a \(market) needs --line" : "--line needs --market spread or total")
    }
    let line = options.line ?? .zero
    guard (line.value * 4).rounded() == line.value * 4, market != .total || line > .zero else {
      throw Mistake("--line must be a whole, half or quarter number, and a total above 0")
    }
    let (slot, fixture) = try Self.match(settings.view.query, on: board, stars: stars)
    let outcome = try Self.outcome(named: side, in: market, of: fixture)
    let pick = Pick(outcome, in: Bet(market), at: line.seen(by: outcome, in: market))
    var bet = NamedBet(pick, on: board[slot].key, fixture: fixture)
    bet.price = try BetOptions.price(typed, in: settings.view.odds, near: priced.knownPrice(of: pick, at: slot))
    bet.book = board.quotedBooks.first { $0 == book } ?? book
    return bet
  }

  private static func match(_ query: Query, on board: Board, stars: Set<MatchKey>) throws(Mistake) -> (Slot, Fixture) {
    let slots = PricedBoard(board).slots(matching: query, stars: stars)
    if slots.count == 1, let fixture = board[slots[0]].fixture { return (slots[0], fixture) }
    let candidates = slots.isEmpty ? PricedBoard(board).slots() : slots
    var names = candidates.prefix(mostCandidates).compactMap { slot in
      board[slot].fixture.map { "\($0.title) (\($0.start.iso), id:\(board.publicID(of: board[slot].key)))" }
    }
    if candidates.count > names.count { names.append("and \(candidates.count - names.count) more") }
    let list = names.isEmpty ? "none" : names.joined(separator: "; ")
    throw Mistake(
      slots.isEmpty
        ? "--filter fits no match; the board has \(list). A game that has left it is found with --placed"
        : "--filter fits \(slots.count) matches; add day: or id: to choose among \(list)")
  }

  private static func outcome(named name: String, in market: Market, of fixture: Fixture) throws(Mistake) -> Selection {
    let outcomes = market.selections(withDraw: market == .moneyline)
    let wanted = fixture.fullName(for: name.trimmed).folded
    func title(_ outcome: Selection) -> String { market == .total ? outcome.name : fixture.name(of: outcome) }
    let exact = outcomes.filter { [title($0).folded, $0.name.folded].contains(wanted) }
    let fits = exact.isEmpty ? outcomes.filter { (" " + title($0).folded).contains(" " + wanted) } : exact
    guard fits.count == 1 else {
      throw Mistake("--outcome \(name.quoted) must be one of \(outcomes.map(title).joined(separator: ", "))")
    }
    return fits[0]
  }
}
