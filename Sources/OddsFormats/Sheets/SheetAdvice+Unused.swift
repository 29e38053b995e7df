import OddsModel

/// The columns of prices, lines, scores and times that a sheet has and the board does not.
extension SheetAdvice {
  private enum Content: String, CaseIterable {
    case odds, lines, scores, times
  }

  /// One warning for each kind of content.
  var unusedColumns: [String] {
    let used = layout.usedColumns
    let unused = Dictionary(grouping: layout.headings.indices.filter { !used.contains($0) }, by: content)
    return Content.allCases.compactMap { content in
      guard let columns = unused[content] else { return nil }
      return "the \(content.rawValue) in \(titles(of: columns)); "
        + (content == .lines ? "a line is read only with its prices. " : "")
        + "--columns says what a column means, or ignore=COLUMN to pass over it"
    }
  }

  private func content(of column: Int) -> Content? {
    let heading = layout.headings[column]
    let words = heading.words
    guard !words.has(.id) else { return nil }
    let remarks = words.rest.map(\.looseName)
    let isFigures = most(of: column) { $0.line != nil }
    let namesTime = [.date, .clock, .start, .updated, .taken].contains(where: words.has) || heading.zone != nil
    if ["timezone", "tz"].contains(heading.name.looseName), most(of: column, fit: { _ in true }) { return .times }
    if most(of: column, fit: { $0.isTimeOfDay || namesTime && $0.number == nil && $0.instant != nil }) { return .times }
    if case .score = heading.role { return isFigures ? .scores : nil }
    // With two strange words, as in "total_rounds_fought", it counts something else.
    let namesLine = [.line, .spread, .total, .close].contains(where: words.has) && remarks.count < 2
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
