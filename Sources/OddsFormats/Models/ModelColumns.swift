import OddsModel

/// What the titles of a model's sheet mean. One is understood only if all its words are, since such sheets often have
/// the market's lines and the real scores too.
struct ModelColumns {
  enum Role: Hashable {
    case team(Selection)
    /// "Bills @ Chiefs".
    case game
    case date, time
    /// The team that a figure with no side speaks of. A favourite's spread has a minus, however it is written.
    case pick, favourite
    case chance(Selection?)
    case price(Selection)
    /// That side's handicap.
    case spread(Selection?)
    case margin(Selection?)
    case total
    case score(Selection)

    var isFigure: Bool {
      switch self {
      case .team, .game, .date, .time, .pick, .favourite: false
      default: true
      }
    }
  }

  private static let plainRoles: [String: Role] = [
    (Role.team(.teamA), "home hometeam homename homeside host team teama team1 player1 playera"),
    (
      .team(.teamB),
      "away awayteam awayname awayside visitor visitors visitorteam road roadteam guest opponent opp teamb team2 player2 playerb"
    ),
    (.game, "game match matchup event fixture"),
    (.date, "date day gamedate gameday matchdate start starttime startdate datetime commencetime kickoff"),
    (.pick, "pick mypick modelpick selection side predictedwinner projectedwinner"),
    (.favourite, "favorite favourite fav"),
    (.total, "ou overunder"),
    (.time, "time gametime kickofftime"),
  ].reduce(into: [:]) { roles, entry in
    for title in entry.1.split(separator: " ") { roles[String(title)] = entry.0 }
  }
  private static let sides: [String: Selection] = [
    "home": .teamA, "1": .teamA, "away": .teamB, "visitor": .teamB, "road": .teamB, "opponent": .teamB, "opp": .teamB,
    "2": .teamB, "draw": .draw, "tie": .draw, "x": .draw, "h": .teamA, "d": .draw, "a": .teamB,
  ]
  private static let chances: Set = [
    "prob", "probability", "chance", "pct", "percent", "p", "pr", "wp", "win", "winprob",
  ]
  private static let prices: Set = ["odds", "price", "ml", "moneyline"]
  private static let spreads: Set = ["spread", "handicap", "line"]
  private static let margins: Set = ["margin", "mov", "supremacy"]
  private static let scores: Set = ["score", "points", "pts", "goals", "runs", "xg"]
  /// They say that the figure is the user's own.
  private static let marks: Set = [
    "proj", "projected", "projection", "pred", "predicted", "prediction", "model", "my", "fair", "expected", "exp",
    "est", "estimated", "forecast", "elo", "sim", "xg",
  ]
  private static let fillers: Set = ["team", "game", "of", "to"]

  private(set) var places: [Role: Int] = [:]
  let titles: [String]
  /// Those that are not used.
  private(set) var ignored: [String] = []

  static func isHeader(_ titles: [String]) -> Bool {
    titles.contains { [.team(.teamA), .game].contains(plainRoles[$0.letters]) }
  }

  init(_ titles: [String]) throws(Mistake) {
    self.titles = titles
    let meanings = titles.map(Self.meaning)
    let marked = meanings.compactMap { $0?.isMarked == true ? $0?.role : nil }
    for (place, title) in titles.enumerated() where !title.isEmpty {
      guard let (role, isMarked) = meanings[place],
        isMarked || !marked.contains(where: role.isOfKind)
      else {
        ignored.append(title)
        continue
      }
      if let first = places[role] ?? role.twin.flatMap({ places[$0] }) {
        guard !role.isFigure else {
          throw Mistake(
            "\(titles[first].quoted) and \(title.quoted) say the same; rename the one that is not your model's")
        }
        ignored.append(title)
      } else {
        places[role] = place
      }
    }
    guard places.keys.contains(where: \.isFigure) else {
      throw Mistake("no column is a chance, a spread or a total; title one as \(ModelSheet.figureTitles)")
    }
    guard places[.team(.teamA)] == nil, !namesPick, let unsided else { return }
    throw Mistake("\(unsided.quoted) does not say whose it is; put home or away in its title, or add a pick column")
  }

  var namesPick: Bool { places[.pick] != nil || places[.favourite] != nil }

  /// The title of a figure that names no side.
  var unsided: String? {
    [.chance(nil), .spread(nil), .margin(nil)].lazy.compactMap { places[$0] }.first.map { titles[$0] }
  }

  private static func meaning(of title: String) -> (role: Role, isMarked: Bool)? {
    if let role = plainRoles[title.letters], !title.contains("%") { return (role, false) }
    var words = words(in: title)
    let isMarked = !marks.isDisjoint(with: words)
    let side = takeSide(from: &words)
    let rest = Set(words).subtracting(marks.subtracting(["xg"])).subtracting(fillers)
    func says(_ needed: Set<String>, with others: Set<String> = []) -> Bool {
      !rest.isDisjoint(with: needed) && rest.isSubset(of: needed.union(others))
    }
    if says(chances) { return (.chance(side), isMarked) }
    if says(prices, with: ["win"]), let side { return (.price(side), isMarked) }
    guard side != .draw else { return nil }
    if says(["total", "ou"], with: scores.union(["line"])), side == nil { return (.total, isMarked) }
    if says(spreads, with: ["point"]) { return (.spread(side), isMarked) }
    if says(margins) { return (.margin(side), isMarked) }
    // A plain score is more likely the result.
    if says(scores) || words == ["proj"] || words == ["projected"], isMarked, let side { return (.score(side), true) }
    return nil
  }

  /// "teamAProb" is team, a, prob, and "prob1" is prob, 1.
  private static func words(in title: String) -> [String] {
    var spaced = ""
    let characters = Array(title.replacing("%", with: " pct ").replacing("xG", with: " xg "))
    for (place, character) in characters.enumerated() {
      let (before, after) = (place > 0 ? characters[place - 1] : " ", characters.dropFirst(place + 1).first)
      let startsWord = character.isUppercase && (before.isLowercase || after?.isLowercase == true)
      if startsWord || character.isNumber != before.isNumber { spaced += " " }
      spaced.append(character)
    }
    let joined = ["probtie": "prob tie", "probdraw": "prob draw", "teama": "team a", "teamb": "team b"]
    return spaced.parts.flatMap { joined[$0]?.parts ?? [$0] }
  }

  /// An A is team A after "team", and otherwise the away side.
  private static func takeSide(from words: inout [String]) -> Selection? {
    if let team = words.firstIndex(of: "team"), let letter = words.dropFirst(team + 1).first,
      ["a", "b"].contains(letter)
    {
      words.remove(at: team + 1)
      return letter == "a" ? .teamA : .teamB
    }
    return words.firstIndex { sides[$0] != nil }.flatMap { sides[words.remove(at: $0)] }
  }
}

extension ModelColumns.Role {
  /// A figure with no side is usually the home side's.
  fileprivate var twin: Self? {
    let pairs: [(Self, Self)] = [
      (.chance(nil), .chance(.teamA)), (.spread(nil), .spread(.teamA)), (.margin(nil), .margin(.teamA)),
    ]
    return pairs.first { $0.0 == self }?.1 ?? pairs.first { $0.1 == self }?.0
  }

  /// Where one column of a kind is marked as the model's, the others are the market's or the result's.
  fileprivate func isOfKind(of other: Self) -> Bool { markets.contains(where: other.markets.contains) }

  private var markets: [Market] {
    switch self {
    case .chance, .price: [.moneyline]
    case .spread, .margin: [.spread]
    case .total: [.total]
    case .score: [.spread, .total]
    case .team, .game, .date, .time, .pick, .favourite: []
    }
  }
}
