import OddsCore
import TerminalKit

/// Splitting a row, and joining two.
extension DashboardState {
  mutating func offerSplit(at now: Instant) {
    guard let subject = linkableSubject(at: now) else { return }
    guard !subject.members.isEmpty else { return say("This row has one source; J joins it to another", at: now) }
    prompt = Prompt(.split(subject))
  }

  /// The first press marks a row, and the second asks about the pair.
  mutating func offerJoin(at now: Instant) {
    guard let second = linkableSubject(at: now) else { return }
    guard let first = joining.take() else {
      joining = second
      screen = .table
      return
    }
    guard first.key != second.key else { return }
    if let shared = first.keys.first(where: { key in second.keys.contains { $0.source == key.source } }) {
      return say(
        "\(page.sources[shared.source].source.name) lists these as two games, so they cannot be joined", at: now)
    }
    prompt = Prompt(.join(first, second, isSwapped: Linker.areSwapped(first.fixture, second.fixture) ?? false))
  }

  /// `typed` is the number of the member that leaves, or nothing for all of them.
  mutating func split(_ row: Subject, typed: String, at now: Instant) throws(Mistake) -> [Effect] {
    var leaving = row.keys
    if !typed.isEmpty {
      guard let number = Int(typed), (1...leaving.count).contains(number) else {
        throw Mistake("type 1 to \(leaving.count), or nothing for all")
      }
      leaving = [leaving[number - 1]]
    }
    say("Split, and remembered; J joins rows again", at: now)
    let pairs = leaving.flatMap { key in row.keys.filter { $0 != key }.map { (key, $0) } }
    return [.link(pairs.map { LinkChoice(first: $0, second: $1, verdict: .apart) })]
  }

  /// Every pair is named, so that the join holds whichever of the sources are there next time.
  mutating func join(_ first: Subject, _ second: Subject, isSwapped: Bool, at now: Instant) -> [Effect] {
    say("Joined, and remembered; U splits the row again", at: now)
    let choices = first.keys.flatMap { left in
      second.keys.map { right in
        let isCrossed = isSwapped != (first.isSwapped(left) != second.isSwapped(right))
        return LinkChoice(
          first: left, second: right, verdict: isCrossed ? .swapped : .same, firstTeams: first.teams(of: left),
          secondTeams: second.teams(of: right))
      }
    }
    return [.link(choices)]
  }

  private mutating func linkableSubject(at now: Instant) -> Subject? {
    guard playhead == nil, page.canLink else {
      let reason =
        page.sources.count < 2
        ? "Linking needs two sources" : showsPresent ? "Linking is off" : "The past keeps the links that it had"
      say(reason, at: now)
      return nil
    }
    return subject
  }
}
