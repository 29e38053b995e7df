import OddsFormats

/// Who plays in one of Polymarket's games, and which of them is at home.
struct PolymarketSides {
  private struct Team {
    /// The first is the one to show.
    let names: [String]
    let isHome: Bool

    /// A college's `name` is only its nickname, and its `alias` the school, by which the event calls it.
    init(_ json: JSON, calledAmong spoken: [String]) {
      let known = [json["name"].name, json["alias"].name].compactMap { $0 }
      let goesByAlias = known.count == 2 && !known[0].contains(known[1]) && spoken.contains(known[1])
      names = goesByAlias ? known.reversed() : known
      isHome = json["ordering"] == "home"
    }
  }

  /// The order in which the event names the sides and gives the score.
  let isAwayFirst: Bool
  /// Every name that each side goes by.
  private let homeNames, awayNames: [String]

  var home: String { homeNames[0] }
  var away: String { awayNames[0] }

  /// The league's order counts where the event itself names no home side.
  init?(event: JSON, markets: [PolymarketMarket], leagueNamesAwayFirst: Bool) {
    let title = (event["title"].name ?? "").replacing(" - More Markets", with: "").replacing(
      " - Player Props", with: "")
    let titled = title.split(separator: " vs. ").map(\.trimmed)
    let answers = markets.first { $0.isWinner && !$0.isYesOrNo }?.outcomes
    let teams = event["teams"].elements.map { Team($0, calledAmong: titled + (answers ?? [])) }
    let named = answers ?? (titled.count == 2 ? titled : teams.compactMap(\.names.first))
    guard named.count == 2 else { return nil }

    let sides = named.map { name in (teams.first { $0.names.contains(name) }?.names ?? []) + [name] }
    let home = teams.first(where: \.isHome)?.names ?? markets.compactMap(\.homeTeam).prefix(1).map { $0 }
    // Two colleges can share a nickname, which then tells nothing.
    let telling = home.first { sides[0].contains($0) != sides[1].contains($0) }
    isAwayFirst = telling.map(sides[1].contains) ?? leagueNamesAwayFirst
    homeNames = sides[isAwayFirst ? 1 : 0]
    awayNames = sides[isAwayFirst ? 0 : 1]
  }

  func outcome(named name: String) -> Selection? {
    switch (homeNames.contains(name), awayNames.contains(name)) {
    case (true, false): .teamA
    case (false, true): .teamB
    default: name.hasPrefix("Draw") ? .draw : nil
    }
  }
}
