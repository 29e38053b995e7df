import OddsFormats
import Upstreams

/// Makes rows of Polymarket's events, which may come in parts, and keeps an account of those that make none.
struct PolymarketListings {
  enum Wanted: Equatable {
    /// As of saved replies.
    case everything
    case games
    case futures([Future])
  }

  /// The sibling events of one game.
  private struct Siblings {
    /// By the ending of their slugs.
    var markets: [String: [PolymarketMarket]] = [:]
    var standIn: PolymarketGame?
    var cameAsMarkets = false
  }

  private enum Lack { case noGame, unreadable, noField }

  /// Soccer's spreads and totals, and some leagues' props, are in sibling events, whose slugs are the game's and these.
  private static let siblingEndings = ["-more-markets", "-player-props"]
  /// Each builds its row again.
  private static let mostLooseMarkets = 600

  let wanted: Wanted
  var leagues: PolymarketLeagues
  /// The futures that were not asked for, and markets beyond the limit.
  private(set) var unread = UnreadMarkets()

  /// Both by the slug of the game, which may come after its siblings.
  private var games: [String: PolymarketGame] = [:]
  private var siblings: [String: Siblings] = [:]
  /// Those that came one by one, by their event.
  private var looseMarkets: [MatchID: [PolymarketMarket]] = [:]
  private var lacks: [MatchID: Lack] = [:]
  /// A row is built again for each of its parts, and each of its faults is named once.
  private var faults = Set<String>()

  init(wanted: Wanted, leagues: PolymarketLeagues) { (self.wanted, self.leagues) = (wanted, leagues) }

  /// How many are not known to be something else than a game, and yet could not be read as one.
  var unreadable: Int { lacks.values.count { $0 == .unreadable } }

  var leftOut: String? {
    let refused = lacks.values.count { $0 == .noField }
    let others = lacks.count - refused + siblings.keys.count { games[$0] == nil }
    let notes = [
      others > 0 ? others.counting("Polymarket listing") + " other than a game or a future of a sport" : nil,
      refused > 0 ? refused.counting("Polymarket future") + " whose runners make no field" : nil,
    ]
    return String(notes: notes, separator: ", and ")
  }

  mutating func read(event: JSON, into decoded: inout Decoded) -> PolymarketRow? {
    read(event, markets: event["markets"].elements.map(PolymarketMarket.init), into: &decoded)
  }

  /// One of a list of markets, which names its event.
  mutating func read(market json: JSON, into decoded: inout Decoded) -> PolymarketRow? {
    let (event, market) = (json["events"].first, PolymarketMarket(json))
    guard let id = event["id"].matchID else { return read(event, markets: [market], into: &decoded) }
    var markets = looseMarkets[id] ?? []
    if let place = markets.firstIndex(where: { ($0.id, $0.name) == (market.id, market.name) }) {
      markets[place] = market
    } else if markets.count < Self.mostLooseMarkets {
      markets.append(market)
    } else {
      unread.add(market.type)
      return nil
    }
    looseMarkets[id] = markets
    return read(event, markets: markets, areLoose: true, into: &decoded)
  }

  /// Those of games that never came. In a list of events that has others, such a game has ended or was not asked for.
  mutating func rowsOfLoneSiblings(into decoded: inout Decoded) -> [PolymarketRow] {
    let lone = siblings.filter { games[$0.key] == nil && ($0.value.cameAsMarkets || games.isEmpty) }
    return lone.sorted { $0.key < $1.key }.compactMap { slug, siblings in
      siblings.standIn.map { row(of: $0, slug: slug, into: &decoded) }
    }
  }

  private mutating func read(
    _ event: JSON, markets: [PolymarketMarket], areLoose: Bool = false, into decoded: inout Decoded
  ) -> PolymarketRow? {
    let (slug, id) = (event["slug"].name, event["id"].matchID ?? MatchID("listing \(lacks.count)"))
    lacks[id] = nil
    if wanted != .games, let future = PolymarketFuture(event: event, markets: markets, leagues: leagues) {
      return row(of: future, into: &decoded)
    }
    if case .futures = wanted { return nil }
    if let slug, let ending = Self.siblingEndings.first(where: slug.hasSuffix) {
      let parent = String(slug.dropLast(ending.count))
      siblings[parent, default: Siblings()].markets[ending] = markets
      siblings[parent]?.standIn = PolymarketGame(event: event, markets: markets, leagues: leagues, isSibling: true)
      siblings[parent]?.cameAsMarkets = areLoose
      return games[parent].map { row(of: $0, slug: parent, into: &decoded) }
    }
    if let game = PolymarketGame(event: event, markets: markets, leagues: leagues) {
      return row(of: game, slug: slug ?? "", into: &decoded)
    }
    lacks[id] = Self.isPlainlyNoGame(event, markets: markets) ? .noGame : .unreadable
    return nil
  }

  /// Such as a future, or a game's side event, whose title reads "A vs. B - Exact Score".
  private static func isPlainlyNoGame(_ event: JSON, markets: [PolymarketMarket]) -> Bool {
    guard let title = event["title"].name else { return false }
    return title.contains(" - ") || !title.contains(" vs") && markets.allSatisfy { $0.type == PolymarketMarket.untyped }
  }

  private mutating func row(of game: PolymarketGame, slug: String, into decoded: inout Decoded) -> PolymarketRow {
    games[slug] = game
    let (row, faults) = game.row(adding: Self.siblingEndings.flatMap { siblings[slug]?.markets[$0] ?? [] })
    for fault in faults where self.faults.insert(fault).inserted { decoded.skip(fault) }
    return row
  }

  private mutating func row(of future: PolymarketFuture, into decoded: inout Decoded) -> PolymarketRow? {
    if case .futures(let futures) = wanted, !futures.contains(where: { $0 == future.known?.future }) {
      unread.add(future.title)
      return nil
    }
    do { return try future.row() } catch {
      if faults.insert(future.title).inserted { decoded.skip("\(future.title.quoted): \(error)") }
      lacks[future.id] = .noField
      // An earlier part or listing of it would stay on show.
      decoded.events.append(.removal(future.id))
      return nil
    }
  }
}
