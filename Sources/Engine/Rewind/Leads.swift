import OddsModel

/// Who moves first.
extension Tape {
  /// The consensus has moved when it is this far from where it last settled.
  private static let move = 0.015
  /// How long before and after the consensus a book's own move is looked for.
  private static let window = Interval.seconds(120)
  private static let recentMoves = 10

  /// For each book, the median number of seconds by which it made recent moves before the middle book did.
  func leads() -> [Book: Double] {
    var moves: [(from: Int, to: Int)] = []
    var anchor = 0
    for index in opinions.indices where (opinions[index].consensus - opinions[anchor].consensus).magnitude >= Self.move
    {
      moves.append((anchor, index))
      anchor = index
    }
    var leads: [Book: [Double]] = [:]
    for move in moves.suffix(Self.recentMoves) {
      let times = crossings(from: move.from, to: move.to)
      // Where most books move in the same instant, the feed was polled and cannot tell who was first.
      guard times.count >= 3, Set(times.values).count * 2 > times.count + 1 else { continue }
      let middle = Array(times.values).median
      for (book, time) in times { leads[book, default: []].append(middle - time) }
    }
    return leads.mapValues(\.median)
  }

  /// When each book crossed the middle of the move: the last time before the consensus arrived, or else the first after.
  private func crossings(from start: Int, to end: Int) -> [Book: Double] {
    let level = (opinions[start].consensus + opinions[end].consensus) / 2
    let arrival = opinions[end].time
    let isRising = opinions[end].consensus > level
    var wasBehind: [Book: Bool] = [:]
    var times: [Book: Double] = [:]
    let first = opinions[...end].lastIndex { $0.time < arrival - Self.window } ?? 0
    for opinion in opinions[first...].prefix(while: { $0.time <= arrival + Self.window }) {
      for (book, probability) in opinion.books {
        let isBehind = (probability > level) != isRising
        if wasBehind[book] == true, !isBehind, opinion.time <= arrival || times[book] == nil {
          times[book] = (opinion.time - arrival).seconds
        }
        wasBehind[book] = isBehind
      }
    }
    return times
  }
}
