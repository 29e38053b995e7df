import OddsFormats
import Pricing

/// The fields that several commands print alike.
extension JSONWriter {
  mutating func write(_ bet: Bet) {
    write("market", bet.market.rawValue)
    write(familyOf: bet)
    flag("threeWay", bet.hasDraw)
  }

  /// The legs of a field's arbitrage are each on a runner of their own.
  mutating func write(runnerOf leg: Leg) {
    write("runner", leg.pick.bet.market == .outright ? leg.pick.bet.subject : nil)
  }

  mutating func write(_ reward: Reward?) {
    switch reward {
    case .boost(let share): write("boost", share)
    case .freeBet: flag("freeBet", true)
    case .refund(let worth): write("refund", worth)
    case nil: break
    }
  }

  mutating func write(book: Book?) { write("bookmaker", textOrNull: book == .unnamed ? nil : book?.name) }

  mutating func write(_ key: String, textOrNull text: String?) {
    if let text { write(key, text) } else { write(key, literal: "null") }
  }
}

extension Pick {
  /// Nil in a market that has none.
  var printedLine: Double? { bet.market.hasLine ? ownLine.value : nil }
}
