import OddsBoard

/// The one cache: what a board's bets are worth by one set of rules. An event only drops what it touches, and nothing
/// is priced until somebody asks.
package final class Valuations {
  private struct Expiry: Comparable {
    let time: Instant
    let slot: Slot

    static func < (a: Expiry, b: Expiry) -> Bool { (a.time, a.slot) < (b.time, b.slot) }
  }

  package let rules: PricingRules
  /// A vast board is only ever walked through. Its rows go one at a time, since freeing them all would hold up a key.
  private let mostRows: Int
  private var byRow = BySlot<[Bet: [Valuation]]?>(blank: nil)
  /// Those of them that are fields, each made of its runners' own.
  private var fields: [Slot: FieldValuation] = [:]
  /// The rows that were last taken in, the oldest first.
  private var recent = ArraySlice<Slot>()
  private var isRecent = BySlot(blank: false)
  private var expiries = Heap<Expiry>()
  /// Each row's entry in `expiries`. Any other is obsolete.
  private var expiryOfRow = BySlot(blank: Instant.distantFuture)
  private var awaited: [MatchKey: Interval] = [:]
  private var links: ModelLinks?

  package init(rules: PricingRules, mostRows: Int = 10_000) {
    self.rules = rules
    self.mostRows = mostRows
    links = rules.model.map(ModelLinks.init)
  }

  /// An empty one, for the same board as it now stands.
  package func fresh(by rules: PricingRules) -> Valuations {
    let cache = Valuations(rules: rules)
    if rules.model == self.rules.model { cache.links = links }
    return cache
  }

  /// When something that was asked for next changes with no event, as a quote goes stale.
  package var nextExpiry: Instant? { expiries.least?.time }

  /// The matches that the signals priced since the last call wait to hear of, each with its source's delay.
  package func takeAwaited() -> [MatchKey: Interval] { exchange(&awaited, with: [:]) }

  /// Drops what an event's changes touch, and what time has overtaken. It returns those changes, and one for each row
  /// that has expired, which may since have gone.
  package func follow(_ made: [Change], at now: Instant) -> [Change] {
    for change in made where !fields.isEmpty { fields[change.slot] = nil }
    for change in made where byRow[change.slot] != nil {
      switch change.kind {
      case .quoted(let key): drop(key.bet.topic, at: change.slot)
      case .repriced(let topic): drop(topic, at: change.slot)
      case .placed, .removed, .replaced, .trusted: drop(nil, at: change.slot)
      case .described, .committed, .relisted: break
      }
    }
    var changes = made
    for slot in links?.follow(made) ?? [] {
      drop(nil, at: slot)
      changes.append(Change(.repriced(nil), at: slot))
    }
    while let due = expiries.least, due.time <= now {
      _ = expiries.popLeast()
      guard expiryOfRow[due.slot] == due.time else { continue }
      expiryOfRow[due.slot] = .distantFuture
      drop(nil, at: due.slot)
      changes.append(Change(.repriced(nil), at: due.slot))
    }
    return changes
  }

  func of(_ topic: Bet, at slot: Slot, on board: Board) -> [Valuation] {
    let links = modelLinks(on: board)
    func price() -> [Valuation] {
      board.valuations(of: topic, at: slot, by: rules, forecast: links?.forecast(at: slot))
    }
    // Half of an update is neither worth keeping, nor to be mixed with what was kept.
    guard !board[slot].awaitsCommit else { return price() }
    if let known = byRow[slot]?[topic] {
      assert(known.allSatisfy { $0.expiry > board.now }, "the cache has not followed the board")
      return known
    }
    let valuations = price()
    let expiry = valuations.reduce(Instant.distantFuture) { min($0, $1.expiry) }
    for valuation in valuations where !valuation.awaited.isEmpty { wait(for: valuation.awaited, at: slot, on: board) }
    if byRow[slot] == nil { takeIn(slot) }
    byRow[slot]?[topic] = valuations
    if expiry < expiryOfRow[slot] {
      expiryOfRow[slot] = expiry
      expiries.insert(Expiry(time: expiry, slot: slot))
    }
    return valuations
  }

  /// Nil for a game.
  func field(at slot: Slot, on board: Board) -> FieldValuation? {
    guard let lineup = board[slot].lineup else { return nil }
    if let known = fields[slot] { return known }
    let strangers = board[slot].topics.filter { $0.market == .outright && lineup.runner(of: $0) == nil }
    let runners = (lineup.bets + strangers.prefix(Limits.runners)).map {
      of($0, at: slot, on: board).first ?? Valuation(of: $0)
    }
    let field = FieldValuation(of: lineup.field, among: runners, rules: rules)
    // Even half of an update is kept, as each runner is asked for by itself, and any change drops it.
    if !board[slot].awaitsCommit { wait(for: field.awaited, at: slot, on: board) }
    fields[slot] = field
    return field
  }

  private func wait(for sources: Set<SourceID>, at slot: Slot, on board: Board) {
    for key in board[slot].keys where sources.contains(key.source) {
      awaited[key] = board.delay(of: key.source, at: slot)
    }
  }

  func modelLinks(on board: Board) -> ModelLinks? {
    for slot in links?.catchUp(with: board) ?? [] { drop(nil, at: slot) }
    return links
  }

  private func takeIn(_ slot: Slot) {
    byRow[slot] = [:]
    if !exchange(&isRecent[slot], with: true) { recent.append(slot) }
    guard recent.count > mostRows else { return }
    let oldest = recent.removeFirst()
    (isRecent[oldest], byRow[oldest], fields[oldest]) = (false, nil, nil)
  }

  /// Nil drops every topic.
  private func drop(_ topic: Bet?, at slot: Slot) {
    if !fields.isEmpty { fields[slot] = nil }
    if let topic { byRow[slot]?[topic] = nil }
    if topic == nil || byRow[slot]?.isEmpty == true { byRow[slot] = nil }
  }
}
