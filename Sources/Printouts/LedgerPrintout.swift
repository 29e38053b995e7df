import Ledger
import OddsFormats

extension JSONWriter {
  /// One bet of `ledger --format json`.
  package mutating func write(_ entry: LedgerEntry) {
    write("id", entry.id)
    write("placed", entry.placed.iso)
    write("bet", entry.words)
    write(gameOf: entry.single, league: entry.league, market: entry.marketName)
    write("bookmaker", entry.book.name)
    write("odds", literal: entry.paidOdds?.trimmed(5) ?? "null")
    write("stake", entry.stake)
    write("closingFair", orNull: entry.closingChance)
    write(lineOf: entry.single?.close)
    write("clv", orNull: entry.clv)
    write("profit", orNull: entry.profit)
    write("result", entry.result.rawValue)
    flag("lay", entry.isLay)
    flag("freeBet", entry.isFreeBet)
    write("boost", entry.reward?.boost)
    flag("practice", entry.isPractice)
    write("remark", entry.remark)
    array("legs", entry.isParlay ? entry.legs : []) { writer, leg in writer.object { $0.write(leg) } }
    array("tags", entry.tags) { $0.write(nil, $1) }
    write("note", textOrNull: entry.note)
    write("currency", textOrNull: entry.currency?.code)
  }

  private mutating func write(_ leg: LedgerLeg) {
    write("bet", leg.words)
    write(gameOf: leg, league: leg.league, market: leg.market?.rawValue)
    write("odds", literal: leg.price?.decimal.trimmed(5) ?? "null")
    write("closingFair", orNull: leg.close?.chance)
    write(lineOf: leg.close)
    write("result", leg.result.rawValue)
    write("remark", leg.remark)
  }

  private mutating func write(gameOf leg: LedgerLeg?, league: String?, market: String?) {
    let (fixture, pick) = (leg?.game?.fixture, leg?.game?.knownPick)
    let teams = fixture?.isField == true ? nil : fixture?.teams
    write("teamA", textOrNull: teams?.teamA)
    write("teamB", textOrNull: teams?.teamB)
    write("title", teams == nil ? fixture?.title : nil)
    write("startTime", textOrNull: fixture?.start.iso)
    write("game", leg?.clues.event)
    write("league", league)
    if let pick { write(pick.bet) } else { write("market", textOrNull: market) }
    write("line", orNull: pick?.printedLine)
    write("outcome", textOrNull: pick?.selection.name)
  }

  private mutating func write(lineOf close: Close?) {
    write("closingLine", orNull: close?.line?.value)
    write("closeModelled", literal: String(close?.isModelled == true))
    flag("closeImported", close?.isImported == true)
  }

  /// What the CSV's columns leave out, and an import needs to give the same bet again.
  fileprivate mutating func write(detailsOf entry: LedgerEntry) {
    write("baseOdds", exactly: entry.isParlay ? entry.wholeOdds : entry.reward?.boost == nil ? nil : entry.odds)
    write("fee", entry.fee.rate > 0 ? entry.fee.rate : nil)
    flag("feePerContract", entry.fee.isPerContract)
    write("rebate", exactly: entry.rebate > 0 ? entry.rebate : nil)
    flag("contract", entry.isContract)
    guard let leg = entry.single else {
      return array("legs", entry.legs) { writer, leg in
        writer.object {
          $0.write(leg)
          $0.write(detailsOf: leg)
        }
      }
    }
    flag("closeImported", leg.close?.isImported == true)
    write(detailsOf: leg)
  }

  private mutating func write(detailsOf leg: LedgerLeg) {
    write("chance", exactly: leg.close?.chance)
    flag("dateOnly", leg.game?.fixture.isDateOnly ?? leg.clues.isDateOnly)
    guard let game = leg.game else {
      write("kind", leg.kind.rawValue)
      return write("day", leg.clues.start?.iso)
    }
    write("sport", game.fixture.sport)
    flag("draw", game.pick != game.knownPick)
    write("offering", game.offering?.rawValue)
    flag("byPlacing", game.restsOnPlacing)
    flag("inPlay", game.isInPlay)
    flag("doubleheader", game.isInDoubleheader)
    write("score", game.score?.text)
    write("ending", game.ending?.rawValue)
  }

  private mutating func write(_ key: String, exactly number: Double?) {
    if let number { write(key, literal: number.description) }
  }
}

extension CSVPrintout {
  package static let ledgerHeader =
    "id,placed,teamA,teamB,startTime,market,line,outcome,bookmaker,odds,stake,closingFair,clv,profit,result,"
    + "league,period,subject,stat,lay,freeBet,practice,remark,threeWay,closingLine,closeModelled,bet,"
    + "game,legs,tags,note,currency,boost,reference,details\n"

  package static func row(of entry: LedgerEntry) -> String {
    func texts(_ values: String?...) -> [String] { values.map { text($0 ?? "") } }
    let (fixture, pick, close) = (entry.single?.game?.fixture, entry.single?.game?.knownPick, entry.single?.close)
    var cells = [String(entry.id), entry.placed.iso] + texts(fixture?.teamA, fixture?.teamB, fixture?.start.iso)
    cells += [entry.marketName ?? "", number(pick?.printedLine)] + texts(pick?.selection.name, entry.book.name)
    cells +=
      [entry.paidOdds?.trimmed(5) ?? ""] + [entry.stake, entry.closingChance, entry.clv, entry.profit].map(number)
    cells += texts(entry.result.rawValue, entry.league, pick?.bet.period?.name, pick?.bet.subject, pick?.bet.stat)
    cells += [entry.isLay, entry.isFreeBet, entry.isPractice].map { String($0) }
    cells += [text(entry.remark ?? ""), String(pick?.bet.hasDraw == true)]
    cells += [number(close?.line?.value), String(close?.isModelled == true)]
    cells += texts(entry.words, entry.single?.clues.event, entry.isParlay ? String(entry.legs.count) : nil)
    cells += texts(entry.tags.joined(separator: ", "), entry.note, entry.currency?.code) + [number(entry.reward?.boost)]
    cells += texts(entry.reference, String(decoding: JSONWriter.line { $0.write(detailsOf: entry) }, as: UTF8.self))
    return record(cells)
  }
}

extension LedgerEntry {
  fileprivate var marketName: String? { kind == .parlay ? kind.rawValue : single?.market?.rawValue }
}
