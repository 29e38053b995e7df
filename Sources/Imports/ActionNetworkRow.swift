import Ledger
import OddsFormats

/// Action Network has columns for the game and the selection, so a bet needs no board to be known.
struct ActionNetworkRow {
  private static let periods = ["game": nil, "live": nil, "firsthalf": "1st half", "secondhalf": "2nd half"]

  let cells: [String]
  let columns: BetColumns

  /// One that cannot be told stays in words, and has its type among them so that it is not taken for another.
  func complete(_ entry: inout LedgerEntry) throws(Mistake) {
    guard let leg = entry.single, let start = leg.clues.start else { return }
    let (type, period) = (text(.type)?.lowercased() ?? "", text(.period)?.lowercased() ?? "game")
    let teams = text(.game)?.split(separator: "@" as Character).map(\.trimmed) ?? []
    guard teams.count == 2, let part = Self.periods[period] else { return keepInWords(&entry, type, period) }
    var fixture = Fixture(teamA: teams[1], teamB: teams[0], start: start, league: leg.league?.uppercased())
      .withFullNames
    fixture.isDateOnly = leg.clues.isDateOnly
    guard let pick = pick(type, period: Period(part), in: fixture, written: leg.words),
      Self.saysNoMore(leg.words, than: pick, codes: [.teamA: teams[1], .teamB: teams[0]])
    else {
      return keepInWords(&entry, type, period)
    }
    var game = NotedPick(pick, on: fixture)
    game.isInPlay = period == "live" || period == "secondhalf"
    entry.legs[0].put(on: game)
  }

  private func text(_ field: BetField) -> String? { cells.cell(at: columns[field]) }

  /// A player's name or another team's would make it another bet than its type says.
  private static func saysNoMore(_ words: String, than pick: Pick, codes: BySelection<String>) -> Bool {
    let named = pick.bet.market == .total ? codes.values : [codes[pick.selection] ?? ""]
    let known = ["ml", "over", "under", "o", "u", "1h", "2h", "tt", "team", "total", "live"] + named.flatMap(\.parts)
    return words.parts.allSatisfy { known.contains($0) || $0.drop(while: "ou".contains).allSatisfy(\.isNumeral) }
  }

  private func keepInWords(_ entry: inout LedgerEntry, _ type: String, _ period: String) {
    entry.legs[0].text = "\(entry.legs[0].words) (\(type)\(period == "game" ? "" : ", " + period))"
  }

  /// The line must be among the bet's own words, which shows whose it is.
  private func pick(_ type: String, period: Period?, in fixture: Fixture, written: String) -> Pick? {
    let words = type.split(separator: "_")
    let team: Selection? = words.contains("home") ? .teamA : words.contains("away") ? .teamB : nil
    if words.first == "ml", words.count == 2, let team { return Pick(team, in: Bet(.moneyline, period: period)) }
    let number = cells.cell(at: columns[title: "oddsspreadtotal"]).flatMap(Double.init(withPointOrComma:))
    guard let line = number.flatMap(Line.init) else { return nil }
    let terms = written.lowercased().split(separator: " ").map { $0.drop(while: "ou".contains) }
    if words.first == "spread", words.count == 2, let team, terms.contains(line.text(in: .spread)[...]) {
      return Pick(team, in: Bet(.spread, period: period), at: line.seen(by: team, in: .spread))
    }
    guard let side = words.last.flatMap({ Selection(named: String($0), in: .total) }), side != .draw,
      words.count == (team == nil ? 1 : 2), terms.contains(line.text(in: .total)[...])
    else { return nil }
    let bet = Bet(
      .total, period: period, subject: team.map { fixture.name(of: $0) }, stat: team.map { _ in "team total" })
    return Pick(side, in: bet, at: line)
  }
}
