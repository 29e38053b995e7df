import OddsCore
import OddsFormats

/// One event of The Odds API. Its prices stay plain numbers until the whole reply shows which format they are in.
struct OddsAPIGame {
  struct Entry {
    var quote: Quote
    var numbers: PerOutcome<Double?>
  }

  let id: MatchID
  var fixture: Fixture
  /// The reply was one of scores, which alone know the status.
  let knowsStatus: Bool
  let listsBooks: Bool
  private(set) var offers: [Entry] = []
  let sport: String?
  private(set) var times: [Instant] = []

  init(_ json: JSON, books: inout BookCache, into decoded: inout Decoded) throws(Mistake) {
    let teams = json["teams"].elements.compactMap(\.name)
    guard let home = json["home_team"].name, let away = json["away_team"].name ?? teams.first(where: { $0 != home })
    else {
      throw Mistake("an event without two teams, such as an outright")
    }
    guard let start = json["commence_time"].instant else { throw Mistake("\(home.quoted) has no commence_time") }
    id = json["id"].matchID ?? MatchID("\(start.iso) \(home) v \(away)")
    fixture = Fixture(
      teamA: home, teamB: away, start: start, league: json["sport_title"].name ?? json["sport_nice"].name)
    sport = json["sport_key"].name
    fixture.hasDraw = sport?.hasPrefix("soccer") == true
    knowsStatus = json["completed"].exists
    listsBooks = json["bookmakers"].isArray || json["sites"].isArray
    if knowsStatus { readScore(json) }

    for bookmaker in json["bookmakers"].elements {
      guard let book = books.book(named: bookmaker["key"].name ?? "") else { continue }
      for market in bookmaker["markets"].elements {
        let time = market["last_update"].instant ?? bookmaker["last_update"].instant
        do { try read(market, as: Quote(book: book, time: time)) } catch {
          decoded.skip("\(fixture.title), \(book.name): \(error)")
        }
      }
    }
    // Version 3 lists prices in the order of `teams`, with the draw last.
    for site in json["sites"].elements where teams.count == 2 {
      let numbers = site["odds"]["h2h"].elements.map(\.number)
      guard numbers.count >= 2, let book = books.book(named: site["site_key"].name ?? "") else { continue }
      let place = teams[0] == home ? 0 : 1
      add(
        Quote(book: book, time: site["last_update"].instant),
        PerOutcome(numbers[place], numbers.count > 2 ? numbers[2] : nil, numbers[1 - place]))
    }
  }

  private mutating func readScore(_ json: JSON) {
    func points(of team: String) -> String? { json["scores"].elements.first { $0["name"].name == team }?["score"].name }
    if let home = points(of: fixture.teamA), let away = points(of: fixture.teamB) { fixture.score = "\(home)-\(away)" }
    fixture.status = json["completed"].bool == true ? .finished : fixture.score == nil ? .scheduled : .live
    if let time = json["last_update"].instant { times.append(time) }
  }

  private mutating func read(_ json: JSON, as quote: Quote) throws(Mistake) {
    var quote = quote
    switch json["key"] {
    case "h2h": quote.offer.market = .moneyline
    case "spreads": quote.offer.market = .spread
    case "totals": quote.offer.market = .total
    default: return
    }
    let names =
      quote.offer.market == .total ? PerOutcome("Over", "", "Under") : PerOutcome(fixture.teamA, "Draw", fixture.teamB)
    var numbers = PerOutcome<Double?>(all: nil)
    var lines = Set<Line?>()
    for entry in json["outcomes"].elements {
      let name = entry["name"].name ?? "?"
      guard let outcome = Outcome.allCases.first(where: { names[$0] == name }), numbers[outcome] == nil else {
        throw Mistake("the outcome \(name.quoted) is unknown or comes twice")
      }
      numbers[outcome] = entry["price"].number ?? 0
      let line = entry["point"].number.flatMap(Line.init)
      lines.insert(quote.offer.market == .spread && outcome == .teamB ? line?.opposite : line)
    }
    if quote.offer.market != .moneyline, !lines.isEmpty {
      guard lines.count == 1, case let line?? = lines.first else {
        throw Mistake("the sides of the \(quote.offer.market) are not at one line")
      }
      quote.offer.line = line
    }
    add(quote, numbers)
  }

  private mutating func add(_ quote: Quote, _ numbers: PerOutcome<Double?>) {
    var quote = quote
    if numbers.draw != nil { quote.offer.flags.insert(.threeWay) }
    offers.append(Entry(quote: quote, numbers: numbers))
    if let time = quote.offer.time { times.append(time) }
  }
}
