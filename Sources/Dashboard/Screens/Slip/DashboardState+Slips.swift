import Ledger
import Pricing
import TerminalKit

/// From the prices on show to the form that notes one.
extension DashboardState {
  mutating func offerNote() {
    guard playhead == nil else { return say("This price is in the past; l goes back to live") }
    let opened = page.detail?.opportunity.flatMap { $0.bet == page.detail?.focus.bet && !$0.kind.isSingle ? $0 : nil }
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
      if case .form(var form) = overlay {
        form.complaint = mistake.description
        overlay = .form(form)
      } else if case .entry(var form) = overlay {
        form.complaint = mistake.description
        overlay = .entry(form)
      }
    }
  }

  /// Counting from the best of the chosen side.
  func form(choosing choice: Int) -> SlipForm? {
    guard let subject, case let all = prices(of: subject, on: shownOutcome), !all.isEmpty else { return nil }
    let place = max(0, min(choice, all.count - 1))
    return SlipForm(
      noting: [all[place]], on: size.width < 110 ? subject.fixture.withShortNames : subject.fixture, choice: place,
      odds: options.odds)
  }

  func form(for row: Opportunity) -> SlipForm {
    let slips = row.legsWithTickets.map { leg, ticket in
      let stake =
        ticket.flatMap { $0.cost > 0 ? $0.cost : nil } ?? (row.kind == .near ? Double(options.staking.stake) : 1)
      var slip = Slip(leg.pick, on: row.match, teams: row.fixture.teams, book: leg.book, price: leg.price, stake: stake)
      slip.isLay = leg.isLay
      slip.reward = leg == row.legs[0] ? row.reward : nil
      return slip
    }
    return SlipForm(noting: slips, on: row.fixture, odds: options.odds)
  }

  /// Every book's but in the table, which has only the best.
  func prices(of subject: Subject, on side: Selection) -> [Slip] {
    func slip(_ book: Book, _ line: Line, _ price: Price, stake: Double = 0) -> Slip {
      Slip(
        Pick(side, in: subject.bet, at: line), on: subject.key, teams: subject.fixture.teams, book: book,
        price: price, stake: stake > 0 ? stake : Double(options.staking.stake))
    }
    var offers: [(slip: Slip, fee: Fee, isOpen: Bool)] = []
    var bestLine: Line?
    var bestBook: Book?
    if subjectsDetail == nil, isOnTab, let grid = page.selectedRow?.grid {
      bestLine = grid.best[side]?.line
      offers = grid.cells.compactMap { book, cell in
        cell.prices[side].map { (slip(book, cell.line, $0), cell.fee, cell.isUsable && cell.isBettable) }
      }
    } else if let detail = subjectsDetail {
      (bestLine, bestBook) = (detail.bestOffers[side]?.pick.line, detail.bestOffers[side]?.book)
      offers = detail.shown.appraisals.filter { $0.doubt != .repeated }.compactMap { quote in
        quote.quote.prices[side].map { price in
          let edge = detail.shown.valuation.edge(of: quote, on: side).flatMap { $0.isSignal ? $0.size : nil } ?? 0
          let kelly = options.staking.kellyStake(edge: edge, on: side, at: quote, rates: page.rules.rates) ?? 0
          let stake = detail.value(on: side, of: quote)?.stakes.map { $0.total > 0 ? $0.total : 1 } ?? kelly
          let isOpen = quote.exclusion == nil && quote.isBettable
          return (slip(quote.book, quote.quote.line, price, stake: stake), quote.fee, isOpen)
        }
      }
    } else if let price = subject.summary.best[side] {
      return [slip(subject.summary.books[side] ?? .unnamed, subject.summary.line, price)]
    }
    func rank(_ offer: (slip: Slip, fee: Fee, isOpen: Bool)) -> (Int, Int, Int, Double, String) {
      (
        offer.isOpen ? 0 : 1, offer.slip.pick.line == bestLine ? 0 : 1, offer.slip.book == bestBook ? 0 : 1,
        -(offer.slip.price?.net(of: offer.fee) ?? 0),
        offer.slip.book.key
      )
    }
    return offers.sorted { rank($0) < rank($1) }.map(\.slip)
  }
}
