import Ledger
import OddsModel

/// Gives each bet of a log its own result and profit, where the two agree.
struct Settling {
  /// A profit that is further than this from what its price pays is worth a word.
  private static let tolerance = 0.05

  /// Its columns' meanings rest on their titles alone.
  let isOwnLog: Bool
  private var oddProfits = 0
  private var freeLosses = 0

  init(isOwnLog: Bool) { self.isOwnLog = isOwnLog }

  var notes: [String] {
    [
      (oddProfits, "with a profit that the price does not explain, as after a boost"),
      (freeLosses, "lost for nothing, as free bets are; `ledger edit ID --free-bet` takes a stake out of the totals"),
    ].filter { $0.0 > 0 }.map { "kept as written: \($0.counting("bet")) \($1)" }
  }

  mutating func settle(
    _ entry: inout LedgerEntry, as told: LedgerEntry.Result?, profit stated: Double?, payout: Double?
  )
    throws(Mistake)
  {
    let result = if let told { told } else { try Self.result(of: entry, making: stated) }
    guard result != .open else {
      // Some logs have what an open bet would win, or what it has cost.
      guard let stated, stated != 0, stated != -entry.risked, !Self.isNear(stated, entry.winnings) else { return }
      throw Mistake("it is open, and yet has a profit of \(stated.fixed(2))")
    }
    entry.state(result, profit: nil)
    let usual = entry.profit
    var profit = stated
    // Beside its L, a loss may be written with no minus.
    if result == .lost, stated == entry.risked { profit = usual }
    if stated == nil, let payout { profit = try Self.profit(of: entry, paying: payout) }
    guard let amount = profit ?? usual else {
      throw Mistake(
        "it is \(result.rawValue), and has no \(result == .cashedOut ? "" : "price or ")profit to tell for how much")
    }
    try check(amount, of: entry, usually: usual)
    if result == .lost, amount == 0, entry.risked > 0 {
      freeLosses += 1
    } else if usual != nil, !Self.isNear(amount, usual) {
      oddProfits += 1
    }
    entry.state(result, profit: amount)
  }

  private func check(_ profit: Double, of entry: LedgerEntry, usually usual: Double?) throws(Mistake) {
    let agrees =
      switch entry.result {
      case .won, .halfWon: profit >= 0
      case .lost, .halfLost: profit <= 0
      case .push, .void: profit.toCent == 0
      case .cashedOut, .open: true
      }
    guard agrees, profit.magnitude <= 1e12, profit >= -entry.risked * 1.1 - 0.01 else {
      throw Mistake(
        "it is \(entry.result.rawValue) on a stake of \(entry.stake.fixed(2)), and yet its profit is \(profit.fixed(2))"
      )
    }
    guard isOwnLog, entry.result == .won, let usual, !Self.isNear(profit, usual) else { return }
    if (profit - usual - entry.stake).magnitude <= 0.005 * profit {
      throw Mistake("its profit includes its stake; name such a column with --columns payout=TITLE")
    }
    guard profit < 3 * usual, usual < 3 * profit else {
      throw Mistake("its profit is \(profit.fixed(2)), where its odds would make \(usual.fixed(2))")
    }
  }

  private static func isNear(_ amount: Double, _ usual: Double?) -> Bool {
    usual.map { (amount - $0).magnitude <= 0.01 + tolerance * $0.magnitude } == true
  }

  /// Nil where the column holds only what a win would have paid, or leaves out a stake that came back.
  private static func profit(of entry: LedgerEntry, paying payout: Double) throws(Mistake) -> Double? {
    let isOfWin = isNear(payout, entry.winnings) || isNear(payout - entry.risked, entry.winnings)
    switch entry.result {
    case .won where !isNear(payout - entry.risked, entry.winnings) && isNear(payout, entry.winnings):
      throw Mistake("its payout leaves out its stake; name such a column with --columns profit=TITLE")
    case .lost where isOfWin, .push where isOfWin || payout == 0, .void where isOfWin || payout == 0: return nil
    default: return payout - entry.risked
    }
  }

  /// With no word for it, only the whole stake or the whole winnings tell it.
  private static func result(of entry: LedgerEntry, making profit: Double?) throws(Mistake) -> LedgerEntry.Result {
    guard let profit, profit != 0 else { return .open }
    if profit.toCent == -entry.risked { return .lost }
    guard isNear(profit, entry.winnings) else { throw Mistake("it has a profit of \(profit.fixed(2)), and no result") }
    return .won
  }
}

extension LedgerEntry {
  fileprivate var winnings: Double? {
    var won = self
    won.state(.won, profit: nil)
    return won.profit
  }
}

extension LedgerEntry.Result {
  private static let byWord: [String: Self] = [
    (Self.won, "won win w ✅ winner vinta ganhas ganha"), (.lost, "lost loss lose l ❌ loser persa perdidas perdida"),
    (.push, "push pushed p"), (.void, "void voided cancelled canceled refund refunded noaction"),
    (.halfWon, "halfwon halfwin"), (.halfLost, "halflost halfloss"), (.cashedOut, "cashedout cashout"),
    (.open, "open pending placed unsettled"),
  ].reduce(into: [:]) { results, entry in
    for word in entry.1.split(separator: " ") {
      (results[String(word)], results["settled" + word]) = (entry.0, entry.0)
    }
  }

  init(logged word: String) throws(Mistake) {
    guard let result = Self.byWord[word.letters] else {
      throw Mistake("\(word.quoted) is no result that is known; write \(Self.names.joined(separator: ", "))")
    }
    self = result
  }
}
