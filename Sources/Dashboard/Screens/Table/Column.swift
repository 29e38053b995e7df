import Engine
import TerminalKit

/// All that decides how one row looks.
struct RowLook: Equatable {
  let row: Page.Row
  var movements = BySelection<Movement>()
  var isExpired = false
}

/// One column of the table.
struct Column {
  /// As the screen narrows, the last of these goes first.
  enum Priority: Comparable {
    case essential, askedFor, margin, start, marks, trend, edge, move, book, spareTrend, league
  }

  let title: String
  var width: Int
  let priority: Priority
  var alignment = Text.Alignment.left
  /// Spare room goes to it, up to this width.
  var widest = 0
  var sort: SortKey?
  let cell: (RowLook, _ width: Int) -> Text

  /// From left to right. A width of zero leaves the column out.
  static func all(_ format: TableFormat) -> [Column] {
    let wantsEdge = format.sort == .edge
    let hasMoves = format.room.hasMoves || format.expectsMoves
    let outcomes = format.market.selections(withDraw: format.market == .moneyline && format.room.hasDraw)
    func team(_ side: Selection, of look: RowLook, width: Int) -> Text {
      let name = format.name(of: side, in: look.row.fixture)
      return format.isOnScreen ? Text(name: name, width: width) : Text(name)
    }
    return [
      Column(title: "", width: 2, priority: .marks) { look, _ in
        Text(
          (look.row.hasTarget ? "!" : " ", look.row.hasTarget ? Style(.blue, .bold) : .plain),
          (look.row.isStarred ? "*" : "", .signal))
      },
      Column(title: "START " + format.calendar.zoneName, width: format.room.start, priority: .start, sort: .start) {
        look, _ in
        start(look.row.fixture, result: look.row.fixture.result, format.calendar)
      },
      Column(title: "LEAGUE", width: format.room.league, priority: .league) { look, _ in
        Text(look.row.fixture.league ?? "", Style(.violet))
      },
      Column(title: "HOME", width: 12, priority: .essential, widest: 26) {
        team(.teamA, of: $0, width: $1)
      },
      Column(title: "AWAY", width: 12, priority: .essential, widest: 26) {
        team(.teamB, of: $0, width: $1)
      },
      Column(title: "VENUES", width: format.room.hasLinks ? 6 : 0, priority: .book, alignment: .right) { look, _ in
        let count = look.row.members.count
        let up = look.row.members.count { $0.outage == nil }
        return Text(count == 0 ? "1" : up == count ? "\(count)" : "\(up)/\(count)", .faint)
      },
      Column(title: "SCORE", width: format.room.score, priority: .marks) { look, _ in
        Text(look.row.fixture.result ?? "")
      },
    ]
      + outcomes.flatMap { outcome in
        // Each side of a spread has a line of its own. In print there is the first alone, as scripts expect.
        let isFirst = outcome == format.market.sides.first
        let hasLine = format.market.hasLine && (isFirst || format.market == .spread && format.isOnScreen)
        return [
          Column(
            title: "LINE", width: hasLine ? 6 : 0, priority: isFirst ? .essential : .start, alignment: .right
          ) { look, _ in
            let line = look.row.summary.line.seen(by: outcome, in: format.market)
            return Text(look.row.summary.prices.isEmpty ? "" : line.text(in: format.market), Style(.blue))
          },
          Column(
            title: (format.usesNumbers ? outcome.couponTitle : outcome.title) + " ",
            width: [.decimal, .percent, .cents].contains(format.odds) ? 6 : 7, priority: .essential, alignment: .right
          ) {
            price(outcome, of: $0, odds: format.odds, width: $1)
          },
          Column(title: "", width: format.room.book, priority: .book) { look, _ in
            Text(look.row.summary.books[outcome].map(format.name) ?? "", .book).linked(
              to: look.row.summary.links[outcome])
          },
        ]
      } + [
        Column(title: "MARGIN   ", width: 9, priority: .margin, alignment: .right, sort: .margin) { look, _ in
          margin(look, market: format.market)
        },
        Column(title: "EDGE", width: 6, priority: wantsEdge ? .askedFor : .edge, alignment: .right, sort: .edge) {
          look, _ in
          Text(
            look.row.summary.edge?.size.percent(signed: true) ?? "",
            look.row.summary.value == nil ? .faint : .signal)
        },
        Column(
          title: "MOVE",
          width: format.room.hasLineMoves && format.market.hasLine
            ? 13 : hasMoves || format.sort == .move ? 5 : 0,
          priority: format.sort == .move
            ? .askedFor : format.room.hasLineMoves && format.market.hasLine ? .trend : .move, alignment: .right,
          sort: .move
        ) { look, _ in
          let summary = look.row.summary
          if let former = summary.formerLine {
            return Text(
              "\(former.text(in: format.market)) → \(summary.latestLine.text(in: format.market))", Style(.blue))
          }
          return Text(summary.move.flatMap { $0.magnitude < 0.0005 ? nil : ($0 * 100).fixed(1, signed: true) } ?? "")
        },
        Column(
          title: "TREND", width: format.market == .moneyline && hasMoves ? 6 : 0,
          priority: format.favoursTrend ? .trend : .spareTrend, widest: Trend.length
        ) {
          Text(
            sparkline($0.row.trend.levels(count: $1)),
            $0.row.summary.move?.magnitude ?? 0 < 0.015 ? .faint : Style(.blue))
        },
      ]
  }

  static func start(_ fixture: Fixture, result: String?, _ calendar: Calendar) -> Text {
    if let word = fixture.stoppage?.rawValue, fixture.stoppage != .suspended {
      return Text(word.prefix(1).uppercased() + word.dropFirst(), .faint)
    }
    guard calendar.showsState(of: fixture) else { return Text(calendar.text(for: fixture)) }
    return fixture.status == .live
      ? Text("● " + (result ?? "in play"), Style(.green))
      : Text(result.map { "FT " + $0 } ?? "finished", .faint)
  }

  private static func price(_ outcome: Selection, of look: RowLook, odds: OddsFormat, width: Int) -> Text {
    let summary = look.row.summary
    guard var text = summary.prices[outcome].map(odds.text) else { return Text() }
    // A price that was cut short would be another price.
    if text.unicodeScalars.count > width { text = String(repeating: "#", count: width - 1) }
    let room = text.unicodeScalars.count < width
    guard summary.exclusion == nil else { return Text(text + (room ? " " : ""), .faint) }
    let isValue = summary.value == outcome && summary.edge?.market == MarketKey(summary.bet, at: summary.line)
    let resting: Style = isValue ? .signal : .bold
    guard let movement = look.movements[outcome] else { return Text((text, resting), (room ? " " : "", .plain)) }
    let style = Style(movement.isUp ? .green : .red, movement.isFlashing ? .reverse : [])
    return Text((text, movement.isFlashing ? style : resting), (!room ? "" : movement.isUp ? "▲" : "▼", style))
  }

  /// The margin of the best prices, unless there is something more pressing to say of them.
  private static func margin(_ look: RowLook, market: Market) -> Text {
    let summary = look.row.summary
    if summary.announcesArbitrage, summary.arbitrage?.isAside == true {
      return Text(summary.arbitrage?.market.bet.isProp == true ? "ARB prop" : "ARB more", .badge)
    }
    if !summary.announcesArbitrage, summary.value != nil, summary.edge?.isAside == true {
      return Text(summary.edge?.market.bet.isProp == true ? "prop ◆ " : "more ◆ ", Style(.amber))
    }
    if let exclusion = summary.exclusion { return Text(word(for: exclusion, in: look), .faint) }
    if summary.announcesArbitrage, let line = summary.arbitrage?.market.line, line != summary.line {
      return Text("ARB \(line.text(in: market))", .badge)
    }
    if !summary.announcesArbitrage, summary.value != nil, let line = summary.edge?.market.line, line != summary.line {
      return Text("at \(line.text(in: market))◆", Style(.amber))
    }
    let value = summary.value == nil ? Text(" ") : Text("◆", Style(.amber))
    let steam = summary.steam == nil ? Text(" ") : Text("»", Style(.violet, .bold))
    if summary.announcesArbitrage {
      return Text(" ARB ", .badge) + Text(" ") + value + steam
    }
    if summary.isUnconfirmed { return Text("waiting", .faint) + value + steam }
    if let doubt = summary.doubt { return Text(doubt.word, .faint).fitted(to: 7) + value + steam }
    return Text(summary.margin.map { $0.percent($0.magnitude < 0.9995 ? 1 : 0) } ?? "") + Text(" ") + value + steam
  }

  private static func word(for exclusion: Exclusion, in look: RowLook) -> String {
    switch exclusion {
    case .cached where look.isExpired: "expired"
    case .suspended where look.row.fixture.status == .finished: "closed"
    default: exclusion.word
    }
  }
}
