import OddsModel

/// How the teams of a match that is listed again stand to those that its quotes were made for.
package enum Sides {
  case same, exchanged, anotherGame

  package init(of new: Fixture, after old: Fixture) { self.init(of: new.teams, after: old.teams) }

  package init(of new: Teams, after old: Teams) {
    if new == old {
      self = .same
    } else if new == Teams(old.teamB, old.teamA) {
      self = .exchanged
    } else {
      self = Self.byLooseNames(of: new, after: old)
    }
  }

  /// Nil for another game.
  package var isSwapped: Bool? { self == .anotherGame ? nil : self == .exchanged }

  private static func byLooseNames(of new: Teams, after old: Teams) -> Sides {
    let fitsStraight = isSameTeam(new.teamA, old.teamA) && isSameTeam(new.teamB, old.teamB)
    let fitsCrossed = isSameTeam(new.teamA, old.teamB) && isSameTeam(new.teamB, old.teamA)
    guard fitsStraight, fitsCrossed else { return fitsStraight ? .same : fitsCrossed ? .exchanged : .anotherGame }
    // One name is part of the other, and only the linker knows that Kansas is not Kansas State.
    let fixtures = [new, old].map { Fixture(teamA: $0.teamA, teamB: $0.teamB, start: Instant(microseconds: 0)) }
    return Linker.areSwapped(fixtures[0], fixtures[1]).map { $0 ? .exchanged : .same } ?? .anotherGame
  }

  /// Each word of the shorter name starts a word of the longer: "Man City" and "Manchester City FC".
  private static func isSameTeam(_ first: String, _ second: String) -> Bool {
    if let areOne = Franchise.areOne(first, second) { return areOne }
    let names = [first, second].map(\.parts).sorted { $0.count < $1.count }
    func fits(_ a: String, _ b: String) -> Bool {
      a == b || a.first?.isLetter == true && (a.hasPrefix(b) || b.hasPrefix(a))
    }
    return !names[0].isEmpty && names[0].allSatisfy { word in names[1].contains { fits(word, $0) } }
  }
}
