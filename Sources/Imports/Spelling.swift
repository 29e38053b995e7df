import OddsFormats

/// How one sheet writes its dates, amounts and odds. What a cell leaves in doubt, the rest of its column decides.
final class Spelling {
  typealias Time = (time: Instant, isDateOnly: Bool, clock: Instant)

  /// Betfair writes them in the account's language.
  private static let months = [
    "gen": "jan", "fev": "feb", "abr": "apr", "mag": "may", "mai": "may", "giu": "jun", "lug": "jul", "ago": "aug",
    "set": "sep", "ott": "oct", "out": "oct", "dic": "dec", "dez": "dec",
  ]

  private static let years = 1970...2199

  let zone: Zone
  private let order: DateOrder?
  /// Nil where no number shows it.
  private let hasDecimalComma: Bool?
  /// What a number with no sign is. Nil where the column leaves that in doubt.
  private let format: OddsFormat?
  /// A log has the same few prices all through, and the same day on many rows running.
  private var prices: [String: Double] = [:]
  private var lastTime: (text: String, time: Time)?

  /// Each list has all the cells of its kind. It throws where dates could be read either way.
  init(
    of shape: Shape, dates: some Sequence<String>, amounts: some Sequence<String>, odds: some Sequence<String>,
    options: BetSheet.Options
  ) throws(Mistake) {
    zone = options.reading.zone ?? shape.zone
    var order = options.reading.dateOrder
    var doubtful: String?
    // One that starts with its year leaves no doubt.
    for text in dates where order == nil && !text.utf8.prefix(4).allSatisfy({ $0 &- 48 < 10 }) {
      let date = Self.date(text)
      order = date?.provenOrder
      if date?.isAmbiguous == true { doubtful = doubtful ?? text }
    }
    if order == nil, let doubtful {
      // A spreadsheet that has rewritten an American tracker's times has dropped their zone too.
      guard shape == .pikkit || shape == .oddsJam, doubtful.uppercased().hasSuffix("T") else {
        throw Mistake(ambiguousDate: doubtful)
      }
      order = .mdy
    }
    self.order = order
    hasDecimalComma =
      amounts.lazy.compactMap(Self.showsDecimalComma).first { _ in true }
      ?? odds.lazy.compactMap(Self.showsDecimalComma).first { _ in true }
    format = shape.oddsFormat ?? options.odds ?? Self.format(of: odds)
  }

  /// `clock` is the same in every zone, so that a bet is known again wherever it is imported.
  func time(_ text: String) throws(Mistake) -> Time {
    if let lastTime, lastTime.text == text { return lastTime.time }
    guard let date = Self.date(text), let time = date.instant(in: order ?? .dmy, zone: zone),
      let clock = date.instant(in: order ?? .dmy, zone: .utc), Self.years.contains(CivilTime(clock).year)
    else {
      let hint = order.map { " with the \($0 == .dmy ? "day" : "month") first, as the others have it" } ?? ""
      throw Mistake("\(text.quoted) is no date" + hint)
    }
    lastTime = (text, (time, date.isDateOnly, clock))
    return (time, date.isDateOnly, clock)
  }

  /// "-$1,234.50", "(12.00)" or "4,50 €".
  func amount(_ text: String) throws(Mistake) -> Money {
    // Only "1.234" may mean something else.
    if let number = Double(plain: text), hasDecimalComma == false || text.utf8.dropLast(3).last != UInt8(ascii: ".") {
      return Money(number, in: nil)
    }
    let isBracketed = text.hasPrefix("(") && text.hasSuffix(")")
    let bare = text.dropFirst(isBracketed ? 1 : 0).dropLast(isBracketed ? 1 : 0).filter { !$0.isWhitespace }
    let sign = String(bare.filter { !$0.isNumber && !"+-.,".contains($0) })
    let currency = sign.count == 3 || !sign.allSatisfy(\.isLetter) ? Currency(sign: sign) : nil
    // So accountants write nothing.
    if sign == "$" || currency != nil, bare.dropFirst(sign.count) == "-" { return Money(0, in: currency) }
    let digits = bare.split(separator: sign.isEmpty ? " " : sign)
    guard sign.isEmpty || sign == "$" || currency != nil, digits.count(where: { $0.contains(where: \.isNumber) }) == 1,
      let number = try number(digits.joined())
    else { throw Mistake("\(text.quoted) is no amount of money") }
    return Money(isBracketed ? -number.magnitude : number, in: currency)
  }

  /// As decimal odds.
  func odds(_ text: String) throws(Mistake) -> Double {
    if let odds = prices[text] { return odds }
    let odds = try read(odds: text)
    prices[text] = odds
    return odds
  }

  private func read(odds text: String) throws(Mistake) -> Double {
    let isSigned = text.utf8.first.map("+-".utf8.contains) == true
    let mayHaveThousands = hasDecimalComma != true && text.utf8.dropLast(3).last == UInt8(ascii: ",")
    let hasThousands = mayHaveThousands && format == .american
    guard !isSigned,
      let number = Double(plain: text) ?? Double(plain: text.replacing(",", with: hasThousands ? "" : "."))
    else {
      // "+4.5" is a line.
      guard let price = Price(text: text),
        !isSigned || text.count(where: \.isNumber) >= 3 && Double(plain: text)?.magnitude ?? 100 >= 100
      else { throw Mistake("\(text.quoted) is no price") }
      return price.exact
    }
    let odds: Double? =
      switch format {
      case .decimal: number
      case .american where number >= 100: 1 + number / 100
      case .cents, .percent: 100 / number
      // No price in another format is so small, or has such a fraction.
      default: (number < 20 || number != number.rounded()) && !mayHaveThousands ? number : nil
      }
    guard let odds else {
      throw Mistake("the price \(text.quoted) could be in several formats; add --odds american, decimal or cents")
    }
    guard odds > 1 else { throw Mistake("\(text.quoted) is no price") }
    return odds
  }

  private func number(_ text: String) throws(Mistake) -> Double? {
    guard let isComma = Self.showsDecimalComma(text) ?? hasDecimalComma ?? (text.contains(".") ? nil : false) else {
      throw Mistake("\(text.quoted) could have thousands or decimals; write it with two decimals")
    }
    let parts = text.split(separator: isComma ? "," : ".", omittingEmptySubsequences: false)
    let groups = parts[0].split(separator: isComma ? "." : ",", omittingEmptySubsequences: false)
    guard parts.count <= 2, groups.dropFirst().allSatisfy({ $0.count == 3 }) else { return nil }
    return Double(plain: ([groups.joined()] + parts.dropFirst().map(String.init)).joined(separator: "."))
  }

  /// Nil for "1.234", "1,234" and a whole number.
  private static func showsDecimalComma(_ text: String) -> Bool? {
    let number = text.utf8.filter { $0 &- 48 < 10 || ".,".utf8.contains($0) }
    let marks = number.indices.filter { number[$0] &- 48 >= 10 }
    guard let last = marks.last else { return nil }
    let isComma = number[last] == UInt8(ascii: ",")
    if marks.count > 1 { return number[marks[0]] == number[last] ? !isComma : isComma }
    let mayGroup = number.count - last == 4 && (1...3).contains(last) && number[0] != UInt8(ascii: "0")
    return mayGroup ? nil : isComma
  }

  /// A spreadsheet drops the plus, so "150" is American beside a sign, or among its like. Among decimal prices it
  /// may be either, and a column of whole numbers under 100 may be cents.
  private static func format(of odds: some Sequence<String>) -> OddsFormat? {
    var (hasLarge, hasSmall, hasFraction) = (false, false, false)
    for text in odds {
      if text.utf8.first.map("+-".utf8.contains) == true { return .american }
      guard let number = Double(withPointOrComma: text) else { continue }
      if number >= 100 { hasLarge = true } else { hasSmall = true }
      hasFraction = hasFraction || number != number.rounded() || number < 10
    }
    return hasLarge ? (hasSmall ? nil : .american) : hasFraction ? .decimal : nil
  }

  private static func date(_ text: String) -> SheetDate? {
    if let date = SheetDate(text) { return date }
    let lower = text.lowercased()
    return months.first { lower.contains($0.key) }.flatMap { SheetDate(lower.replacing($0.key, with: $0.value)) }
  }
}

extension Double {
  /// With either mark before its decimals, and none between its thousands.
  init?(withPointOrComma text: String) {
    self.init(plain: text.utf8.contains(UInt8(ascii: ",")) ? text.replacing(",", with: ".") : text)
  }
}
