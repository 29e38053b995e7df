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
    if let edge = pricing?.edge {
      object("edge") {
        $0.write("outcome", edge.outcome.rawValue)
        $0.write("bookmaker", report.books[edge.book].name)
        $0.write("size", edge.size)
      }
    }
    if !moneyline.summary.opening.isEmpty { write("opening", moneyline.summary.opening) }
    // Without the board's time, a reader could not tell that these quotes are stale.
    if quotes.contains(where: { $0.exclusion == .stale }) { write("asOf", boardTime.iso) }
    array("quotes", quotes) { writer, appraisal in
      var quote = Quote(appraisal.offer, by: report.books[appraisal.book])
      quote.offer.sequence = nil
      if [.cached, .offline, .unfollowed].contains(appraisal.exclusion) { quote.offer.flags.insert(.offline) }
      writer.object {
        $0.write(quote)
        $0.write("unusable", appraisal.exclusion?.rawValue)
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

  private mutating func write(_ arbitrage: Arbitrage, books: BookNames) {
    write("market", arbitrage.market.rawValue)
    write("line", orNull: arbitrage.market == .moneyline ? nil : arbitrage.line.value)
    write("return", arbitrage.profit)
    array("legs", arbitrage.outcomes) { writer, outcome in
      guard let leg = arbitrage.legs[outcome] else { return }
      writer.object {
        $0.write("outcome", arbitrage.market != .total ? outcome.rawValue : outcome == .teamA ? "over" : "under")
        $0.write("bookmaker", books[leg.book].name)
        $0.write("odds", leg.price)
        $0.write("commission", leg.commission)
        $0.write("share", 1 / leg.net / arbitrage.cost)
      }
    }
  }
}

/// The CSV of `print`: a row for each match, with its best moneyline prices.
package enum CSVPrintout {
  package static let header =
    "matchID,teamA,teamB,startTime,league,status,score,teamAOdds,drawOdds,teamBOdds,margin,"
    + "fairTeamA,fairDraw,fairTeamB,teamABook,drawBook,teamBBook,arbitrage,outcomes\n"

  package static func row(_ report: MatchReport, id: MatchID) -> String {
    let fixture = report.fixture
    let summary = report[.moneyline].summary
    let fair = report[.moneyline].lines.first?.fair
    func number(_ value: Double?) -> String { value?.trimmed(6) ?? "" }
    var cells = [
      id.description, fixture.teamA, fixture.teamB, fixture.start.iso, fixture.league, fixture.status.rawValue,
      fixture.score,
    ]
    .map { text($0 ?? "") }
    cells += Outcome.allCases.map { number(summary.best[$0]?.decimal) } + [number(summary.margin)]
    cells += Outcome.allCases.map { number($0 == .draw && !summary.isThreeWay ? nil : fair?[$0]) }
    cells += Outcome.allCases.map { summary.best[$0] == nil ? "" : text(report.books[summary.books[$0]].name) }
    cells += [
      number(report.arbitrages.map(\.profit).max()), summary.best.isEmpty ? "" : summary.isThreeWay ? "3" : "2",
    ]
    return cells.joined(separator: ",") + "\n"
  }

  /// The characters with which a spreadsheet starts a formula.
  static let formulaStarts = "=+-@".unicodeScalars

  private static func text(_ raw: String) -> String {
    var text = raw.printable.trimmed
    if let first = text.unicodeScalars.first, formulaStarts.contains(first) { text = "'" + text }
    guard text.utf8.contains(where: ",;\"".utf8.contains) else { return text }
    return "\"" + text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
  }
}
