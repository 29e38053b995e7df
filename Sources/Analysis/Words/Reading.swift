import OddsBoard

/// What a bet's words mean in one game.
struct Reading {
  private typealias Who = GameNames.Who

  private static let mostMentions = 4, mostMeanings = 64

  let game: GameNames
  private(set) var picks: [Pick] = []
  private(set) var phrase: Phrase?
  /// Why there are none.
  private(set) var mistake: Mistake?
  /// As it was typed.
  private(set) var price: String?
  private let mentions: [GameNames.Mention]
  /// How many words name its future or its race.
  private var titleWords = 0

  init(of words: BetWords, in game: GameNames, on priced: PricedBoard) {
    self.game = game
    let mentions = Array(game.mentions(in: words.words).prefix(Self.mostMentions))
    self.mentions = mentions
    let rest = words.words(outside: mentions)
    let proposition = Proposition(rest, price: words.price, odds: words.odds)
    if game.fixture.isField {
      readRunner(by: proposition)
      return
    }
    if let proposition { readYesOrNo(proposition, among: priced.board[game.slot].topics) }
    guard picks.isEmpty else { return }
    do throws(Mistake) {
      let phrase = try Phrase(rest, price: words.price, odds: words.odds)
      (self.phrase, price) = (phrase, phrase.price)
      let meanings = mentions.reduce([[Who]()]) { all, mention in
        Array(all.flatMap { whos in mention.whos.map { whos + [$0] } }.prefix(Self.mostMeanings))
      }
      for whos in meanings {
        do throws(Mistake) {
          let named = try BetSearch.Subjects(whos, at: mentions, in: words.words)
          let new = try BetSearch(phrase: phrase, named: named, game: game, priced: priced).picks()
          picks += new.filter { !picks.contains($0) }
        } catch { mistake = error }
      }
    } catch { mistake = error }
  }

  private mutating func readRunner(by proposition: Proposition?) {
    guard let proposition, let fit = proposition.fit(toField: game.fixture), mentions.count == 1 else {
      mistake = Mistake(
        "a bet on \(game.fixture.title) is one runner, with no for the other side, and any price after @")
      return
    }
    (price, titleWords) = (proposition.price, fit)
    for case .player(let name) in mentions[0].whos { picks.append(Pick(proposition.side, in: Bet(runner: name))) }
  }

  private mutating func readYesOrNo(_ proposition: Proposition, among topics: [Bet]) {
    let named = Set(mentions.flatMap(\.whos))
    let namesPlayer = named.contains { if case .player = $0 { true } else { false } }
    let bets = topics.filter { proposition.isOn($0) && game.who(isSubjectOf: $0).map(named.contains) ?? !namesPlayer }
    (picks, price) = (bets.map { Pick(proposition.side, in: $0) }, proposition.price)
  }

  var namesSomeone: Bool { !mentions.isEmpty }

  /// The more words that are names, and the more of those that are whole, the better.
  var fit: (Int, Int) { (mentions.reduce(titleWords) { $0 + $1.places.count }, mentions.count(where: \.isExact)) }

  /// The same for each game of the teams or the player that it names.
  var identity: [String] {
    let named = Set(mentions.flatMap(\.whos))
    let competition = game.fixture.competition
    return game.entries.filter { named.contains($0.who) }.map(\.names[0].letters).sorted()
      + ["\(competition.sport?.rawValue ?? .max) \(competition.isWomens)"]
      + (game.fixture.isField ? [game.fixture.title] : [])
  }
}

extension BetSearch.Subjects {
  /// Without those that only tell the game: "Owls v Foxes", and "v Foxes".
  init(_ whos: [GameNames.Who], at mentions: [GameNames.Mention], in words: [String]) throws(Mistake) {
    func isVersus(_ place: Int) -> Bool { place >= 0 && Term(words[place]) == .versus }
    var (teams, players) = ([Selection](), [String]())
    var spellings = Set<String>()
    var place = 0
    while place < whos.count {
      defer { place += 1 }
      let places = mentions[place].places
      switch whos[place] {
      case .player(let name): players.append(name)
      case .team(let side):
        let isBilled =
          whos.dropFirst(place + 1).first == .team(side.opposite)
          && (places.upperBound..<mentions[place + 1].places.lowerBound).allSatisfy(isVersus)
        if isBilled {
          place += 1
        } else if !isVersus(places.lowerBound - 1) {
          teams.append(side)
          spellings.insert(words[places].joined().letters)
        }
      }
    }
    // In "Saints No", the second word is not New Orleans.
    guard spellings.count < 2, players.count < 2 else { throw Mistake("it names two sides; a bet is on one") }
    let hasBothTeams = whos.contains(.team(.teamA)) && whos.contains(.team(.teamB))
    self.init(team: teams.first, player: players.first, hasBothTeams: hasBothTeams)
  }
}
