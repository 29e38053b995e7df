import OddsBoard

/// Decides, after each message, which alerts have just come true. One fires again only after it has been seen false:
/// losing the prices, as in an outage, is not a crossing.
package struct AlertJudge: Sendable {
  private struct Rule {
    let name: String
    let filter: Filter
    let market: Market
    let needsPrices: Bool
    /// Its filter has a rule for each market.
    let isOneOfAll: Bool
    var crossings = Crossings<Slot>()

    /// A field has only one market, and no game has that.
    func market(in row: Row) -> Market? {
      guard isOneOfAll else { return row.lineup == nil ? market : filter.market ?? .outright }
      return (market == .outright) == (row.lineup != nil) && (market != .yesNo || row.hasSideBets) ? market : nil
    }
  }

  package private(set) var targets: [MatchKey: [PriceTarget]] = [:]
  package var wording: AlertWording
  private var saved: [PriceTarget] = []
  private var typed: TypedTargets
  private var rules: [Rule]
  private var reached = Crossings<PriceTarget>()
  private var lapses = Lapses()

  /// A filter that asks for value or arbitrage and names no market looks in all of them.
  package init(filters: [Filter], typed: TypedTargets, market: Market, wording: AlertWording) {
    self.typed = typed
    self.wording = wording
    rules = filters.flatMap { filter in
      let looksInAll = filter.asksForSignal && !filter.isOfOneMarket
      return (looksInAll ? Market.allCases : [filter.market(for: market)]).map {
        Rule(
          name: "filter \($0.rawValue) \(filter.text)", filter: filter, market: $0, needsPrices: filter.dependsOnPrices,
          isOneOfAll: looksInAll)
      }
    }
  }

  package var isIdle: Bool { rules.isEmpty && targets.isEmpty && typed.isEmpty }

  /// Why each bet in words is no alert yet.
  package func mistakes(on priced: PricedBoard) -> [String] { typed.mistakes(on: priced) }

  package mutating func setTargets(_ saved: [PriceTarget]) {
    self.saved = saved
    let all = typed.all.reduce(saved) { $0.contains($1) ? $0 : $0 + [$1] }
    targets = Dictionary(grouping: all, by: \.match)
    reached.keep(only: Set(all))
  }

  /// Whatever is true from now on is news again.
  package mutating func forgetAll() {
    for index in rules.indices { rules[index].crossings = Crossings() }
    reached = Crossings()
    lapses = Lapses()
  }

  /// When a rule turned false on a row, if it still is.
  package func lapse(of rule: String, at slot: Slot) -> Sighting? { lapses[rule, slot] }

  /// For all the changes that one event made.
  package mutating func follow(_ changes: [Change], on priced: PricedBoard, stars: Set<MatchKey>) -> [Alert] {
    for change in changes {
      if case .placed = change.kind, typed.read(at: change.slot, isNew: true, on: priced) { setTargets(saved) }
      guard case .removed = change.kind else { continue }
      for index in rules.indices { rules[index].crossings.forget(change.slot) }
      lapses.forget(change.slot)
    }
    var alerts: [Alert] = []
    for (index, change) in changes.enumerated() where index == 0 || changes[index - 1].slot != change.slot {
      alerts += judge(change.slot, on: priced, stars: stars)
    }
    return alerts
  }

  package mutating func judge(_ slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> [Alert] {
    let board = priced.board
    guard board.isListed(slot), !board[slot].awaitsCommit, !board.isInBacklog,
      board.circumstances(at: slot).outage == nil
    else { return [] }
    if typed.read(at: slot, isNew: false, on: priced) { setTargets(saved) }
    return rules.indices.compactMap { judge(rule: $0, at: slot, on: priced, stars: stars) }
      + board.targets(at: slot, among: targets).compactMap { judge($0.inRow, savedAs: $0.saved, at: slot, on: priced) }
  }

  package func listing(on priced: PricedBoard) -> AlertListing {
    let board = priced.board
    var listing = AlertListing()
    listing.filters = Set(rules.map(\.filter.text)).sorted()
    listing.targets = targets.sorted { $0.key < $1.key }.flatMap(\.value).map { target in
      let source = board.sources.has(target.match.source) ? board.sources[target.match.source].source.name : ""
      guard let slot = board.slot(of: target.match),
        let inRow = board.targets(at: slot, among: targets).first(where: { $0.saved == target })?.inRow
      else { return AlertListing.Entry(target: target, source: source) }
      let best = priced.valuation(keepingTo: inRow.pick.bet, at: slot).bestOffer(for: inRow)
      return AlertListing.Entry(target: inRow, source: source, fixture: board[slot].fixture, best: best)
    }
    return listing
  }

  /// It has fired, and has not been seen false since but for want of some books.
  func isLatched(_ subject: Alert.Subject, on board: Board) -> Bool {
    guard let slot = subject.match.flatMap(board.slot) else { return false }
    return switch subject.rule {
    case .filter(let text, let market):
      rules.contains {
        $0.filter.text == text && (!$0.isOneOfAll || $0.market == market) && $0.crossings.isLatched(slot)
      }
    case .target(let target):
      board.targets(at: slot, among: targets).contains { $0.inRow == target && reached.isLatched($0.saved) }
    case .sourceDown: false
    }
  }

  private mutating func judge(rule index: Int, at slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> Alert? {
    let (filter, needsPrices) = (rules[index].filter, rules[index].needsPrices)
    guard let market = rules[index].market(in: priced.board[slot]) else { return nil }
    let prop = filter.prop(at: slot, on: priced, stars: stars).flatMap {
      !rules[index].isOneOfAll || $0.market.bet.market == market ? $0 : nil
    }
    if needsPrices, prop == nil,
      !priced.valuations(at: slot, in: market).contains(where: { $0.lines.contains { !$0.best.isEmpty } })
    {
      return nil
    }
    let holds =
      prop != nil
      || filter.matchesGame(slot, on: priced, market: market, stars: stars)
        && (!filter.asksForValue || priced.headline(at: slot, market).isEdgeSound)
    let name = rules[index].name
    let firing = lapses.note(name, holds: holds, at: slot, on: priced.board)
    guard
      rules[index].crossings.note(
        slot, holds: holds, offlineBooks: needsPrices ? priced.board.offlineBooks(at: slot) : []),
      let report = priced.report(at: slot, sideBets: { $0.hasValue || $0.lines.contains { $0.arbitrage != nil } })
    else { return nil }
    // One that the filter itself selects, or else the most notable: an arbitrage, unless it asks for value.
    let all = rows(
      filter.asksForMiddle ? [.middle] : [.value, .arbitrage], in: prop?.market.bet.market ?? market, at: slot,
      on: priced)
    let selected = all.filter { filter.matches($0, on: priced, stars: stars) }
    let rows = selected.isEmpty && prop == nil ? all : selected
    let row = rows.first { $0.kind == (filter.asksForValue ? .value : .arbitrage) } ?? rows.first
    let summary = (prop.map { priced.report(of: Focus($0.market.bet, at: $0.line), at: slot) } ?? report[market])
      .summary
    let text = row.map(wording.text) ?? wording.text(of: summary, on: report.fixture)
    return alert(
      .filter(filter.text, row?.bet ?? summary.bet), "\(text) [\(filter.text)]", row, report, firing, priced.board)
  }

  private mutating func judge(_ target: PriceTarget, savedAs saved: PriceTarget, at slot: Slot, on priced: PricedBoard)
    -> Alert?
  {
    let valuation = priced.valuation(keepingTo: target.pick.bet, at: slot)
    guard priced.board[slot].status != .finished, let offer = valuation.bestOffer(for: target) else { return nil }
    let holds = offer.meets(target)
    if holds, case .fall(let price) = target.goal, valuation.hasOfflinePrice(above: price, on: target.pick) {
      return nil
    }
    let firing = lapses.note(saved.rule(on: priced.board), holds: holds, at: slot, on: priced.board)
    guard reached.note(saved, holds: holds, offlineBooks: priced.board.offlineBooks(at: slot)),
      let report = priced.report(at: slot, sideBets: { _ in false })
    else { return nil }
    let row = rows([.value], in: offer.pick.bet.market, at: slot, on: priced).first {
      $0.pick == offer.pick && $0.legs[0].book == offer.book
    }
    let words = row.map(wording.text) ?? wording.offer(offer.pick, at: offer.price, by: offer.book, on: report.fixture)
    return alert(
      .target(target, reached: offer), "\(words) [target \(wording.goal(of: target))]", row, report, firing,
      priced.board)
  }

  private func alert(
    _ cause: Alert.Cause, _ text: String, _ row: Opportunity?, _ report: MatchReport, _ firing: Firing?, _ board: Board
  )
    -> Alert
  {
    Alert(
      time: board.timeOfDay, cause: cause, source: board.sources[report.key.source].source.name,
      text: "\(report.fixture.title)\(board.slot(of: report.key).map(board.tag) ?? ""): \(text)",
      match: (board.publicID(of: report.key), report), bet: row,
      firing: firing)
  }

  private func rows(_ kinds: Set<Opportunity.Kind>, in market: Market, at slot: Slot, on priced: PricedBoard)
    -> [Opportunity]
  {
    // Down an order book, an arbitrage may fall below the return that the user asked for.
    [true, false].flatMap { goesDeep in
      var search = Search(kinds, takesSmallest: true)
      search.goesDeep = goesDeep
      return priced.opportunities(search, at: [slot], in: market, staking: wording.staking)
    }
  }
}
