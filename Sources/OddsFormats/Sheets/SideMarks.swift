import OddsModel

/// The words by which a sheet with no home side tells its two sides apart, as "R_fighter" and "B_fighter" do.
struct SideMarks {
  private static let all = [
    SideMarks(first: ["winner", "w"], second: ["loser", "l"], isFirstWinner: true),
    SideMarks(first: ["red", "r"], second: ["blue", "b"]),
    SideMarks(first: ["favorite", "favourite", "fav"], second: ["underdog", "dog"]),
    SideMarks(first: ["a"], second: ["b"]),
  ]

  private let first, second: [String]
  private(set) var isFirstWinner = false

  /// Those that name the sheet's teams, and its headings with them read as home and away.
  static func find(in headings: [Heading]) -> (marks: SideMarks, headings: [Heading])? {
    for marks in all {
      let names = marks.names(in: headings)
      let renamed = zip(headings, names).map { heading, name in
        // "Winner" is a native name too, but of a result.
        guard let name, !heading.isChosen, !heading.isNative || heading.role == .field(.winner) else { return heading }
        return heading.read(as: name)
      }
      // Beside other columns of teams, a winner's price may be either's.
      guard let teams = renamed.teamColumns, teams.allSatisfy({ names[$0] != nil }),
        !headings.hasGames || headings.teamColumns == teams
      else { continue }
      return (marks, renamed)
    }
    return nil
  }

  /// Nil for a result that is neither of these words.
  func side(named name: String) -> Selection? {
    first.contains(name) ? .teamA : second.contains(name) ? .teamB : nil
  }

  /// A name for each title that has a twin for the other side.
  private func names(in headings: [Heading]) -> [String?] {
    let marked = headings.map(split)
    return marked.map { own in
      guard let own, marked.contains(where: { $0?.side == own.side.opposite && $0?.rest == own.rest }) else {
        return nil
      }
      return "\(own.side == .teamA ? "home" : "away") \(own.rest)".trimmed
    }
  }

  private func split(_ heading: Heading) -> (side: Selection, rest: String)? {
    var pieces = HeadingWords.pieces(ofTitle: String(heading.name.prefix(100)))
    // "W1" and "L2" are the games of a set.
    guard !pieces.contains(where: { $0.count == 1 && $0.allSatisfy(\.isNumber) }) else { return nil }
    for place in pieces.indices {
      guard let side = side(named: pieces[place].lowercased()) else { continue }
      // A letter alone is more likely a cell of some row above the header.
      guard pieces.remove(at: place).count > 1 || !pieces.isEmpty else { return nil }
      return (side, pieces.joined(separator: " "))
    }
    return nil
  }
}
