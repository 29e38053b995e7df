import OddsCore
import TerminalKit

/// From the prices on show to the form that notes one.
extension DashboardState {
  mutating func offerNote() {
    guard playhead == nil else { return say("This price is in the past; l goes back to live") }
    let opened = page.detail?.opportunity.flatMap { $0.bet == page.detail?.focus.bet && $0.kind != .value ? $0 : nil }
    let row = isOnTab ? page.selectedBet?.bet : opened
    overlay = (row.map(form(for:)) ?? form(choosing: 0)).map(Overlay.form)
    if overlay == nil { say("There is no price here to note; Enter shows every book's") }
  }

  /// A form that could not be saved stays open, so that nothing typed is lost.
  mutating func accept(answer: Result<String, Mistake>) {
    switch answer {
    case .success(let words):
      overlay = nil
      say(words)
    case .failure(let mistake):
      say(mistake.description, Style(.red, .bold))
      guard case .form(var form) = overlay else { return }
      form.complaint = mistake.description
      overlay = .form(form)
    }
  }

  /// Counting from the best of the chosen side.
  func form(choosing choice: Int) -> SlipForm? {
    guard let subject, case let all = prices(of: subject, on: shownOutcome), !all.isEmpty else { return nil }
    let place = max(0, min(choice, all.count - 1))
    return SlipForm(noting: [all[place]], on: subject.fixture, choice: place, odds: options.odds)
  }

  private func form(for row: Opportunity) -> SlipForm {
    let slips = zip(row.legs, row.stakes.amounts).map { leg, stake in
      var slip = Slip(
        match: row.match, teams: row.fixture.teams, bet: row.bet, line: leg.line, outcome: leg.outcome,
        book: leg.book, price: leg.price, stake: stake > 0 ? stake : 1)
      slip.isLay = leg.isLay
      slip.isFreeBet = row.isFreeBet && !leg.isLay
      return slip
    }
    return SlipForm(noting: slips, on: row.fixture, odds: options.odds)
  }

  /// Every book's in the match view and the grid, and otherwise the best.
  private func prices(of subject: Subject, on side: Outcome) -> [Slip] {
    func slip(_ book: Book, _ line: Line, _ price: Price, stake: Double = 0) -> Slip {
      Slip(
        match: subject.key, teams: subject.fixture.teams, bet: subject.bet, line: line, outcome: side, book: book,
        price: price, stake: stake > 0 ? stake : Double(options.staking.stake))
    }
    var offers: [(slip: Slip, fee: Fee, isOpen: Bool)] = []
    if isOnTab, let grid = page.selectedRow?.grid {
      offers = grid.cells.compactMap { book, cell in
        cell.prices[side].map { (slip(book, cell.line, $0), cell.fee, cell.isUsable && cell.isBettable) }
      }
    } else if !isOnTab, let detail = page.detail {
      offers = detail.shown.appraisals.filter { $0.doubt != .repeated }.compactMap { quote in
        quote.offer.prices[side].map { price in
          let kelly = options.staking.kellyStake(
            edge: quote.edge(side) ?? 0, net: price.net(of: quote.fee), available: quote.liquidity?.available(on: side))
          let stake = detail.value(on: side, of: quote).map { $0.stakes.total > 0 ? $0.stakes.total : 1 } ?? kelly
          let isOpen = quote.exclusion == nil && quote.isBettable
          return (slip(detail.books[quote.book], quote.offer.line, price, stake: stake), quote.fee, isOpen)
        }
      }
    } else if let price = subject.summary.best[side] {
      return [slip(subject.books[side], subject.summary.line, price)]
    }
    func rank(_ offer: (slip: Slip, fee: Fee, isOpen: Bool)) -> (Int, Int, Double, String) {
      (
        offer.isOpen ? 0 : 1, offer.slip.line == subject.summary.line ? 0 : 1, -offer.slip.price.net(of: offer.fee),
        offer.slip.book.key
      )
    }
    return offers.sorted { rank($0) < rank($1) }.map(\.slip)
  }
}
