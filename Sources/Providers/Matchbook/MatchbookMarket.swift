import OddsFormats

/// One bet of a game at Matchbook, at one line.
struct MatchbookMarket {
  let json: JSON
  let bet: Bet

  private var market: Market { bet.market }

  func add(to game: inout VenueGame, isEventOpen: Bool) throws(Mistake) {
    var runners = BySelection<JSON>()
    for runner in json["runners"].elements {
      guard let outcome = outcome(of: runner, in: game.fixture), runners[outcome] == nil else {
        throw Mistake("its runners are not the game's sides")
      }
      runners[outcome] = runner
    }
    let line = try line(of: runners)
    if runners[.draw] != nil { game.fixture.hasDraw = true }
    for outcome in runners.selections {
      guard let runner = runners[outcome] else { continue }
      if isEventOpen, json["status"] == "open", runner["status"] == "open", runner["withdrawn"].bool != true {
        Self.offer(runner["prices"], on: outcome, in: &game[bet, line])
      } else {
        game[bet, line].isHalted = true
      }
    }
  }

  private static func offer(_ prices: JSON, on outcome: Selection, in line: inout VenueLine) {
    for level in prices.elements {
      let price = level["decimal-odds"].number.flatMap { Price($0) }
      let stake = level["available-amount"].number.map { Money($0, in: level["currency"].name.flatMap(Currency.init)) }
      if level["side"] == "back" { line.offer(price, on: outcome, stake: stake) }
      if level["side"] == "lay" { line.offerLay(price, on: outcome, stake: stake) }
    }
  }

  /// Runners read "Arsenal", "Draw", "Arsenal -1.0" or "OVER 2.5". One side's name may be the start of the other's.
  private func outcome(of runner: JSON, in fixture: Fixture) -> Selection? {
    let names: [(text: String, outcome: Selection)] =
      switch market {
      case .moneyline: [(fixture.teamA, .teamA), (fixture.teamB, .teamB), ("Draw", .draw)]
      case .spread: [(fixture.teamA, .teamA), (fixture.teamB, .teamB)]
      case .total: [("Over", .over), ("Under", .under)]
      case .yesNo, .outright: [("Yes", .yes), ("No", .no)]
      }
    let name = Self.name(of: runner).lowercased() + " "
    return names.filter { name.hasPrefix($0.text.lowercased() + " ") }.max { $0.text.count < $1.text.count }?.outcome
  }

  /// The market's own handicap does not say whose it is, so the line is taken from the runners, which must agree.
  private func line(of runners: BySelection<JSON>) throws(Mistake) -> Line {
    guard market.hasLine else { return .zero }
    guard let first = runners[market.sides.first], let second = runners[market.sides.second],
      let line = try line(of: first),
      try self.line(of: second) == line.seen(by: .teamB, in: market)
    else { throw Mistake("its runners do not share a line") }
    return line
  }

  /// A runner's name ends in its line. Only a sign tells a handicap from the number in a club's name.
  private func line(of runner: JSON) throws(Mistake) -> Line? {
    let split = runner["asian-handicap"].name.flatMap { $0.contains("/") ? $0 : nil }
    let field = (split ?? runner["handicap"].name ?? runner["asian-handicap"].name).flatMap(Self.line(written:))
    let last = (Self.name(of: runner).split(separator: " ").last ?? "").filter { !"()".contains($0) }
    let isLine = market == .total || last.hasPrefix("+") || last.hasPrefix("-")
    return try agreed("handicap", field, isLine ? Self.line(written: last) : nil)
  }

  private static func name(of runner: JSON) -> String { runner["name"].name?.withoutGameNumber ?? "" }

  /// A split line such as "-0.5/1.0" has one sign for both halves, and is the quarter line between them.
  private static func line(written text: String) -> Line? {
    guard text.contains("/") else { return Double(plain: text).flatMap(Line.init) }
    let halves = text.split(separator: "/").compactMap { Double(plain: $0.drop(while: "+-".contains)) }
    guard halves.count == 2, (halves[0] - halves[1]).magnitude == 0.5 else { return nil }
    return Line((halves[0] + halves[1]) / (text.contains("-") ? -2 : 2))
  }
}
