import OddsModel

/// What the quotes of one line say against each other.
extension QuotedLine {
  /// How far a book may lie from the others before it is taken for a fault, such as exchanged sides.
  static let plausibleDistance = 0.2 + 1e-12
  /// A one-sided price that pays this many times the best of two others or more is pointed out.
  private static let farAbove = 1.2

  mutating func compareQuotes() {
    guard standings.count > 1 else { return }
    excludeOtherBets()
    markRepeats()
    judgeAgainstEachOther()
    for row in standings.indices where standings[row].abstention != nil { judgeAbstainer(at: row) }
  }

  /// Two prices with no room for the draw are a bet of their own, and cannot stand beside those that have one.
  private mutating func excludeOtherBets() {
    guard market.bet.hasDraw, standings.contains(where: { $0.hasDraw && $0.exclusion == nil && $0.hasPrices }) else {
      return
    }
    for row in standings.indices where standings[row].exclusion == nil && !standings[row].hasDraw {
      standings[row].exclude(as: .otherBet)
    }
  }

  /// A book whose ladder repeats its main line must not be its own witness.
  private mutating func markRepeats() {
    for row in standings.indices where standings[row].isAlternate && standings[row].exclusion == nil {
      let book = standings[row].book
      if standings.contains(where: { $0.book == book && !$0.isAlternate && $0.exclusion == nil }) {
        standings[row].doubt = .repeated
      }
    }
  }

  /// Among three books or more, one far from the median is wrong. Where they fall into two equal camps far apart,
  /// as two books may, nobody can tell which is.
  private mutating func judgeAgainstEachOther() {
    guard chances.widestGap > Self.plausibleDistance else { return }
    let all = informative
    for row in standings.indices where all.count >= 3 && standings[row].exclusion == nil {
      let isFarOut = chances.columns.contains { column in
        guard chances.offer(row, column) != nil, let median = all.median(column) else { return false }
        return (chances[row, column] - median).magnitude > Self.plausibleDistance
      }
      if isFarOut { standings[row].exclude(as: .implausible) }
    }
    let plausible = informative
    guard chances.columns.contains(where: { plausible.middleGap($0) > Self.plausibleDistance }) else { return }
    for row in standings.indices where standings[row].isInformative { standings[row].castDoubt(.disputed) }
  }

  /// It has no chances to be compared by, so its prices are held against the others' as they are.
  private mutating func judgeAbstainer(at row: Int) {
    let rivals = chances.columns.map { offers(in: $0, outside: standings[row].book) }
    for column in chances.columns {
      guard let net = chances.offer(row, column)?.net else { continue }
      let cost = chances.columns.reduce(0) { $0 + 1 / ($1 == column ? net : rivals[$1].best ?? 1) }
      if cost < 1 - Self.plausibleDistance { standings[row].castDoubt(.disputed) }
      standings[row].isFarAbove =
        standings[row].abstention == .oneSided && rivals[column].count >= 2
        && net >= (rivals[column].best ?? 1) * Self.farAbove
    }
  }

  /// How many other books have a usable price, and what the best of them pays.
  private func offers(in column: Int, outside book: Book.ID) -> (count: Int, best: Double?) {
    var offers: (count: Int, best: Double?) = (0, nil)
    for row in standings.indices where standings[row].exclusion == nil && standings[row].book != book {
      if let net = chances.offer(row, column)?.net { offers = (offers.count + 1, max(net, offers.best ?? net)) }
    }
    return offers
  }

  private var informative: Consensus {
    Consensus(
      rows: standings.count, columns: chances.columns.count, where: { standings[$0].isInformative },
      value: { chances[$0, $1] })
  }
}
