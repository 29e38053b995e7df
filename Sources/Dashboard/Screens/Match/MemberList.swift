import OddsBoard
import TerminalKit

/// What each source calls a linked game, so that the user can check the link.
struct MemberList {
  let members: [Member]
  /// That of the screen.
  let title: String
  let calendar: Calendar

  /// A line for each, or where `height` is too little, as many as fit on two lines.
  func lines(width: Int, height: Int) -> [Text] {
    guard !members.isEmpty else { return [] }
    guard height > members.count else { return inBrief(width: width) }
    let nameWidth = min(34, members.map { Text($0.sourceName).width }.max() ?? 0)
    let rule = Text.rule(
      Text((" Linked from \(members.count) sources; ", .faint), ("U", .bold), (" splits ", .faint)), width: width)
    return [rule]
      + members.map { member in
        let facts = [calendar.text(for: member.fixture), member.isSwapped ? "sides swapped" : nil, member.outage?.name]
        return Text(" " + member.sourceName, .faint).fitted(to: nameWidth + 3) + Text(member.fixture.title)
          + Text("  " + facts.compactMap { $0 }.joined(separator: " · "), .faint)
      }
  }

  /// Sources that agree on the names are listed together.
  private func inBrief(width: Int) -> [Text] {
    let entries = members.map(\.fixture.title).distinct.map { listed in
      let venues = members.filter { $0.fixture.title == listed }.map {
        $0.sourceName.prefix { $0.isLetter || $0.isNumber || $0 == "-" }
      }

      return " \(venues.joined(separator: ", ")): \(listed == title ? "as above" : listed);"
    }
    let wrapped = Text.wrapping(String(entries.joined().dropLast()), .faint, to: width - 2)
    return wrapped.prefix(2).map { Text(" ") + $0 }
  }
}
