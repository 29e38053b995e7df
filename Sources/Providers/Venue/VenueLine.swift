import OddsModel
import Upstreams

/// What a venue offers on one market of a game, at one line.
struct VenueLine {
  private var runners = BySelection<Runner>()
  private(set) var currency: Currency?
  var fee: Fee?
  /// Those that are open, at a venue with a socket.
  var contracts: [Rung.Contract] = []
  /// Some of it is closed to trading.
  var isHalted = false
  /// Set where it is not of the poll that shows it.
  private(set) var heardAt: Instant?

  var isPriced: Bool { !runners.isEmpty }
  var prices: Prices { runners.map(\.back.price) }

  var swapped: VenueLine {
    var line = self
    line.runners = runners.swapped.map(\.swapped)
    line.contracts = contracts.map(\.swapped)
    return line
  }

  func heard(at time: Instant) -> VenueLine {
    var line = self
    line.heardAt = time
    return line
  }

  func runners(on bet: Bet) -> [Runner] { bet.selections.map { runners[$0] ?? Runner($0) } }

  func has(_ selection: Selection) -> Bool { runners[selection] != nil || contracts.contains { $0.yes == selection } }

  /// Keeps the better price, and of two equal ones the larger.
  mutating func offer(_ price: Price?, on selection: Selection, stake: Money? = nil) {
    var runner = runners[selection] ?? Runner(selection)
    guard let price else { return }
    if let held = runner.back.price, (held, runner.back.size ?? 0) >= (price, stake?.amount ?? 0) { return }
    runner.back = PriceLadder(price, size: stake?.amount)
    runners[selection] = runner
    currency = stake?.currency ?? currency
  }

  /// Keeps the shorter price, which is the better one to lay at.
  mutating func offerLay(_ price: Price?, on selection: Selection, stake: Money?) {
    var runner = runners[selection] ?? Runner(selection)
    guard let price, price <= runner.lay.price ?? price else { return }
    runner.lay = PriceLadder(price, size: stake?.amount)
    runners[selection] = runner
    currency = stake?.currency ?? currency
  }
}
