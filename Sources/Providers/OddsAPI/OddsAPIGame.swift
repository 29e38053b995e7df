import OddsFormats

/// One event of The Odds API. Its prices stay plain numbers until the whole reply shows which format they are in.
struct OddsAPIGame {
  struct Entry {
    var quote: Quote
    var numbers = BySelection<Double>()
    var lays = BySelection<Double>()
    var slips = BySelection<SlipLink>()
  }

  let id: MatchID
  var fixture: Fixture
  /// The reply was one of scores, which alone know the status.
  let knowsStatus: Bool
  let listsBooks: Bool
  private(set) var offers: [Entry] = []
  let sport: String?
  private(set) var times: [Instant] = []
  /// The names for which a book has two prices on one side of one line, so that they must be two players.
  private(set) var sharedNames: [String] = []
  private let usState: String?

  /// With `hasMoneyline`, the game's moneyline is known to come from another reply.
  init(
    _ json: JSON, hasMoneyline: Bool, usState: String?, books: inout BookCache, unread: inout UnreadMarkets,
    into decoded: inout Decoded
  ) throws(Mistake) {
    self.usState = usState
    sport = json["sport_key"].name
    knowsStatus = json["completed"].exists
    listsBooks = json["bookmakers"].isArray || json["sites"].isArray
    if OddsAPIField.recognises(json) {
      let title = json["sport_title"].name ?? sport ?? "Outright"
      guard let time = json["commence_time"].instant else { throw Mistake("\(title.quoted) has no commence_time") }
      var field = OddsAPIField(sport: sport ?? "")
      for bookmaker in json["bookmakers"].elements {
        guard let book = books.book(named: bookmaker["key"].name ?? "") else { continue }
        field.add(bookmaker, as: book, usState: usState, unread: &unread, into: &decoded)
      }
      do { fixture = try field.fixture(title: title, commencing: time) } catch {
        throw Mistake("\(title.quoted): \(error)")
      }
      id = json["id"].matchID ?? MatchID(fixture.title)
      (offers, times) = (field.offers, field.offers.compactMap(\.quote.time))
      return
    }
    let teams = json["teams"].elements.compactMap(\.name)
    guard let home = json["home_team"].name, let away = json["away_team"].name ?? teams.first(where: { $0 != home })
    else {
      throw Mistake("an event without two teams")
    }
    guard let start = json["commence_time"].instant else { throw Mistake("\(home.quoted) has no commence_time") }
    id = json["id"].matchID ?? MatchID("\(start.iso) \(home) v \(away)")
    fixture = Fixture(
      teamA: home, teamB: away, start: start, league: json["sport_title"].name ?? json["sport_nice"].name)
    fixture.sport = sport.map { String($0.prefix { $0 != "_" }) }
    fixture.hasDraw = fixture.sport == "soccer"
    if knowsStatus { readScore(json) }

    func quotesMoneyline(_ bookmaker: JSON) -> Bool { bookmaker["markets"].elements.contains { $0["key"] == "h2h" } }
    let anyQuotesMoneyline = json["bookmakers"].elements.contains(where: quotesMoneyline)
    for bookmaker in json["bookmakers"].elements {
      guard let book = books.book(named: bookmaker["key"].name ?? "") else { continue }
      let isThreeWayAside = hasMoneyline || (fixture.hasDraw ? quotesMoneyline(bookmaker) : anyQuotesMoneyline)
      for market in bookmaker["markets"].elements {
        var blank = Quote(book: book, time: market["last_update"].instant ?? bookmaker["last_update"].instant)
        blank.links = SlipLinks(page: market.link(in: usState) ?? bookmaker.link(in: usState))
        do {
          if try !read(market, as: blank, isThreeWayAside: isThreeWayAside) {
            unread.add(market["key"].name ?? "unnamed")
          }
        } catch { decoded.skip("\(fixture.title), \(book.name): \(error)") }
      }
    }
    // Version 3 lists prices in the order of `teams`, with the draw last.
    for site in json["sites"].elements where teams.count == 2 {
      let numbers = site["odds"]["h2h"].elements.map(\.number)
      guard numbers.count >= 2, let book = books.book(named: site["site_key"].name ?? "") else { continue }
      let place = teams[0] == home ? 0 : 1
      let prices: BySelection<Double> = [
        .teamA: numbers[place], .draw: numbers.count > 2 ? numbers[2] : nil, .teamB: numbers[1 - place],
      ]
      add(Entry(quote: Quote(book: book, time: site["last_update"].instant), numbers: prices))
    }
  }

  private mutating func readScore(_ json: JSON) {
    func points(of team: String) -> String? { json["scores"].elements.first { $0["name"].name == team }?["score"].name }
    if let home = points(of: fixture.teamA), let away = points(of: fixture.teamB) { fixture.score = "\(home)-\(away)" }
    fixture.status = json["completed"].bool == true ? .finished : fixture.score == nil ? .scheduled : .live
    if let time = json["last_update"].instant { times.append(time) }
  }

  /// False for a kind of market that is no bet of the board's.
  private mutating func read(_ json: JSON, as blank: Quote, isThreeWayAside: Bool) throws(Mistake) -> Bool {
    let isYesNo = json["outcomes"].elements.allSatisfy { $0["name"] == "Yes" || $0["name"] == "No" }
    let kind = OddsAPIMarket(key: json["key"].name ?? "", isYesNo: isYesNo)
    // In other sports it may or may not count overtime.
    if kind.isDrawNoBet, !fixture.hasDraw { return false }
    // In soccer that is the book's moneyline over again.
    if kind.namesThreeWay, kind.period == nil, isThreeWayAside, fixture.hasDraw { return true }
    let names: BySelection<String> =
      switch kind.market {
      case .moneyline, .spread: [.teamA: fixture.teamA, .draw: kind.isDrawNoBet ? nil : "Draw", .teamB: fixture.teamB]
      case .total: [.over: "Over", .under: "Under"]
      case .yesNo, .outright: [.yes: "Yes", .no: "No"]
      }
    let isOverUnder = json["outcomes"].elements.allSatisfy {
      ($0["name"] == "Over" || $0["name"] == "Under") && $0["point"].exists
    }
    guard kind.stat == nil || kind.market == .yesNo || isOverUnder else { return false }

    var entries: [Entry] = []
    var placeOfLine: [MarketKey: Int] = [:]
    var mainLines = Set<Bet>()
    for item in json["outcomes"].elements {
      let name = item["name"].name ?? "?"
      let outcome = names.selections.first { names[$0] == name }
      let point = !kind.market.hasLine || kind.isDrawNoBet ? .zero : item["point"].number.flatMap(Line.init)
      guard let line = kind.market == .spread && outcome == .teamB ? point?.opposite : point else {
        throw Mistake("a side of the \(kind.market) has no line")
      }
      guard !kind.needsSubject || item["description"].name != nil else { throw Mistake("a prop names no player") }
      let bet = kind.bet(subject: item["description"].name, isThreeWayAside: isThreeWayAside)
      let place = placeOfLine[MarketKey(bet, at: line)] ?? entries.count
      if place == entries.count {
        // Some books list a player at several lines without calling any of them an alternate.
        let isAlternate = kind.isAlternate || !mainLines.insert(bet).inserted
        guard isAlternate == kind.isAlternate || bet.isSideBet else {
          throw Mistake("the sides of the \(kind.market) are not at one line")
        }
        var quote = blank
        quote.bet = bet
        quote.line = line
        if isAlternate { quote.flags.insert(.alternate) }
        entries.append(Entry(quote: quote))
        placeOfLine[MarketKey(bet, at: line)] = place
      }
      let number = item["price"].number ?? 0
      guard let outcome else { throw Mistake("the outcome \(name.quoted) is unknown") }
      entries[place].slips[outcome] = item.link(in: usState)
      let earlier = exchange(&entries[place].numbers[outcome], with: number)
      if earlier == nil || bet.isSideBet && earlier == number { continue }
      guard kind.isOfPlayer, let player = bet.subject else { throw Mistake("the outcome \(name.quoted) comes twice") }
      sharedNames.append(player)
    }
    if entries.isEmpty, kind.stat == nil, !kind.isAlternate {
      entries = [Entry(quote: blank)]
      entries[0].quote.bet = kind.bet(subject: nil, isThreeWayAside: isThreeWayAside)
    }
    for entry in entries { add(kind.isLay ? Entry(quote: entry.quote, lays: entry.numbers) : entry) }
    return true
  }

  /// An exchange's backs and lays come as two markets, and make one quote.
  private mutating func add(_ entry: Entry) {
    var entry = entry
    if let time = entry.quote.time { times.append(time) }
    if entry.quote.bet.market == .moneyline, let index = offers.lastIndex(where: { $0.isOfSameListing(as: entry) }) {
      let other = offers.remove(at: index)
      if entry.numbers.isEmpty, !entry.lays.isEmpty {
        entry = Entry(quote: other.quote, numbers: other.numbers, lays: entry.lays, slips: other.slips)
      } else {
        entry.lays = other.lays
      }
    }
    if entry.numbers[.draw] != nil || entry.lays[.draw] != nil { entry.quote.bet.hasDraw = true }
    offers.append(entry)
  }
}

extension OddsAPIGame.Entry {
  /// An exchange's regions are one book, but each has its own backs, lays and time.
  fileprivate func isOfSameListing(as other: Self) -> Bool {
    quote.key.withoutDraw == other.quote.key.withoutDraw && (!quote.bet.isSideBet || quote.bet == other.quote.bet)
      && quote.book.name == other.quote.book.name
  }

  /// Nil where a number is no price in the reply's format.
  func priced(isAmerican: Bool) -> Quote? {
    let isContract = quote.book.usualFee.isPerContract
    func price(_ number: Double?) -> Price? {
      let price = number.flatMap { isAmerican ? Price(american: $0) : Price($0) }
      return isContract ? price.map { Self.inWholeCents($0, isAmerican: isAmerican) } : price
    }
    var priced = quote
    priced.prices = numbers.map(price)
    priced.links = SlipLinks(page: quote.links.page, slips: slips)
    // A price of 1 is the service's placeholder for none.
    guard numbers.selections.allSatisfy({ priced.price(of: $0) != nil || numbers[$0] == 1 }) else { return nil }
    for selection in lays.selections { priced[selection].lay = PriceLadder(price(lays[selection])) }
    return priced
  }

  /// The service rounds its odds, so a contract at 56¢ comes as 1.79 or -127, both more than it pays.
  private static func inWholeCents(_ price: Price, isAmerican: Bool) -> Price {
    guard let exact = Price(100 / (price.impliedProbability * 100).rounded()) else { return price }
    let american = OddsFormat.american.text
    let isSame = isAmerican ? american(exact) == american(price) : (exact.decimal - price.decimal).magnitude <= 0.005001
    return isSame ? exact : price
  }
}

extension JSON {
  /// That of a bookmaker, a market or an outcome of The Odds API. Some books have a site for each state. A
  /// link with a blank left in it leads nowhere.
  func link(in usState: String?) -> SlipLink? {
    guard var text = self["link"].string else { return nil }
    if text.contains("{") {
      let blanks = ["{state}": usState ?? "{state}", "{pickType}": "single", "{wagerAmount}": ""]
      for (blank, value) in blanks { text = text.replacing(blank, with: value) }
    }
    return text.contains("{") ? nil : SlipLink(text)
  }
}
