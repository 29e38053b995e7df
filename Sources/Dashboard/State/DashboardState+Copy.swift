import Engine

/// `y`: the selection in words, with the links to its slips.
extension DashboardState {
  private struct Offer {
    let pick: Pick
    let price: Price
    let book: Book
    let link: SlipLink?
  }

  mutating func copy() {
    if isOnTab, let entry = page.selectedBet { return copy(entry.bet, isGone: entry.isGone) }
    guard let subject else { return }
    guard let detail = subjectsDetail else {
      let summary = subject.summary
      let offers = subject.bet.selections.compactMap { side in
        summary.prices[side].map {
          let pick = Pick(side, in: summary.bet, at: summary.line)
          return Offer(pick: pick, price: $0, book: summary.books[side] ?? .unnamed, link: summary.links[side])
        }
      }
      return copy(offers, on: subject.fixture, caveat: summary.exclusion?.name ?? summary.doubt?.reason)
    }
    // A row stands for its one best bet, unless a market is lit.
    let isOneBet =
      isOnTab && (screen is PropScreen || screen is FieldScreen || screen is SlateScreen && slateMarket == nil)
    let signals = detail.signals.filter { $0.kind == .arbitrage || $0.pick.selection == shownOutcome }
    if isOneBet, let signal = signals.first(where: { $0.kind == .arbitrage }) ?? signals.first {
      return copy(signal, isGone: false)
    }
    let best = (isOneBet ? [shownOutcome] : subject.bet.selections).compactMap { detail.bestOffers[$0] }
    copy(
      best.map { Offer(pick: $0.pick, price: $0.price, book: $0.book, link: $0.link) }, on: subject.fixture,
      caveat: best.lazy.compactMap { $0.exclusion?.name ?? $0.doubt?.reason }.first)
  }

  private mutating func copy(_ bet: Opportunity, isGone: Bool) {
    copy(
      "\(bet.fixture.billing())\(page.tag): \(wording.text(of: bet))", caveat: isGone ? "gone" : nil, links: bet.links)
  }

  private mutating func copy(_ offers: [Offer], on fixture: Fixture, caveat: String?) {
    guard !offers.isEmpty else { return say("There is no price here to copy") }
    let words = offers.map { wording.offer($0.pick, at: $0.price, by: $0.book, on: fixture) }
    copy(
      "\(fixture.billing())\(page.tag): " + words.joined(separator: ", "), caveat: caveat,
      links: offers.compactMap(\.link))
  }

  private mutating func copy(_ offers: String, caveat: String?, links: [SlipLink]) {
    let caveat = caveat ?? (showsPresent ? nil : "as of \(shownTime.iso)")
    let text = (offers + (caveat.map { " (\($0))" } ?? "")).printable
    say("Copied \(links.isEmpty ? "" : "with \(links.count.counting("link")): ")\(text)")
    effects.append(.copy(([text] + links.map(\.text)).joined(separator: " ")))
  }
}
