import Engine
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

  mutating func offerPlayer() {
    changeRows { ($0.tab, $0.filter) = (.props, Filter()) }
    offerFilter()
  }

  /// They cost credits, so nothing is fetched before the user has seen how many. Those bought longest ago come first.
  mutating func offerMoreBets() {
    let prices = options.creditsForMoreBets
    guard !prices.isEmpty else { return say("x is for The Odds API; other sources send all their bets unasked") }
    let starred = options.query.tab == .props ? [] : page.stars.flatMap(\.self)
    let inView =
      !isOnTab || screen is BetScreen && starred.isEmpty
      ? subject?.keys ?? [] : starred.isEmpty ? page.gamesInView : starred
    let wanted = inView.filter { prices[$0.source] != nil }
      .sorted { boughtAt[$0] ?? .distantPast < boughtAt[$1] ?? .distantPast }
    guard !wanted.isEmpty else { return say("No game of The Odds API that is still to start is in view") }
    var (matches, credits) = ([MatchKey](), 0)
    for match in wanted {
      guard let price = prices[match.source], credits + price <= options.propBudget || !isOnTab else { break }
      matches.append(match)
      credits += price
    }
    guard !matches.isEmpty else { return say("One game costs more than --prop-budget, which is \(options.propBudget)") }
    prompt(.moreBets(matches, of: wanted.count, credits: credits))
  }

  /// A near bet's alert is ready at the price that would make it value.
  mutating func offerTarget() {
    guard let draft = TargetDraft(self) else { return }
    let price = isOnTab ? page.selectedBet?.bet.valueAt.flatMap(options.odds.roundedUp) : nil
    prompt(.target(draft), text: price.map(options.odds.text) ?? "")
  }

  mutating func submit(_ text: String, for purpose: Prompt.Purpose) throws(Mistake) {
    switch purpose {
    case .filter:
      if let mistake = options.query.filter.mistake { throw mistake }
      if page.findsPlayers { changeRows { $0.tab = .props } }
    case .target(let draft): try draft.submit(text.trimmed, in: &self)
    case .settle(let entry): effects.append(.ledger(.settle(id: entry.id, try Settlement(typed: text, for: entry))))
    case .ledgerFilter:
      let filter = Filter(text.trimmed, labels: Filter.labelsOfBets)
      if let mistake = filter.mistake ?? filter.mistake(forLone: "bets") { throw mistake }
      filterLedger(by: filter)
    case .split(let row, _): try split(row, typed: text.trimmed)
    case .join(let first, let second, let isSwapped): join(first, second, isSwapped: isSwapped)
    case .moreBets(let matches, _, _):
      for match in matches { boughtAt[match] = now }
      say("Fetching the alternates and props of \(matches.count.counting("match", plural: "matches"))")
      effects.append(.fetchMoreBets(matches))
    case .offer:
      use(text.trimmed.isEmpty ? Promotion() : try Promotion(typed: text, among: page.books, odds: options.odds))
    case .parlayPrice:
      let known = page.slip?.parlay?.chance.flatMap { Price(1 / $0) }
      slip.price = text.trimmed.isEmpty ? nil : try Price(typed: text, in: options.odds, near: known)
    case .stake: if !text.isEmpty { options.staking.stake = try Self.amount(typed: text) }
    case .bankroll: if !text.isEmpty { options.staking.bankroll = Double(try Self.amount(typed: text)) }
    }
  }

  /// The slip takes it as it is. From anywhere else the board is ranked for it: a free bet by what it locks.
  private mutating func use(_ promotion: Promotion) {
    options.promotion = promotion
    let list: BetMode = promotion.isEmpty ? .value : promotion.reward ?? .freeBet == .freeBet ? .hedges : .offer
    options.query.chosenSearch = list.search(with: promotion)
    if !promotion.isEmpty, !(screen is ParlayScreen) { changeRows { $0.tab = .value } }
  }

  private static func amount(typed: String) throws(Mistake) -> Int {
    if let amount = Int(typed.trimmed), (1...1_000_000_000).contains(amount) { return amount }
    throw Mistake("type a whole amount, such as 250")
  }
}
