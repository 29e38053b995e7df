import Ledger
import OddsModel

extension Settlement {
  /// "won", an amount that came back, "won 23.50" for a dead heat, or "2 void" for a leg.
  init(typed: String, for entry: LedgerEntry) throws(Mistake) {
    var words = typed.lowercased().split(separator: " ").map(String.init)
    let place = entry.isParlay && words.count == 2 ? UInt8(words[0]).map { Int($0) - 1 } : nil
    if place != nil { words.removeFirst() }
    let payout = words.last?.first?.isNumber == true ? try LedgerEntry.payout(typed: words.removeLast()) : nil
    let fitting = LedgerEntry.Result.allCases.filter { $0.rawValue.hasPrefix(words.joined()) }
    guard fitting.count == 1 || words.isEmpty && payout != nil else { throw Mistake(Self.advice(for: entry)) }
    self.init(words.isEmpty ? .cashedOut : fitting[0], payout: payout, ofLeg: place)
  }

  static func advice(for entry: LedgerEntry) -> String {
    entry.isParlay
      ? "won lost void open, a payout, or 2 void for a leg" : "won lost push half-won void open, or a payout"
  }
}
