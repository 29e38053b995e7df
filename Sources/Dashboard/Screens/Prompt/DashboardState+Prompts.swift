import Analysis
import Ledger

/// Asking, and acting on the answer.
extension DashboardState {
  mutating func prompt(_ purpose: Prompt.Purpose, text: String = "") {
    overlay = .prompt(Prompt(purpose: purpose, text: text))
  }

  mutating func offerFilter() {
    prompt(.filter(restoring: options.query.filter, navigation.cursor), text: options.query.filter.text)
    mode = .tab
  }

  /// They cost credits, so nothing is fetched before the user has seen how many.
  mutating func offerMoreBets() {
    let credits = options.creditsForMoreBets
    guard !credits.isEmpty else { return say("x is for The Odds API; other sources send all their bets unasked") }
    let matches = (isOnTab ? page.stars.flatMap { $0 } : subject?.keys ?? []).filter { credits[$0.source] != nil }
    guard !matches.isEmpty else { return say("Open a match of The Odds API, or star some, and press x again") }
    prompt(.moreBets(matches, credits: matches.compactMap { credits[$0.source] }.reduce(0, +)))
  }

  mutating func submit(_ text: String, for purpose: Prompt.Purpose) throws(Mistake) {
    switch purpose {
    case .filter: if let mistake = options.query.filter.mistake { throw mistake }
    case .target(let key): try setTarget(on: key, typed: text.trimmed)
    case .settle(let entry):
      let fitting = LedgerEntry.Result.allCases.filter { $0.rawValue.hasPrefix(text.trimmed.lowercased()) }
      guard fitting.count == 1 else { throw Mistake(LedgerEntry.Result.names.joined(separator: " ")) }
      effects.append(.ledger(.settle(id: entry.id, fitting[0])))
    case .split(let row, _): try split(row, typed: text.trimmed)
    case .join(let first, let second, let isSwapped): join(first, second, isSwapped: isSwapped)
    case .moreBets(let matches, _):
      say("Fetching the alternates and props of \(matches.count.counting("match", plural: "matches"))")
      effects.append(.fetchMoreBets(matches))
    case .stake: if !text.isEmpty { options.staking.stake = try Self.amount(typed: text) }
    case .bankroll: if !text.isEmpty { options.staking.bankroll = Double(try Self.amount(typed: text)) }
    }
  }

  private static func amount(typed: String) throws(Mistake) -> Int {
    if let amount = Int(typed.trimmed), (1...1_000_000_000).contains(amount) { return amount }
    throw Mistake("type a whole amount, such as 250")
  }

  private mutating func setTarget(on key: MatchKey, typed: String) throws(Mistake) {
    guard let subject, subject.key == key else { throw Mistake("the match has left the board") }
    let summary = subject.summary
    let sport = subject.fixture.competition.sport
    guard PriceTarget.canBeSet(on: subject.bet, in: sport) else { throw Mistake("only for the full game") }
    let market = subject.bet.market
    let outcome = shownOutcome
    let name = subject.name(of: outcome)
    guard !typed.isEmpty else {
      let held = page.targets.filter { $0.isOn(subject.bet, in: sport) && $0.pick.selection == outcome }
      say(held.isEmpty ? "No alert was set on \(name)" : "Alert on \(name) removed")
      effects += held.map { .setTarget($0, isSet: false) }
      return
    }
    guard !market.hasLine || !Line.mayBe(typed: typed, in: options.odds) else {
      throw Mistake("that is a line; type a price, after < > in the match")
    }
    let price = try Price(typed: typed, in: options.odds, near: summary.prices[outcome])
    let isBelow = summary.best[outcome].map { price < $0 } ?? false
    say("Alert when \(name) \(isBelow ? "falls" : "rises") to \(options.odds.text(price))")
    let pick = Pick(outcome, in: subject.bet, at: summary.line)
    let target = PriceTarget(pick, on: key, teams: subject.teams(of: key), price: price, isBelow: isBelow)
    effects.append(.setTarget(target, isSet: true))
  }
}
