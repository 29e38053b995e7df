import Linking
import OddsBoard

/// A row in which a noted bet's two teams meet. It may be the bet's game, or another.
struct Meeting: Sendable {
  /// A schedule may put the second game of a day five minutes after the first, until it knows better.
  private static let earliestOwnStart = -3 * 60.0
  private static let sameStart = 15 * 60.0
  private static let longestPostponement = Interval.hours(60 * 24)

  /// A bet, read for comparing with many rows.
  struct Noted: Sendable {
    fileprivate let pick: NotedPick
    fileprivate let isPractice: Bool
    fileprivate let game: Game

    init(_ pick: NotedPick, isPractice: Bool) {
      (self.pick, self.isPractice, game) = (pick, isPractice, Game(pick.fixture))
    }
  }

  /// A row, read for comparing with many bets.
  struct Row {
    fileprivate let fixture: Fixture
    fileprivate let game: Game
    fileprivate let keys: [MatchKey]
    fileprivate let aliases: [NotedPick.Alias]

    init?(at slot: Slot, on board: Board) {
      guard let fixture = board[slot].fixture else { return nil }
      self.fixture = fixture
      game = Game(fixture)
      keys = board[slot].keys
      aliases = board.aliases(at: slot)
    }
  }

  let isSwapped: Bool
  let sport: Sport?
  /// By the source and the id that the bet was noted under.
  let isNamed: Bool
  /// It has the bet's id on a later day.
  let hasMoved: Bool
  private let keys: [MatchKey]
  /// By the id and the very spelling, as in a later file of the same provider.
  private let hasID: Bool
  /// Alone, it would be taken for the bet's listing.
  private let isAlike: Bool
  /// In seconds after the noted start. Nil where either has only a date.
  private let delay: Double?
  /// Whether the sport is one in which sides meet twice in a day. Nil where the sport is not known.
  private let hasRematches: Bool?

  /// Nil unless the teams are the bet's.
  init?(of bet: Noted, in row: Row) {
    let (own, noted) = (bet.pick.aliases, bet.pick.fixture)
    let (fixture, aliases) = (row.fixture, row.aliases)
    let gap = fixture.start - noted.start
    // Each run of the demo plays the same teams at other times.
    if fixture.provenance == .simulated, !bet.isPractice || gap != .zero { return nil }
    let sameIDs = aliases.flatMap { here in own.filter { $0.id == here.id }.map { $0.source == here.source } }
    let isSpeltAlike = Set([fixture.teamA, fixture.teamB]) == [noted.teamA, noted.teamB]
    isNamed = sameIDs.contains(true)
    hasID = isNamed || !sameIDs.isEmpty && isSpeltAlike
    hasMoved = fixture.hasMoved(from: noted)
    guard !hasMoved || hasID && gap > .zero && gap <= Self.longestPostponement else { return nil }

    let likeness = bet.game.likeness(to: row.game).flatMap { $0.isFull ? $0 : nil }
    let isSameListing = isSpeltAlike && gap == .zero && fixture.league == noted.league
    let bySpelling = hasID || isSameListing ? Sides(of: fixture, after: noted).isSwapped : nil
    guard let isSwapped = bySpelling ?? likeness?.isSwapped else { return nil }
    self.isSwapped = isSwapped
    keys = row.keys
    delay = fixture.isDateOnly || noted.isDateOnly ? nil : gap.seconds
    let competition = [bet.game.competition, row.game.competition].first { $0.sport != nil }
    sport = competition?.sport
    hasRematches = competition?.hasRematches
    // One source does not list one game under two ids and two starts.
    let isFromOwnSource = aliases.contains { here in own.contains { $0.source == here.source } }
    let isAnother = isFromOwnSource && !isNamed && hasRematches == true && gap != .zero
    // A start is often a placeholder until the week of the game.
    let isRetimed = hasID && hasRematches == false
    isAlike = isSameListing || isRetimed || !isAnother && likeness?.isOnTime == true
  }

  /// Whether one source lists the two as two games. With one start, they may be one game whose id has just changed.
  func isTwin(of other: Meeting, standTogether: Bool) -> Bool {
    let isOneSource = keys.contains { key in other.keys.contains { $0.source == key.source && $0.id != key.id } }
    guard isOneSource, !hasMoved, !other.hasMoved, hasRematches != false else { return false }
    return delay == nil || delay != other.delay || standTogether && hasRematches == true
  }

  /// The places of those that are the bet's own game, as surely as rows are linked.
  static func own(among all: [Meeting], isDoubleheader: Bool) -> [Int] {
    let near = all.indices.filter { !all[$0].hasMoved }
    guard isDoubleheader else { return near.filter { all[$0].isNamed || all[$0].isAlike } }
    let named = near.filter { all[$0].isNamed }
    guard named.isEmpty else { return named }
    let onTime = near.filter { all[$0].delay?.magnitude ?? .infinity <= sameStart }
    // Files number their games afresh, so an id counts for less than the very start.
    let byID = near.filter { place in
      let meeting = all[place]
      let hasRival = near.contains { all[$0].isTwin(of: meeting, standTogether: true) }
      return meeting.hasID && meeting.delay ?? 0 > earliestOwnStart && (hasRival || onTime.contains(place))
        && (meeting.delay == 0 || !near.contains { all[$0].delay == 0 })
    }
    guard byID.isEmpty else { return byID }
    return onTime.filter { place in
      let meeting = all[place]
      let isSecond = near.contains { all[$0].delay ?? 0 < -2 * 3600 }
      return meeting.isAlike && (isSecond || meeting.delay ?? 0 > earliestOwnStart)
        && !onTime.contains { all[$0].isTwin(of: meeting, standTogether: true) }
    }
  }
}

extension [Meeting] {
  var holdsDoubleheader: Bool { contains { one in contains { one.isTwin(of: $0, standTogether: true) } } }
}
