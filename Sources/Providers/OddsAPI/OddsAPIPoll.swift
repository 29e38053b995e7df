import OddsFormats

/// One reply of The Odds API.
struct OddsAPIPoll {
  /// The time that a historical reply names.
  var stamp: Instant?
  private(set) var games: [OddsAPIGame] = []
  /// It has every game of its sports, unlike the odds of one event.
  private(set) var isWhole = false
  private var ids = Set<MatchID>()

  func has(_ id: MatchID) -> Bool { ids.contains(id) }

  mutating func add(_ game: OddsAPIGame, isInList: Bool) {
    ids.insert(game.id)
    games.append(game)
    isWhole = isInList
  }

  func time(now: Instant) -> Instant? { stamp ?? FileClock.newest(of: games.flatMap(\.times), now: now) }

  /// A reply does not name its format, so it is the one that most of its prices fit.
  var isAmerican: Bool {
    let numbers = games.flatMap(\.offers).flatMap(\.numbers.values)
    return numbers.count { $0.magnitude >= 100 } > numbers.count { $0 > 1 && $0 < 100 }
  }
}
