import OddsModel

/// Keeps the futures in saved replies off a board of games, unless they are wanted. Decoders read every future, and
/// need not know.
struct FileFutures {
  private var areWanted: Bool
  private var hasGames = false
  private var titles: [MatchID: String] = [:]
  /// All since the first future, while it is not known whether any game will come.
  private var held: [Event] = []

  init(areWanted: Bool) { self.areWanted = areWanted }

  var leftOut: String? {
    guard !areWanted else { return nil }
    let unread = titles.values.sorted().reduce(into: UnreadMarkets()) { $0.add($1) }
    return unread.summary(of: "future", "that --futures would show")
  }

  /// Those of a file that is no reply.
  mutating func note(_ events: ArraySlice<Event>) {
    hasGames = hasGames || events.contains { $0.fixture?.isField == false }
  }

  /// Unless it `mayWait`, futures that have come with no game are shown.
  mutating func sift(_ events: inout [Event], from start: Int, mayWait: Bool) {
    guard !areWanted else { return }
    note(events[start...])
    for case .fixture(let id, let fixture) in events[start...] where fixture.isField { titles[id] = fixture.title }
    guard !titles.isEmpty else { return }
    held += events[start...]
    events.removeSubrange(start...)
    guard hasGames || !mayWait else { return }
    areWanted = !hasGames
    let all = exchange(&held, with: [])
    events += areWanted ? all : withoutFutures(all)
  }

  /// A poll of futures alone goes whole, since its time would age the games.
  private func withoutFutures(_ events: [Event]) -> [Event] {
    var kept: [Event] = []
    var hasDropped = false
    for event in events {
      if event.matchID.flatMap({ titles[$0] }) != nil {
        hasDropped = true
      } else if event == .commit, exchange(&hasDropped, with: false), case .begin = kept.last {
        kept.removeLast()
        if case .arrival = kept.last { kept.removeLast() }
      } else {
        kept.append(event)
      }
    }
    return kept
  }
}
