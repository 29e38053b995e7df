import OddsModel

/// The names that stand for two players of one game. A prop says nothing else of its player, so a bet on such a name
/// may be on either of them, even at a book that lists it once.
struct Namesakes {
  private static let mostNamed = 20

  /// As the subjects of bets, which are the same however they are spelt.
  private var players: [MatchID: Set<Bet>] = [:]
  private var names: [String] = []

  var summary: String? {
    guard !names.isEmpty else { return nil }
    let named = names.prefix(Self.mostNamed).joined(separator: ", ") + (names.count > Self.mostNamed ? ", ..." : "")
    return "the props of \(named): two players of one game have \(names.count == 1 ? "that" : "each") name"
  }

  mutating func add(_ name: String, in game: MatchID) {
    let isNew = players[game, default: []].insert(Bet(.total, subject: name)).inserted
    if isNew, !names.contains(name.quoted) { names.append(name.quoted) }
  }

  func includesSubject(of bet: Bet, in game: MatchID) -> Bool {
    players[game]?.contains(Bet(.total, subject: bet.subject)) == true
  }
}
