import OddsCore
import OddsFormats

/// Reads replies of The Odds API. Saved polls are put in order of time, so that together they form a history.
struct OddsAPIDecoder: RecordDecoder {
  private struct Poll {
    var games: [OddsAPIGame] = []
    var ids = Set<MatchID>()
    var stamp: Instant?

    var time: Instant? { stamp ?? games.compactMap(\.newest).max() }
  }

  private(set) var leftOut: String?

  private let now: Instant?
  private let until: Instant
  private var polls = [Poll()]
  private var books = BookCache()

  /// `now` is given for a live reply; a saved one tells the time itself.
  init(now: Instant? = nil, until: Instant? = nil) {
    self.now = now
    self.until = until ?? .distantFuture
  }

  static func recognises(_ json: JSON) -> Bool {
    json["sport_key"].exists || json["has_outrights"].exists || json["error_code"].exists
      || json["data"].exists && (json["timestamp"].exists || json["success"].exists)
  }

  /// The code and the words of an error reply.
  static func error(in body: [UInt8]) -> (code: String?, message: String?) {
    (try? JSONParser().parse(body) { ($0["error_code"].name, $0["message"].name) }) ?? (nil, nil)
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    if json["has_outrights"].exists {
      leftOut = "The Odds API's list of sports, which has no matches"
      return
    }
    if let message = json["message"].string {
      leftOut = "an error from The Odds API: \(message.printable.prefix(200))"
      return
    }
    guard json["data"].exists else { return try add(json, into: &decoded) }
    endReply()
    polls[polls.count - 1].stamp = json["timestamp"].instant
    for event in json["data"].oneOrMany {
      do { try add(event, into: &decoded) } catch { decoded.skip(error.description) }
    }
    endReply()
  }

  mutating func endFile(into decoded: inout Decoded) { endReply() }

  private mutating func endReply() { if polls.last?.games.isEmpty == false { polls.append(Poll()) } }

  private mutating func add(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    let game = try OddsAPIGame(json, books: &books, into: &decoded)
    if now == nil, polls[polls.count - 1].ids.contains(game.id) { endReply() }
    polls[polls.count - 1].ids.insert(game.id)
    polls[polls.count - 1].games.append(game)
  }

  mutating func finish(into decoded: inout Decoded) {
    var held: [MatchID: Set<QuoteKey>] = [:]
    var scored: [MatchID: Fixture] = [:]
    let dated = polls.map { (time: now ?? $0.time, games: $0.games) }.sorted {
      $0.time ?? .distantPast < $1.time ?? .distantPast
    }
    polls = [Poll()]
    for (time, games) in dated where !games.isEmpty && time ?? .distantPast <= until {
      if now == nil { decoded.events += (time.map { [.arrival($0, from: 0)] } ?? []) + [.begin(.together)] }
      let offers = games.flatMap(\.offers)
      let numbers = offers.flatMap { [$0.numbers.teamA, $0.numbers.draw, $0.numbers.teamB] }.compactMap { $0 }
      let isAmerican = numbers.contains { $0 < 0 } || numbers.allSatisfy { $0 >= 100 }
      // A poll of other regions or markets is no sign that a book has gone.
      let covered = Set(offers.map(\.quote.key))
      for var game in games {
        if game.knowsStatus { scored[game.id] = game.fixture }
        game.fixture.status = scored[game.id]?.status ?? .scheduled
        game.fixture.score = scored[game.id]?.score
        if game.fixture.status == .scheduled, let time, game.fixture.start <= time { game.fixture.status = .live }
        decoded.events.append(.fixture(game.id, game.fixture))
        guard game.listsBooks else { continue }
        let keys = Set(game.offers.map(\.quote.key))
        let gone = held[game.id, default: []].intersection(covered).subtracting(keys)
        decoded.events += gone.map { .quote(game.id, Quote(withdrawing: $0)) }
        held[game.id] = held[game.id, default: []].subtracting(gone).union(keys)
        for var offer in game.offers {
          offer.quote.offer.prices = Prices {
            offer.numbers[$0].flatMap { isAmerican ? Price(american: $0) : Price($0) }
          }
          decoded.events.append(.quote(game.id, offer.quote))
        }
      }
      if now == nil { decoded.events.append(.commit) }
    }
  }
}
