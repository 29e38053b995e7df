import OddsFormats

/// One book's prices for a game at ESPN. Summaries and older scoreboards have them in flat fields.
struct ESPNOdds {
  let json: JSON
  let book: Book
  /// The sides' abbreviations.
  let codes: (home: String?, away: String?)

  var opening: Prices { Prices(Selection.results) { Self.american(winner($0)["open"]["odds"]) } }

  func quote(in market: Market) throws(Mistake) -> Quote? {
    switch market {
    case .moneyline: return moneyline
    case .yesNo, .outright: return nil
    case .spread where json["pointSpread"].isObject:
      return try quote(in: market, json["pointSpread"]["home"]["close"], json["pointSpread"]["away"]["close"])
    case .total where json["total"].isObject:
      return try quote(in: market, json["total"]["over"]["close"], json["total"]["under"]["close"])
    case .spread: return try flatSpread()
    case .total:
      let line = json["overUnder"].number.flatMap { $0 > 0 ? Line($0) : nil }
      return quote(in: market, at: line, json["overOdds"], json["underOdds"])
    }
  }

  private func winner(_ side: Selection) -> JSON {
    side == .teamA ? json["moneyline"]["home"] : side == .teamB ? json["moneyline"]["away"] : json["moneyline"]["draw"]
  }

  private func flat(_ side: Selection) -> JSON {
    side == .teamA ? json["homeTeamOdds"] : side == .teamB ? json["awayTeamOdds"] : json["drawOdds"]
  }

  private var moneyline: Quote {
    let prices = Prices(Selection.results) { side in
      guard !winner(side)["close"].exists else { return Self.american(winner(side)["close"]["odds"]) }
      return Self.american(flat(side)["moneyLine"]) ?? flat(side)["value"].price
    }
    var quote = Quote(
      book: book, bet: Bet(.moneyline, hasDraw: winner(.draw).isObject || flat(.draw).isObject), prices: prices)
    quote.links = links(of: quote) { winner($0)["close"] }
    return quote
  }

  /// `spread` is the home side's, and must have the sign that the rest of the entry gives it.
  private func flatSpread() throws(Mistake) -> Quote? {
    guard let line = json["spread"].number.flatMap(Line.init),
      let quote = quote(in: .spread, at: line, flat(.teamA)["spreadOdds"], flat(.teamB)["spreadOdds"]),
      quote.hasPrices
    else { return nil }
    let giver: Selection? = line == .zero ? nil : line < .zero ? .teamA : .teamB
    let favourite = [Selection.teamA, .teamB].first { flat($0)["favorite"].bool == true }
    _ = try agreed("spread", giver, statedGiver ?? favourite)
    return quote
  }

  /// From `details` such as "OWL -7.5". In baseball and hockey those have a moneyline.
  private var statedGiver: Selection? {
    let details = Wording(json["details"].name)
    guard let handicap = details.handicap, (-99..<0).contains(handicap.value) else { return nil }
    let code = details.text.prefix { $0 != " " }
    return codes.home?[...] == code ? .teamA : codes.away?[...] == code ? .teamB : nil
  }

  private func quote(in market: Market, _ first: JSON, _ second: JSON) throws(Mistake) -> Quote? {
    guard let line = Self.line(of: first), let other = Self.line(of: second) else { return nil }
    guard other == line.seen(by: .teamB, in: market) else { throw Mistake("the sides of its \(market) share no line") }
    guard var quote = quote(in: market, at: line, first["odds"], second["odds"]) else { return nil }
    quote.links = links(of: quote) { $0 == market.sides.first ? first : second }
    return quote
  }

  private func links(of quote: Quote, side: (Selection) -> JSON) -> SlipLinks {
    SlipLinks(
      page: json["link"]["href"].slipLink,
      slips: BySelection(quote.prices.selections) { side($0)["link"]["href"].slipLink })
  }

  private func quote(in market: Market, at line: Line?, _ first: JSON, _ second: JSON) -> Quote? {
    let prices: Prices = [market.sides.first: Self.american(first), market.sides.second: Self.american(second)]
    return line.map { Quote(book: book, bet: Bet(market), line: $0, prices: prices) }
  }

  private static func line(of side: JSON) -> Line? {
    guard !(side["line"] == "PK") else { return .zero }
    return side["line"].string.flatMap { Double(plain: $0.drop(while: \.isLetter)) }.flatMap(Line.init)
  }

  private static func american(_ json: JSON) -> Price? {
    json.number.map { Price(american: $0) } ?? (json.string?.lowercased().hasPrefix("ev") == true ? Price(2) : nil)
  }
}
