import Linking
import OddsModel

/// Tells the linker what happens to a board's fixtures, and turns its answers into events.
package struct LinkKeeper: Sendable {
  /// Few enough that a key which comes meanwhile is answered within a frame.
  private static let stepsAtATime = 500

  private var linker = Linker()
  private var choices: [LinkChoice] = []

  package init() {}

  package mutating func setChoices(_ new: [LinkChoice]) {
    if exchange(&choices, with: new) != new { linker.setChoices(new) }
  }

  package mutating func follow(_ changes: [Change], on board: Board) {
    guard board.rules.linksSources else { return }
    for case .relisted(let key, let lostLink) in changes.lazy.map(\.kind) {
      linker.set(board.wantsLinks ? board.givenFixture(of: key) : nil, for: key)
      if lostLink { linker.forgetLink(of: key) }
    }
  }

  /// The board is at another moment of a replay.
  package mutating func startAgain(on board: Board) {
    linker = Linker()
    linker.setChoices(choices)
    guard board.wantsLinks else { return }
    for key in board.slots.flatMap({ board[$0].keys }) { linker.set(board.givenFixture(of: key), for: key) }
  }

  /// Half of a file or a snapshot may lack the second game of a doubleheader, so links wait for the rest.
  package func hasWork(on board: Board) -> Bool {
    guard !linker.isSettled, board.wantsLinks, !board.isMidGroup else { return false }
    return !board.sources.contains { $0.source.kind == .file && [.connecting, .reading].contains($0.health.state) }
  }

  package mutating func nextEvents() -> [Event] { linker.advance(steps: Self.stepsAtATime).map(Event.link) }
}

extension Board {
  /// A recording that was linked as it was made keeps those links, whatever the rules have since become.
  package var wantsLinks: Bool { rules.linksSources && sources.count > 1 && !sources[0].source.hasRecordedLinks }

  /// With its source's own names. The city in a full name would let "Celtics" meet the Boston of some other league.
  fileprivate func givenFixture(of key: MatchKey) -> Fixture? {
    guard let slot = slot(of: key) else { return nil }
    var fixture = rows[slot][key.source].fixture
    fixture?.teams = rows[slot][key.source].givenTeams
    return fixture
  }
}
