import Engine
import TerminalKit

/// The lines of the Value tab and of `scan`, at one width.
struct BetTable: Equatable {
  /// What the rows seen so far have needed. It only ever grows, so that columns stay put as rows come and go.
  struct Room: Equatable {
    var bet = 12
    var game = 12
    var book = 8
    var legs = 0
    var start = 5

    mutating func grow(for row: Opportunity, named names: BetNames, odds: OddsFormat, calendar: Calendar) {
      bet = row.legs.reduce(bet) {
        max($0, Text(names.bet($1, in: row)).width + row.mark.width + (row.kind.isHedged ? 7 : 1))
      }
      let titles = BetMode(of: row).rowHeight == 1 ? [names.game(of: row)] : names.teams(of: row)
      game = titles.reduce(game) { max($0, Text($1).width) }
      book = row.legs.reduce(book) { max($0, Text($1.book.title).width) }
      start = max(start, calendar.text(for: row.fixture).count)
      guard row.kind == .arbitrage || row.kind == .hold else { return }
      bet = max(bet, Text(row.betName).width + row.mark.width + 5)
      let listed = row.legs.reduce(1) { $0 + odds.text($1.price).count + Text($1.book.title).width + 3 }
      legs = max(legs, row.spread.map { $0.count + 3 } ?? listed)
    }
  }

  let mode: BetMode
  let names: BetNames
  let odds: OddsFormat
  let calendar: Calendar
  let width: Int
  /// A width of zero leaves the column out. Without one of its own, the game follows the bet as far as there is room.
  private(set) var betWidth = 0
  private(set) var gameWidth = 0
  private(set) var offerWidth = 0
  private(set) var startWidth = 0

  /// With no width, nothing is cut short.
  init(_ mode: BetMode, options: ViewOptions, calendar: Calendar, room: Room, width: Int?) {
    self.mode = mode
    names = BetNames(width: width)
    odds = options.odds
    self.calendar = calendar
    let fair = mode.listsEdges ? 7 : 0
    let figures = Self.figuresWidth(in: mode)
    let offer = max(7 + room.book + fair, room.legs)
    let whole = 1 + room.bet + room.game + offer + room.start + figures + 5
    self.width = width ?? whole
    offerWidth = min(offer, mode == .holds ? 30 : 17 + fair)
    var spare = self.width - 2 - offerWidth - figures
    func take(_ wanted: Int, leaving kept: Int) -> Int {
      let taken = max(0, min(wanted, spare - kept))
      spare -= taken
      return taken
    }
    betWidth = take(width == nil ? room.bet : min(room.bet, 34), leaving: 0)
    if spare >= 30 || width == nil {
      gameWidth = take(room.game + 1, leaving: width == nil ? 0 : min(spare - 28, offer - offerWidth))
    }
    offerWidth += take(offer - offerWidth, leaving: gameWidth > 0 || width == nil ? 0 : spare / 2)
    // Which game it is matters more than when.
    if spare >= room.start + 2 + (gameWidth > 0 ? 0 : room.game) { startWidth = take(room.start + 2, leaving: 0) }
    if gameWidth == 0 { betWidth += spare } else { gameWidth += take(room.game + 1 - gameWidth, leaving: 0) }
  }

  private static func figuresWidth(in mode: BetMode) -> Int { mode.rowHeight == 1 ? 24 : mode == .middles ? 40 : 32 }

  var titles: Text {
    let style = Style.heading
    var offer = Text(" PRICE BOOK", style)
    if mode.listsEdges { offer = offer.spread(Text("FAIR", style), over: offerWidth) }
    let figures =
      mode.rowHeight == 1
      ? Self.figures(
        Text(mode.listsEdges ? "EDGE" : "HOLD", style), Text("STAKE", style), Text("BOOKS", style), Text("AGE", style))
      : Text("  STAKE", style)
    return line(Text("BET", style), Text("GAME", style), offer, figures, Text("START", style))
  }

  func lines(of entry: Page.BetRow, age: Interval?) -> [Text] {
    var lines =
      mode.rowHeight == 1
      ? [line(of: entry.bet, age: age)] : entry.bet.legs.indices.map { line(of: entry.bet, leg: $0, age: age) }
    if lines.count > mode.rowHeight, names != .printed { lines = [lines[0], line(ofHedgesOf: entry.bet)] }
    if entry.bet.isUnconfirmed { lines = lines.map(\.dimmed) }
    if entry.isGone {
      lines = lines.map(\.struckThrough)
      lines[0].overlay(
        Text(entry.bet.kind == .near ? " moved" : " gone ", Style(.red, .bold)),
        at: min(width - 6, 1 + betWidth + gameWidth + offerWidth + 18))
    }
    if lines.count > 1 { lines[lines.count - 1].restyle { $0.attributes.insert(.underline) } }
    return lines
  }

  private func line(_ bet: Text, _ game: Text, _ offer: Text, _ figures: Text, _ start: Text) -> Text {
    var line = Text(" ") + bet.fitted(to: betWidth - 1) + Text(" ")
    if gameWidth > 0 { line += game.fitted(to: gameWidth - 1) + Text(" ") }
    line += offer.fitted(to: offerWidth)
    line += figures.fitted(to: Self.figuresWidth(in: mode))
    if startWidth > 0 { line += Text("  ") + start }
    return line.fitted(to: width)
  }

  private static func figures(_ cells: Text...) -> Text {
    zip(cells, [7, 6, 6, 5]).reduce(Text()) { $0 + $1.0.fitted(to: $1.1, .right) }
  }

  private func line(of row: Opportunity, age: Interval?) -> Text {
    let figure =
      row.kind == .hold
      ? Text(row.hold.percent(), .bold)
      : Text(row.figure.percent(row.figure < 0.9995 ? 1 : 0, signed: true), .signal)
    let figures = Self.figures(
      figure, Text(Self.amount(row.stakes?.total), .bold), Text(String(row.books), .faint),
      Text(age?.brief ?? "", .faint))
    guard row.kind.isSingle else {
      let mark = row.kind == .arbitrage ? Text("ARB", .badge) + Text(" ") : Text()
      return line(
        withGame(mark + self.mark(of: row) + Text(row.betName), of: row), Text(names.game(of: row)), legs(of: row),
        figures,
        calendar.state(of: row.fixture))
    }
    let leg = row.legs[0]
    let fair = row.chance.flatMap { Price(1 / $0) }.map { (row.isModelled ? "~" : "") + odds.text($0) } ?? ""
    let offer = offer(leg).spread(Text(" " + fair).fitted(to: max(7, fair.count + 1), .right), over: offerWidth)
    let bet = withGame(mark(of: row) + name(of: leg, in: row, room: betWidth - 1 - mark(of: row).width), of: row)
    let game = Text(names.game(of: row), .faint)
    guard row.kind == .near else { return line(bet, game, offer, figures, calendar.state(of: row.fixture)) }
    // What it waits for stands in place of a stake, and is all that is not dimmed.
    let need = row.valueAt.flatMap(odds.roundedUp).map { Text((" needs ", .faint), (odds.text($0), Style(.blue))) }
    let near =
      figure.dimmed.fitted(to: 7, .right) + (need ?? Text(row.shortfall?.tag ?? "", .faint)).fitted(to: 12, .right)
      + Text(age?.brief ?? "", .faint).fitted(to: 5, .right)
    return line(bet.dimmed, game, offer.dimmed, near, calendar.state(of: row.fixture).dimmed)
  }

  private func line(of row: Opportunity, leg index: Int, age: Interval?) -> Text {
    let leg = row.legs[index]
    let verb = row.kind.isHedged ? Text(row.verb(ofLeg: index), Style(index > 0 ? .violet : .blue)) : Text()
    let team = names.teams(of: row).dropFirst(index).first ?? ""
    let lead = verb + (index == 0 ? mark(of: row) : Text())
    var name = lead + name(of: leg, in: row, room: betWidth - 1 - lead.width)
    if gameWidth == 0, row.bet.market == .total || leg.selection == .draw { name += Text(" " + team, .faint) }
    let figures =
      Text(Self.amount(row.stakes?.amounts[index], centsBelow: 1000), .bold).fitted(to: 7, .right) + Text("  ")
      + (notes(on: row).dropFirst(index).first ?? Text())
    return line(
      name, Text(team, .faint), offer(leg), figures,
      index == 0 ? calendar.state(of: row.fixture) : Text(age.map { "\($0.brief) old" } ?? "", .faint))
  }

  /// A bet with a draw has two, which must share the row's second line.
  private func line(ofHedgesOf row: Opportunity) -> Text {
    let hedges = row.legsWithTickets.dropFirst().map { leg, ticket in
      let name = row.fixture.name(of: leg.selection, market: row.bet.market, line: leg.line)
      return Text(name: name, .bold, width: min(Text(name).width, max(8, width / 2 - 27)))
        + Text((" " + odds.text(leg.price) + " ", .bold)) + Text(leg.book, within: 9, link: leg.link)
        + Text(" " + Self.amount(ticket?.cost, centsBelow: 1000) + "   ", .bold)
    }
    return hedges.reduce(Text(" " + row.verb(ofLeg: 1), Style(.violet)), +).fitted(to: width)
  }

  /// Where the game must share the bet's column, a caveat that tells of no loss gives way to it.
  private func mark(of row: Opportunity) -> Text {
    guard gameWidth == 0, let caveat = row.caveats.first, !caveat.isLoss else { return row.mark }
    return Text("! ", caveat.style)
  }

  /// Each figure has its word beside it, as no one title would do for both lines.
  private func notes(on row: Opportunity) -> [Text] {
    func note(_ word: String, _ value: String, _ style: Style = .plain) -> Text {
      Text((word + " ", .faint), (value, style))
    }
    let (worst, best) = row.returns
    guard let window = row.windowName else {
      guard let stakes = row.stakes else {
        return [note("makes", row.figure.percent(signed: row.reward != .freeBet)), Text()]
      }
      let word = stakes.makesLessOnTie ? "makes" : "locks"
      let locked = note(word, stakes.profit.fixed(2, signed: true), Style(stakes.profit > 0 ? .green : .plain, .bold))
      return [
        locked + Text(" " + row.figure.percent(signed: row.reward != .freeBet), .faint),
        row.liability.map { note("liability", $0.fixed(2)) } ?? Text(),
      ]
    }
    let chance =
      row.chance.map { note(" has", $0.percent(0), $0 >= row.breakEven ?? 1 ? Style(.green, .bold) : .plain) } ?? Text()
    let (least, most) = (row.hits.min() ?? best, row.hits.max() ?? best)
    let hit =
      least.percent(0) == most.percent(0)
      ? most.percent(0, signed: true) : "\((least * 100).fixed(0))-\(most.percent(0))"
    return [
      note("hit", hit, Style(.green)).fitted(to: 12) + note("on", window, Style(.blue, .bold)),
      note("miss", worst.percent(signed: true)).fitted(to: 12) + note("needs", row.breakEven?.percent() ?? "") + chance,
    ]
  }

  /// A name that is too long loses the end of its team, and never its line.
  private func name(of leg: Leg, in row: Opportunity, room: Int) -> Text {
    let name = names.bet(leg, in: row)
    guard Text(name).width > room, let cut = name.lastIndex(of: " ") else { return Text(name, .bold) }
    let end = row.bet.market == .total ? name[..<cut].lastIndex(of: " ") ?? cut : cut
    return Text(String(name[..<end]), .bold).spread(Text(String(name[end...]), .bold), over: room)
  }

  private func withGame(_ bet: Text, of row: Opportunity) -> Text {
    guard gameWidth == 0, bet.width + 6 < betWidth else { return bet }
    let outcome = row.pick.selection
    let namesTeam = row.kind.isSingle && row.bet.market.sides.first == .teamA && outcome != .draw
    let game = namesTeam ? names.opponent(of: outcome, in: row) : names.game(of: row)
    return bet + Text(" " + game, row.kind.isSingle ? .faint : .plain)
  }

  private func offer(_ leg: Leg) -> Text {
    let price = Text(odds.text(leg.price), .bold)
    let room = offerWidth - max(6, price.width) - 1 - (mode.listsEdges ? 7 : 0)
    return price.fitted(to: max(6, price.width), .right) + Text(" ")
      + Text(leg.book, within: max(4, room), link: leg.link)
  }

  /// Books' names give way to prices.
  private func legs(of row: Opportunity) -> Text {
    if let spread = row.spread { return Text("  " + spread, .bold) }
    let prices = row.legs.map { Text(odds.text($0.price), .bold) }
    var room = offerWidth - max(0, 6 - prices[0].width) - prices.reduce(-1) { $0 + $1.width + 2 }
    var text = Text().fitted(to: 6 - prices[0].width)
    // A name cut to a letter says nothing.
    guard room >= 4 * row.legs.count else {
      return text + prices.dropFirst().reduce(prices[0]) { $0 + Text(" / ", .faint) + $1 }
    }
    for (index, leg) in row.legs.enumerated() {
      let book = Text(leg.book.title)
      let later = row.legs[(index + 1)...].reduce(0) { $0 + Text($1.book.title).width }
      let width = min(book.width, max(0, room - later, room / (row.legs.count - index)))
      room -= width
      text += prices[index] + Text(" ") + Text(leg.book, within: width, link: leg.link).fitted(to: width) + Text(" ")
    }
    return text
  }

  private static func amount(_ value: Double?, centsBelow limit: Double = 100) -> String {
    guard let value else { return "-" }
    return value >= 1e4 ? Money(value, in: nil).text : value >= limit ? value.fixed(0) : value.trimmed(2)
  }
}

extension Opportunity {
  /// Its gravest caveat, to stand before its name, where no narrow screen cuts it off.
  fileprivate var mark: Text { caveats.first.map { $0.mark + Text(" ") } ?? Text() }

  /// A line for each leg of one across a field.
  fileprivate func spreadLegs(in odds: OddsFormat) -> [String] {
    (spread == nil ? [] : legsWithTickets).map { leg, ticket in
      "\(name(of: leg)) \(odds.text(leg.price))\(leg.book.atTitle)"
        + (ticket.map { ", stake \($0.cost.stakeText)" } ?? "")
    }
  }

}

/// The table of `oddstop scan`, with titles wherever the kind of row changes.
package func printedBets(_ rows: [Opportunity], options: ViewOptions, boardTime: Instant, now: Instant) -> String {
  let calendar = Calendar(now: now, options: options)
  return BetMode.allCases.compactMap { mode in
    let rows = rows.filter { BetMode(of: $0) == mode }
    guard !rows.isEmpty else { return nil }
    var room = BetTable.Room()
    for row in rows { room.grow(for: row, named: .printed, odds: options.odds, calendar: calendar) }
    let table = BetTable(mode, options: options, calendar: calendar, room: room, width: nil)
    let lines = rows.flatMap { row in
      table.lines(of: Page.BetRow(bet: row, isGone: false), age: row.quotedAt.map { boardTime - $0 })
        + (row.spreadLegs(in: options.odds) + [row.caveats.text].compactMap(\.self) + row.links.map(\.text)).map {
          Text("   " + $0)
        }
    }
    return printed([table.titles] + lines, isASCII: options.isASCII)
  }.joined(separator: "\n")
}
