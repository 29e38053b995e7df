import OddsModel

/// Turns polls into events, one after another. What a later poll of the same request lacks has gone.
struct OddsAPIHistory {
  /// A game's quotes, each with the books of the poll that last had it.
  private struct Held {
    var sport: String?
    var polls: [QuoteKey: Set<Book>] = [:]
  }

  private let namesakes: Namesakes
  private var held: [MatchID: Held] = [:]
  /// In the order in which they came, so that the events are the same each time.
  private var heldIDs: [MatchID] = []
  private var scored: [MatchID: Fixture] = [:]

  init(leavingOut namesakes: Namesakes) { self.namesakes = namesakes }

  mutating func add(_ poll: OddsAPIPoll, at time: Instant?, into decoded: inout Decoded) {
    let books = poll.books
    endWhatIsLacking(from: poll, by: books, into: &decoded)
    let isAmerican = poll.isAmerican
    for game in poll.games {
      decoded.events.append(.fixture(game.id, fixture(of: game, at: time)))
      if held[game.id] == nil { heldIDs.append(game.id) }
      held[game.id, default: Held()].sport = game.sport
      for entry in game.offers where !namesakes.includesSubject(of: entry.quote.bet, in: game.id) {
        let quote = entry.priced(isAmerican: isAmerican)
        if quote == nil {
          decoded.skip(
            "\(game.fixture.title), \(entry.quote.book.name): a price is not \(isAmerican ? "American" : "decimal") odds"
          )
        }
        held[game.id]?.polls[entry.quote.key] = books
        decoded.events.append(.quote(game.id, quote ?? entry.quote))
      }
    }
  }

  /// Only a reply of scores knows the status. Without one, a game is in play once its start has passed.
  private mutating func fixture(of game: OddsAPIGame, at time: Instant?) -> Fixture {
    guard !game.fixture.isField else { return fixture(ofFuture: game) }
    if game.knowsStatus { scored[game.id] = game.fixture }
    var fixture = game.fixture
    fixture.status = scored[game.id]?.status ?? .scheduled
    fixture.score = scored[game.id]?.score
    if fixture.status == .scheduled, let time, fixture.start <= time { fixture.status = .live }
    return fixture
  }

  /// It keeps the runners that only the books of another region's poll have.
  private func fixture(ofFuture game: OddsAPIGame) -> Fixture {
    var fixture = game.fixture
    guard let field = fixture.field else { return fixture }
    var names = Set(field.runners.map(\.name.letters))
    let quoted = (held[game.id]?.polls ?? [:]).keys.compactMap(\.bet.subject).sorted()
    let others = quoted.filter { names.insert($0.letters).inserted }.map { Field.Runner($0) }
    fixture.field = field.with(runners: Array((field.runners + others).prefix(Limits.runners)))
    return fixture
  }

  /// A poll of other regions, markets or sports is no sign that anything has gone. A reply does not repeat its
  /// request, so two are taken for the same if most of the later one's books were in the earlier.
  private mutating func endWhatIsLacking(from poll: OddsAPIPoll, by books: Set<Book>, into decoded: inout Decoded) {
    let listed = Dictionary(poll.games.map { ($0.id, Set($0.offers.map(\.quote.key))) }) { $0.union($1) }
    let markets = Set(listed.values.joined().lazy.map(\.requested))
    let sports = Set(poll.games.map(\.sport))
    for id in heldIDs where listed[id] != nil || poll.isWhole && sports.contains(held[id]?.sport) {
      let lacking = (held[id]?.polls ?? [:]).filter { key, earlierBooks in
        if listed[id] == nil, !key.isMain { return true }
        guard listed[id]?.contains(key) != true, markets.contains(key.requested) else { return false }
        return books.contains(key.book) && listed[id] != nil
          || 2 * earlierBooks.intersection(books).count > books.count
      }
      for key in lacking.keys.sorted(by: QuoteKey.precedes) {
        held[id]?.polls[key] = nil
        var quote = Quote(withdrawing: key)
        // A game that has left the list keeps its last prices on show.
        if listed[id] == nil { quote.flags.insert(.suspended) }
        decoded.events.append(.quote(id, quote))
      }
    }
  }
}

extension QuoteKey {
  /// Stands for the market that a request must name to get this quote.
  fileprivate var requested: QuoteKey {
    let bet = Bet(bet.market, period: bet.period, stat: bet.stat, hasDraw: bet.hasDraw && bet.isSideBet)
    return QuoteKey(book: .unnamed, bet: bet, alternateLine: alternateLine == nil ? nil : .zero)
  }

  fileprivate static func precedes(_ a: QuoteKey, _ b: QuoteKey) -> Bool {
    (a.book.key, a.bet, a.alternateLine?.value ?? -.infinity) < (
      b.book.key, b.bet, b.alternateLine?.value ?? -.infinity
    )
  }
}
