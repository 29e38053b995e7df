import OddsModel

/// How long after another socket one learns what has happened in play.
package struct Delay: Equatable, Sendable {
  /// It stands for a measurement until there are enough real ones.
  private static let firstGuess = Interval.seconds(4)
  private static let margin = Interval.seconds(1)
  private static let longestLag = Interval.seconds(29)
  private static let remembered = 10

  private var lags = [Self.firstGuess]
  /// How often it has been timed against another.
  package private(set) var count = 0

  /// What a signal against its prices must outlast.
  package var length: Interval { (lags.max() ?? .zero) + Self.margin }

  /// Zero where it moved first.
  mutating func note(lag: Interval) {
    lags = lags.suffix(Self.remembered - 1) + [min(lag, Self.longestLag)]
    count += 1
  }
}
