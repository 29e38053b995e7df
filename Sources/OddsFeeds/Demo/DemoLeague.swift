import Pricing

/// A competition that does not exist.
struct DemoLeague {
  let name: String
  let game: ModelledGame?
  let hasDraw: Bool
  /// The usual total of a game, and the points that one unit of strength is worth.
  let total, pointsPerStrength: Double
  /// What one scoring play can bring.
  let plays: [Int]
  let teams: [String]
  let playerStat: (name: String, line: Double)

  private init(
    _ name: String, hasDraw: Bool = false, total: Double, pointsPerStrength: Double, plays: [Int] = [1],
    playerStat: (String, Double) = ("shots", 2.5), teams: String
  ) {
    self.name = name
    game = ModelledGame(Competition(sport: nil, league: name))
    self.hasDraw = hasDraw
    self.total = total
    self.pointsPerStrength = pointsPerStrength
    self.plays = plays
    self.playerStat = playerStat
    self.teams = teams.split(separator: ",").map(\.trimmed)
  }

  static let all = [
    DemoLeague(
      "Albion League", hasDraw: true, total: 2.5, pointsPerStrength: 0.8,
      teams: """
        Harbour City, Northgate, Ashby Rovers, Kingsmere, Oakhollow, Port Ellery, Redmarsh, Stonebridge, Westhaven,
        Millbrook Town, Eastwick United, Fernley, Larkfield, Old Cawdor, Thornbury Vale, Saltney Albion
        """),
    DemoLeague(
      "Metro Hoops", total: 221.5, pointsPerStrength: 7, plays: [2, 2, 3], playerStat: ("points", 24.5),
      teams: """
        Bay Comets, Delta Kings, Iron Foxes, Lake Herons, Mesa Vipers, Metro Owls, Pine Giants, River Otters, Summit Rams,
        Coast Pilots, Canyon Lynx, Union Sparks
        """),
    DemoLeague(
      "Continental Cup", hasDraw: true, total: 2.5, pointsPerStrength: 0.8,
      teams: """
        Atlético Peñón, Real Solano, São Lúcio, Grünwald 04, Étoile Marée, Fjørdvik, Köprüspor, Costa Brava Sur,
        Dynamo Łęka, Vila Aurora, Sparta Věž, AC Montefiore
        """),
    DemoLeague(
      "Northern Ice", total: 5.5, pointsPerStrength: 1,
      teams:
        "Polar Wolves, Birch Moose, Frost Ravens, Glacier Elk, Tundra Hawks, Aurora Bears, Timber Jacks, Cape Orcas"),
    DemoLeague(
      "Island Baseball", total: 8.5, pointsPerStrength: 1.5, plays: [1, 1, 2], playerStat: ("total bases", 1.5),
      teams: "青嶺獵鷹, 海風鯨, 白河ロケッツ, 한빛 호랑이, Coral Sharks, Palm Gulls, Reef Turtles, Lagoon Rays"),
    DemoLeague(
      "Gridiron Union", total: 44.5, pointsPerStrength: 6, plays: [3, 7, 7], playerStat: ("pass yards", 236.5),
      teams: """
        Steel Eagles, Valley Tigers, Prairie Bison, Desert Outlaws, Granite Bulls, Bayou Gators, Ridge Rangers,
        Dune Raiders
        """
    ),
  ]
}

/// A bookmaker that does not exist.
struct DemoBook {
  let book: Book
  let margin: Double
  /// The seconds that it takes to follow the true price.
  let lag: Double
  let isExchange: Bool
  let hasLadders: Bool

  private static let named: [(name: String, margin: Double, lag: Double)] = [
    ("apex", 0.03, 0.4), ("brisk", 0.044, 1.5), ("crown", 0.05, 3), ("dune", 0.056, 6), ("ember", 0.046, 22),
  ]

  init(number: Int) {
    let pattern = Self.named[number % Self.named.count]
    book = Book(pattern.name + (number < Self.named.count ? "" : String(number / Self.named.count + 1)))

    isExchange = number == 0
    hasLadders = number < Self.named.count && number % 2 == 0
    margin = pattern.margin
    lag = pattern.lag + Double(number / Self.named.count) * 0.3
  }

  /// The odds for a probability, with the margin on and rounded to the steps that books use.
  func price(_ probability: Double) -> Price? {
    let odds = 1 / (probability * (1 + margin))
    let step = odds < 3 ? 0.01 : odds < 6 ? 0.05 : odds < 10 ? 0.1 : 0.5
    return Price(max(1.01, (odds / step).rounded() * step))
  }
}
