import OddsModel

/// What the sheets of one board have said so far. Next week's fixtures must not undo a season's closes and results.
final class SheetMemory {
  struct Game: Hashable {
    let id: MatchID
    let start: Instant
  }

  var stages = LatestStage()
  var finals: [Game: Score] = [:]
}
