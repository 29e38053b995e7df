import OddsModel

/// What the quotes of one line say against each other.
extension [Standing] {
  /// Two prices with no room for the draw are a bet of their own, and cannot stand beside those that have one.
  mutating func excludeOtherBets(than bet: Bet) {
    guard bet.hasDraw, contains(where: { $0.hasDraw && $0.exclusion == nil && $0.hasPrices }) else {
      return
    }
    exclude(.otherBet) { quote, _ in !quote.hasDraw }
  }

  /// A book whose ladder repeats its main line must not be its own witness.
  mutating func markRepeats(among held: [HeldQuote]) {
    for row in indices where self[row].isAlternate && self[row].exclusion == nil {
      let book = held[self[row].place].quote.book
      if contains(where: { !$0.isAlternate && $0.exclusion == nil && held[$0.place].quote.book == book }) {
        self[row].doubt = .repeated
      }
    }
  }

  /// Among three books or more, one far from the median is wrong. Where they fall into two equal camps far apart,
  /// as two books may, nobody can tell which is.
  mutating func judgeAgainstEachOther(by chances: Chances) {
    guard chances.widestGap > LinePricing.plausibleDistance else { return }
    let all = Consensus(of: self, chances: chances, where: \.isInformative)
    if all.count >= 3 {
      exclude(.implausible) { _, row in
        chances.columns.contains { column in
          guard chances.offer(row, column) != nil, let median = all.median(column) else { return false }
          return (chances[row, column] - median).magnitude > LinePricing.plausibleDistance
        }
      }
    }
    let plausible = Consensus(of: self, chances: chances, where: \.isInformative)
    guard chances.columns.contains(where: { plausible.middleGap($0) > LinePricing.plausibleDistance }) else { return }
    for row in indices where self[row].isInformative && self[row].doubt ?? .thin == .thin {
      self[row].doubt = .disputed
    }
  }

  private mutating func exclude(_ reason: Exclusion, where isAtFault: (Standing, _ row: Int) -> Bool) {
    for row in indices where self[row].exclusion == nil && isAtFault(self[row], row) {
      self[row].exclusion = reason
      self[row].doubt = nil
    }
  }
}
