import OddsBoard

/// What the words of a bet with a Yes and a No say, once its names have been taken out.
struct Proposition {
  private static let sides: [String: Selection] = ["yes": .yes, "no": .no, "not": .no]
  /// They add nothing to a runner's name.
  private static let ofAnyField: Set = ["to", "the", "in", "of", "future", "futures"]
  private static let ofTitle: Set = ["title", "champion", "championship"]
  private static let ofWinning = ofTitle.union(["win", "wins", "winner", "ml", "outright"])
  private static let ofScoring: Set = ["to", "in", "a", "scorer", "v", "vs", "at"]

  let side: Selection
  /// As it was typed.
  let price: String?
  private let others: [String]

  /// Nil where it says both Yes and No.
  init?(_ words: [String], price: String?, odds: OddsFormat) {
    let bare = price == nil ? Phrase.barePrice(endingIn: words[...], odds: odds) : nil
    let rest = words.dropLast(bare == nil ? 0 : 1)
    let said = Set(rest.compactMap { Self.sides[$0.letters] })
    guard said.count < 2 else { return nil }
    (side, self.price) = (said.first ?? .yes, price ?? bare)
    others = rest.filter { Self.sides[$0.letters] == nil }
  }

  /// How many of its words name the field. Nil where some word is of something else.
  func fit(toField fixture: Fixture) -> Int? {
    let own = Set(fixture.title.parts + (fixture.league?.parts ?? []))
    // A runner does not win a market of places, unless its title says so.
    let isWin = fixture.field?.winners ?? 1 == 1 && fixture.field?.isEachWay != true
    let fillers = Self.ofAnyField.union(isWin ? Self.ofWinning : [])
    let parts = others.flatMap(\.parts)
    guard parts.allSatisfy({ own.contains($0) || fillers.contains($0) }), !others.contains(where: Self.isLine) else {
      return nil
    }
    // A league's title is not that of its cup or of a conference.
    if fixture.field?.future == nil, fixture.competition.circuit != nil, parts.contains(where: Self.ofTitle.contains) {
      let telling = own.subtracting(fillers).subtracting(fixture.league?.parts ?? []).filter { Int($0) == nil }
      guard telling.isEmpty || !telling.isDisjoint(with: parts) else { return nil }
    }
    return parts.count { own.contains($0) && !["win", "to"].contains($0) || fillers.contains($0) && $0.count > 4 }
  }

  func isOn(_ bet: Bet) -> Bool {
    let words = FamilyWords([bet.period?.name, bet.stat].compactMap(\.self))
    return bet.market == .yesNo && words.without(Self.ofScoring) == FamilyWords(others).without(Self.ofScoring)
  }

  private static func isLine(_ word: String) -> Bool { if case .signed = Term(word) { true } else { false } }
}
