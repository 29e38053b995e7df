import OddsFormats

/// One reply of The Odds API.
struct OddsAPIPoll {
  var games: [OddsAPIGame] = []
  /// It has every game of its sports, unlike the odds of one event.
  var isWhole = false

  var books: Set<Book> { Set(games.lazy.flatMap(\.offers).map(\.quote.book)) }

  /// Futures that will be left out must not age the games beside them.
  func time(now: Instant, withFutures: Bool) -> Instant? {
    let shown = games.filter { withFutures || !$0.fixture.isField }
    return FileClock.newest(of: (shown.isEmpty ? games : shown).flatMap(\.times), now: now)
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
