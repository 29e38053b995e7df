import History
import OddsFormats

extension ChangeList.Row {
  /// As its book gave it. A suspension of the prices before it names none.
  package var quote: Quote {
    var quote = entry.change.quote
    quote.time = entry.time
    quote.flags.subtract([.offline, .orderBook])
    if entry.change.state == .suspended, !entry.hasNewPrices { quote.prices = Prices() }
    return quote
  }

  /// Nothing for a quote that is on offer.
  package var state: String { [.open, .stale].contains(entry.change.state) ? "" : entry.change.state.name }
}

extension JSONWriter {
  /// A quote of the native feed that names its match, so that a list of them is a feed.
  package mutating func write(_ row: ChangeList.Row) {
    write("matchID", row.id)
    write(namesOf: row.fixture)
    write("startTime", row.fixture.start.iso)
    flag("dateOnly", row.fixture.isDateOnly)
    write("league", row.fixture.league)
    write("sport", row.fixture.sport)
    if row.fixture.provenance != .real { write("provenance", row.fixture.provenance.rawValue) }
    write(row.quote)
    write("seenAt", row.entry.change.seen.iso)
    write("source", row.entry.source)
  }
}

extension CSVPrintout {
  package static let historyHeader =
    "time,matchID,teamA,teamB,startTime,league,bookmaker,market,period,subject,stat,alternate,line,"
    + "teamAOdds,drawOdds,teamBOdds,state,seenAt,source\n"

  package static func line(of row: ChangeList.Row) -> String {
    let (quote, fixture) = (row.quote, row.fixture)
    let bet = quote.bet
    var cells = [
      row.entry.time.iso, row.id.description, fixture.teamA, fixture.teamB, fixture.start.iso, fixture.league,
      quote.book.name, bet.market.rawValue, bet.period?.name, bet.subject, bet.stat, String(quote.isAlternate),
    ].map { text($0 ?? "") }
    cells.append(number(bet.market.hasLine && (quote.hasPrices || quote.isAlternate) ? quote.line.value : nil))
    cells += bet.market.columns.map { number(quote.price(of: $0)?.decimal) }
    cells += [row.state, row.entry.change.seen.iso, text(row.entry.source)]
    return record(cells)
  }
}
