import OddsModel

/// Gives a year to the dates of an archive that writes 4 May as 504.
struct Season {
  /// Such a file is in order of time, so a date further back than this is of the next year.
  private static let mostDaysBack = 30

  /// As in "mlb odds 2021", or "nba odds 2019-20", whose first half is in the first year.
  private let named: (year: Int, spansTwo: Bool)?
  private let today: CivilTime
  private var first, last: CivilTime?

  init(fileName: String, now: Instant) {
    let name = fileName.split(separator: "/").last ?? ""
    let numbers = name.split { !$0.isNumeral }.compactMap { Int($0) }
    named = numbers.firstIndex(where: (1950...2099).contains).map { place in
      let year = numbers[place]
      return (year, [year + 1, (year + 1) % 100].contains(numbers.dropFirst(place + 1).first))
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
    if let named, named.spansTwo, (first ?? date).month <= 7 {
      // It begins in its second year, and so may have been sorted.
      date.year = named.year + (date.month <= 7 ? 1 : 0)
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
