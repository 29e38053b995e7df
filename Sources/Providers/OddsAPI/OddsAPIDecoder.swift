import OddsFormats
import Upstreams

/// Reads one reply of The Odds API.
struct OddsAPIDecoder: RecordDecoder {
  private(set) var namesakes = Namesakes()
  private(set) var unread = UnreadMarkets()
  /// Set for the reply about one game, which only adds to its poll.
  var hasMoneyline = false

  private let now: Instant
  private let usState: String?
  private var poll = OddsAPIPoll()
  /// What a reply held in place of games.
  private var otherReply: String?
  private var books = BookCache()

  init(at now: Instant, usState: String? = nil) {
    self.now = now
    self.usState = usState
  }

  var leftOut: String? { String(notes: [otherReply, namesakes.summary], separator: "; ") }

  static func recognises(_ json: JSON) -> Bool {
    json["sport_key"].exists || json["has_outrights"].exists || json["error_code"].exists
      || json["data"].exists && (json["timestamp"].exists || json["success"].exists)
  }

  /// The code and the words of an error reply.
  static func error(in body: [UInt8]) -> (code: String?, message: String?) {
    (try? JSONParser().parse(body) { ($0["error_code"].name, $0["message"].name) }) ?? (nil, nil)
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    poll.games += try games(in: json, into: &decoded)
  }

  mutating func finish(into decoded: inout Decoded) {
    var history = OddsAPIHistory(leavingOut: namesakes)
    history.add(exchange(&poll, with: OddsAPIPoll()), at: now, into: &decoded)
  }

  /// A record is one game, or else a whole reply that has its games under "data".
  mutating func games(in json: JSON, into decoded: inout Decoded) throws(Mistake) -> [OddsAPIGame] {
    if json["has_outrights"].exists, !json["sport_key"].exists {
      otherReply = "The Odds API's list of sports, which has no matches"
      return []
    }
    if let message = json["message"].string {
      otherReply = "an error from The Odds API: \(message.printable.prefix(200))"
      return []
    }
    guard json["data"].exists else { return [try game(json, into: &decoded)] }
    var games: [OddsAPIGame] = []
    for event in json["data"].oneOrMany {
      do { games.append(try game(event, into: &decoded)) } catch { decoded.skip(error.description) }
    }
    return games
  }

  private mutating func game(_ json: JSON, into decoded: inout Decoded) throws(Mistake) -> OddsAPIGame {
    let game = try OddsAPIGame(
      json, hasMoneyline: hasMoneyline, usState: usState, books: &books, unread: &unread, into: &decoded)
    for name in game.sharedNames { namesakes.add(name, in: game.id) }
    return game
  }
}
