import Ledger
import OddsModel

/// The bet that `oddstop ledger add` and `edit` are told of.
struct BetOptions: Sendable {
  var outcome, book: String?
  /// The chosen side's own.
  var line: Line?
  /// As it was typed, since it is read by `--odds` and beside the board's.
  var price: String?
  var stake: Double?
  var isLay = false
  var placed: Instant?

  static func price(_ typed: String, in odds: OddsFormat, near known: Price?) throws(Mistake) -> Price {
    do { return try Price(typed: typed, in: odds, near: known) } catch { throw Mistake("--price: \(error)") }
  }
}

extension Option {
  static let ledger: [Option] = [
    .text("outcome", "NAME", "for ledger add: a team, draw, over or under") { $1.bet.outcome = $0 },
    .number("line", "N", -1e6...1e6, "its total, or that side's own handicap") { $1.bet.line = Line($0) },
    .text("book", "NAME", "where it was placed") { $1.bet.book = $0 },
    .text("price", "PRICE", "its odds, in any format; a whole number is in that of --odds") { $1.bet.price = $0 },
    .flag("lay", "it is a lay, and --stake is the backer's") { $1.bet.isLay = $0 },
    .time("placed", "when it was placed, if you note it late") { $1.bet.placed = $0 },
  ]

  /// An arbitrage is shared out in whole units, but a bet is noted to the cent.
  static let stake: Option = {
    let whole = Option.whole("stake", 1...1_000_000_000, "the total stake of an arbitrage, or a noted bet's") {
      $1.view.staking.stake = $0
    }
    return Option(name: whole.name, kind: whole.kind, help: whole.help) { text, settings throws(Mistake) in
      guard settings.command == .ledger else { return try whole.apply(text, &settings) }
      settings.bet.stake = try Amount.stake(text)
    }
  }()
}
