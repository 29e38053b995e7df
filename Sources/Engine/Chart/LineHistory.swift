import History

/// How one bet of one match has been priced through time. Each entry stands until the next of its kind.
package struct LineHistory: Equatable, Sendable {
  package struct Change: Equatable, Sendable {
    package internal(set) var time: Instant
    package let book: Book
    package let line: Line
    package let prices: Prices
    package let state: PriceChange.State

    func shows(_ quote: Quote, _ state: PriceChange.State) -> Bool {
      state == self.state && quote.line == line && quote.bet.selections.allSatisfy { quote.price(of: $0) == prices[$0] }
    }
  }

  package struct Fair: Equatable, Sendable {
    package internal(set) var time: Instant
    package var line = Line.zero
    /// At that line. Empty while there is no fair price.
    package var chances = BySelection<Double>()
    /// The line at which the two sides would be even, or with no model the market's.
    package var evenLine = 0.0
  }

  package struct Scoring: Equatable, Sendable {
    package internal(set) var time: Instant
    /// As the game is billed.
    package let score: String
  }

  private static let capacity = 20_000

  package private(set) var changes: [Change] = []
  package private(set) var fair: [Fair] = []
  /// Each change of score, or non-runner, as of when it was heard of.
  package private(set) var scores: [Scoring] = []
  /// Seconds by which each book tends to move ahead of the rest; negative where it follows.
  package internal(set) var leads: [Book: Double] = [:]
  /// The books that made the market's last move before the others, and when.
  package internal(set) var lastLead: Lead?

  package struct Lead: Equatable, Sendable {
    package let books: [Book]
    package let time: Instant
    /// Until the next book followed.
    package let margin: Interval
  }

  package init() {}

  /// When it is full, the older half keeps only every other change that is one of price alone.
  mutating func add(_ change: Change) {
    changes.append(change)
    guard changes.count > Self.capacity else { return }
    var latest: [Book: (change: Change, isDropped: Bool)] = [:]
    let older = changes.prefix(Self.capacity / 2).filter { change in
      let last = latest[change.book]
      let isDropped = last?.isDropped == false && (last?.change.line, last?.change.state) == (change.line, change.state)
      latest[change.book] = (change, isDropped)
      return !isDropped
    }
    changes = older.suffix(Self.capacity * 2 / 5) + changes.dropFirst(Self.capacity / 2)
  }

  mutating func add(_ new: Fair) {
    if fair.last?.time == new.time { fair.removeLast() }
    let last = fair.last ?? Fair(time: new.time)
    guard (last.line, last.chances) != (new.line, new.chances) else { return }
    fair.append(new)
    guard fair.count > Self.capacity / 4 else { return }
    fair = fair.indices.filter { $0 % 2 == 0 || $0 > fair.count / 2 || fair[$0].chances.isEmpty }.map { fair[$0] }
  }

  mutating func add(_ scoring: Scoring) { scores = scores.suffix(Self.capacity / 20) + [scoring] }

  mutating func move(by step: Interval) {
    for index in changes.indices { changes[index].time.move(by: step) }
    for index in fair.indices { fair[index].time.move(by: step) }
    for index in scores.indices { scores[index].time.move(by: step) }
  }
}
