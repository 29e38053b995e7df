import OddsModel

/// The columns of prices, lines, scores and times that a sheet has and the board does not.
extension SheetAdvice {
  private enum Content: String, CaseIterable {
    case odds, lines, scores, times
  }

  private static let mostNamed = 30

  /// One warning for each kind of content.
  var unusedColumns: [String] {
    guard layout.footballData == nil else { return [] }
    let used = layout.usedColumns
    let unused = Dictionary(grouping: layout.headings.indices.filter { !used.contains($0) }, by: content)
    return Content.allCases.compactMap { content in
      guard let titles = unused[content]?.map({ layout.headings[$0].title.quoted }) else { return nil }
      let names = titles.prefix(Self.mostNamed).joined(separator: ", ")
      return "the \(content.rawValue) in \(names)\(titles.count > Self.mostNamed ? " and more" : ""); "
        + (content == .lines ? "a line is read only with its prices. " : "")
        + "--columns says what a column means, or ignore=COLUMN to pass over it"
    }
  }

  private func content(of column: Int) -> Content? {
    let heading = layout.headings[column]
    let words = HeadingWords(String(heading.title.prefix(100)))
    let remarks = words.rest.map(\.looseName)
    let isFigures = most(of: column) { $0.line != nil }
    let namesTime = [.date, .clock, .start, .updated, .taken].contains(where: words.has) || heading.zone != nil
    if most(of: column, fit: { $0.isTimeOfDay || namesTime && $0.number == nil && $0.instant != nil }) { return .times }
    if case .score = heading.role { return isFigures ? .scores : nil }
    let namesLine = [.line, .spread, .total].contains(where: words.has)
    let namesScore = words.has(.score) && !words.has(.total) || remarks.contains { ["result", "final"].contains($0) }
    if most(of: column, fit: { Score($0.scoreParts) != nil }) { return .scores }
    if namesScore, most(of: column, fit: { $0.number.flatMap(Int.init(exactly:)) != nil }) { return .scores }
    let namesSide = words.has(.over) != words.has(.under)
    if holdsOdds(column) || namesSide && most(of: column, fit: { $0.price != nil }) { return .odds }
    return namesLine && isFigures && !layout.isFinalTotal(column, in: rows) ? .lines : nil
  }
}

extension Cell {
  /// "19:05" or "7:05 PM", but not the "2:1" of a score.
  fileprivate var isTimeOfDay: Bool {
    guard let text = string, text.split(separator: ":").dropFirst().first?.prefix(while: \.isNumber).count == 2 else {
      return false
    }
    return SheetDate("2000-01-01 " + text) != nil
  }
}
