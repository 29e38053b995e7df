import OddsFormats
import Upstreams

/// Reads a polled venue, whose games may each be spread over several replies.
protocol VenueDecoder: GatheringDecoder {
  static var title: String { get }
  static var book: Book { get }

  /// The words of an error reply.
  static func error(in json: JSON) -> String?
  /// What a reply is, where it is of a kind that never holds a game.
  static func gameless(_ json: JSON) -> String?

  init(slate: Slate)

  var slate: Slate { get set }
  /// As they stand after all the replies so far.
  var games: [VenueGame] { get }

  mutating func read(reply json: JSON) throws(Mistake)
  /// What to ask for the scores of its games that may have begun, where it has any.
  func scoreQueries(at now: Instant) -> [Polling.Query]
}

extension VenueDecoder {
  var games: [VenueGame] { slate.games }
  var unread: UnreadMarkets { slate.unread }

  func scoreQueries(at now: Instant) -> [Polling.Query] { [] }

  var leftOut: String? {
    let count = slate.others.count
    let others = count > 0 ? count.counting("\(Self.title) listing") + " other than \(wanted)" : nil
    return String(notes: slate.notes + [others], separator: ", and ")
  }

  mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    defer { decoded.append(slate.faults.take()) }
    if let words = Self.error(in: json) {
      slate.note("an error from \(Self.title): \(words.printable.prefix(200))")
    } else if let kind = Self.gameless(json) {
      slate.note(kind)
    } else {
      try read(reply: json)
      if slate.asked == nil, slate.page?.count == 0 { slate.note("an empty list from \(Self.title)") }
    }
  }

  /// A live source takes its games itself, after its last page.
  mutating func finish(into decoded: inout Decoded) {
    if slate.asked == nil { decoded.events += games.flatMap { $0.events(of: Self.book) } }
  }

  /// Reads each record on its own, so that one fault costs no other.
  mutating func read(
    each records: some Sequence<JSON>, namedBy key: StaticString, with body: (inout Self, JSON) throws(Mistake) -> Void
  ) {
    for record in records {
      do { try body(&self, record) } catch { slate.skip(record[key].name, because: error) }
    }
  }

  private var wanted: String { slate.asked.map { "a game of \($0.title)" } ?? "a game between two sides" }
}
