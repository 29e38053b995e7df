import OddsFormats
import Platform

/// Reads saved replies of The Odds API, and gives them in order of time, so that together they form a history.
///
/// A season of them would not fit in memory. So each is read once for its time, put by as text, and read again in turn.
struct SavedPolls: GatheringDecoder {
  private struct Entry {
    let time: Instant?
    let isWhole: Bool
    /// The place of its records in the spool, one after another.
    let text: Range<Int>

    var rank: (Instant, Int) { (time ?? .distantPast, text.lowerBound) }
  }

  /// No JSON has this byte.
  private static let endOfRecord: UInt8 = 0

  private let options: ReadingOptions
  private let spool = Spool()
  private let parser = JSONParser()
  private var reader: OddsAPIDecoder
  private var isList = true
  /// The poll that is being read.
  private var poll = OddsAPIPoll(), ids = Set<MatchID>(), text: [UInt8] = []
  /// Those that are yet to be given. Once there is a `history`, the latest is first.
  private var entries: [Entry] = []
  private var history: OddsAPIHistory?
  private(set) var mayHoldGames = false

  init(_ options: ReadingOptions) {
    self.options = options
    reader = OddsAPIDecoder(at: options.now, usState: options.usState)
  }

  var leftOut: String? { reader.leftOut }
  var unread: UnreadMarkets { reader.unread }
  var isFinished: Bool { entries.isEmpty }

  mutating func beginFile(isList: Bool) { self.isList = isList }
  mutating func endFile(into decoded: inout Decoded) { endPoll() }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    let games = try reader.games(in: json, into: &decoded)
    let isReply = json["data"].exists
    // Where replies have been joined in one file, a game that comes again begins the next.
    if isReply || games.contains(where: { ids.contains($0.id) }) { endPoll() }
    guard !games.isEmpty else { return }
    poll.games += games
    mayHoldGames = mayHoldGames || games.contains { !$0.fixture.isField }
    poll.isWhole = isReply ? json["data"].isArray : isList
    ids.formUnion(games.map(\.id))
    text += json.recordText
    text.append(Self.endOfRecord)
    if isReply { endPoll(stamped: json["timestamp"].instant) }
  }

  mutating func finish(into decoded: inout Decoded) {
    if history == nil {
      endPoll()
      entries.sort { $0.rank > $1.rank }
      history = OddsAPIHistory(leavingOut: reader.namesakes)
    }
    guard let entry = entries.popLast() else { return }
    do {
      let poll = try reread(entry)
      decoded.events += (entry.time.map { [.arrival($0, from: 0)] } ?? []) + [.begin(.together)]
      history?.add(poll, at: entry.time, into: &decoded)
      decoded.events.append(.commit)
    } catch { decoded.skip("a poll of The Odds API, as its temporary file could not be read: \(error)") }
  }

  /// A historical reply names its own time.
  private mutating func endPoll(stamped stamp: Instant? = nil) {
    defer { (poll, ids, text) = (OddsAPIPoll(), [], []) }
    let time = stamp ?? poll.time(now: options.now, withFutures: options.wantsFutures)
    guard !poll.games.isEmpty, time ?? .distantPast <= options.until ?? .distantFuture else { return }
    entries.append(Entry(time: time, isWhole: poll.isWhole, text: spool.append(text)))
  }

  private func reread(_ entry: Entry) throws -> OddsAPIPoll {
    // Its faults and its unread markets have been told already.
    var (reader, told) = (reader, Decoded())
    var poll = OddsAPIPoll(isWhole: entry.isWhole)
    let text = try spool.bytes(in: entry.text)
    var start = 0
    while let end = text.firstIndex(ofByte: Self.endOfRecord, from: start) {
      poll.games += try parser.parse(text, start..<end) { json throws(Mistake) in
        try reader.games(in: json, into: &told)
      }
      start = end + 1
    }
    return poll
  }
}
