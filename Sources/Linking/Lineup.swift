import OddsModel

/// The runners of a row, and what each of its sources calls them. A name that is in doubt stays a runner of its own.
package struct Lineup: Sendable {
  /// What is left of a field depends on what each source lists, so no two of these are one bet.
  private static let catchAlls: Set = [
    "other", "others", "anyother", "anyotherteam", "anyotherplayer", "field", "thefield", "therest", "tie",
    "tiecowinners",
  ]

  /// Countries whose two names share too little for any rule.
  private static let countries = [
    "cotedivoire": "ivorycoast", "korearepublic": "southkorea", "korea": "southkorea", "koreadpr": "northkorea",
    "caboverde": "capeverde", "iriran": "iran", "chinapr": "china", "holland": "netherlands",
  ]

  package let field: Field
  /// One for each of its runners.
  package let bets: [Bet]
  /// For each list, in the order that they were given: the row's bet for each of its own, and the reverse.
  private var inRow: [[Bet: Bet]], inList: [[Bet: Bet]]
  private let places: [Bet: Int]

  /// The fullest list leads, and only its runners are known to differ from each other.
  package init(_ lists: [(source: String, field: Field)], of fixture: Fixture) {
    let competition = fixture.competition
    let hasClubs =
      competition.circuit != nil || competition.sport == .soccer && fixture.league?.letters.hasSuffix("league") == true
    func rank(_ list: Int) -> (Int, Int) { (lists[list].field.isComplete ? 1 : 0, lists[list].field.runners.count) }
    let order = lists.indices.sorted { rank($0) > rank($1) }
    var runners: [Field.Runner] = []
    (inRow, inList) = (lists.map { _ in [:] }, lists.map { _ in [:] })
    for list in order {
      let own = lists[list].field.runners
      let names = own.map { Self.usualName($0.name, in: competition) }
      let partners = Self.partners(of: names, among: runners.map(\.name), in: competition, hasClubs: hasClubs)
      var taken = Set(runners.map(\.name.letters))
      for (place, var runner) in own.enumerated() {
        if let partner = partners[place] {
          runners[partner].take(runner)
        } else {
          let spellings = [names[place], runner.name, "\(runner.name) (\(lists[list].source))"]
          runner.name = spellings.first { !taken.contains($0.letters) } ?? "\(runner.name) (\(list + 1))"
          runner.isUnmatched = runner.isUnmatched || list != order[0]
          taken.insert(runner.name.letters)
          runners.append(runner)
        }
        let (bet, named) = (
          Bet(runner: own[place].name), Bet(runner: runners[partners[place] ?? runners.count - 1].name)
        )
        (inRow[list][bet], inList[list][named]) = (named, bet)
      }
    }
    var field = lists[order[0]].field.with(runners: runners)
    field.settles = field.settles ?? lists.lazy.compactMap(\.field.settles).first
    self.field = field
    bets = runners.map { Bet(runner: $0.name) }
    places = Dictionary(zip(bets, bets.indices)) { first, _ in first }
  }

  package func runner(of bet: Bet) -> Field.Runner? { places[bet].map { field.runners[$0] } }

  /// The row's bet for one of a list's. With no list, it may be under any name.
  package func named(_ bet: Bet, inList list: Int?) -> Bet {
    if let list { return inRow[list][bet] ?? bet }
    return places[bet] != nil ? bet : inRow.lazy.compactMap { $0[bet] }.first ?? bet
  }

  /// Nil where that name is another runner's in the list.
  package func spelling(of bet: Bet, inList list: Int) -> Bet? {
    inList[list][bet] ?? (inRow[list][bet] == nil ? bet : nil)
  }

  /// All that the sources call it.
  package func spellings(of bet: Bet) -> [String] { inList.compactMap { $0[bet]?.subject } }

  private static func usualName(_ name: String, in competition: Competition) -> String {
    competition.majorLeague.map { Franchise.fullName(for: name, in: $0) } ?? name
  }

  /// For each name, the place of the one that is the same runner. The surest kind of fit is tried first.
  private static func partners(of names: [String], among others: [String], in competition: Competition, hasClubs: Bool)
    -> [Int?]
  {
    var partners = [Int?](repeating: nil, count: names.count)
    var free = Set(others.indices.filter { !catchAlls.contains(others[$0].letters) })
    func pair<Name>(by read: (String) -> Name?, where fits: (Name, Name) -> Bool) {
      let theirs = free.compactMap { place in read(others[place]).map { (place: place, name: $0) } }
      guard !theirs.isEmpty else { return }
      let found = names.indices.filter { partners[$0] == nil && !catchAlls.contains(names[$0].letters) }.map { place in
        (place: place, fits: read(names[place]).map { own in theirs.filter { fits(own, $0.name) }.map(\.place) } ?? [])
      }
      for (place, fits) in found where fits.count == 1 && found.count(where: { $0.fits.contains(fits[0]) }) == 1 {
        partners[place] = free.remove(fits[0])
      }
    }
    pair(by: { countries[$0.letters] ?? $0.letters }, where: ==)
    if competition.sport == .racing {
      pair(by: { String($0.drop { !$0.isLetter }).letters }, where: { $0 == $1 && !$0.isEmpty })
    } else if competition.isPersonal {
      pair(by: PlayerName.init, where: { $0.mayBe($1) })
    } else {
      func team(_ name: String) -> TeamName? {
        var stated = competition
        return TeamName(name, in: &stated)
      }
      pair(by: team) { NameFit($0, $1, in: competition) == .identical }
      // With no opponent to bear it out, a shorter name is enough only for a club: Guinea is not Equatorial Guinea.
      guard hasClubs else { return partners }
      pair(by: team) { NameFit($0, $1, in: competition) >= .contained }
      // Initials such as PSG. Those of a college may be several others'.
      guard competition.circuit != .college else { return partners }
      pair(by: team) { min($0.parts.count, $1.parts.count) == 1 && NameFit($0, $1, in: competition) == .abbreviated }
    }
    return partners
  }
}

extension Field.Runner {
  /// One source may know before another that it is out.
  fileprivate mutating func take(_ other: Field.Runner) {
    if status == .active { status = other.status }
    factor = factor ?? other.factor
    removedAt = removedAt ?? other.removedAt
    startingPrice = startingPrice ?? other.startingPrice
  }
}
