import OddsModel
import Upstreams

/// A question with two answers, of which the right one pays a dollar.
struct Contract {
  /// What one answer costs, and how many can be had at that.
  struct Ask {
    var cost: Double?
    var count: Double?
  }

  var yes: Ask
  var no: Ask
  var isOpen: Bool
  var feeRate: Double?
  /// Nil at a venue with no socket.
  var symbol: Symbol?
}

extension VenueGame {
  /// Yes is the outcome. No is the other side, unless the game can be drawn.
  mutating func addWinner(_ contract: Contract, on outcome: Selection) {
    add(
      contract, to: bet(on: .moneyline), at: .zero, yes: outcome,
      no: canBeDrawn || outcome == .draw ? nil : outcome.opposite)
  }

  /// Yes is the side with this handicap of its own.
  mutating func addSpread(_ contract: Contract, on side: Selection, handicap: Line) {
    add(contract, to: bet(on: .spread), at: side == .teamA ? handicap : handicap.opposite, yes: side, no: side.opposite)
  }

  /// Yes is the over.
  mutating func addTotal(_ contract: Contract, at line: Line) {
    add(contract, on: bet(on: .total), at: line)
  }

  /// Yes is the over of a total, or the Yes of a bet that has one.
  mutating func add(_ contract: Contract, on bet: Bet, at line: Line = .zero) {
    add(contract, to: bet, at: line, yes: bet.market.sides.first, no: bet.market.sides.second)
  }

  private mutating func add(_ contract: Contract, to bet: Bet, at line: Line, yes: Selection, no: Selection?) {
    guard contract.isOpen else {
      self[bet, line].isHalted = true
      return
    }
    for (ask, outcome) in [(contract.yes, yes), (contract.no, no)] {
      guard let cost = ask.cost, let outcome, ask.count != 0 else { continue }
      let stake = ask.count.map { Money($0 * cost, in: .dollars) }
      self[bet, line].offer(Price(1 / cost), on: outcome, stake: stake)
    }
    if let symbol = contract.symbol {
      let listed = OrderBook(yes: (contract.yes.cost, contract.yes.count), no: (contract.no.cost, contract.no.count))
      self[bet, line].contracts.append(Rung.Contract(symbol, yes: yes, no: no, listed: listed))
    }
    // A quote has one fee for all of its contracts, so it takes the highest.
    if let rate = contract.feeRate, rate >= self[bet, line].fee?.rate ?? 0 {
      self[bet, line].fee = .perContract(rate)
    }
  }
}

extension Line {
  /// The line of "more than `count`". Such a contract never pushes, so more than 3 is over 3.5.
  static func moreThan(_ count: Double) -> Line? { count >= 0 ? Line(count.rounded(.down) + 0.5) : nil }
}
