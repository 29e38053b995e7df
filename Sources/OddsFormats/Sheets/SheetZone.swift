import OddsModel
import Platform

/// The zone that a title or a cell names.
enum SheetZone {
  /// People write EST and CET all the year round.
  private static let names: [String: Zone] = byWord([
    .local: "local",
    .utc: "utc gmt z",
    .britain: "uk bst london",
    .newYork: "et est edt eastern",
    .region("America/Chicago"): "ct cst cdt central",
    .region("America/Denver"): "mt mst mdt mountain",
    .region("America/Los_Angeles"): "pt pst pdt pacific",
    .region("Europe/Berlin"): "cet cest",
    .region("Europe/Athens"): "eet eest",
    .region("Europe/Moscow"): "msk",
    .fixed(.hours(9)): "jst kst",
  ])

  static func named(_ word: Substring) -> Zone? { names[word.lowercased()] }

  /// The zone in "Time (ET)" or "Start UTC+2", and the title without it.
  static func split(_ title: String) -> (zone: Zone, rest: String)? {
    if let sign = title.lastIndex(where: "+-−".contains), named(title[..<sign].trimmed.suffix(3)) == .utc,
      let offset = offset(title[sign...])
    {
      return (.fixed(offset), String(title[..<sign]))
    }
    var words = HeadingWords.pieces(ofTitle: title)
    // "Est. start" is an estimate.
    guard let place = words.lastIndex(where: { named($0) != nil }), place > 0 || words[0].lowercased() != "est",
      let zone = named(words.remove(at: place))
    else { return nil }
    return (zone, words.joined(separator: " "))
  }

  /// "+2", "-05:00" or "+0530".
  private static func offset(_ text: Substring) -> Interval? {
    let parts = text.split { !$0.isNumber }.compactMap { UInt16($0) }
    guard let first = parts.first else { return nil }
    let (hours, minutes) = first >= 100 ? (first / 100, first % 100) : (first, parts.dropFirst().first ?? 0)
    guard hours <= 14, minutes < 60 else { return nil }
    return .minutes(Double(hours * 60 + minutes) * (text.first == "+" ? 1 : -1))
  }
}

extension Zone {
  /// What `--zone` says: "ET", "UTC+2" or "Australia/Sydney".
  package init(named name: String) throws(Mistake) {
    if let zone = SheetZone.named(name[...]) {
      self = zone
    } else if let (zone, rest) = SheetZone.split(name), SheetZone.named(rest[...]) == .utc {
      self = zone
    } else if isKnownZone(name) {
      self = .region(name)
    } else {
      throw Mistake("unknown zone \(name.quoted); write it as ET, UTC+2 or Australia/Sydney")
    }
  }
}
