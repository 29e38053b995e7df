import OddsCore

/// Choosing among the open match's bets and lines.
extension DashboardState {
  var focusedMarket: Market? { if case .match = screen { focus?.bet.market } else { nil } }

  mutating func chooseBet(_ move: Cursor.Move) {
    guard let bets = page.detail?.bets.map(\.bet), !bets.isEmpty else { return }
    let place = bets.firstIndex { $0 == focus?.bet } ?? 0
    let wanted =
      switch move {
      case .rows(let count), .scroll(let count): place + count
      case .pages(let count): place + count * max(1, layout.body.count / 2)
      case .first, .visibleRow: 0
      case .last: bets.count - 1
      }
    focus = BetLine(bets[min(max(wanted, 0), bets.count - 1)])
    offset = 0
  }

  mutating func chooseLine(_ step: Int) {
    guard case .match = screen, let detail = page.detail else { return }
    let lines = detail.ladder.lines.map(\.line).sorted()
    let current = detail.shown.summary.line
    guard let line = step > 0 ? lines.first(where: { $0 > current }) : lines.last(where: { $0 < current }) else {
      return
    }
    let isMain = !detail.focus.bet.isSideBet && line == detail.ladder.summary.line
    focus = BetLine(detail.focus.bet, at: isMain && !detail.ladder.summary.prices.isEmpty ? nil : line)
    offset = 0
  }

  /// They cost credits, so nothing is fetched before the user has seen how many.
  mutating func offerMoreBets(at now: Instant) {
    guard !options.creditsForMoreBets.isEmpty else {
      return say("x is for The Odds API; other sources send all their bets unasked", at: now)
    }
    let wanted = screen == .table ? page.stars.flatMap { $0 } : subject?.keys ?? []
    let matches = wanted.filter { options.creditsForMoreBets[$0.source] != nil }
    guard !matches.isEmpty else { return say("Open a match of The Odds API, or star some, and press x again", at: now) }
    prompt = Prompt(
      .moreBets(matches, credits: matches.compactMap { options.creditsForMoreBets[$0.source] }.reduce(0, +)))
  }
}
