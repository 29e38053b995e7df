import Linking
import OddsBoard

/// Which rows of the user's model speak of which games. Doubt means no link.
struct ModelLinks {
  struct Fit {
    /// Its place among the model's rows.
    let row: Int
    let isSwapped: Bool
  }

  private struct Claim {
    let slot: Slot
    /// The least is the row's own game.
    let distance: Double
  }

  let model: Model
  private var fits: [Slot: [Fit]] = [:]
  private var claims: [Int: [Claim]] = [:]
  /// Nil until it has seen the board.
  private var changed: Set<Slot>?
  /// Those that have been found to share a row with a new game.
  private var outdone: [Slot] = []

  init(_ model: Model) { self.model = model }

  /// Returns the other games whose forecast may have changed, as when a row's second game goes.
  mutating func follow(_ changes: [Change]) -> [Slot] {
    var rivals = exchange(&outdone, with: [])
    for change in changes {
      switch change.kind {
      case .placed, .described, .removed, .replaced, .relisted:
        changed?.insert(change.slot)
        rivals += (fits[change.slot] ?? []).flatMap { claims[$0.row] ?? [] }.map(\.slot).filter { $0 != change.slot }
      case .quoted, .trusted, .repriced, .committed: break
      }
    }
    return rivals
  }

  /// Returns the games whose forecast may have changed.
  mutating func catchUp(with board: Board) -> [Slot] {
    guard changed?.isEmpty != true else { return [] }
    let slots = exchange(&changed, with: []).map(Array.init) ?? board.slots
    var rows = Set<Int>()
    for slot in slots {
      for fit in fits.removeValue(forKey: slot) ?? [] {
        claims[fit.row]?.removeAll { $0.slot == slot }
        rows.insert(fit.row)
      }
      guard board.isListed(slot), let fixture = board.namedFixture(at: slot) else { continue }
      for place in model.candidates(for: fixture) {
        guard let isSwapped = model.rows[place].isSwapped(in: fixture) else { continue }
        fits[slot, default: []].append(Fit(row: place, isSwapped: isSwapped))
        outdone += claims[place]?.map(\.slot) ?? []
        claims[place, default: []].append(Claim(slot: slot, distance: model.rows[place].distance(from: fixture)))
        rows.insert(place)
      }
    }
    return slots + rows.flatMap { claims[$0]?.map(\.slot) ?? [] }
  }

  /// A row is used only where it has one.
  func games(of row: Int) -> [Slot] {
    let least = claims[row]?.map(\.distance).min()
    return claims[row]?.filter { $0.distance == least }.map(\.slot) ?? []
  }

  /// Of the rows that speak of a game in one market, the one that is used: a dated one before any other, then one with
  /// the right side at home, and then the last.
  func speaker(at slot: Slot, in market: Market) -> Fit? {
    func rank(_ fit: Fit) -> (Int, Int, Int) {
      (model.rows[fit.row].start == nil ? 0 : 1, fit.isSwapped ? 0 : 1, fit.row)
    }
    return rows(at: slot).filter { model.rows[$0.row].forecast.markets.contains(market) }.max { rank($0) < rank($1) }
  }

  func rows(at slot: Slot) -> [Fit] { fits[slot]?.filter { games(of: $0.row) == [slot] } ?? [] }

  /// With the sides as its game has them.
  func forecast(of fit: Fit) -> Forecast { model.rows[fit.row].forecast.swapped(if: fit.isSwapped) }

  func forecast(at slot: Slot) -> Forecast? {
    guard !rows(at: slot).isEmpty else { return nil }
    return Market.gameLines.reduce(into: Forecast()) { all, market in
      if let fit = speaker(at: slot, in: market) { all.take(market, from: forecast(of: fit)) }
    }
  }
}

extension Model.Row {
  /// Nil unless both its names and its date fit.
  fileprivate func isSwapped(in fixture: Fixture) -> Bool? {
    let listed = Game(fixture)
    let opponents = opponent.map { [$0] } ?? fixture.participants
    let orders = opponents.compactMap { opponent -> Bool? in
      var own = fixture
      own.teams = Teams(fixture.fullName(for: team), fixture.fullName(for: opponent))
      if let start { (own.start, own.isDateOnly) = (start, isDateOnly) }
      return Game(own).likeness(to: listed).flatMap { $0.isFull ? $0.isSwapped : nil }
    }
    return orders.count == 1 ? orders[0] : nil
  }

  /// With no time of day, a game that is over gives way to any other.
  fileprivate func distance(from fixture: Fixture) -> Double {
    guard let start, !isDateOnly else { return start == nil && fixture.isOver ? 1 : 0 }
    return (start - fixture.start).seconds.magnitude
  }
}
