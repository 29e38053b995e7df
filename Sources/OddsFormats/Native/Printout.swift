import OddsCore

/// The JSON that scripts read: matches from `print`, and alerts from `watch`.
extension JSONWriter {
  package mutating func write(_ report: MatchReport, id: MatchID, boardTime: Instant) {
    let moneyline = report[.moneyline]
    let quotes = report.markets.flatMap(\.appraisals)
    write("matchID", id)
    write(report.fixture)
    for outcome in Outcome.allCases {
      write(outcome.rawValue + "Odds", orNull: moneyline.summary.best[outcome]?.decimal)
    }
    write("margin", orNull: moneyline.summary.margin)
    let pricing = moneyline.lines.first
    object("fair") { writer in
      for outcome in Outcome.allCases {
        writer.write(
          outcome.rawValue, orNull: outcome == .draw && pricing?.isThreeWay != true ? nil : pricing?.fair?[outcome])
      }
    }
    array("arbitrage", report.arbitrages) { writer, arbitrage in
      writer.object { $0.write(arbitrage, books: report.books) }
    }
    write("fairBooks", pricing?.fair == nil ? nil : pricing?.fairBooks)
    if let edge = pricing?.edge { object("edge") { $0.write(edge, in: .moneyline, books: report.books) } }
    writeValue(of: report)
    if !moneyline.summary.opening.isEmpty { write("opening", moneyline.summary.opening) }
    // Without the board's time, a reader could not tell that these quotes are stale, or their match has started.
    if quotes.contains(where: { $0.exclusion == .stale || $0.doubt == .polled }), boardTime != .distantPast {
      write("asOf", boardTime.iso)
    }
    array("quotes", quotes) { writer, appraisal in
      writer.object {
        $0.write(Quote(appraisal.offer, by: report.books[appraisal.book]))
        $0.write("unusable", appraisal.exclusion?.name)
        $0.write("notFirm", appraisal.doubt?.rawValue)
        $0.write("why", appraisal.reason)
      }
    }
    if let depth = report.depth { write(depth) }
  }

  package mutating func write(_ alert: Alert) {
    write("time", alert.time?.iso)
    switch alert.cause {
    case .sourceDown: write("alert", "source-down")
    case .filter(let filter, let market):
      write("alert", "filter")
      write("filter", filter)
      write("market", market.rawValue)
    case .target(let target, let price, let book):
      write("alert", "target")
      write("market", target.market.rawValue)
      write("line", orNull: target.market == .moneyline ? nil : target.line.value)
      write("outcome", target.outcome.rawValue)
      write("target", target.price)
      write("price", price)
      write("bookmaker", book.name)
    }
    write("source", alert.source)
    write("text", alert.text)
    if let match = alert.match { write(match.report, id: match.id, boardTime: alert.time ?? .distantPast) }
  }

  /// The value of each market that has any.
  private mutating func writeValue(of report: MatchReport) {
    let markets = report.markets.filter { $0.summary.value != nil }
    guard !markets.isEmpty else { return }
    array("value", markets) { writer, market in
      guard let edge = market.lines.first(where: { $0.line == market.summary.edgeLine })?.edge else { return }
      writer.object {
        $0.write("market", market.market.rawValue)
        $0.write("line", orNull: market.market == .moneyline ? nil : market.summary.edgeLine.value)
        $0.write(edge, in: market.market, books: report.books)
      }
    }
  }

  private mutating func write(_ edge: LinePricing.Edge, in market: Market, books: BookNames) {
    write("outcome", edge.outcome.name(in: market))
    write("bookmaker", books[edge.book].name)
    write("size", edge.size)
    write("odds", edge.price)
    write("fair", edge.chance)
    write("books", edge.books)
  }

  private mutating func write(_ arbitrage: Arbitrage, books: BookNames) {
    write("market", arbitrage.market.rawValue)
    write("line", orNull: arbitrage.market == .moneyline ? nil : arbitrage.line.value)
    write("return", arbitrage.profit)
    array("legs", arbitrage.outcomes) { writer, outcome in
      guard let leg = arbitrage.legs[outcome] else { return }
      writer.object {
        $0.write("outcome", outcome.name(in: arbitrage.market))
        $0.write("bookmaker", books[leg.book].name)
        $0.write("odds", leg.price)
        $0.write("commission", leg.commission)
        $0.write("share", 1 / leg.net / arbitrage.cost)
      }
    }
  }
}
