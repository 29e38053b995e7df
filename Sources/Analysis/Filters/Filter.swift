import OddsBoard

/// A search such as `madrid league:liga edge>2 -is:live`. A match must satisfy every term.
package struct Filter: Equatable, Sendable {
  package enum Measure: String, CaseIterable, Sendable {
    case edge, margin, move, arb, odds, home, draw, away, line
  }

  package enum Trait: String, CaseIterable, Sendable {
    case live, scheduled, finished, starred, value, arb, steam, linked, middle
  }

  enum Test: Equatable {
    // Any one of a list will do.
    case text([SearchText.Needle], SearchText.Part)
    case player([SearchText.Needle])
    case book([String])
    case id(MatchID)
    case day(Day)
    /// By its kind, such as `tag`. Only a noted bet has any.
    case label(String, [String])
    case trait(Trait)
    case comparison(Measure, ClosedRange<Double>)

    var isOfSignal: Bool {
      switch self {
      case .trait(let trait): [.value, .arb, .steam, .middle].contains(trait)
      case .comparison(let measure, _): [.edge, .arb, .move].contains(measure)
      case .text, .player, .book, .id, .day, .label: false
      }
    }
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
  package init(_ text: String, labels: [String] = []) {
    self.text = text
    for word in Self.words(in: text) {
      do {
        switch try Self.reading(of: word, labels: labels) {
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
      case .text, .player, .id, .day, .label: false
      case .trait: term.test.isOfSignal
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

  /// It is of one market, whichever signal it asks for.
  var isOfOneMarket: Bool { market != nil || namesPlayer || asksForLine }
  private var asksForLine: Bool { terms.contains { if case .comparison(.line, _) = $0.test { true } else { false } } }

  /// The market that it speaks of, where it is applied to another.
  func market(for shown: Market) -> Market {
    market ?? (namesPlayer ? .total : asksForLine && !shown.hasLine ? .spread : shown)
  }

  /// By the game itself, or by one of its props. With no market on show, a signal may be in any.
  package func matches(_ slot: Slot, on priced: PricedBoard, market shown: Market?, stars: Set<MatchKey>) -> Bool {
    matchesGame(slot, on: priced, market: shown, stars: stars) || prop(at: slot, on: priced, stars: stars) != nil
  }

  package func matchesGame(_ slot: Slot, on priced: PricedBoard, market shown: Market?, stars: Set<MatchKey>) -> Bool {
    let usual = priced.board[slot].lineup == nil ? market(for: shown ?? .moneyline) : market ?? .outright
    return !namesPlayer
      && terms.allSatisfy { term in
        func holds(in market: Market) -> Bool { passes(term.test, slot, on: priced, in: market, stars: stars) }
        let looksInAll = shown == nil && !isOfOneMarket && term.test.isOfSignal
        return (looksInAll ? Market.allCases.contains(where: holds) : holds(in: usual)) != term.isNegated
      }
  }

  /// A term that can speak of the bet itself does, and any other speaks of its match.
  package func matches(_ row: Opportunity, on priced: PricedBoard, stars: Set<MatchKey>) -> Bool {
    guard market ?? row.bet.market == row.bet.market else { return false }
    guard !terms.isEmpty else { return true }
    guard let slot = priced.board.slot(of: row.match) else { return false }
    return terms.allSatisfy { term in
      let passes =
        Self.passes(term.test, row) ?? self.passes(term.test, slot, on: priced, in: row.bet.market, stars: stars)
      return passes != term.isNegated
    }
  }

  private static func passes(_ test: Test, _ row: Opportunity) -> Bool? {
    switch test {
    case .book(let names): row.legs.contains { names.contains(where: $0.book.starts) }
    case .trait(.value): row.kind == .value
    case .trait(.arb): row.kind == .arbitrage
    case .trait(.middle): row.kind == .middle
    case .comparison(.edge, let range): row.kind.isSingle && range.holds(percent: row.figure)
    case .comparison(.arb, let range): row.kind == .arbitrage && range.holds(percent: row.figure)
    case .comparison(.odds, let range): row.legs.contains { range.contains($0.price.decimal) }
    case .comparison(.line, let range): row.legs.contains { range.holds(lineOf: $0.pick) }
    default: row.legs.lazy.compactMap { passes(test, $0.pick.bet) }.max { !$0 && $1 }
    }
  }

  /// Nil where the bet's name does not decide it.
  static func passes(_ test: Test, _ bet: Bet) -> Bool? {
    switch test {
    case .player(let needles): needles.name(bet.subject)
    case .text(let needles, .all) where bet.isSideBet && needles.name(bet.familyName): true
    default: nil
    }
  }

  func passes(_ test: Test, _ slot: Slot, on priced: PricedBoard, in market: Market, stars: Set<MatchKey>) -> Bool {
    let board = priced.board
    return switch test {
    case .text(let needles, let part): board[slot].searchText.contains(oneOf: needles, in: part)
    case .player(let needles): board[slot].hasSideBets && board[slot].topics.contains { needles.name($0.subject) }
    case .book(let names): names.contains(where: board[slot].isQuoted)
    case .id(let id): board[slot].keys.contains { $0.id == id || board.publicID(of: $0) == id }
    case .day(let day): day.holds(board[slot].start, at: board.timekeeping == .wall ? board.now : nil)
    case .label: false
    case .trait(let trait): Self.has(trait, slot, on: priced, market: market, stars: stars)
    case .comparison(let measure, let range):
      figures(of: measure, in: priced.headline(at: slot, market), of: board[slot].searchText, market: market)
        .contains { $0.map(range.contains) == true }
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

  /// It is enough that one of them lies in a comparison's range.
  private func figures(of measure: Measure, in headline: Headline, of game: SearchText, market: Market) -> [Double?] {
    func percent(_ share: Double?) -> [Double?] { [share.map { $0 * 100 }] }
    return switch measure {
    case .edge: percent(headline.edge)
    case .margin: percent(headline.margin)
    case .move: percent(headline.move?.magnitude)
    case .arb: percent(headline.arbitrage)
    case .odds: [headline.home?.decimal, headline.draw?.decimal, headline.away?.decimal]
    case .home: [headline.home?.decimal]
    case .draw: [headline.draw?.decimal]
    case .away: [headline.away?.decimal]
    case .line: headline.hasPrices ? [line(headline.line, in: market, of: game)] : []
    }
  }

  /// A spread is that of the team that the filter names, and with none the points that the underdog gets.
  private func line(_ line: Line, in market: Market, of game: SearchText) -> Double {
    guard market == .spread else { return line.value }
    for term in terms where !term.isNegated {
      guard case .text(let needles, let part) = term.test, part != .league else { continue }
      let isHome = game.contains(oneOf: needles, in: .home)
      if isHome != game.contains(oneOf: needles, in: .away) { return isHome ? line.value : -line.value }
    }
    return line.value.magnitude
  }
}

extension ClosedRange<Double> {
  func holds(lineOf pick: Pick) -> Bool { pick.bet.market.hasLine && contains(pick.ownLine.value) }
}
