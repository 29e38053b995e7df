/// How the rows of a list, by their places, fill a screen. The heading of the first on it stands among the titles.
struct Screenful {
  private let lines: Int
  private let height: (Int) -> Int
  let hasHeading: (Int) -> Bool

  init(lines: Int, height: @escaping (Int) -> Int = { _ in 1 }, hasHeading: @escaping (Int) -> Bool = { _ in false }) {
    self.lines = max(lines, 1)
    self.height = height
    self.hasHeading = hasHeading
  }

  /// The rows that fit from `top` on, and at least that one.
  func rows(from top: Int, of count: Int) -> Range<Int> {
    guard top < count else { return top..<top }
    var (end, used) = (top + 1, height(top))
    while end < count, case let more = used + cost(of: end), more <= lines { (end, used) = (end + 1, more) }
    return top..<end
  }

  /// The first row from which this one is in view.
  func top(showing index: Int) -> Int {
    var (top, used) = (index, height(index))
    while top > 0, case let more = used + (hasHeading(top) ? 1 : 0) + height(top - 1), more <= lines {
      (top, used) = (top - 1, more)
    }
    return top
  }

  /// What so many rows take in all.
  func lines(ofAll count: Int) -> Int { count == 0 ? 0 : (1..<count).reduce(height(0)) { $0 + cost(of: $1) } }

  private func cost(of index: Int) -> Int { height(index) + (hasHeading(index) ? 1 : 0) }
}
