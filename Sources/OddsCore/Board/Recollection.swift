/// A match's openings and coarse history, as they are kept from one run to the next.
package struct Recollection: Equatable, Sendable {
  package struct Opening: Equatable, Sendable {
    package let line: Line
    package let prices: Prices

    package init(line: Line, prices: Prices) {
      self.line = line
      self.prices = prices
    }
  }

  package let teamA, teamB: String
  package var openings: [Market: Opening] = [:]
  /// The best moneyline at the end of each of some equal spans from `start`.
  package var start: Instant
  package var span: Interval
  package var prices: [Prices] = []

  package init(teamA: String, teamB: String, start: Instant, span: Interval) {
    self.teamA = teamA
    self.teamB = teamB
    self.start = start
    self.span = span
  }
}

extension Board {
  /// A source keeps the history of the rows that it leads.
  package func recollections(of source: SourceID) -> [MatchID: Recollection] {
    var all: [MatchID: Recollection] = [:]
    for own in slots(of: source) {
      let slot = keeper(ofHistoryOf: own)
      guard let fixture = listings[own].fixture, states[slot].historyCloses != .distantPast else { continue }
      var history = histories[slot]
      history.advance(to: now, standing: summary(at: slot, .moneyline).best)
      var past = Recollection(teamA: fixture.teamA, teamB: fixture.teamB, start: history.start, span: history.width)
      past.prices = (0..<history.count).map { history[$0].prices }
      for market in Market.allCases {
        let summary = summary(at: slot, market)
        if !summary.opening.isEmpty {
          past.openings[market] = Recollection.Opening(line: summary.openingLine, prices: summary.opening)
        }
      }
      all[key(at: own).id] = past
    }
    return all
  }

  /// An id may since have gone to another game, so the teams must be the same.
  mutating func recall(_ all: [MatchID: Recollection]) {
    for (id, past) in all.sorted(by: { $0.key < $1.key }) {
      guard let own = indexes[currentSource][id], let fixture = listings[own].fixture,
        (fixture.teamA, fixture.teamB) == (past.teamA, past.teamB), past.start <= now
      else { continue }
      let slot = keeper(ofHistoryOf: own)
      for (market, opening) in past.openings where market != .moneyline || !states[slot].hasGivenOpening {
        summaries[market.index][slot].opening = opening.prices
        summaries[market.index][slot].openingLine = opening.line
      }
      // Otherwise the prices of this run's first second would be taken for the opening.
      states[slot].openedAt = min(past.start, now - .minutes(1))
      histories[slot] = History(past)
      // Nothing is known of the time between the runs.
      histories[slot].advance(to: now, standing: Prices())
      states[slot].historyCloses = histories[slot].nextClose
      changes.append(Change(slot: slot, kind: .repriced))
    }
  }

  private func keeper(ofHistoryOf own: Slot) -> Slot {
    states[own].standing == .member && link(at: own) == nil ? ties[own].row : own
  }
}
