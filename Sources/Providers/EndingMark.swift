import OddsModel

/// The words of `Fixture.ending`, from the marks that providers put on a finished game.
enum EndingMark {
  static let overtime = "overtime"
  static let shootout = "shootout"
  static let extraTime = "extra time"
  static let penalties = "penalties"
  static let shortened = "shortened"

  /// These say only that it is over.
  private static let plainWords: Set<Substring> = [
    "status", "final", "f", "ft", "vft", "full", "time", "finished", "ended", "after",
  ]
  private static let known = [
    "ot": overtime, "aot": overtime, "overtime": overtime,
    "aet": extraTime, "et": extraTime, "extra": extraTime,
    "forfeit": "forfeit", "retired": "retirement", "ret": "retirement", "walkover": "walkover", "wo": "walkover",
  ]
  private static let shots: Set = ["so", "shootout", "pen", "pens", "penalties"]

  /// From "Final/2OT", "FT-Pens" or "STATUS_RETIRED". Nil for a plain final, and the mark itself if it is not known.
  static func marked(_ mark: String, in sport: String?) -> String? {
    let word = mark.lowercased().split { !$0.isLetter && !$0.isNumber }.filter { !plainWords.contains($0) }.joined()
    guard !word.isEmpty else { return nil }
    if let count = Int(word), sport == "baseball" { return after(periods: count, in: sport) }
    if shots.contains(word) { return sport == "soccer" || sport == nil && word.hasPrefix("pen") ? penalties : shootout }
    return word.filter(\.isLetter) == "ot" ? overtime : known[word] ?? mark
  }

  /// For a final with no mark. `scheduled` is how many periods its provider says that a game has.
  static func after(periods played: Int, of scheduled: Int? = nil, in sport: String?) -> String? {
    switch Ending.after(periods: played, of: scheduled, in: Competition(sport: sport, league: nil).sport) {
    case .cutShort: shortened
    case .overtime: sport == "soccer" ? extraTime : overtime
    case .regulation, .unknown, nil: nil
    }
  }
}
