import OddsBoard

/// The words that tell one game of a series from the others.
extension Board {
  /// A larger board is a test of speed, and no league's.
  private static let mostToSearch = 5000

  /// " (day:2030-05-04)", to follow a game's title. It is empty where its teams meet only once on the board.
  package func tag(at slot: Slot) -> String {
    guard slotCount <= Self.mostToSearch, let fixture = self[slot].fixture else { return "" }
    let others = rematches(of: slot)
    guard !others.isEmpty else { return "" }
    let playsTwice = others.contains { self[$0].fixture?.day == fixture.day }
    return " (\(playsTwice ? idTerm(for: self[slot].key) : fixture.dayTerm))"
  }

  func idTerm(for match: MatchKey) -> String {
    let id = publicID(of: match).description
    return id.contains(where: \.isWhitespace) ? "id:\"\(id)\"" : "id:\(id)"
  }
}

extension Fixture {
  /// The local one.
  var day: Int { Day.number(of: start) }
  var dayTerm: String { "day:" + CivilTime(start, in: .local).dateText }
}
