import OddsModel

/// Why two fixtures may be one game.
package struct Likeness: Sendable {
  /// Both names fit, and neither is taken on the word of the other.
  package var isFull: Bool
  /// Nil where neither order fits better. It is then never linked, but it is still a rival to other candidates.
  package var isSwapped: Bool?
  var timing: Start.Agreement
  /// The starts leave no room for a second game between the same sides.
  var isOnlyMeeting: Bool

  /// The starts are near enough for them to be linked, were there no rival.
  package var isOnTime: Bool { isOnlyMeeting && timing > .loose }
}

extension Game {
  package func likeness(to other: Game) -> Likeness? {
    guard field == nil, other.field == nil else { return likeness(toField: other) }
    guard let both = competition.merged(with: other.competition),
      let timing = start.agreement(with: other.start, in: both)
    else { return nil }
    var straight = evidence(other.a, other.b, in: both, timing: timing)
    var crossed = evidence(other.b, other.a, in: both, timing: timing)
    if max(straight, crossed) == .none, timing == .exact, hasRenamedOpponent(in: other, both) { straight = .oneFits }
    if max(straight, crossed) == .oneFits, competition.mayBeAnotherDivision(than: other.competition) {
      (straight, crossed) = (.none, .none)
    }
    guard max(straight, crossed) > .none || sharesClub(with: other, in: both) else { return nil }
    return Likeness(
      isFull: max(straight, crossed) >= .bothFit, isSwapped: straight == crossed ? nil : crossed > straight,
      timing: timing, isOnlyMeeting: timing == .exact || !both.hasRematches)
  }

  /// Venues differ by weeks on when a future settles.
  private func likeness(toField other: Game) -> Likeness? {
    guard let field, let theirs = other.field, field.title == theirs.title, field.isEachWay == theirs.isEachWay,
      field.future ?? theirs.future == theirs.future ?? field.future,
      field.winners ?? theirs.winners == theirs.winners ?? field.winners,
      let both = competition.merged(with: other.competition),
      field.future ?? theirs.future != nil
        || [.exact, .sameDay].contains(start.agreement(with: other.start, in: both))
    else { return nil }
    return Likeness(isFull: true, isSwapped: false, timing: .exact, isOnlyMeeting: true)
  }

  /// Whether two fixtures that were not found alike could still not share a row.
  func contradicts(_ other: Game, isSwapped: Bool) -> Bool {
    guard let both = competition.merged(with: other.competition),
      let timing = start.agreement(with: other.start, in: both), timing > .distant
    else { return true }
    let (first, second) = isSwapped ? (other.b, other.a) : (other.a, other.b)
    // "New York" fits both the Mets and the Yankees, and must not bring them together.
    return [NameFit(a, first, in: both), NameFit(b, second, in: both)].contains {
      $0 == .clash || $0 == .overlapping && !both.hasLooseNames
    }
  }

  /// By the names alone. One name that fits is enough, as the user vouches for the game.
  func isSwapped(against other: Game) -> Bool? {
    guard field == nil, other.field == nil else { return field != nil && other.field != nil ? false : nil }
    let both = competition.merged(with: other.competition) ?? competition
    func fits(_ first: TeamName, _ second: TeamName) -> (NameFit, NameFit) {
      let fits = [NameFit(a, first, in: both), NameFit(b, second, in: both)].map { max($0, .unrelated) }
      return (min(fits[0], fits[1]), max(fits[0], fits[1]))
    }
    let straight = fits(other.a, other.b)
    let crossed = fits(other.b, other.a)
    // An order must be no worse by either of its names.
    if straight != crossed, straight.0 >= crossed.0, straight.1 >= max(crossed.1, .abbreviated) { return false }
    if straight != crossed, crossed.0 >= straight.0, crossed.1 >= max(straight.1, .abbreviated) { return true }
    return nil
  }

  /// False where a shorter name is another team's, as Ireland is not Northern Ireland.
  package func mayCall(_ side: Selection, _ name: String) -> Bool { fit(of: name, to: side) != .clash }

  /// It is only another spelling: "Man Utd", or "Arsenal FC".
  package func isName(_ name: String, of side: Selection) -> Bool { fit(of: name, to: side) == .identical }

  private func fit(of name: String, to side: Selection) -> NameFit {
    var named = competition
    let team = TeamName(name, in: &named)
    guard named.isWomens == competition.isWomens, [0, competition.ageLimit].contains(team.ageLimit) else {
      return .clash
    }
    return NameFit(team, side == .teamA ? a : b, in: competition)
  }

  private enum Evidence: Comparable {
    case none, oneFits, bothFit, bothIdentical
  }

  private func evidence(_ first: TeamName, _ second: TeamName, in both: Competition, timing: Start.Agreement)
    -> Evidence
  {
    guard a.initials & first.initials != 0, b.initials & second.initials != 0 else { return .none }
    let fitOfA = NameFit(a, first, in: both)
    guard fitOfA > .unrelated else { return .none }
    let fitOfB = NameFit(b, second, in: both)
    let (worse, better) = (min(fitOfA, fitOfB), max(fitOfA, fitOfB))
    if worse >= .contained { return worse == .identical ? .bothIdentical : .bothFit }
    return better >= .contained && Self.isVouchedFor(worse, in: both, timing: timing) ? .oneFits : .none
  }

  /// A club that plays someone else at about this time is not the renamed club of another candidate.
  private func sharesClub(with other: Game, in both: Competition) -> Bool {
    func isShared(_ name: TeamName) -> Bool {
      name.code == other.a.code && name.squad == other.a.squad
        || name.code == other.b.code && name.squad == other.b.squad
    }
    return both.isDomestic && (isShared(a) || isShared(b))
  }

  /// One club of one country, on the same side at the same time, against names that have nothing in common.
  private func hasRenamedOpponent(in other: Game, _ both: Competition) -> Bool {
    guard a.code == other.a.code || b.code == other.b.code, competition.isDomestic, other.competition.isDomestic,
      !both.isPersonal
    else { return false }
    let fits = (NameFit(a, other.a, in: both), NameFit(b, other.b, in: both))
    return fits == (.identical, .unrelated) || fits == (.unrelated, .identical)
  }

  /// A team plays one game at a time, so a name that fits can stand in for one that does less well.
  private static func isVouchedFor(_ worse: NameFit, in both: Competition, timing: Start.Agreement) -> Bool {
    guard timing == .exact || timing == .sameDay && !both.hasRematches, !both.isPersonal else { return false }
    return worse == .abbreviated || worse == .overlapping && both.hasLooseNames
  }
}
