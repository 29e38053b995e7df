import OddsModel

/// Which legs make the most of an offer.
extension Parlay {
  /// Some legs, each of another game.
  private struct Choice {
    var places: [Int] = []
    var odds = 1.0, chance = 1.0

    /// With any reward, more return is better, and so is a longer shot that returns the same.
    func isOutdone(by other: Choice) -> Bool { other.odds * other.chance >= odds * chance && other.chance <= chance }

    func adding(_ other: Choice) -> Choice {
      Choice(places: places + other.places, odds: odds * other.odds, chance: chance * other.chance)
    }
  }

  /// The `count` single bets of one book that, beside the legs in hand, have the most expected profit. Empty where
  /// none reach the least odds.
  package static func bestLegs(_ count: Int, among rows: [Opportunity], beside held: [Worth], with promotion: Promotion)
    -> [Opportunity]
  {
    // A pushed leg is struck out, which often voids the offer.
    let rows = rows.filter { row in
      row.shortfall == nil && !row.pick.mayPush && row.opinion?.isFar != true
        && !held.contains { $0.match == row.match || $0.fixture.isSameGame(as: row.fixture) }
    }
    let start = held.reduce(Choice()) { $0.adding(Choice(odds: $1.leg?.net ?? 1, chance: $1.reference?.chance ?? 1)) }
    var best = [[start]] + Array(repeating: [Choice](), count: count)
    for game in Dictionary(grouping: contenders(among: rows, for: count), by: { rows[$0.places[0]].match })
      .sorted(by: { $0.key < $1.key })
    {
      for size in (1..<count + 1).reversed() {
        best[size] = unbeaten(best[size] + best[size - 1].flatMap { choice in game.value.map(choice.adding) })
      }
    }
    func edge(_ choice: Choice) -> Double { Payoff(net: choice.odds, reward: promotion.reward).edge(at: choice.chance) }
    let allowed = best[count].filter { promotion.admits(parlayAt: $0.odds) }
    return allowed.max { edge($0) < edge($1) }?.places.map { rows[$0] } ?? []
  }

  /// A leg that is outdone in as many games as there are legs to fill can always give way to one of them.
  private static func contenders(among rows: [Opportunity], for count: Int) -> [Choice] {
    let all = rows.enumerated().map { Choice(places: [$0], odds: $1.legs[0].net, chance: $1.chance ?? 0) }
    return all.sorted { ($0.chance, $1.odds) < ($1.chance, $0.odds) }.reduce(into: []) { kept, leg in
      if Set(kept.filter(leg.isOutdone).map { rows[$0.places[0]].match }).count < count { kept.append(leg) }
    }
  }

  private static func unbeaten(_ choices: [Choice]) -> [Choice] {
    choices.sorted { ($0.chance, $1.odds) < ($1.chance, $0.odds) }.reduce(into: []) { kept, choice in
      if kept.last.map(choice.isOutdone) != true { kept.append(choice) }
    }
  }
}
