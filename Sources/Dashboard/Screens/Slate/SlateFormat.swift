import Engine
import TerminalKit

/// Which of the slate's columns fit a width, and how wide each is.
struct SlateFormat: Equatable {
  /// What the games seen so far have needed. It only ever grows, so that columns stay put as games come and go.
  struct Room: Equatable {
    var start = 6, shortName = 8, fullName = 8, score = 0
    var offers: [Market: OfferCell.Room] = [:]
    var hasMoves = false
    var leagues = Set<String>()

    mutating func grow(for row: Page.Row, odds: OddsFormat, start time: String) {
      guard let slate = row.slate else { return }
      let fixture = row.fixture
      start = max(start, time.count)
      for side in [Selection.teamA, .teamB] {
        shortName = min(20, max(shortName, Text(fixture.shortName(of: side)).width))
        fullName = min(34, max(fullName, Text(fixture.name(of: side)).width))
        score = max(score, fixture.points(of: side).map { $0.count + 1 } ?? 0)
      }
      if leagues.count < 2 { leagues.insert(fixture.league ?? "") }
      for market in Market.gameLines {
        for offer in slate[market].offers.values { offers[market, default: .init()].grow(for: offer, odds: odds) }
        hasMoves = hasMoves || slate[market].summary.hasMoved
      }
    }
  }

  /// In the order in which they are given room.
  enum Extra: CaseIterable {
    case otherMarkets, edge, codes, start, shortNames, fair, opening, dividers, move, trend, fullNames, titles
  }

  static let order: [Market] = [.spread, .total, .moneyline]

  let odds: OddsFormat
  let calendar: Calendar
  let room: Room
  let width: Int
  /// Nil where the keys act on each game's best bet.
  let lit: Market?
  /// Games are in order of start, under the headings of their days.
  let hasDays: Bool
  private var extras = Set<Extra>()
  private(set) var nameWidth = 0
  private var padding = 0

  init(_ state: DashboardState, room: Room) {
    (odds, calendar, self.room) = (state.options.odds, state.calendar, room)
    (width, lit, hasDays) = (state.layout.listWidth, state.slateMarket, state.options.query.sort == .start)
    // Prices that will move must not wait for the first that does.
    let hasMoves = room.hasMoves || state.page.sources.contains { $0.source.kind != .file }
    for extra in Extra.allCases where hasMoves || ![.opening, .move, .trend].contains(extra) {
      extras.insert(extra)
      nameWidth = has(.fullNames) ? room.fullName : has(.shortNames) ? room.shortName : min(room.shortName, 10)
      if usedWidth > width || extra == .titles && !has(.codes) || extra == .dividers && !has(.fair) {
        extras.remove(extra)
      }
    }
    nameWidth = has(.fullNames) ? room.fullName : 0
    nameWidth = max(nameWidth, min(room.shortName, width - usedWidth), 1)
    padding = min(has(.dividers) ? 2 : 3, max(0, width - usedWidth) / (markets.count + 1))
  }

  func has(_ extra: Extra) -> Bool { extras.contains(extra) }

  var markets: [Market] {
    let quoted = Self.order.filter { room.offers[$0] != nil || $0 == lit }
    return has(.otherMarkets) ? quoted : [lit ?? quoted.last ?? .moneyline]
  }

  /// The marks, the start, the "@" and the name with its score.
  var leadWidth: Int { 1 + (has(.start) ? room.start + 1 : 0) + 2 + nameWidth + room.score + gap }

  var gap: Int { (has(.dividers) ? 3 : 1) + padding }
  var edgeWidth: Int { has(.edge) ? 7 : 0 }

  func room(in market: Market) -> OfferCell.Room { room.offers[market] ?? OfferCell.Room() }
  func lineWidth(in market: Market) -> Int { market.hasLine ? room(in: market).line + 1 : 0 }
  func openingWidth(in market: Market) -> Int {
    max(4, market.hasLine ? room(in: market).line : room(in: market).price) + 1
  }

  func moveWidth(in market: Market) -> Int { market.hasLine ? max(4, room(in: market).line) + 3 : 5 }

  func cell(in market: Market) -> OfferCell {
    let book = has(.titles) ? room(in: market).title + 1 : has(.codes) ? OfferCell.codeWidth : 0
    return OfferCell(odds: odds, priceWidth: room(in: market).price, bookWidth: book)
  }

  private var usedWidth: Int {
    markets.reduce(leadWidth + edgeWidth + (has(.trend) ? Trend.length + 2 : 0)) { used, market in
      used + lineWidth(in: market) + cell(in: market).width + gap + (has(.fair) ? room(in: market).fair + 1 : 0)
        + (has(.opening) ? openingWidth(in: market) : 0) + (has(.move) ? moveWidth(in: market) : 0)
    }
  }
}

extension Fixture {
  /// One side's part of the score, unless that is of several sets.
  func points(of side: Selection) -> String? {
    guard side != .draw, let (score, rest) = score.flatMap(Score.leading), !rest.contains("-") else { return nil }
    return String(side == .teamA ? score.teamA : score.teamB)
  }
}

extension Summary {
  var hasMoved: Bool { move?.magnitude ?? 0 >= 0.0005 || formerLine != nil }
}
