import OddsFormats
import Pricing

/// What `scan` writes for scripts.
extension JSONWriter {
  package mutating func write(_ row: Opportunity, id: MatchID) {
    let returns = row.returns
    write("kind", row.kind.rawValue)
    write("matchID", id)
    write(namesOf: row.fixture)
    write("startTime", row.fixture.start.iso)
    write("league", row.fixture.league)
    write("settles", row.fixture.field?.settles?.iso)
    write(row.bet)
    write("worst", returns.worst)
    write("best", returns.best)
    switch row.kind {
    case .value: writeEdge(of: row)
    case .near:
      writeEdge(of: row)
      write("valueAt", row.valueAt)
      write("why", row.shortfall?.reason)
    case .arbitrage:
      write("return", row.figure)
      write("exactReturn", row.exactReturn)
    case .hold:
      write("hold", row.hold)
      write("exactReturn", row.exactReturn)
    case .middle:
      array("window", [row.window?.lowerBound, row.window?.upperBound]) { $0.write(nil, $1) }
      write("breakEven", row.breakEven)
      write("chance", orNull: row.chance)
    case .lay:
      write("liability", row.liability, decimals: 2)
      write("locked", row.stakes?.worstProfit, decimals: 2)
    case .hedge:
      write("profit", row.stakes?.profit, decimals: 2)
      write("locked", row.stakes?.worstProfit, decimals: 2)
    }
    write(row.reward)
    write("boosted", row.legs[0].price.boosted(by: row.reward))
    flag("modelled", row.isModelled)
    write("push", row.pushChance)
    write("caveat", row.caveats.text)
    array("legs", row.legsWithTickets) { writer, entry in
      writer.object {
        $0.write(entry.leg, stake: entry.ticket?.cost)
        if row.kind.isSingle { $0.writeEdge(of: row) }
      }
    }
  }

  private mutating func writeEdge(of row: Opportunity) {
    write("edge", row.figure)
    write("fair", row.chance)
    write("books", row.books)
    write("model", row.opinion?.model)
    write("marketFair", row.opinion?.market)
  }

  private mutating func write(_ leg: Leg, stake: Double?) {
    write(runnerOf: leg)
    write("outcome", leg.selection.name)
    write("line", orNull: leg.pick.printedLine)
    write("bookmaker", leg.book.name)
    write("odds", leg.price)
    write("net", leg.net)
    if let stake { write("stake", stake, decimals: 2) } else { write("stake", literal: "null") }
    write("size", orNull: leg.availableAtPrice?.amount)
    write("currency", leg.currency?.code)
    flag("lay", leg.isLay)
    write("link", leg.link?.text)
  }
}

extension CSVPrintout {
  package static let scanHeader =
    "row,kind,matchID,teamA,teamB,startTime,league,market,period,subject,stat,worst,best,edge,fair,books,"
    + "outcome,line,bookmaker,odds,net,stake,size,lay,caveat,threeWay,currency,modelled,valueAt,why,link,locked,offer\n"

  /// A line for each leg. The legs of one bet have the same `number`.
  package static func lines(of row: Opportunity, id: MatchID, number: Int) -> String {
    let (returns, fixture) = (row.returns, row.fixture)
    let edge = row.kind.isSingle ? [row.figure, row.chance, Double(row.books)] : [nil, nil, nil]
    return row.legsWithTickets.map { leg, ticket in
      let names = [
        id.description, fixture.teamA, fixture.teamB, fixture.start.iso, fixture.league, row.bet.market.rawValue,
        row.bet.period?.name, leg.pick.bet.subject, row.bet.stat,
      ]
      let shared =
        [String(number), row.kind.rawValue] + names.map { text($0 ?? "") }
        + ([returns.worst, returns.best] + edge).map(Self.number)
      let side = [
        leg.selection.name, Self.number(leg.pick.printedLine),
        text(leg.book.name),
      ]
      let figures = [leg.price.decimal, leg.net, ticket?.cost, leg.availableAtPrice?.amount].map(Self.number)
      let marks = [
        leg.isLay ? "true" : "", text(row.caveats.text ?? ""), row.bet.hasDraw ? "true" : "",
        text(leg.currency?.code ?? ""), row.isModelled ? "true" : "", Self.number(row.valueAt?.decimal),
        text(row.shortfall?.reason ?? ""), text(leg.link?.text ?? ""),
        row.kind.isHedged ? row.stakes?.worstProfit.trimmed(2) ?? "" : "", row.reward?.title ?? "",
      ]
      return record(shared + side + figures + marks)
    }.joined()
  }
}
