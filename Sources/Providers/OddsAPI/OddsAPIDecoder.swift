import OddsFeeds
import OddsFormats

/// Reads replies of The Odds API. Saved polls are put in order of time, so that together they form a history.
struct OddsAPIDecoder: GatheringDecoder {
  private(set) var namesakes = Namesakes()
  private(set) var unread = UnreadMarkets()
  /// Set for the reply about one game, which only adds to its poll.
  var hasMoneyline = false

  /// A live reply's time is now; a saved one tells the time itself.
  private let isLive: Bool
  private let now: Instant
  private let until: Instant
  private let usState: String?
  private var wantsFutures = true
  private var polls = [OddsAPIPoll()]
  private var isList = true
  /// What a reply held in place of games.
  private var otherReply: String?
  private var books = BookCache()

  init(liveAt now: Instant, usState: String? = nil) {
    self.usState = usState
    isLive = true
    self.now = now
    until = .distantFuture
  }

  init(saved options: ReadingOptions) {
    usState = options.usState
    wantsFutures = options.wantsFutures
    isLive = false
    now = options.now
    until = options.until ?? .distantFuture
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
    if json["has_outrights"].exists, !json["sport_key"].exists {
      otherReply = "The Odds API's list of sports, which has no matches"
      return
    }
    if let message = json["message"].string {
      otherReply = "an error from The Odds API: \(message.printable.prefix(200))"
      return
    }
    guard json["data"].exists else { return try add(json, isInList: isList, into: &decoded) }
    endReply()
    polls[polls.count - 1].stamp = json["timestamp"].instant
    for event in json["data"].oneOrMany {
      do { try add(event, isInList: json["data"].isArray, into: &decoded) } catch { decoded.skip(error.description) }
    }
    endReply()
  }

  mutating func beginFile(isList: Bool) { self.isList = isList }
  mutating func endFile(into decoded: inout Decoded) { endReply() }

  mutating func finish(into decoded: inout Decoded) {
    let dated = exchange(&polls, with: [OddsAPIPoll()]).map {
      (time: isLive ? now : $0.time(now: now, withFutures: wantsFutures), poll: $0)
    }
    var history = OddsAPIHistory(leavingOut: namesakes)
    for (time, poll) in dated.sorted(by: { $0.time ?? .distantPast < $1.time ?? .distantPast }) {
      guard !poll.games.isEmpty, time ?? .distantPast <= until else { continue }
      if !isLive { decoded.events += (time.map { [.arrival($0, from: 0)] } ?? []) + [.begin(.together)] }
      history.add(poll, at: time, into: &decoded)
      if !isLive { decoded.events.append(.commit) }
    }
  }

  private mutating func endReply() { if polls.last?.games.isEmpty == false { polls.append(OddsAPIPoll()) } }

  private mutating func add(_ json: JSON, isInList: Bool, into decoded: inout Decoded) throws(Mistake) {
    let game = try OddsAPIGame(
      json, hasMoneyline: hasMoneyline, usState: usState, books: &books, unread: &unread, into: &decoded)
    for name in game.sharedNames { namesakes.add(name, in: game.id) }
    if !isLive, polls[polls.count - 1].has(game.id) { endReply() }
    polls[polls.count - 1].add(game, isInList: isInList)
  }
}
