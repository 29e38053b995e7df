import OddsModel

/// Of the bets in one currency. Practice and void bets are left out.
package struct LedgerTotals: Equatable, Sendable {
  /// Money is added up in whole cents, which a double holds exactly.
  struct Cents: Equatable {
    var staked = 0.0, profit = 0.0, made = 0.0, expected = 0.0
  }

  package struct Figures: Equatable, Sendable {
    package internal(set) var bets = 0
    package internal(set) var open = 0
    package internal(set) var closes = 0
    /// The settled bets that have a close.
    package internal(set) var judged = 0
    var cents = Cents()
    var summedCLV = 0.0
    var variance = 0.0

    /// What the settled bets risked.
    package var staked: Double { cents.staked / 100 }
    package var profit: Double { cents.profit / 100 }
    /// What the judged bets made, and what their closes say that they should have.
    package var made: Double? { judged > 0 ? cents.made / 100 : nil }
    package var expected: Double? { judged > 0 ? cents.expected / 100 : nil }

    package var `return`: Double? { staked > 0 ? profit / staked : nil }
    /// Two standard errors: how much could be luck.
    package var returnGiveOrTake: Double? { staked > 0 ? 2 * variance.squareRoot() / staked : nil }
    package var meanCLV: Double? { closes > 0 ? summedCLV / Double(closes) : nil }

    mutating func add(_ other: Figures) {
      bets += other.bets
      open += other.open
      closes += other.closes
      judged += other.judged
      cents.staked += other.cents.staked
      cents.profit += other.cents.profit
      cents.made += other.cents.made
      cents.expected += other.cents.expected
      summedCLV += other.summedCLV
      variance += other.variance
    }
  }

  package enum Grouping: String, CaseIterable, Sendable {
    case book, league, market, tag, month
  }

  package struct Group: Equatable, Sendable {
    package let name: String
    package internal(set) var figures = Figures()
  }

  /// The running sums after a settled bet.
  package struct Point: Equatable, Sendable {
    package let time: Instant
    package let profit: Double
    /// The same, had each bet with a close made what that says. So the two differ by luck alone.
    package let expected: Double
  }

  package static let mostPoints = 500

  package let currency: Currency?
  package internal(set) var all = Figures()
  /// Those with the most bets come first, and of months the latest.
  package internal(set) var groups: [Grouping: [Group]] = [:]
  /// In order of the bets' dates, thinned to `mostPoints`.
  package internal(set) var points: [Point] = []
}

/// Adds up bets that come in order of their dates.
struct Tallying {
  /// As the file has them. Each is put into words only once, however many bets have it.
  struct Labels: Hashable {
    let book, league, market, tags: String
    let month: Int
  }

  private var totals: LedgerTotals
  private var byLabels: [Labels: LedgerTotals.Figures] = [:]

  init(currency: Currency?) { totals = LedgerTotals(currency: currency) }

  mutating func add(_ bet: LedgerTotals.Figures, labelled labels: Labels, at time: Instant) {
    totals.all.add(bet)
    byLabels[labels, default: LedgerTotals.Figures()].add(bet)
    guard bet.open == 0 else { return }
    let luck = (totals.all.made ?? 0) - (totals.all.expected ?? 0)
    totals.points.append(.init(time: time, profit: totals.all.profit, expected: totals.all.profit - luck))
  }

  var result: LedgerTotals {
    var totals = totals
    let (points, most) = (totals.points, LedgerTotals.mostPoints)
    totals.points = stride(from: points.count - 1, through: 0, by: -max(1, (points.count + most - 1) / most)).reversed()
      .map { points[$0] }
    for grouping in LedgerTotals.Grouping.allCases { totals.groups[grouping] = groups(by: grouping) }
    return totals
  }

  private func groups(by grouping: LedgerTotals.Grouping) -> [LedgerTotals.Group] {
    var byText: [String: LedgerTotals.Figures] = [:]
    for (labels, figures) in byLabels { byText[labels.text(for: grouping), default: .init()].add(figures) }
    var groups: [String: LedgerTotals.Group] = [:]
    for (text, figures) in byText.sorted(by: { $0.key < $1.key }) {
      let tags = grouping == .tag ? LedgerEntry.tags(in: text) : []
      for name in tags.isEmpty ? [grouping == .book ? Book(text).title : text] : tags {
        let key = grouping == .book ? Book(text).key : name.folded
        groups[key, default: LedgerTotals.Group(name: name.isEmpty ? "none" : name)].figures.add(figures)
      }
    }
    return groups.values.sorted {
      grouping == .month ? $0.name > $1.name : ($1.figures.bets, $0.name) < ($0.figures.bets, $1.name)
    }
  }
}

extension Tallying.Labels {
  fileprivate func text(for grouping: LedgerTotals.Grouping) -> String {
    switch grouping {
    case .book: book
    case .league: league
    case .market: market
    case .tag: tags
    case .month: "\(month / 12)-\((month % 12 + 1).padded(2))"
    }
  }
}
