import Ledger
import OddsFormats
import Providers

/// Reads Kalshi's exports. The newer two have a row for each position that has been closed. The oldest has one for
/// each order and each settlement.
struct KalshiReader: BetReader {
  private let columns: BetColumns
  private let spelling: Spelling
  private let ticker: Int?
  /// In the oldest export, the rows of each market.
  private var markets: [String: [[String]]] = [:]

  init(_ columns: BetColumns, rows: [SheetRow], options: BetSheet.Options) throws(Mistake) {
    self.columns = columns
    ticker = columns[title: "marketticker"] ?? columns[title: "ticker"]
    spelling = try Spelling(
      of: .kalshi, dates: rows.texts(at: columns[title: "opentimestamp"], columns[title: "created"]),
      amounts: rows.texts(
        at: columns[title: "entrypricedollars"], columns[title: "realizedcost"], columns[title: "fees"]),
      odds: rows.texts(at: columns[title: "quantityfp"]), options: options)
    guard columns.has("contracts") else { return }
    markets = Dictionary(grouping: rows.map(\.cells)) { [ticker] in $0.cell(at: ticker)?.uppercased() ?? "" }
  }

  var notes: [String] { [] }

  func bet(in cells: [String]) throws(Mistake) -> (LedgerEntry, Identity)? {
    guard !columns.has("contracts") else { return try order(in: cells) }
    guard type(of: cells) == "trade" else { throw Mistake("\(type(of: cells).quoted) is no trade") }
    func dollars(_ name: String) throws(Mistake) -> Double {
      columns.has(name + "cents")
        ? try number(name + "cents", in: cells) / 100 : try number(name + "dollars", in: cells)
    }
    let count = try number(columns.has("quantity") ? "quantity" : "quantityfp", in: cells)
    let (cost, exit) = (try dollars("entryprice"), try dollars("exitprice"))
    let (gross, profit) = (try dollars("realizedpnlwithoutfees"), try dollars("realizedpnlwithfees"))
    guard (0...1).contains(exit), (gross - count * (exit - cost)).magnitude <= 0.01 + count * 0.01,
      profit <= gross + 0.01
    else { throw Mistake("its profit does not follow from its prices") }
    var (entry, identity) = try bet(
      of: count, at: cost, fee: dollars("openfees"), side: "side", time: "opentimestamp", in: cells)
    entry.state(exit == 1 ? .won : exit == 0 ? .lost : .cashedOut, profit: profit)
    return (entry, identity)
  }

  /// A purchase is a bet. It is settled by the one row that closes all the purchases of its market, if there is one.
  private func order(in cells: [String]) throws(Mistake) -> (LedgerEntry, Identity)? {
    guard ["trade", "settlement"].contains(type(of: cells)) else {
      throw Mistake("\(type(of: cells).quoted) is no trade")
    }
    let all = markets[cells.cell(at: ticker)?.uppercased() ?? ""] ?? []
    let (bought, closing) = (all.filter(isPurchase), all.filter { !isPurchase($0) })
    let close = closing.count == 1 ? try? share(of: closing[0], closing: bought) : nil
    guard closing.isEmpty || close != nil else {
      throw Mistake(
        "its market was sold or settled in parts, which this export does not let be paired; Kalshi's newer one does")
    }
    guard isPurchase(cells) else { return nil }
    let (count, cost) = (try number("contracts", in: cells), try number("averageprice", in: cells) / 100)
    var (entry, identity) = try bet(
      of: count, at: cost, fee: number("fees", in: cells), side: "direction", time: "created", in: cells)
    if let (price, fee) = close {
      entry.state(price == 1 ? .won : price == 0 ? .lost : .cashedOut, profit: count * (price - fee) - entry.stake)
    }
    return (entry, identity)
  }

  private func isPurchase(_ cells: [String]) -> Bool {
    type(of: cells) == "trade"
      && ["realizedrevenue", "realizedprofit"].allSatisfy { (try? number($0, in: cells)) == 0 }
  }

  /// What each contract brought, and paid in fees. Nil unless its own figures show that it closes just those.
  private func share(of close: [String], closing bought: [[String]]) throws(Mistake) -> (price: Double, fee: Double)? {
    var (count, cost) = (0.0, 0.0)
    for cells in bought {
      count += try number("contracts", in: cells)
      cost += try number("contracts", in: cells) * number("averageprice", in: cells) / 100
    }
    let sides = Set(bought.map { $0.cell(at: columns[title: "direction"])?.lowercased() })
    let (revenue, fee) = (try number("realizedrevenue", in: close), try number("fees", in: close))
    let gap = try revenue - cost - number("realizedprofit", in: close)
    guard sides.count == 1, count > 0, try number("contracts", in: close) == count, (0...count).contains(revenue),
      (-0.011...fee + 0.011).contains(gap)
    else { return nil }
    return (revenue / count, fee / count)
  }

  /// Its stake is all that was paid, with the fee.
  private func bet(of count: Double, at cost: Double, fee: Double, side title: String, time: String, in cells: [String])
    throws(Mistake) -> (LedgerEntry, Identity)
  {
    let side = cells.cell(at: columns[title: title])?.lowercased() ?? ""
    guard side == "yes" || side == "no" else { throw Mistake("\(side.quoted) is neither yes nor no") }
    guard let name = cells.cell(at: ticker)?.uppercased(), name.utf8.count <= 200 else {
      throw Mistake("it has no ticker")
    }
    guard count > 0, cost > 0, cost < 1, let price = Price(1 / cost),
      (0...count * cost * (1 - cost)).contains(fee) || fee == 0.01
    else { throw Mistake("its size, price or fee cannot be a contract's") }
    let placed = try spelling.time(cells.cell(at: columns[title: time]) ?? "")
    var leg = LedgerLeg(words: "\(name) \(side)", kind: .other, price: price)
    Self.learnGame(of: &leg, ticker: name, isYes: side == "yes", placed: placed.time)
    var entry = LedgerEntry([leg], at: Book("kalshi"), stake: count * cost + fee, placed: placed.time)
    (entry.currency, entry.isContract) = (.dollars, true)
    entry.fee = .perContract(min(1, fee / (count * cost * (1 - cost))))
    let minute = placed.clock.microseconds / 60_000_000
    return (entry, .terms("kalshi \(name) \(side) \(count.cents) \(cost.cents) \(minute)"))
  }

  /// Only a winner's ticker tells the whole bet, and only in a league whose codes are known and that has no draw.
  private static func learnGame(of leg: inout LedgerLeg, ticker text: String, isYes: Bool, placed: Instant) {
    let parts = text.split(separator: "-")
    guard parts.count == 3, let ticker = KalshiTicker(parts.prefix(2).joined(separator: "-")) else { return }
    (leg.clues.league, leg.clues.kind) = (ticker.league, BetKind(rawValue: ticker.market.rawValue) ?? .other)
    guard ticker.market == .moneyline, let league = MajorLeague(sport: nil, league: ticker.league),
      let isVisitor = ticker.isFirstSide(marketTicker: text)
    else { return }
    let other = isVisitor ? ticker.codes.dropFirst(parts[2].count) : ticker.codes.dropLast(parts[2].count)
    let names = [parts[2], other].compactMap { Franchise(named: String($0), in: league)?.fullName }
    guard names.count == 2 else { return }
    var fixture = Fixture(
      teamA: names[isVisitor ? 1 : 0], teamB: names[isVisitor ? 0 : 1], start: ticker.start, league: ticker.league)
    fixture.isDateOnly = !ticker.hasTime
    var game = NotedPick(Pick(isVisitor == isYes ? .teamB : .teamA, in: Bet(.moneyline)), on: fixture)
    // With only the day, one that was placed after its noon may have been placed in play.
    game.isInPlay = placed > ticker.start
    game.offering = .twoWay
    leg = LedgerLeg(game, price: leg.price)
  }

  private func type(of cells: [String]) -> String { cells.cell(at: columns[title: "type"])?.lowercased() ?? "trade" }

  private func number(_ title: String, in cells: [String]) throws(Mistake) -> Double {
    guard let text = cells.cell(at: columns[title: title]) else { throw Mistake("it has no \(title)") }
    return try spelling.amount(text).amount
  }
}
