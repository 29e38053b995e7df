/// How a game came to its end.
public enum Ending: String, Sendable {
  case regulation, overtime
  case cutShort = "cut short"
  /// It has a mark that is not understood.
  case unknown

  private static let usualPeriods: [Sport: ClosedRange<Int>] = [
    .basketball: 2...4, .americanFootball: 4...4, .iceHockey: 3...3, .soccer: 2...2, .baseball: 9...9,
  ]
  private static let marks: [Ending: Set<String>] = [
    .regulation: ["regulation", "regulartime", "normaltime"],
    .overtime: [
      "ot", "aot", "overtime", "afterovertime", "extrainnings", "so", "shootout", "et", "aet", "extratime",
      "afterextratime", "pen", "pens", "penalties", "afterpenalties",
    ],
    .cutShort: ["shortened", "cutshort", "abandoned", "awarded", "forfeit", "retired", "retirement", "walkover"],
  ]

  /// By how many periods were played. `scheduled` is how many its source says that a game has.
  public static func after(periods played: Int, of scheduled: Int? = nil, in sport: Sport?) -> Ending? {
    guard let usual = sport.flatMap({ usualPeriods[$0] }), played > 0 else { return nil }
    // Books have rules of their own for fewer than nine innings, even where a game was meant to be short.
    let whole = sport == .baseball ? usual : scheduled.map { $0...$0 } ?? usual
    return played < whole.lowerBound ? .cutShort : played > whole.upperBound ? .overtime : .regulation
  }

  public static func gravest(of endings: [Ending?]) -> Ending? {
    [.unknown, .cutShort, .overtime, .regulation].first { endings.contains($0) }
  }

  /// Without the words that any final score may have, so "Final/2OT" is "2ot" and "full time" is nothing.
  public static func letters(of mark: String) -> String {
    let words = mark.parts.filter { !["f", "ft", "final"].contains($0) }
    return words.joined() == "fulltime" ? "" : words.joined()
  }

  /// Nil for a mark that is not known.
  public init?(letters: String) {
    let isNumberedOvertime = letters.hasSuffix("ot") && letters.dropLast(2).allSatisfy(\.isNumber)
    guard let ending = isNumberedOvertime ? .overtime : Self.marks.first(where: { $1.contains(letters) })?.key else {
      return nil
    }
    self = ending
  }
}
