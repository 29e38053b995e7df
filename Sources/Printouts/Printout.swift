import Analysis
import OddsFormats

/// The JSON that scripts read: matches from `print`, and alerts from `watch`.
extension JSONWriter {
  package mutating func write(_ report: MatchReport, id: MatchID, boardTime: Instant) {
    if let field = report.field { return write(field, of: report, id: id, boardTime: boardTime) }
    let moneyline = report[.moneyline]
    let bets = report.markets + report.sideBets
    write("matchID", id)
    write(report.fixture)
    write(report.members)
    for side in Selection.results { write(side.name + "Odds", orNull: moneyline.summary.best[side]?.decimal) }
    write("margin", orNull: moneyline.summary.margin)
    let pricing = moneyline.lines.first
    let fair = pricing?.fair
    object("fair") { for side in Selection.results { $0.write(side.name, orNull: fair?.chances[side]) } }
    write(report.arbitrages, in: report, as: "arbitrage")
    let (others, unconfirmed) = (
      report.sideBets.flatMap(\.arbitrages), bets.flatMap(\.lines).compactMap(\.unconfirmedArbitrage)
    )
    if !others.isEmpty { write(others, in: report, as: "otherArbitrage") }
    if !unconfirmed.isEmpty { write(unconfirmed, in: report, as: "unconfirmed", why: Shortfall.unconfirmed.reason) }
    write("fairBooks", fair?.books)
    if let pricing, pricing.edge != nil { object("edge") { $0.write(edgeOf: pricing) } }
    writeValue(of: report.markets, as: "value")
    writeValue(of: report.sideBets, as: "otherValue")
    if let opening = moneyline.summary.opening { write("opening", opening.prices) }
    writeQuotes(of: bets, in: report, boardTime: boardTime)
    writeOtherLines(of: bets)
    if let exchange = moneyline.valuation.orderBook { write(depth: Array(exchange.quote.runners)) }
  }

  private mutating func write(_ field: FieldValuation, of report: MatchReport, id: MatchID, boardTime: Instant) {
    write("matchID", id)
    write((report.fixture.field ?? .empty).with(runners: field.entries.map(\.runner)), title: report.fixture.title) {
      $0.write(pricesOf: field[Bet(runner: $1.name)])
    }
    write(stateOf: report.fixture)
    write(report.members)
    write("margin", orNull: field.margin)
    let across = [field.arbitrage].compactMap(\.self).filter(\.unheard.isEmpty)
    write(report.sideBets.flatMap(\.arbitrages), after: across, in: report, as: "arbitrage")
    writeQuotes(of: report.sideBets, in: report, boardTime: boardTime)
  }

  private mutating func write(pricesOf runner: FieldValuation.Entry?) {
    let best = runner?.best(on: .yes)
    write("odds", orNull: best?.quote.price(of: .yes)?.decimal)
    write(book: best?.book)
    write("net", best?.net(.yes))
    write("notFirm", best?.doubt(on: .yes)?.rawValue)
    write("fair", orNull: runner?.fair)
    let book = runner?.valuation.appraisals.first { $0.exclusion == nil && $0.quote.hasLay }?.quote[.yes]
    write("lay", book?.lay.price)
    write("traded", runner?.valuation.appraisals.lazy.compactMap { $0.quote[.yes].traded }.first, decimals: 2)
  }

  package mutating func write(_ alert: Alert) {
    write("time", alert.time?.iso)
    switch alert.cause {
    case .sourceDown: write("alert", "source-down")
    case .filter(let filter, let bet):
      write("alert", "filter")
      write("filter", filter)
      write(bet)
    case .target(let target, let offer):
      write("alert", "target")
      write(MarketKey(target.pick.bet, at: offer.pick.line))
      write("outcome", target.pick.selection.storedName)
      write("target", target.price)
      write("targetLine", target.isForLine ? target.pick.line.value : nil)
      write("price", offer.price)
      write("bookmaker", offer.book.name)
      write("link", offer.link?.text)
    }
    write("source", alert.source)
    write("text", alert.text)
    if let row = alert.bet, let id = alert.match?.id {
      object("bet") { $0.write(row, id: id) }
    }
    if let match = alert.match { write(match.report, id: match.id, boardTime: alert.time ?? .distantPast) }
  }

  private mutating func write(_ members: [Member]) {
    guard !members.isEmpty else { return }
    array("sources", members) { writer, member in
      writer.object {
        $0.write("source", member.sourceName)
        $0.write("matchID", member.key.id)
        $0.write("swapped", literal: String(member.isSwapped))
      }
    }
  }

  /// Scripts take whatever is in `quotes` for a main line.
  private mutating func writeQuotes(of bets: [BetReport], in report: MatchReport, boardTime: Instant) {
    // Without the board's time, a reader could not tell that these quotes are stale, or their match has started.
    if bets.lazy.flatMap(\.appraisals).contains(where: {
      $0.exclusion == .stale || $0.doubt == .polled || $0.doubt == .old
    }),
      boardTime != .distantPast
    {
      write("asOf", boardTime.iso)
    }
    let all = bets.flatMap { report in report.appraisals.map { (quote: $0.quote(filedUnder: report.bet), entry: $0) } }
    for (key, quotes) in [("quotes", all.filter(\.quote.isMain)), ("otherQuotes", all.filter { !$0.quote.isMain })]
    where key == "quotes" || !quotes.isEmpty {
      array(key, quotes) { writer, item in
        writer.object {
          $0.write(report.circumstances.carried(by: item.quote))
          if report.field != nil, item.quote.hasDepth { $0.write(depth: Array(item.quote.runners)) }
          $0.write("source", report.members.first { $0.key.source == item.entry.source }?.sourceName)
          $0.write("unusable", item.entry.exclusion?.name)
          $0.write("notFirm", item.entry.doubt?.rawValue)
          $0.write("noJudge", item.entry.abstention?.rawValue)
          $0.flag("farAbove", item.entry.isFarAbove)
          $0.write("why", item.entry.reason)
        }
      }
    }
  }

  /// The best and fair prices at every line of each side bet, and of each market that has alternates.
  private mutating func writeOtherLines(of bets: [BetReport]) {
    let ladders = bets.filter { $0.bet.isSideBet || $0.appraisals.contains(where: \.quote.isAlternate) }
    guard !ladders.isEmpty else { return }
    let lines = ladders.flatMap { $0.lines.sorted { $0.line < $1.line } }
    array("ladders", lines) { writer, pricing in
      let (best, fair) = (pricing.best, pricing.fair)
      writer.object { writer in
        writer.write(pricing.market)
        writer.write("books", pricing.usableBooks)
        writer.flag("modelled", fair?.isModelled == true)
        writer.array("best", pricing.selections.filter { best.prices[$0] != nil }) { writer, outcome in
          writer.object {
            $0.write("outcome", outcome.name)
            $0.write("bookmaker", best.books[outcome]?.name)
            $0.write("odds", best.prices[outcome])
            $0.write("fair", orNull: fair?.chances[outcome])
            let edge = pricing.bestEdge(on: outcome) { pricing.quote(with: $0).book == best.books[outcome] }
            $0.write("edge", edge?.size)
            $0.write("why", edge?.why)
          }
        }
      }
    }
  }

  /// The best value of each bet that has any.
  private mutating func writeValue(of bets: [BetReport], as key: String) {
    let values = bets.compactMap(\.valuation.bestLine).filter(\.hasValue)
    guard !values.isEmpty else { return }
    array(key, values) { writer, pricing in
      writer.object {
        $0.write(pricing.market)
        $0.write(edgeOf: pricing)
      }
    }
  }

  private mutating func write(
    _ covers: [Cover], after dutches: [Dutch] = [], in report: MatchReport, as key: String, why: String? = nil
  ) {
    let all = dutches.map { Arbitrage($0, in: report.fixture) } + covers.map { Arbitrage($0, in: report.fixture) }
    array(key, all) { writer, arbitrage in writer.object { $0.write(arbitrage, in: report, why: why) } }
  }

  private mutating func write(_ arbitrage: Arbitrage, in report: MatchReport, why: String?) {
    let (legs, cost) = (arbitrage.legs, arbitrage.legs.cost)
    write(arbitrage.market)
    write("return", arbitrage.exactReturn)
    write("worst", arbitrage.worstReturn)
    write("goodFor", legs.goodFor(in: report.currency))
    write("caveat", arbitrage.caveats.text)
    write("why", why)
    array("legs", legs) { writer, leg in writer.object { $0.write(leg, share: 1 / leg.net / cost) } }
  }

  private mutating func write(_ leg: Leg, share: Double) {
    write(runnerOf: leg)
    write("outcome", leg.selection.name)
    write("bookmaker", leg.book.name)
    write("odds", leg.price)
    // For a contract, the share of winnings that its fee comes to at this price.
    write("commission", 1 - (leg.net - 1) / (leg.price.decimal - 1))
    write("net", leg.net)
    write("share", share)
    write("size", leg.available)
  }

  private mutating func write(_ market: MarketKey) {
    write(market.bet)
    write("line", orNull: market.bet.market.hasLine ? market.line.value : nil)
  }

  private mutating func write(edgeOf pricing: LinePricing) {
    guard let edge = pricing.edge else { return }
    let best = pricing.quote(with: edge)
    write("outcome", edge.selection.name)
    write("bookmaker", best.book.name)
    write("size", edge.size)
    write("odds", best.quote.price(of: edge.selection))
    write("fair", edge.reference.chance)
    write("books", edge.reference.books)
    flag("modelled", edge.isModelled)
    write("why", edge.why)
    write("goodFor", best.available(on: edge.selection))
  }

  private mutating func write(_ key: String, _ money: Money?) {
    guard let money else { return }
    write(key, (money.amount * 100 + 1e-6).rounded(.down) / 100, decimals: 2)
    write("currency", money.currency?.code)
  }
}

/// What is printed of one, whether it is on a bet's sides or across a field.
private struct Arbitrage {
  let market: MarketKey
  let legs: [Leg]
  let exactReturn, worstReturn: Double
  let caveats: [Caveat]

  init(_ cover: Cover, in fixture: Fixture) {
    market = MarketKey(cover.legs[0].pick.bet, at: cover.legs[0].line)
    legs = cover.legs
    (exactReturn, worstReturn) = (cover.legs.exactReturn, cover.worstReturn(in: fixture))
    caveats = cover.caveats(in: fixture)
  }

  init(_ dutch: Dutch, in fixture: Fixture) {
    market = MarketKey(Bet(.outright))
    legs = dutch.legs
    (exactReturn, worstReturn) = (dutch.exactReturn, dutch.exactReturn)
    caveats = dutch.caveats(in: fixture)
  }
}

extension Appraisal {
  /// With the period and the currency that it is taken to have, so that a script compares only like with like.
  fileprivate func quote(filedUnder bet: Bet) -> Quote {
    var quote = quote
    if quote.bet.period != bet.period { quote.bet = bet }
    if quote.hasLay || quote.runners.contains(where: \.hasSize) { quote.currency = currency }
    return quote
  }
}
