import OddsModel

/// The runners of a row, and what each of its sources calls them. A name that is in doubt stays a runner of its own.
package struct Lineup: Sendable {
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
      let partners = RunnerPairing(names, with: runners.map(\.name), in: competition, hasClubs: hasClubs).partners
      var taken = Set(runners.map(\.name.letters))
      for (place, var runner) in own.enumerated() where partners[place] != nil || runners.count < Limits.runners {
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
