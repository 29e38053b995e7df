import OddsModel

/// The two sides that a title names, as in "Owls at Foxes" or "Game 3: Owls vs Foxes: Spread".
struct Matchup {
  let first, second: String
  /// The title says so itself. "A vs B" leaves it to custom.
  let isAtSecond: Bool

  init(_ first: String, _ second: String, isAtSecond: Bool = false) {
    self.first = first
    self.second = second
    self.isAtSecond = isAtSecond
  }

  init?(title: String) {
    for part in title.withoutGameNumber.split(separator: ": ") {
      // "At" comes last, since a college can have it in its name.
      for word in [" vs. ", " vs ", " v ", " @ ", " at "] {
        let names = part.split(separator: word).map(\.trimmed)
        guard names.count == 2, !names.contains("") else { continue }
        self.init(names[0], names[1], isAtSecond: word == " at " || word == " @ ")
        return
      }
    }
    return nil
  }

  func sides(isVisitorFirst: Bool) -> (home: String, away: String) {
    isAtSecond || isVisitorFirst ? (second, first) : (first, second)
  }
}

extension String {
  /// Without the "(G1)" or "(Game 2)" of a doubleheader or a series, whose games their starts tell apart.
  var withoutGameNumber: String {
    guard contains("(G") else { return self }
    return (1...9).flatMap { [" (G\($0))", " (Game \($0))"] }.reduce(self) { $0.replacing($1, with: "") }
  }
}
