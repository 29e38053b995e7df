import Analysis

/// The open bets on one game, in one currency. A parlay counts in full on each game that it still waits for.
package struct GameRisk: Equatable, Sendable {
  package let fixture: Fixture
  package let currency: Currency?
  /// Each has only its leg on this game, with the sides as `fixture` has them, and its stake in `currency`.
  private var singles: [LedgerEntry] = []
  private var parlays: [(id: Int64, side: Side, risked: Double)] = []

  package static func all(of entries: [LedgerEntry], rates: ExchangeRates) -> [GameRisk] {
    var risks: [GameRisk] = []
    for var entry in entries where entry.result == .open && !entry.isPractice {
      let (currency, rate) = rates.unit(of: entry.currency)
      entry.stake *= rate
      for case let game? in entry.legs.filter({ $0.result == .open }).map(\.game) {
        let found = risks.indices.lazy.filter { [risks] in risks[$0].currency == currency }.compactMap {
          [risks] place in
          risks[place].fixture.isSwapped(asGameOf: game.fixture).map { (place, $0) }
        }.first { _ in true }
        if found == nil { risks.append(GameRisk(fixture: game.fixture, currency: currency)) }
        let (place, isSwapped) = found ?? (risks.count - 1, false)
        risks[place].add(entry, on: game.pick.swapped(if: isSwapped))
      }
    }
    return risks.sorted { ($1.fixture.start, $0.fixture.title) < ($0.fixture.start, $1.fixture.title) }
  }

  package var bets: Int { singles.count + Set(parlays.map(\.id)).count }
  package var staked: Double { singles.reduce(onParlays) { $0 + $1.risked } }

  /// What the worst result would lose. It is less than what is staked where some bets hedge others.
  package var atRisk: Double { max(0, losses.values.reduce(onParlays, +)).toCent }

  /// For Kelly. A side has no more at risk than its count can lose.
  package var holding: Holding {
    var amounts: [Side: Double] = [:]
    for (entry, pick) in zip(singles, singles.compactMap(\.wager?.pick)) where !entry.isLay || pick.selection != .draw {
      amounts[Side(entry.isLay ? pick.selection.opposite : pick.selection, in: pick.bet), default: 0] += entry.risked
    }
    let losses = losses
    for (side, amount) in amounts { amounts[side] = min(amount, max(0, losses[side.count] ?? 0)) }
    for parlay in parlays { amounts[parlay.side, default: 0] += parlay.risked }
    return Holding(amounts.mapValues(\.toCent), on: fixture)
  }

  package static func == (a: GameRisk, b: GameRisk) -> Bool {
    (a.fixture, a.currency, a.singles) == (b.fixture, b.currency, b.singles)
      && a.parlays.elementsEqual(b.parlays, by: ==)
  }

  private var onParlays: Double {
    Dictionary(parlays.map { ($0.id, $0.risked) }, uniquingKeysWith: max).values.reduce(0, +)
  }

  /// The worst on each count. Bets on different periods of it do not hedge each other.
  private var losses: [Bet: Double] {
    let groups = Dictionary(grouping: singles) { entry in
      entry.wager.map { Side($0.pick.selection, in: $0.pick.bet).count.with(period: $0.pick.bet.period) }
    }
    return groups.reduce(into: [:]) { losses, group in
      if let count = group.key { losses[count.with(period: nil), default: 0] -= group.value.worstProfit }
    }
  }

  private mutating func add(_ entry: LedgerEntry, on pick: Pick) {
    guard !entry.isParlay else { return parlays.append((entry.id, Side(pick.selection, in: pick.bet), entry.risked)) }
    var entry = entry
    entry.legs[0].game?.pick = pick
    singles.append(entry)
  }
}
