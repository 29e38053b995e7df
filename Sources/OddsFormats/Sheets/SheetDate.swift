import OddsModel

package enum DateOrder: String, CaseIterable, Sendable {
  case dmy, mdy
}

extension Mistake {
  package init(ambiguousDate text: String, line: Int? = nil) {
    let place = line.map { "line \($0): " } ?? ""
    self.init("\(place)\(text.quoted) could have the day or the month first; add --date-order dmy or --date-order mdy")
  }
}

extension Instant {
  /// A date in any spelling that leaves no doubt, such as "Fri, 4 Jul 2025 13:00:00 GMT".
  package init?(written text: String) {
    guard let date = SheetDate(text), !date.isAmbiguous,
      let instant = date.instant(in: date.provenOrder ?? .dmy, zone: .local)
    else { return nil }
    self = instant
  }
}

/// A date as people write it, in which the day and the month may not yet be told apart.
package struct SheetDate {
  /// A spreadsheet counts days from the end of 1899.
  static let serialOf1970 = 25569.0
  private static let months = CivilTime.monthNames.map { $0.lowercased() }

  private var time = CivilTime(year: 0, month: 0, day: 0, hour: 12)
  private var zone: Zone?
  private var exact: Instant?
  /// It was read with the day first, and could be meant the other way.
  private var isNumeric = false
  package private(set) var isDateOnly = true

  /// `year` is for a date that has none.
  package init?(_ text: String, year: Int? = nil) {
    if let instant = Instant(iso: text), text.utf8.count > 10,
      text.dropFirst(10).contains(where: { "Zz+-U".contains($0) })
    {
      exact = instant
      isDateOnly = false
    } else if [12, 14].contains(text.utf8.count), text.hasPrefix("20"), text.utf8.allSatisfy({ $0 &- 48 < 10 }) {
      readCompact(Array(text.utf8))
    } else if let number = Double(plain: text), year == nil {
      guard read(number: number) else { return nil }
    } else if !read(words: text, year: year) {
      return nil
    }
    guard instant(in: .dmy, zone: .utc) != nil || instant(in: .mdy, zone: .utc) != nil else { return nil }
  }

  /// The only order in which it is a date.
  package var provenOrder: DateOrder? { !isNumeric ? nil : time.day > 12 ? .dmy : time.month > 12 ? .mdy : nil }
  package var isAmbiguous: Bool { isNumeric && provenOrder == nil && time.day != time.month }

  var isMidnight: Bool { instant(in: provenOrder ?? .dmy, zone: .utc).map { CivilTime($0).secondsText } == "00:00:00" }

  /// The day alone, for a date whose midnight is no time of day.
  var withoutMidnight: SheetDate {
    guard isMidnight else { return self }
    var day = self
    day.time = exact.map { CivilTime($0) } ?? time
    (day.time.hour, day.exact, day.zone, day.isDateOnly) = (12, nil, nil, true)
    return day
  }

  package func instant(in order: DateOrder, zone usual: Zone) -> Instant? {
    var time = time
    if isNumeric, order == .mdy { (time.day, time.month) = (time.month, time.day) }
    return exact ?? (time.isValid ? time.instant(in: zone ?? usual) : nil)
  }

  /// Seconds since 1970, 20250704, or Excel's count of days.
  private mutating func read(number: Double) -> Bool {
    if number >= 1e8 {
      exact = Instant(epoch: number)
      isDateOnly = false
    } else if let whole = Int(exactly: number), whole > 1_900_00_00 {
      time.year = whole / 10000
      time.month = whole / 100 % 100
      time.day = whole % 100
    } else if (20000..<80000).contains(number) {
      isDateOnly = number == number.rounded()
      time = CivilTime(
        Instant(microseconds: 0) + .seconds(((number - Self.serialOf1970 + (isDateOnly ? 0.5 : 0)) * 86400).rounded()))
    } else {
      return false
    }
    return true
  }

  /// 202507041300, with or without seconds.
  private mutating func readCompact(_ digits: [UInt8]) {
    let values = digits.map { Int($0) - 48 }
    let pairs = stride(from: 0, to: values.count, by: 2).map { (place: Int) in values[place] * 10 + values[place + 1] }
    time = CivilTime(year: pairs[0] * 100 + pairs[1], month: pairs[2], day: pairs[3], hour: pairs[4])
    time.minute = pairs[5]
    time.second = pairs.count > 6 ? pairs[6] : 0
    isDateOnly = false
  }

  private mutating func read(words text: String, year: Int?) -> Bool {
    var numbers: [Substring] = []
    var month: Int?
    var half: Substring?
    var marks = ""
    var rest = text.lowercased()[...]
    while let first = rest.first {
      let word =
        first.isNumeral
        ? rest.prefix { $0.isNumeral || $0 == ":" }
        : first.isAlphabetic ? rest.prefix(while: \.isAlphabetic) : rest.prefix(1)
      let whole = rest
      rest = rest.dropFirst(word.count)
      if !isDateOnly, first == "+" || first == "-", numbers.count + (month == nil ? 0 : 1) == 3 {
        guard let noon = Instant(iso: "1970-01-01T12:00" + whole) else { return false }
        zone = .fixed(Instant(microseconds: 0) + .hours(12) - noon)
        rest = ""
      } else if word.contains(":") {
        let parts = word.split(separator: ":").map { Int($0) ?? -1 } + [0]
        guard isDateOnly, (3...4).contains(parts.count) else { return false }
        time.hour = parts[0]
        time.minute = parts[1]
        time.second = parts[2]
        isDateOnly = false
        if rest.first == "." { rest = rest.dropFirst().drop(while: \.isNumeral) }
      } else if first.isNumeral {
        numbers.append(word)
      } else if !first.isAlphabetic {
        if numbers.count == 1 { marks.append(first) }
      } else if let index = Self.months.firstIndex(where: word.hasPrefix) {
        month = index + 1
      } else if word == "am" || word == "pm" {
        half = word
      } else if let named = SheetZone.named(word) {
        zone = named
      } else if !["t", "h", "st", "nd", "rd", "th", "at", "of"].contains(word),
        !CivilTime.weekdayNames.contains(where: { word.hasPrefix($0.lowercased()) })
      {
        return false
      }
    }
    var values = numbers.map { $0.count <= 4 ? Int($0) ?? 0 : 0 }
    if let year, values.count == (month == nil ? 2 : 1) { values.append(year) }
    if let month, values.count >= 2 { values.insert(month, at: 1) }
    // "7pm", "19.45" and "19h45"
    if isDateOnly, values.count == 5 || values.count == 4 && half != nil {
      time.hour = values[3]
      time.minute = values.count == 5 ? values[4] : 0
      isDateOnly = false
      values.removeSubrange(3...)
    }
    guard values.count == 3 else { return false }
    if let half { time.hour = time.hour % 12 + (half == "pm" ? 12 : 0) }
    if values[0] > 31 {
      values.reverse()
    } else {
      // Dots are written only where the day comes first.
      isNumeric = month == nil && (marks != "." || values[1] > 12)
    }
    time.day = values[0]
    time.month = values[1]
    time.year = values[2] + (values[2] < 70 ? 2000 : values[2] < 100 ? 1900 : 0)
    return true
  }
}
