import Linking
import OddsModel

/// Splitting a row, and joining two.
extension DashboardState {
  mutating func offerSplit() {
    guard let subject = linkableSubject() else { return }
    guard !subject.members.isEmpty else { return say("This row has one source; J joins it to another") }
    prompt(.split(subject, venues: subject.keys.map { page.sources[$0.source].source.venue }))
  }

  /// The first press marks a row, and the second asks about the pair.
  mutating func offerJoin() {
    guard let second = linkableSubject() else { return }
    guard let first = joining.take() else {
      joining = second
      mode = .tab
      return
    }
    guard first.key != second.key else { return }
    if let shared = first.keys.first(where: { key in second.keys.contains { $0.source == key.source } }) {
      return say("\(page.sources[shared.source].source.name) lists these as two games, so they cannot be joined")
    }
    prompt(.join(first, second, isSwapped: Linker.areSwapped(first.fixture, second.fixture) ?? false))
  }

  /// `typed` is the number of the member that leaves, or nothing for all of them.
  mutating func split(_ row: Subject, typed: String) throws(Mistake) {
    var leaving = row.keys
    if !typed.isEmpty {
      guard let number = Int(typed), (1...leaving.count).contains(number) else {
        throw Mistake("type 1 to \(leaving.count), or nothing for all")
      }
      leaving = [leaving[number - 1]]
    }
    say("Split, and remembered; J joins rows again")
    let pairs = leaving.flatMap { key in row.keys.filter { $0 != key }.map { (key, $0) } }
    effects.append(.link(pairs.map { LinkChoice(first: $0, second: $1, verdict: .apart) }))
  }

  /// Every pair is named, so that the join holds whichever of the sources are there next time.
  mutating func join(_ first: Subject, _ second: Subject, isSwapped: Bool) {
    say("Joined, and remembered; U splits the row again")
    let choices = first.keys.flatMap { left in
      second.keys.map { right in
        let isCrossed = isSwapped != (first.isSwapped(left) != second.isSwapped(right))
        return LinkChoice(
          first: left, second: right, verdict: isCrossed ? .swapped : .same, firstTeams: first.teams(of: left),
          secondTeams: second.teams(of: right))
      }
    }
    effects.append(.link(choices))
  }

  private mutating func linkableSubject() -> Subject? {
    guard playhead == nil, page.canLink else {
      let reason =
        page.sources.count < 2
        ? "Linking needs two sources" : showsPresent ? "Linking is off" : "The past keeps the links that it had"
      say(reason)
      return nil
    }
    return subject
  }
}
