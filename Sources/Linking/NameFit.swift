import OddsModel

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
    guard a.squad == b.squad, !a.parts.isEmpty, !b.parts.isEmpty, a.sharesMarks(with: b), b.sharesMarks(with: a) else {
      self = .clash
      return
    }
    if let franchise = a.franchise, b.franchise != nil {
      self = franchise == b.franchise ? .identical : .clash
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
      let fit = pairing.fit
      // What is left over may belong to the mark, as in "First Half" and "Second Half".
      self = fit < .contained && (a.hasMark || b.hasMark) ? .clash : fit
    }
  }
}
