/// How far two names go to being one team's.
enum NameFit: Comparable, Sendable {
  /// They say that they are different teams: Kansas and Kansas State.
  case clash
  case unrelated
  /// They share a word, and each has another: Hertha Berlin and Hertha BSC.
  case overlapping
  /// One could be short for the other, with no telling word in common: QPR.
  case abbreviated
  /// Every word of one is in the other: Central Mich. and Central Michigan Chippewas.
  case contained
  case identical

  init(_ a: TeamName, _ b: TeamName, in competition: Competition) {
    guard a.squad == b.squad, !a.parts.isEmpty, !b.parts.isEmpty else {
      self = .clash
      return
    }
    if a.code == b.code, !a.hasForm || !b.hasForm {
      self = .identical
      return
    }
    var pairing = WordPairing(a, b, in: competition)
    pairing.pairEqualWords()
    if a.code == b.code {
      self = pairing.differInForm ? .clash : .identical
    } else {
      pairing.pairShortWords()
      self = pairing.fit
    }
  }
}
