import Engine
import TerminalKit

/// All that decides how one game of the slate looks.
struct SlateLook: Equatable {
  let row: Page.Row
  var movements: [Market: BySelection<Movement>] = [:]
}

extension SlateFormat {
  /// Under the day of the first game on screen.
  func titles(over first: Fixture?) -> Text {
    let day = Text(first.flatMap { hasDays ? calendar.day(of: $0) : nil } ?? "", .heading)
    let name = room.leagues.count == 1 ? room.leagues.first ?? "" : ""
    let league = Self.league(name, within: leadWidth - day.width - 4)
    var line = (Text(" ") + league + Text(league.width > 0 ? "  " : "") + day).fitted(to: leadWidth)
    for market in markets {
      let title = market == .moneyline && cell(in: market).width < 9 ? "ML" : market.rawValue.uppercased()
      line += Self.title(title, isLit: market == lit).fitted(to: lineWidth(in: market) + cell(in: market).width)
      line += figures(in: market, fair: Text("FAIR", .faint), opening: Text("OPEN", .faint), move: Text("MOVE", .faint))
    }
    if has(.edge) { line += Self.title("EDGE", isLit: lit == nil).fitted(to: edgeWidth, .right) }
    if has(.trend) { line.add("  ML TREND", .faint) }
    return line.fitted(to: width)
  }

  func heading(over fixture: Fixture) -> Text {
    Text.rule(Text(calendar.day(of: fixture) + " ", .heading), width: width)
  }

  func lines(_ look: SlateLook) -> [Text] {
    guard let slate = look.row.slate else { return [] }
    let offers = slate.sides.indices.map { place in
      markets.map { slate[$0].offers[side(at: place, of: slate, in: $0)] }
    }
    let verdicts = verdicts(on: slate, offers: offers)
    return slate.sides.enumerated().map { place, team in
      var line = lead(of: look.row, side: team, place: place)
      let noted = Self.noted(among: offers[place])
      for (market, offer) in zip(markets, offers[place]) {
        let side = side(at: place, of: slate, in: market)
        let isFirm = offer?.exclusion == nil && offer?.doubt == nil
        line.add(offer?.pick.lineText ?? "", isFirm ? .plain : .faint, width: lineWidth(in: market))
        line += cell(in: market).text(of: offer, movement: look.movements[market]?[side], isNoted: offer == noted)
        line += figures(of: offer, in: market, summary: slate[market].summary)
      }
      if has(.edge) { line += verdicts[place].fitted(to: edgeWidth, .right) }
      if has(.trend) { line += Text("  ") + trend(of: team, in: slate) }
      return line.fitted(to: width)
    }
  }

  /// With a heading for its day, a game needs only its time.
  static func start(of fixture: Fixture, calendar: Calendar, hasDays: Bool) -> String {
    hasDays ? calendar.time(of: fixture) : calendar.text(for: fixture)
  }

  private static func title(_ text: String, isLit: Bool) -> Text {
    Text(text, isLit ? .lit : .heading)
  }

  private static func noted(among offers: [BestOffer?]) -> BestOffer? {
    offers.compactMap(\.self).filter { $0.soundEdge ?? 0 >= 0.0005 }.withLargestEdge
  }

  private func side(at place: Int, of slate: SlateRow, in market: Market) -> Selection {
    market == .total ? [.over, .under, .draw][place] : slate.sides[place]
  }

  private func lead(of row: Page.Row, side: Selection, place: Int) -> Text {
    let fixture = row.fixture
    var line =
      place == 0 && row.isStarred ? Text("*", .signal) : place == 1 && row.hasTarget ? Text("!", .heading) : Text(" ")
    if has(.start) {
      let league = Self.league(place == 1 && room.leagues.count > 1 ? fixture.league ?? "" : "", within: room.start)
      line += (place == 0 ? state(of: fixture) : league).fitted(to: room.start + 1)
    }
    line.add(place == 1 && side == .teamA ? "@ " : "  ", .faint)
    let name = fixture.listedName(of: side, isShort: !has(.fullNames))
    line += Text(name: name, side == .draw ? .faint : .plain, width: nameWidth)
    line.add(
      fixture.points(of: side) ?? "", Style(fixture.status == .live ? .green : .plain), width: room.score, .right)
    return line.fitted(to: leadWidth)
  }

  private func state(of fixture: Fixture) -> Text {
    if fixture.stoppage == .postponed || fixture.stoppage == .cancelled { return Text("off", .faint) }
    return switch fixture.status {
    case .live: Text("● live", Style(.green))
    case .finished: Text("final", .faint)
    case .scheduled: Text(Self.start(of: fixture, calendar: calendar, hasDays: hasDays), Style(.blue))
    }
  }

  /// One whose name is too long goes by its initials, and has no name where those are too.
  private static func league(_ name: String, within width: Int) -> Text {
    let initials = String(name.split(separator: " ").compactMap(\.first).filter { $0.isLetter || $0.isNumber })
    let forms = [name, initials.count < 2 ? name : initials].map { Text($0, Style(.violet, .bold)) }
    return forms.first { $0.width <= width } ?? (width < 5 ? Text() : forms[0].fitted(to: width))
  }

  private func figures(in market: Market, fair: Text, opening: Text, move: Text) -> Text {
    var line = Text()
    if has(.fair) { line += fair.fitted(to: room(in: market).fair + 1, .right) }
    if has(.opening) { line += opening.fitted(to: openingWidth(in: market), .right) }
    if has(.move) { line += move.fitted(to: moveWidth(in: market), .right) }
    return line + Text(has(.dividers) ? "│" : "", .faint).fitted(to: gap, .center)
  }

  /// A spread or a total opens at one line, and moves to another. A moneyline opens at a price, and moves by chance.
  private func figures(of offer: BestOffer?, in market: Market, summary: Summary) -> Text {
    let fair = Text(offer?.fairText(in: odds) ?? "", .faint)
    guard let side = offer?.pick.selection, let opened = summary.opening, let price = opened.prices[side] else {
      return figures(in: market, fair: fair, opening: Text(), move: Text())
    }
    let move: String? =
      if market.hasLine {
        summary.formerLine == nil ? nil : "→ " + summary.latestLine.text(in: market, for: side)
      } else {
        summary.move.map { _ in summary.latest.share(of: side) - opened.prices.share(of: side) }
          .flatMap { $0.magnitude < 0.005 ? nil : $0.percent(0, signed: true) }
      }
    let opening = market.hasLine ? opened.line.text(in: market, for: side) : odds.text(price)
    return figures(
      in: market, fair: fair, opening: Text(opening, move == nil ? .faint : .plain),
      move: Text(move ?? "", Style(.blue)))
  }

  /// Each line has its best edge. What there is to say of the whole game takes a line whose edge matters less.
  private func verdicts(on slate: SlateRow, offers: [[BestOffer?]]) -> [Text] {
    let noted = offers.map(Self.noted)
    var verdicts = noted.map { $0?.edgeText ?? Text() }
    guard let (word, isSignal) = word(on: slate, offers: offers.joined().compactMap(\.self)) else { return verdicts }
    let weakest = noted.indices.min { noted[$0]?.soundEdge ?? 0 < noted[$1]?.soundEdge ?? 0 } ?? 0
    if isSignal || noted[weakest] == nil { verdicts[weakest] = word }
    return verdicts
  }

  private func word(on slate: SlateRow, offers: [BestOffer]) -> (Text, isSignal: Bool)? {
    let summaries = Market.allCases.map { slate[$0].summary }
    if summaries.contains(where: \.announcesArbitrage) { return (Text(" ARB ", .badge), true) }
    let elsewhere = summaries.first { summary in
      summary.value != nil && !offers.contains { $0.isValue && $0.pick.bet == summary.edge?.market.bet }
    }
    if let bet = elsewhere?.edge?.market.bet { return (Text(bet.isProp ? "prop ◆" : "more ◆", .signal), true) }
    let hindrance =
      offers.lazy.compactMap(\.hindrance).first ?? (summaries.contains(where: \.isUnconfirmed) ? "waiting" : nil)
    if let hindrance { return (Text(hindrance == Exclusion.suspended.word ? "stopped" : hindrance, .faint), false) }
    return summaries.contains { $0.steam != nil } ? (Text("steam »", Style(.violet, .bold)), false) : nil
  }

  /// It is the home side's price that is kept.
  private func trend(of side: Selection, in slate: SlateRow) -> Text {
    guard side == .teamA else { return Text() }
    let isSlight = slate[.moneyline].summary.move?.magnitude ?? 0 < 0.015
    return Text(sparkline(slate.trend.levels(count: Trend.length)), isSlight ? .faint : Style(.blue))
  }
}
