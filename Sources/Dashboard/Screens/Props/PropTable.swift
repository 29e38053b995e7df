import Engine
import TerminalKit

/// The lines of the Props tab, at one width.
struct PropTable: Equatable {
  /// What the props seen so far have needed. It only ever grows, so that columns stay put as they come and go.
  struct Room: Equatable {
    var player = 10, stat = 6, game = 8, start = 5
    var offers = OfferCell.Room()

    mutating func grow(for prop: PropRow, odds: OddsFormat, calendar: Calendar) {
      player = min(28, max(player, Text(prop.name).width))
      stat = min(30, max(stat, Text(prop.stat).width))
      game = min(34, max(game, Text(prop.fixture.billing(short: true)).width))
      start = max(start, calendar.text(for: prop.fixture).count)
      for offer in prop.offers.values { offers.grow(for: offer, odds: odds) }
    }
  }

  struct Look: Equatable {
    let prop: PropRow
    let movements: BySelection<Movement>
  }

  private static let lineWidth = 6, edgeWidth = 9, booksWidth = 7

  let odds: OddsFormat
  let calendar: Calendar
  let room: Room
  private let width: Int
  private let cell: OfferCell
  /// A width of zero leaves the column out.
  private let playerWidth, statWidth, fairWidth, gameWidth, startWidth, booksWidth: Int

  init(_ state: DashboardState, room: Room) {
    (odds, calendar, self.room, width) = (state.options.odds, state.calendar, room, state.layout.listWidth)
    let narrow = OfferCell(
      odds: odds, priceWidth: room.offers.price + 2 + (width < 100 ? 0 : 2), bookWidth: OfferCell.codeWidth)
    var spare = width - 1 - Self.lineWidth - 2 * narrow.width - Self.edgeWidth
    func take(_ wanted: Int) -> Int {
      guard wanted <= spare else { return 0 }
      spare -= wanted
      return wanted
    }
    func takeSome(_ wanted: Int) -> Int { take(max(0, min(wanted, spare))) }
    let player = takeSome(min(room.player + 1, 15, spare * 3 / 5))
    let stat = takeSome(min(room.stat + 1, 11))
    fairWidth = take(2 * (room.offers.fair + 1)) / 2
    playerWidth = player + takeSome(room.player + 2 - player)
    statWidth = stat + takeSome(room.stat + 1 - stat)
    gameWidth = take(room.game + 2)
    startWidth = gameWidth == 0 ? 0 : take(room.start + 2)
    let titles = take(2 * max(0, room.offers.title + 1 - OfferCell.codeWidth)) / 2
    cell = OfferCell(odds: odds, priceWidth: narrow.priceWidth, bookWidth: OfferCell.codeWidth + titles)
    booksWidth = take(Self.booksWidth)
  }

  /// That of the side which keys act on is lit.
  func titles(chosen: Selection) -> Text {
    var line = Text(" ")
    line.add("PLAYER", .heading, width: playerWidth)
    line.add("STAT", .heading, width: statWidth)
    line.add("LINE", .heading, width: Self.lineWidth, .right)
    for side in chosen == .yes || chosen == .no ? [Selection.yes, .no] : [.over, .under] {
      line += Text(side.title, side == chosen ? .lit : .heading).fitted(to: cell.priceWidth + 1, .right).fitted(
        to: cell.width)
      line.add("FAIR", .faint, width: fairWidth, .right)
    }
    line.add("EDGE", .heading, width: Self.edgeWidth, .right)
    return ending(line, books: "BOOKS", game: Text("GAME", .heading), start: Text("START", .heading))
  }

  func line(_ look: Look) -> Text {
    let prop = look.prop
    var line = Text(" ") + Text(name: prop.name, width: playerWidth - 1) + Text(" ")
    line += Text(stat(of: prop), Style(.blue)).fitted(to: statWidth - 1) + Text(" ")
    let market = prop.id.market.bet.market
    line.add(market.hasLine ? prop.id.market.line.text(in: market) : "yes/no", width: Self.lineWidth, .right)
    let best = prop.bestOffer
    for side in market.selections(withDraw: false) {
      let offer = prop.offers[side]
      line += cell.text(of: offer, movement: look.movements[side], isNoted: offer == best && best?.edge != nil)
      line.add(offer?.fairText(in: odds) ?? "", .faint, width: fairWidth, .right)
    }
    line += verdict(on: prop).fitted(to: Self.edgeWidth, .right)
    let game = Text(prop.fixture.billing(short: true), .faint)
    return ending(line, books: String(prop.books), game: game, start: calendar.state(of: prop.fixture))
  }

  private func ending(_ line: Text, books: String, game: Text, start: Text) -> Text {
    let books = Text(books, .faint).fitted(to: booksWidth, .right)
    return (line + books + (Text("  ") + game).fitted(to: gameWidth) + (Text("  ") + start).fitted(to: startWidth))
      .fitted(to: width)
  }

  /// "Pitcher" and "batter" go without saying where there is no room.
  private func stat(of prop: PropRow) -> String {
    let words = prop.stat.split(separator: " ")
    let isSpare = prop.stat.count >= statWidth && ["pitcher", "batter"].contains(words.first)
    return words.dropFirst(isSpare ? 1 : 0).joined(separator: " ")
  }

  private func verdict(on prop: PropRow) -> Text {
    if prop.hasArbitrage { return Text(" ARB ", .badge) }
    guard let best = prop.bestOffer else { return Text(prop.books > 0 ? "not mine" : "gone", .faint) }
    guard best.soundEdge == nil else { return best.edgeText }
    return Text(best.hindrance ?? best.edge?.reference.shortfall?.tag ?? "", .faint)
  }
}

extension PropRow {
  fileprivate var name: String { id.market.bet.subject ?? fixture.billing(short: true) }

  /// "points", "1st half points".
  fileprivate var stat: String {
    [id.market.bet.period?.name, id.market.bet.stat ?? "total"].compactMap(\.self).joined(separator: " ")
  }
}
