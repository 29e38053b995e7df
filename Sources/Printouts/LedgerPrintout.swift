import Ledger
import OddsFormats

extension JSONWriter {
  /// One bet of `ledger --format json`.
  package mutating func write(_ entry: LedgerEntry) {
    write("id", entry.id)
    write("placed", entry.placed.iso)
    write("bet", entry.words)
    write("teamA", entry.fixture.teamA)
    write("teamB", entry.fixture.teamB)
    write("startTime", entry.fixture.start.iso)
    write("league", entry.fixture.league)
    write(entry.knownBet)
    write("line", orNull: entry.pick.printedLine)
    write("outcome", entry.pick.selection.name)
    write("bookmaker", entry.book.name)
    write("odds", entry.price)
    write("stake", entry.stake)
    write("closingFair", orNull: entry.closingFair)
    write("closingLine", orNull: entry.closingLine?.value)
    write("closeModelled", literal: String(entry.isCloseModelled))
    write("clv", orNull: entry.clv)
    write("profit", orNull: entry.profit)
    write("result", entry.result.rawValue)
    flag("lay", entry.isLay)
    flag("freeBet", entry.isFreeBet)
    flag("practice", entry.isPractice)
    write("remark", entry.remark)
  }
}

extension CSVPrintout {
  package static let ledgerHeader =
    "id,placed,teamA,teamB,startTime,market,line,outcome,bookmaker,odds,stake,closingFair,clv,profit,result,"
    + "league,period,subject,stat,lay,freeBet,practice,remark,threeWay,closingLine,closeModelled,bet\n"

  package static func row(of entry: LedgerEntry) -> String {
    let market = entry.bet.market
    var cells = [String(entry.id), entry.placed.iso, text(entry.fixture.teamA), text(entry.fixture.teamB)]
    cells += [entry.fixture.start.iso, market.rawValue, number(entry.pick.printedLine)]
    cells += [entry.pick.selection.name, text(entry.book.name)]
    cells += [entry.price.decimal, entry.stake, entry.closingFair, entry.clv, entry.profit].map(number)
    cells += [entry.result.rawValue]
    cells += [entry.fixture.league, entry.bet.period?.name, entry.bet.subject, entry.bet.stat].map { text($0 ?? "") }
    cells += [entry.isLay, entry.isFreeBet, entry.isPractice].map { String($0) }
    cells += [text(entry.remark ?? ""), String(entry.knownBet.hasDraw)]
    cells += [number(entry.closingLine?.value), String(entry.isCloseModelled), text(entry.words)]
    return cells.joined(separator: ",") + "\n"
  }
}
