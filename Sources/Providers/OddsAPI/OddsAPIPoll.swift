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

  /// Futures that will be left out must not age the games beside them.
  func time(now: Instant, withFutures: Bool) -> Instant? {
    let shown = games.filter { withFutures || !$0.fixture.isField }
    return stamp ?? FileClock.newest(of: (shown.isEmpty ? games : shown).flatMap(\.times), now: now)
  }

  /// A reply does not name its format, so it is the one that most of its prices fit. Most of a field or a list of
  /// scorers may be over 100 in either, so those tell only where nothing else does.
  var isAmerican: Bool {
    var (american, decimal, long) = (0, 0, 0)
    for entry in games.flatMap(\.offers) {
      for number in entry.numbers.values where number > 1 || number <= -100 {
        if number.magnitude < 100 {
          decimal += 1
        } else if number > 0, entry.quote.bet.market.sides.first == .yes {
          long += 1
        } else {
          american += 1
        }
      }
    }
    return american > decimal || decimal == 0 && long > 0
  }
}
