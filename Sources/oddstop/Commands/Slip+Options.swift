import Engine
import Ledger

/// From the flags of `oddstop ledger add` to one bet. Whatever could mean several is refused.
extension Slip {
  private static let mostCandidates = 10

  init(_ settings: Settings, on board: Board, stars: Set<MatchKey>) throws(Mistake) {
    let options = settings.bet
    guard let side = options.outcome, let book = options.book, let typed = options.price, let stake = options.stake
    else { throw Mistake("a bet needs --outcome, --book, --price and --stake") }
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
    let price = try BetOptions.price(
      typed, in: settings.view.odds, near: PricedBoard(board).knownPrice(of: pick, at: slot))
    let named = board.quotedBooks.first { $0 == Book(book) } ?? Book(book)
    if !named.isKnown, !board.quotedBooks.contains(named) {
      warn("\(book.quoted) is not a known book" + named.query(among: board.quotedBooks))
    }
    let meant = PricedBoard(board).pick(meaning: pick, from: named, priced: price, at: slot)
    self.init(meant, on: board[slot].key, teams: fixture.teams, book: named, price: price, stake: stake)
    (isLay, placed) = (options.isLay, options.placed)
    isFreeBet = settings.view.query.chosenSearch.isFreeBet
    guard !isLay || !isFreeBet else { throw Mistake("a lay cannot be a free bet") }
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
