/// What each player did in a finished game.
public struct BoxScore: Equatable, Sendable {
  public struct Player: Equatable, Sendable {
    public let name: String
    public var counts: [Stat: Int] = [:]
    /// Why books may void a bet on the player, as in "did not play (left ankle)".
    public var absence: String?

    public init(name: String) { self.name = name }
  }

  public let players: [Player]

  public init(_ players: [Player]) { self.players = players }

  /// All who may be meant, the very spelling going before others.
  public func players(named name: String) -> [Player] {
    let same = players.filter { $0.name.letters == name.letters }
    guard same.isEmpty, let wanted = PlayerName(name) else { return same }
    return players.filter { PlayerName($0.name)?.mayBe(wanted) == true }
  }
}

/// One count of a box score, by its name among the props.
public enum Stat: String, CaseIterable, Sendable {
  case points, rebounds, assists, threes, steals, blocks, turnovers, goals, receptions
  case passYards = "pass yds"
  case passTouchdowns = "pass tds"
  case passAttempts = "pass attempts"
  case passCompletions = "pass completions"
  case passInterceptions = "pass interceptions"
  case rushYards = "rush yds"
  case rushAttempts = "rush attempts"
  case receptionYards = "reception yds"
  case batterHits = "batter hits"
  case batterRuns = "batter runs scored"
  case batterRBIs = "batter rbis"
  case batterHomeRuns = "batter home runs"
  case batterWalks = "batter walks"
  case batterStrikeouts = "batter strikeouts"
  case pitcherStrikeouts = "pitcher strikeouts"
  case pitcherHits = "pitcher hits allowed"
  case pitcherWalks = "pitcher walks"
  case pitcherEarnedRuns = "pitcher earned runs"
  case shotsOnGoal = "shots on goal"
  case blockedShots = "blocked shots"
  case saves = "total saves"

  private static let sums: [String: [Stat]] = [
    "points rebounds assists": [.points, .rebounds, .assists], "points rebounds": [.points, .rebounds],
    "points assists": [.points, .assists], "rebounds assists": [.rebounds, .assists],
    "blocks steals": [.blocks, .steals], "rush reception yds": [.rushYards, .receptionYards],
    "pass rush yds": [.passYards, .rushYards], "batter hits runs rbis": [.batterHits, .batterRuns, .batterRBIs],
    "made threes": [.threes], "three pointers made": [.threes], "3 pointers made": [.threes],
    "completions": [.passCompletions],
  ]

  private static let byWords: [FamilyWords: [[Stat]]] =
    (allCases.map { ($0.rawValue, [$0]) } + sums.map { ($0.key, $0.value) }).reduce(into: [:]) { table, entry in
      let words = FamilyWords([entry.0])
      for spelling in Set([words, words.withoutRole]) { table[spelling, default: []].append(entry.1) }
    }

  /// Each sum that a prop's stat may stand for: "strikeouts" are a pitcher's or a batter's.
  public static func sums(named words: FamilyWords) -> [[Stat]] { byWords[words] ?? [] }
}
