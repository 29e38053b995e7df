import Analysis
import OddsFormats

/// The CSV of `print`: a row for each match, with its best prices in one market.
package enum CSVPrintout {
  package static let header =
    "matchID,teamA,teamB,startTime,league,status,score,teamAOdds,drawOdds,teamBOdds,margin,"
    + "fairTeamA,fairDraw,fairTeamB,teamABook,drawBook,teamBBook,arbitrage,outcomes,market,line\n"

  /// Where there are fields, these columns follow.
  package static let headerWithFields = header.dropLast() + ",title,runner,runnerStatus\n"

  /// A row for each runner, with its Yes and its No as the two sides.
  package static func rows(of field: FieldValuation, in fixture: Fixture, id: MatchID) -> String {
    field.entries.map { entry in
      let sides = Market.outright.columns.map(entry.best)
      var cells = [id.description, "", "", fixture.start.iso, fixture.league ?? "", fixture.status.rawValue, ""].map(
        text)
      cells += zip(sides, Market.outright.columns).map { number($0?.quote.price(of: $1)?.decimal) }
      cells += [field.margin, entry.fair, nil, entry.fair.map { 1 - $0 }].map(number)
      cells += sides.map { text($0?.book.name ?? "") }
      cells += [
        number(field.arbitrage.flatMap { $0.unheard.isEmpty ? $0.exactReturn : nil }), "", Market.outright.rawValue, "",
      ]
      cells += [fixture.title, entry.runner.name, entry.runner.status.rawValue].map(text)
      return record(cells)
    }.joined()
  }

  package static func row(_ report: MatchReport, id: MatchID, market: Market = .moneyline) -> String {
    let fixture = report.fixture
    let summary = report[market].summary
    let fair = summary.prices.isEmpty && market != .moneyline ? nil : report[market].lines.first?.fair?.chances
    let sides = market.columns

    var cells = [
      id.description, fixture.teamA, fixture.teamB, fixture.start.iso, fixture.league, fixture.status.rawValue,
      fixture.score,
    ]
    .map { text($0 ?? "") }
    cells += sides.map { number(summary.best[$0]?.decimal) } + [number(summary.margin)]
    cells += sides.map { number(fair?[$0]) }
    cells += sides.map { summary.best[$0] == nil ? "" : text(summary.books[$0]?.name ?? "") }
    cells += [
      number(report.arbitrages.map(\.legs.exactReturn).max()),
      summary.best.isEmpty ? "" : String(summary.bet.selections.count),
    ]
    cells += [market.rawValue, !market.hasLine || summary.prices.isEmpty ? "" : number(summary.line.value)]
    return record(cells)
  }

  static func record(_ cells: [String]) -> String { cells.joined(separator: ",") + "\n" }

  static func number(_ value: Double?) -> String { value?.trimmed(6) ?? "" }

  static func text(_ raw: String) -> String {
    let text = raw.printable.trimmed.guarded
    guard text.utf8.contains(where: ",;\"".utf8.contains) else { return text }
    return "\"" + text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
  }
}
