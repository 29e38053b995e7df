import History

/// Who moves first. Books that moved between the same two polls did so together.
struct Leads: Sendable {
  /// The first side's margin-free chance at one line: the consensus, and each usable book's own.
  private struct Opinions: Sendable {
    let time: Instant
    let consensus: Double
    let books: [Book: Double]
    /// Those that have been out of sight since the last, so that nobody knows when they moved.
    let unseen: Set<Book>
  }

  /// The consensus has moved when it is this far from where it last settled.
  private static let move = 0.012
  /// A book's own move is looked for this long before and after the consensus, or else over this many changes
  /// and one more for each book, but no further than `longestLead`.
  private static let window = Interval.seconds(120)
  private static let changesAround = 3
  private static let longestLead = Interval.hours(12)
  private static let recentMoves = 10
  private static let capacity = 2048

  private var opinions: [Opinions] = []
  private var chances: [Book: Double] = [:]
  private var unseen = Set<Book>()
  /// The line that every quote is moved to, so that a new line is a move like any other.
  private var line: Line?
  private var hasChanged = false

  mutating func note(_ quote: Quote, _ state: PriceChange.State, model: ScoreModel?) {
    hasChanged = true
    chances[quote.book] = nil
    if state == .stale { unseen.insert(quote.book) }
    guard state.hasPrices, let share = quote.firstShare else { return }
    let common = line ?? quote.line
    line = common
    chances[quote.book] = quote.line == common ? share : model?.move(share, from: quote.line, to: common)
  }

  mutating func endMoment(at time: Instant) {
    guard exchange(&hasChanged, with: false), chances.count >= 3 else { return }
    if opinions.last?.time == time { unseen.formUnion(opinions.removeLast().unseen) }
    opinions.append(Opinions(time: time, consensus: Array(chances.values).median, books: chances, unseen: unseen))
    unseen = unseen.filter { chances[$0] == nil }
    if opinions.count > Self.capacity { opinions.removeFirst(Self.capacity / 2) }
  }

  /// For each book, the median number of seconds by which it made recent moves before the middle book did.
  var verdict: (leads: [Book: Double], last: LineHistory.Lead?) {
    var moves: [(from: Int, to: Int)] = []
    var anchor = 0
    for index in opinions.indices where (opinions[index].consensus - opinions[anchor].consensus).magnitude >= Self.move
    {
      moves.append((anchor, index))
      anchor = index
    }
    var leads: [Book: [Double]] = [:]
    var last: LineHistory.Lead?
    for move in moves.suffix(Self.recentMoves) {
      let times = crossings(from: move.from, to: move.to)
      let order = Set(times.values).sorted()
      guard times.count >= 3, order.count > 1 else { continue }
      let middle = times.values.map { ($0 - order[0]).seconds }.median
      for (book, time) in times { leads[book, default: []].append(middle - (time - order[0]).seconds) }
      let first = times.filter { $0.value == order[0] }.keys.sorted { $0.key < $1.key }
      last = LineHistory.Lead(books: first, time: order[0], margin: order[1] - order[0])
    }
    return (leads.mapValues(\.median), last)
  }

  /// When each book crossed the middle of the move: the last time before the consensus arrived, or else the first after.
  private func crossings(from start: Int, to end: Int) -> [Book: Instant] {
    let level = (opinions[start].consensus + opinions[end].consensus) / 2
    let arrival = opinions[end].time
    let isRising = opinions[end].consensus > level
    var wasBehind: [Book: Bool] = [:]
    var times: [Book: Instant] = [:]
    let reach = Self.changesAround + opinions[end].books.count
    let first = min(opinions[...end].lastIndex { $0.time < arrival - Self.window } ?? 0, max(0, end - reach))
    for index in first..<opinions.count {
      let opinion = opinions[index]
      guard opinion.time <= arrival + Self.window || index <= end + reach else { break }
      // How the books stood before then is still known.
      let isNear = (opinion.time - arrival).seconds.magnitude <= Self.longestLead.seconds
      for book in opinion.unseen { wasBehind[book] = nil }
      for (book, chance) in opinion.books {
        let isBehind = (chance > level) != isRising
        if isNear, wasBehind[book] == true, !isBehind, opinion.time <= arrival || times[book] == nil {
          times[book] = opinion.time
        }
        wasBehind[book] = isBehind
      }
    }
    return times
  }
}
