import OddsModel

/// Something that fills one source's part of the board.
package protocol Feed: Sendable {
  var source: Source { get }

  /// Returns when the source has ended, or the task is cancelled. Failure is reported as health.
  func run(into store: MatchStore, as id: SourceID) async

  /// Stops waiting and checks with the source now.
  func retry()

  /// The process was stopped, and may have missed something.
  func resume()

  /// The matches on screen, for a feed that can narrow itself to them.
  func focus(on matches: [MatchID])

  /// The most that one match's alternates and props cost, for a feed that fetches them only when asked.
  var creditsForMoreBets: Int? { get }

  func fetchMoreBets(for matches: [MatchID])

  /// The time keys, for a feed that plays a file.
  func control(_ command: PlaybackCommand)
}

extension Feed {
  package var creditsForMoreBets: Int? { nil }
  package func fetchMoreBets(for matches: [MatchID]) {}
  package func retry() {}
  package func resume() {}
  package func control(_ command: PlaybackCommand) {}
  package func focus(on matches: [MatchID]) {}
}
