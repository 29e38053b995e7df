import OddsFormats

/// The games gathered from a venue's replies, and an account of all that is not among them.
struct Slate {
  /// The league that a live source asked for. Saved replies may hold any.
  let asked: VenueLeague?
  private(set) var games: [VenueGame] = []
  /// What the latest reply said of the rest of its list. Nil unless it was a list.
  var page: Page?
  /// Races and the games of other leagues, by name, since several replies may list one.
  var others = Set<String>()
  var unread = UnreadMarkets()
  /// Describes each reply that was no list of games.
  private(set) var notes: [String] = []
  /// Holds the records that could not be read, until they are handed over.
  var faults = Decoded()

  private var places: [MatchID: Int] = [:]

  init(asked: VenueLeague? = nil) { self.asked = asked }

  mutating func add(_ game: VenueGame) {
    if let place = places[game.id] {
      games[place] = games[place].followed(by: game)
    } else {
      places[game.id] = games.count
      games.append(game)
    }
  }

  subscript(id: MatchID) -> VenueGame? { places[id].map { games[$0] } }

  mutating func note(_ text: String) { if !notes.contains(text), notes.count < 8 { notes.append(text) } }

  mutating func skip(_ name: String?, because mistake: Mistake) {
    faults.skip("\(name?.quoted ?? "a record"): \(mistake)")
  }

  /// Throws for a game that a live source did not ask for: its filter has been ignored.
  func expect(_ league: VenueLeague) throws(Mistake) {
    guard let asked, asked.isInTable, asked.name != league.name else { return }
    throw Mistake("it is no game of \(asked.title)")
  }
}

/// One part of a list of events.
struct Page {
  let count: Int
  var total: Int64?
  var cursor: String?

  init(of events: JSON, total: JSON? = nil, cursor: JSON? = nil) {
    count = events.elements.reduce(0) { count, _ in count + 1 }
    self.total = total?.integer
    self.cursor = cursor?.string.flatMap { $0.isEmpty ? nil : $0 }
  }
}
