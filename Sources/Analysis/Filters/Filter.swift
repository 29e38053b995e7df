import OddsBoard

/// A search such as `madrid league:liga edge>2 -is:live`. A match must satisfy every term.
package struct Filter: Equatable, Sendable {
  package enum Measure: String, CaseIterable, Sendable {
    case edge, margin, move, arb, odds, home, draw, away
  }

  package enum Trait: String, CaseIterable, Sendable {
    case live, scheduled, finished, starred, value, arb, steam, linked, middle
  }

  enum Test: Equatable {
    case text(SearchText.Needle, SearchText.Part)
    case book(String)
    case id(MatchID)
    case day(Day)
    case trait(Trait)
    case comparison(Measure, ClosedRange<Double>)
  }

  struct Term: Equatable {
    var test: Test
    var isNegated: Bool
  }

  package private(set) var text = ""
  /// What is wrong with the first term that had to be left out.
  package private(set) var mistake: Mistake?
  /// The market that `market:` names, in place of the one on show.
  package private(set) var market: Market?
  private(set) var terms: [Term] = []

  package init() {}

  /// Leaves out terms that make no sense, since the user may still be typing them.
  package init(_ text: String) {
    self.text = text
    for word in Self.words(in: text) {
      do {
        switch try Self.reading(of: word) {
        case .term(let term): terms.append(term)
        case .market(let named): market = named
        }
      } catch {
        mistake = mistake ?? error
      }
    }
  }

  package var isEmpty: Bool { terms.isEmpty }

  package var dependsOnPrices: Bool {
    terms.contains { term in
      switch term.test {
      case .text, .id, .day: false
      case .trait(let trait): [.value, .arb, .steam, .middle].contains(trait)
      case .book, .comparison: true
      }
    }
  }

  var asksForValue: Bool { asks(for: .value, or: .edge) }
  package var asksForMiddle: Bool { terms.contains(Term(test: .trait(.middle), isNegated: false)) }
  var asksForSignal: Bool { asksForValue || asksForMiddle || asks(for: .arb, or: .arb) }

  private func asks(for trait: Trait, or measure: Measure) -> Bool {
    terms.contains { term in
      guard !term.isNegated else { return false }
      return if case .comparison(measure, _) = term.test { true } else { term.test == .trait(trait) }
    }
  }

  package func matches(_ slot: Slot, on priced: PricedBoard, market shown: Market, stars: Set<MatchKey>) -> Bool {
    terms.allSatisfy { Self.passes($0.test, slot, on: priced, market: market ?? shown, stars: stars) != $0.isNegated }
  }

  /// A term that can speak of the bet itself does, and any other speaks of its match.
  package func matches(_ row: Opportunity, on priced: PricedBoard, stars: Set<MatchKey>) -> Bool {
    guard market ?? row.bet.market == row.bet.market else { return false }
    guard !terms.isEmpty else { return true }
    guard let slot = priced.board.slot(of: row.match) else { return false }
    return terms.allSatisfy { term in
      let passes =
        Self.passes(term.test, row) ?? Self.passes(term.test, slot, on: priced, market: row.bet.market, stars: stars)
      return passes != term.isNegated
    }
  }

  private static func passes(_ test: Test, _ row: Opportunity) -> Bool? {
    switch test {
    case .book(let name): row.legs.contains { $0.book.starts(with: name) }
    case .trait(.value): row.kind == .value
    case .trait(.arb): row.kind == .arbitrage
    case .trait(.middle): row.kind == .middle
    case .comparison(.edge, let range): row.kind == .value && range.contains(row.figure * 100)
    case .comparison(.arb, let range): row.kind == .arbitrage && range.contains(row.figure * 100)
    case .comparison(.odds, let range): row.legs.contains { range.contains($0.price.decimal) }
    case .text(let needle, .all) where row.bet.isSideBet && needle.isIn(row.bet.familyName): true
    default: nil
    }
  }

  private static func passes(
    _ test: Test, _ slot: Slot, on priced: PricedBoard, market: Market, stars: Set<MatchKey>
  ) -> Bool {
    let board = priced.board
    return switch test {
    case .text(let needle, let part): board[slot].searchText.contains(needle, in: part)
    case .book(let name): board[slot].isQuoted(by: name)
    case .id(let id): board[slot].keys.contains { $0.id == id || board.publicID(of: $0) == id }
    case .day(let day): day.holds(board[slot].start, at: board.timekeeping == .wall ? board.now : nil)
    case .trait(let trait): has(trait, slot, on: priced, market: market, stars: stars)
    case .comparison(let measure, let range): lies(measure, of: priced.headline(at: slot, market), in: range)
    }
  }

  private static func has(_ trait: Trait, _ slot: Slot, on priced: PricedBoard, market: Market, stars: Set<MatchKey>)
    -> Bool
  {
    switch trait {
    case .live: priced.board[slot].status == .live
    case .scheduled: priced.board[slot].status == .scheduled
    case .finished: priced.board[slot].status == .finished
    case .starred: priced.board[slot].isStarred(among: stars)
    case .linked: priced.board[slot].isLinked
    case .middle: !priced.opportunities(Search([.middle]), at: [slot], in: market).isEmpty
    case .value: priced.headline(at: slot, market).value != nil
    case .arb: priced.headline(at: slot, market).arbitrage != nil
    case .steam: priced.headline(at: slot, market).steam != nil
    }
  }

  private static func lies(_ measure: Measure, of headline: Headline, in range: ClosedRange<Double>) -> Bool {
    func percent(_ value: Double?) -> Bool { value.map { range.contains($0 * 100) } ?? false }
    func price(_ price: Price?) -> Bool { price.map { range.contains($0.decimal) } ?? false }
    return switch measure {
    case .edge: percent(headline.edge)
    case .margin: percent(headline.margin)
    case .move: percent(headline.move?.magnitude)
    case .arb: percent(headline.arbitrage)
    case .odds: price(headline.home) || price(headline.draw) || price(headline.away)
    case .home: price(headline.home)
    case .draw: price(headline.draw)
    case .away: price(headline.away)
    }
  }
}
