import OddsModel

/// What the screen shows: all open bets and then the newest others.
package struct LedgerView: Equatable, Sendable {
  package static let mostEntries = 1000

  package var entries: [LedgerEntry] = []
  package var count = 0
  package var totals = LedgerTotals()
  package var problem: String?

  package init() {}

  package func explained(at now: Instant) -> LedgerView {
    var view = self
    view.entries = entries.map { $0.explained(at: now) }
    return view
  }
}

/// Practice and void bets are left out.
package struct LedgerTotals: Equatable, Sendable {
  package struct Figures: Equatable, Sendable {
    package var bets = 0
    package var open = 0
    /// What the settled bets risked.
    package var staked = 0.0
    package var profit = 0.0
    package var closes = 0
    package var summedCLV = 0.0
    package var variance = 0.0

    package var `return`: Double? { staked > 0 ? profit / staked : nil }
    /// Two standard errors: how much could be luck.
    package var returnGiveOrTake: Double? { staked > 0 ? 2 * variance.squareRoot() / staked : nil }
    package var meanCLV: Double? { closes > 0 ? summedCLV / Double(closes) : nil }

    package mutating func add(_ other: Figures) {
      bets += other.bets
      open += other.open
      staked += other.staked
      profit += other.profit
      closes += other.closes
      summedCLV += other.summedCLV
      variance += other.variance
    }
  }

  package enum Grouping: String, CaseIterable, Sendable {
    case book, league, market
  }

  package struct Group: Equatable, Sendable {
    package var name: String
    package var figures: Figures

    package init(name: String, figures: Figures) {
      self.name = name
      self.figures = figures
    }
  }

  package static let mostPoints = 500

  package var all = Figures()
  /// Those with the most bets come first.
  package var groups: [Grouping: [Group]] = [:]
  /// After each settled bet, in the order of noting, thinned to `mostPoints`.
  package var runningProfit: [Double] = []
}
