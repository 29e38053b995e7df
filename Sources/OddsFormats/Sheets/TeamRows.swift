import OddsModel

/// Makes a row for each game of a sheet that has one for each team.
///
/// A team's row names its opponent, or else the opponent's own row is the next one.
struct TeamRows {
  private enum Venue { case home, away, neutral }

  /// A column that each side has. `other` is the opponent's, which is past the row's end if that is in the next row.
  private struct Sided {
    let own, other: Int?
  }

  private static let venues: [String: Venue] = byWord([
    .home: "h home vs vs. 1 true yes", .away: "v a away visitor road @ at 0 false no",
  ])

  /// Those of the games' rows.
  private(set) var headings: [Heading] = []
  private(set) var season: Season
  private let width: Int
  private let team: Int
  private let opponent, venue, rotation, date, ninthInning: Int?
  private var shared: [Int] = []
  private var sided: [Sided] = []
  /// The first row of a game whose second has not come.
  private var waiting: [String]?
  /// Whose row came first in the first game.
  private var leader: Venue?

  init?(_ titles: [Heading], season: Season) {
    // "At" is the away team only beside a home team, and a "Venue" is more often a ground.
    opponent = titles.column(.opponent)
    venue =
      titles.best { $0.role == .venue && $0.title.looseName != "venue" || ["at", "home"].contains($0.name.looseName) }
      ?? titles.best { ["venue", "location"].contains($0.name.looseName) }
      ?? opponent.flatMap { $0 > 1 && titles[$0 - 1].isUntitled ? $0 - 1 : nil }
    guard !titles.hasGames, opponent ?? venue != nil, let team = titles.best(where: \.isTeam) else { return nil }
    self.team = team
    self.season = season
    width = titles.count + 1
    date = titles.column(.date)
    rotation = opponent == nil ? titles.best { ["rot", "rotation"].contains($0.name.looseName) } : nil
    ninthInning = opponent == nil ? titles.best { $0.name == "9th" } : nil
    // A last column with no title is not in the header.
    arrange(Self.namingPrices(titles + [Heading("")]))
  }

  /// The sheet ended after half a game.
  var isUnfinished: Bool { waiting != nil }

  /// Nil for the first row of two.
  mutating func game(endingWith cells: [String]) throws(Mistake) -> [String]? {
    let row = (cells + repeatElement("", count: width)).prefix(width).map(\.self)
    if let opponent { return game(row, isHome: isHome(row, beside: opponent)) }
    guard let first = exchange(&waiting, with: row) else { return nil }
    guard areOneGame(first, row) else {
      throw Mistake("the row above, of \(first[team].quoted), is not followed by its opponent's")
    }
    waiting = nil
    leader = leader ?? [venue(of: first)].first { $0 != .neutral }
    return game(first + row, isHome: venue(of: first) == .home)
  }

  private func venue(of row: [String]) -> Venue {
    // Where "@" marks a game away, nothing marks one at home.
    venue.flatMap { row[$0].isEmpty ? .home : Self.venues[row[$0].lowercased()] } ?? .neutral
  }

  /// With no word on it, both teams' rows must still make the same game.
  private func isHome(_ row: [String], beside opponent: Int) -> Bool {
    venue(of: row) == .neutral ? row[team] < row[opponent] : venue(of: row) == .home
  }

  /// One row that is missing must not pair off all the rest wrongly.
  private func areOneGame(_ first: [String], _ second: [String]) -> Bool {
    let venues = Set([first, second].map(venue(of:)))
    let numbers = [first, second].compactMap { Cell($0, rotation)?.number }
    guard venues == [.home, .away] || venues == [.neutral] && numbers.count == 2, first[team] != second[team],
      date.map({ first[$0] == second[$0] }) ?? true
    else { return false }
    // A game's rotation numbers are an odd one and the next.
    guard numbers.count < 2 else { return (numbers[0] / 2).rounded(.up) == (numbers[1] / 2).rounded(.up) }
    return leader ?? venue(of: first) == venue(of: first)
  }

  private mutating func game(_ cells: [String], isHome: Bool) -> [String] {
    var cells = cells
    if let date, let whole = season.date(cells[date]) { cells[date] = whole }
    let sides = sided.flatMap { isHome ? [$0.own, $0.other] : [$0.other, $0.own] }
    // The visitors bat in every inning that is played.
    let isCutShort = ninthInning.map { cells[$0 + (isHome ? width : 0)].lowercased() == "x" } ?? false
    return shared.map { cells[$0] } + sides.map { $0.map { cells[$0] } ?? "" } + [isCutShort ? "shortened" : ""]
  }

  /// A column with no title after a line has its prices.
  private static func namingPrices(_ titles: [Heading]) -> [Heading] {
    zip([nil] + titles.map(Optional.some), titles).map { before, heading in
      guard let before, case .line = before.role, heading.isUntitled else { return heading }
      return Heading("\(before.title) odds", as: "\(before.name) odds")
    }
  }

  private mutating func arrange(_ titles: [Heading]) {
    let opponents = titles.map { $0.role == .opponent ? titles[team].name.looseName : Self.opponents($0.name) }
    var sidedHeadings: [Heading] = []
    for (index, heading) in titles.enumerated() where index != venue && !heading.isUntitled {
      if let own = opponents[index], titles.contains(where: { $0.name.looseName == own }) { continue }
      if index == rotation || opponents[index] != nil || Self.isOfGame(heading) {
        shared.append(index)
        headings.append(index == rotation ? Heading(heading.title, role: .gameNumber) : heading)
        continue
      }
      let other = opponent == nil ? index + width : opponents.firstIndex(of: heading.name.looseName)
      sided.append(Sided(own: index, other: other))
      // The over is in the visitors' row.
      let sides = heading.words.has(.total) && opponent == nil ? ["under", "over"] : ["home", "away"]
      sidedHeadings += sides.map { heading.read(as: "\($0) \(heading.name)") }
    }
    headings += sidedHeadings + [Heading("", role: ninthInning == nil ? .ignored : .field(.ending))]
  }

  /// The "moneyline" of "opponentMoneyLine".
  private static func opponents(_ name: String) -> String? {
    let pieces = HeadingWords.pieces(ofTitle: name)
    let rest = pieces.filter { !["opponent", "opp"].contains($0.lowercased()) }
    return rest.count < pieces.count ? rest.joined().looseName : nil
  }

  private static func isOfGame(_ heading: Heading) -> Bool {
    switch heading.role {
    case .field(.score), .field(.teamA), .field(.teamB): false
    case .field, .date, .taken, .overtime, .ignored, .line(.total, _), .price(.total, _): true
    default: false
    }
  }
}
