import OddsFormats

extension BoxScore {
  /// By ESPN's key, after the name of its table where that decides.
  private static let espnStats: [String: Stat] = [
    "points": .points, "rebounds": .rebounds, "assists": .assists, "steals": .steals, "blocks": .blocks,
    "turnovers": .turnovers, "threePointFieldGoalsMade": .threes,
    "passing completions": .passCompletions, "passing passingAttempts": .passAttempts,
    "passing passingYards": .passYards, "passing passingTouchdowns": .passTouchdowns,
    "passing interceptions": .passInterceptions, "rushing rushingYards": .rushYards,
    "rushing rushingAttempts": .rushAttempts, "receiving receptions": .receptions,
    "receiving receivingYards": .receptionYards,
    "batting hits": .batterHits, "batting runs": .batterRuns, "batting RBIs": .batterRBIs,
    "batting homeRuns": .batterHomeRuns, "batting walks": .batterWalks, "batting strikeouts": .batterStrikeouts,
    "pitching strikeouts": .pitcherStrikeouts, "pitching hits": .pitcherHits, "pitching walks": .pitcherWalks,
    "pitching earnedRuns": .pitcherEarnedRuns,
    "goals": .goals, "shotsTotal": .shotsOnGoal, "blockedShots": .blockedShots, "saves": .saves,
  ]

  /// Nil where the summary lists no players.
  init?(espn json: JSON, sport: String?) {
    let players = json["players"].elements.flatMap { Self.players(of: $0, sport: sport) }
    guard !players.isEmpty else { return nil }
    self.init(players)
  }

  /// A team has a table for each kind of play, and a player may be in several.
  private static func players(of team: JSON, sport: String?) -> [Player] {
    var players: [String: Player] = [:]
    var counted = Set<Stat>()
    for table in team["statistics"].elements {
      let kind = table["name"].name ?? table["type"].name ?? ""
      // "completions/passingAttempts" stands over "21/30".
      let columns = table["keys"].elements.map { key in
        (key.name ?? "").split(whereSeparator: "-/".contains).map {
          espnStats["\(kind) \($0)"] ?? espnStats[String($0)]
        }
      }
      counted.formUnion(columns.joined().compactMap(\.self))
      for row in table["athletes"].elements {
        guard let name = row["athlete"]["displayName"].name else { continue }
        players[row["athlete"]["id"].name ?? name, default: Player(name: name)].read(row, under: columns, sport: sport)
      }
    }
    return players.sorted { $0.key < $1.key }.map { _, player in
      var player = player
      // A back who caught nothing is left out of the receivers' table.
      if sport == "american football" { for stat in counted { player.counts[stat] = player.counts[stat] ?? 0 } }
      if sport == "ice hockey", let goals = player.counts[.goals], let assists = player.counts[.assists] {
        player.counts[.points] = goals + assists
      }
      return player
    }
  }
}

extension BoxScore.Player {
  fileprivate mutating func read(_ row: JSON, under columns: [[Stat?]], sport: String?) {
    let cells = row["stats"].elements.map { $0.name ?? "" }
    // Those who played have a reason too.
    if row["didNotPlay"].bool == true || cells.isEmpty {
      absence = "did not play" + (row["reason"].name.map { " (\($0.lowercased()))" } ?? "")
    } else if cells.count != columns.count {
      absence = "has a line in the box score that cannot be read"
    } else if sport == "baseball", row["starter"].bool == false {
      absence = "did not start"
    }
    if sport == "basketball", cells.first == "0" { absence = absence ?? "has no minutes" }
    for (stats, cell) in zip(columns, cells) {
      let parts = stats.count > 1 ? cell.split(whereSeparator: "-/".contains) : [cell[...]]
      for case (let stat?, let count) in zip(stats, parts.map { Int16($0) } + [nil]) {
        if let count { counts[stat] = Int(count) } else { absence = absence ?? "has no figures in the box score" }
      }
    }
  }
}
