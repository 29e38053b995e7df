import Imports
import Ledger
import Pricing

/// The bets that `oddstop price`, `watch` and `ledger` are told of.
struct BetOptions: Sendable {
  /// In words.
  var texts: [String] = []
  var isParlay = false
  var legs: Int?
  var outcome: String?
  /// The chosen side's own.
  var line: Line?
  /// As they were typed, since they are read by `--odds` and beside the board's.
  var price, leastOdds: String?
  var stake: Double?
  var isLay = false
  var placed: Instant?
  var league, note: String?
  var tags: [String]?
  var payout: Double?
  /// The command is `ledger import`, so `--columns` speaks of bets.
  var isImport = false
  var columns = BetColumnNames()

  /// A parlay is printed with bars between its legs.
  var legTexts: [String] { isParlay ? texts.flatMap { $0.split(separator: " | ").map(String.init) } : texts }

  static func price(_ typed: String, in odds: OddsFormat, near known: Price?) throws(Mistake) -> Price {
    do { return try Price(typed: typed, in: odds, near: known) } catch { throw Mistake("--price: \(error)") }
  }
}

extension Option {
  static let bets: [Option] = [
    Option(
      name: "bet", kind: .value(placeholder: "TEXT"),
      help: "a bet in words, as in 'Bills -3.5 @ -110', to price, note or wait for; may be repeated", gathers: true
    ) {
      $1.bet.texts.append($0)
    },
    .text("book", "NAME", "whose price or offer it is") { $1.view.promotion.book = Book($0.trimmed) },
    .text("price", "PRICE", "its odds, in any format; a whole number is in that of --odds") { $1.bet.price = $0 },
    .text("boost", "PERCENT", "it has a boost on its winnings") { text, settings throws(Mistake) in
      settings.view.promotion.reward = .boost(try share(text, upTo: Reward.largestBoost))
    },
    .flag("free-bet", "it is a bonus bet, whose stake does not come back") { isOn, settings in
      if isOn || settings.view.promotion.reward == .freeBet { settings.view.promotion.reward = isOn ? .freeBet : nil }
    },
    .text("refund", "PERCENT", "a loss comes back as a bonus bet, worth this much in cash; 70 is usual") {
      text, settings throws(Mistake) in
      settings.view.promotion.reward = .refund(worth: try share(text, upTo: 1))
    },
    .text("min-odds", "PRICE", "the least that the offer allows; --stake is the most") { $1.bet.leastOdds = $0 },
    .flag("parlay", "the bets are the legs of one; with none, the best are suggested") { $1.bet.isParlay = $0 },
    .whole("legs", 2...Parlay.mostLegs, "fill the parlay up to this many") {
      ($1.bet.legs, $1.bet.isParlay) = ($0, true)
    },
  ]

  private static func share(_ percent: String, upTo most: Double) throws(Mistake) -> Double {
    guard let share = Reward.share(percent: percent, upTo: most) else {
      throw Mistake("\(percent.quoted) must be a number from 0 to \((100 * most).trimmed(2))")
    }
    guard share == 0 || share >= 0.01 else { throw Mistake("\(percent.quoted) is in percent; write 50 for a half") }
    return share
  }

  static let ledger: [Option] = [
    .text("outcome", "NAME", "for ledger add: a team, draw, over or under") { $1.bet.outcome = $0 },
    .number("line", "N", -1e6...1e6, "its total, or that side's own handicap") { $1.bet.line = Line($0) },
    .flag("lay", "it is a lay, and --stake is the backer's") { $1.bet.isLay = $0 },
    .time("placed", "when it was placed, if you note it late") { $1.bet.placed = $0 },
    .text("league", "NAME", "that of a bet in free words") { $1.bet.league = $0.printable.trimmed },
    Option(name: "tag", kind: .value(placeholder: "NAME"), help: "a label of your own; may be repeated", gathers: true)
    {
      $1.bet.tags = LedgerEntry.tags(in: (($1.bet.tags ?? []) + [$0]).joined(separator: ","))
    },
    Option(name: "note", kind: .value(placeholder: "TEXT"), help: "words to keep with it") { $1.bet.note = $0 },
    .text("payout", "N", "for ledger settle: what came back, stake included") { text, settings throws(Mistake) in
      settings.bet.payout = try LedgerEntry.payout(typed: text)
    },
  ]

  /// An arbitrage is shared out in whole units, but a bet is noted to the cent.
  static let stake: Option = {
    let whole = Option.whole(
      "stake", 1...1_000_000_000, "the total stake of an arbitrage, the most that an offer takes, or a noted bet's"
    ) {
      $1.view.staking.stake = $0
    }
    return Option(name: whole.name, kind: whole.kind, help: whole.help) { text, settings throws(Mistake) in
      guard settings.command == .ledger else { return try whole.apply(text, &settings) }
      settings.bet.stake = try LedgerEntry.stake(typed: text)
    }
  }()
}

extension Settings {
  /// Once all the options are in.
  mutating func completePromotion() throws(Mistake) {
    guard ["boost", "free-bet", "refund"].count(where: flagged.contains) < 2 else {
      throw Mistake("give only one of --boost, --free-bet and --refund")
    }
    if let typed = bet.leastOdds {
      do { view.promotion.leastOdds = try Price(typed: typed, in: view.odds, near: nil) } catch {
        throw Mistake("--min-odds: \(error)")
      }
    }
    view.query.chosenSearch.promotion = view.promotion
    // An arbitrage has no use for an offer.
    if view.promotion.reward != nil, !flagged.contains("kind"), configured["kind"] == nil {
      view.query.chosenSearch.kinds = [.value]
    }
  }
}
