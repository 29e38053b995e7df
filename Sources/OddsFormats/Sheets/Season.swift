import OddsModel

/// Gives a year to the dates of an archive that writes 4 May as 504.
struct Season {
  /// Where the name does not tell, a date further back than this is of the next year.
  private static let mostDaysBack = 30
  private static let years = 1950...2099
  /// No season of two years begins before August.
  private static let earliestStart = 801
  /// One that broke off in spring may resume until this day, and run on from there.
  private static let latestResumption = 814

  /// As in "mlb odds 2021", or "nba odds 2019-20", whose first half is in the first year.
  private let named: (year: Int, spansTwo: Bool)?
  private let today: CivilTime
  private var first, last: CivilTime?

  init(fileName: String, now: Instant) {
    let name = fileName.split(separator: "/").last ?? ""
    let numbers = name.split { !$0.isNumeral }.compactMap { Int($0) }
    named = numbers.firstIndex(where: Self.years.contains).map { place in
      let (year, rest) = (numbers[place], numbers.dropFirst(place + 1))
      return (
        year,
        [year + 1, (year + 1) % 100].contains(rest.first) && !rest.dropFirst().contains(where: Self.years.contains)
      )
    }
    today = CivilTime(min(now, CivilTime(year: 2099, month: 1, day: 1).instant(in: .utc)))
  }

  /// Its games have been given a year that nothing bears out.
  var isGuessed: Bool { first != nil && named == nil }

  var warning: String? {
    first.map {
      "its dates have no year, and are taken to begin on \($0.dateText)"
        + (isGuessed ? ". Its games settle no bet until the year is in the file's name" : ", by the file's name")
    }
  }

  /// Nil for a cell that is not such a date.
  mutating func date(_ text: String) -> String? {
    guard let number = Cell(text)?.number.flatMap({ Int(exactly: $0) }), (101...1231).contains(number) else {
      return nil
    }
    var date = CivilTime(year: last?.year ?? named?.year ?? today.year, month: number / 100, day: number % 100)
    if let named, named.spansTwo {
      date.year = named.year + 1
      let runsOn = last.map { (0...7).contains(date.dayNumber - $0.dayNumber) } ?? false
      let staysInSecond = last?.year == date.year && (runsOn || number <= Self.latestResumption)
      if number >= Self.earliestStart, !staysInSecond { date.year -= 1 }
    } else if let last {
      if date.dayNumber < last.dayNumber - Self.mostDaysBack { date.year += 1 }
    } else if named == nil, date.dayNumber > today.dayNumber {
      date.year -= 1
    }
    guard date.isValid else { return nil }
    (first, last) = (first ?? date, date)
    return date.dateText
  }
}
