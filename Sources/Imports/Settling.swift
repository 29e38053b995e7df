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

  mutating func settle(_ entry: inout LedgerEntry, as word: String?, profit stated: Double?, payout: Double?)
    throws(Mistake)
  {
    var profit = stated ?? payout.map { $0 - entry.risked }
    let result = if let word { try Self.result(word) } else { try Self.result(of: entry, making: stated) }
    guard result != .open else { return }
    entry.state(result, profit: nil)
    let usual = entry.profit
    // A column of payouts may hold what a win would have paid, or only the winnings.
    if stated == nil, let payout, result != .cashedOut, result != .won || Self.isNear(payout, usual) { profit = usual }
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

  private static func result(_ word: String) throws(Mistake) -> LedgerEntry.Result {
    guard let result = LedgerEntry.Result(logged: word) else {
      throw Mistake(
        "\(word.quoted) is no result that is known; write \(LedgerEntry.Result.names.joined(separator: ", "))")
    }
    return result
  }

  /// With no word for it, only the whole stake or the whole winnings tell it.
  private static func result(of entry: LedgerEntry, making profit: Double?) throws(Mistake) -> LedgerEntry.Result {
    guard let profit, profit != 0 else { return .open }
    var won = entry
    won.state(.won, profit: nil)
    if profit.toCent == -entry.risked { return .lost }
    guard isNear(profit, won.profit) else { throw Mistake("it has a profit of \(profit.fixed(2)), and no result") }
    return .won
  }
}

extension LedgerEntry.Result {
  private static let byWord: [String: Self] = [
    (Self.won, "won win w winner vinta ganhas ganha"), (.lost, "lost loss lose l loser persa perdidas perdida"),
    (.push, "push pushed p"), (.void, "void voided cancelled canceled refund refunded noaction"),
    (.halfWon, "halfwon halfwin"), (.halfLost, "halflost halfloss"), (.cashedOut, "cashedout cashout"),
    (.open, "open pending placed unsettled"),
  ].reduce(into: [:]) { results, entry in
    for word in entry.1.split(separator: " ") {
      (results[String(word)], results["settled" + word]) = (entry.0, entry.0)
    }
  }

  init?(logged word: String) {
    guard let result = Self.byWord[word] ?? Self.byWord[word.letters] else { return nil }
    self = result
  }
}
