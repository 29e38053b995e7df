import OddsFormats

/// One game of Polymarket's Gamma API.
struct PolymarketGame {
  private let id: MatchID
  private let slug: String?
  private let fixture: Fixture
  private let sides: PolymarketSides
  private let markets: [PolymarketMarket]

  /// Nil for anything but a game between two sides. A sibling event can stand for its game, with no markets of its own.
  init?(event: JSON, markets: [PolymarketMarket], leagues: PolymarketLeagues, isSibling: Bool = false) {
    // A game's side bets come as events of their own, which have markets but no winner.
    guard
      isSibling || markets.contains(where: \.isWinner) || markets.isEmpty && Array(event["teams"].elements).count == 2,
      let sides = PolymarketSides(event: event, markets: markets, leagueNamesAwayFirst: leagues.namesAwayFirst(event)),
      let id = (isSibling ? event["parentEventId"].matchID : nil) ?? event["id"].matchID ?? markets.first?.id,
      let start = event["startTime"].instant ?? markets.lazy.compactMap(\.gameStart).first
    else { return nil }

    var fixture = Fixture(teamA: sides.home, teamB: sides.away, start: start)
    let ownLeague = event["sport"]["name"].name ?? event["series"].first["title"].name ?? event["seriesSlug"].name
    let known = leagues.league(of: event)
    // Its own "CFB" and "CWBB" would not be known for college games, which cannot end level, or for women's.
    fixture.league = known?.isCollege == true ? known?.title : ownLeague ?? known?.title
    let isSoccer = markets.contains { $0.type == PolymarketQuestion.bothTeamsToScore }
    fixture.sport = leagues.sport(of: event) ?? (isSoccer ? "soccer" : nil)
    fixture.status =
      event["ended"].bool == true || event["closed"].bool == true
      ? .finished : event["live"].bool == true ? .live : .scheduled
    fixture.stoppage = event["period"] == "POST" ? .postponed : event["period"] == "CAN" ? .cancelled : nil
    if fixture.status == .finished, fixture.stoppage == nil {
      fixture.ending = event["period"].name.flatMap { EndingMark.marked($0, in: fixture.sport) }
    }
    let points = (event["score"].name ?? "").split(separator: "-")
    if points.count == 2, fixture.status != .scheduled {
      fixture.score = (sides.isAwayFirst ? points.reversed() : points).joined(separator: "-")
    }
    self.id = id
    self.fixture = fixture
    self.sides = sides
    self.markets = isSibling ? [] : markets
    slug = event["slug"].name
  }

  /// Of its own markets and those of its sibling events, with why any was skipped.
  func row(adding more: [PolymarketMarket]) -> (row: PolymarketRow, faults: [String]) {
    var found: [PolymarketLine] = []
    var threeWay: PolymarketLine?
    var faults: [String] = []
    var unread: [String] = []
    for market in markets + more.filter({ !$0.isWinner }) {
      do throws(Mistake) {
        if market.isWinner, let yes = market.outcomes.firstIndex(of: "Yes") {
          var rung = threeWay ?? PolymarketLine(bet: Bet(.moneyline, hasDraw: true))
          market.add(yes, as: try market.result(between: sides), to: &rung)
          threeWay = rung
        } else if let rung = try market.rung(between: sides) {
          found.append(rung)
        } else {
          unread.append(market.type)
        }
      } catch { faults.append("\(fixture.title.printable), \(market.name.quoted): \(error)") }
    }
    if let threeWay { found.append(threeWay) }
    let rungs = Dictionary(grouping: found, by: \.bet).sorted { $0.key < $1.key }.flatMap { Self.ladder($0.value) }
    return (PolymarketRow(id: id, slug: slug, fixture: fixture, rungs: rungs, unread: unread), faults)
  }

  /// The rungs of one bet, each line once, with all but the main one marked as alternates.
  private static func ladder(_ rungs: [PolymarketLine]) -> [PolymarketLine] {
    var lines = Set<Line>()
    var ladder = rungs.sorted { $0.lopsidedness < $1.lopsidedness }.filter { lines.insert($0.line).inserted }
    for index in ladder.indices.dropFirst() { ladder[index].isAlternate = true }
    return ladder
  }
}
