import OddsBoard

/// The alerts that were given in words. Each becomes a target once its game is listed, and lasts for one run.
package struct TypedTargets: Sendable {
  private var entries: [(text: String, target: PriceTarget?)]
  private let context: BetContext

  package init(_ texts: [String] = [], context: BetContext = BetContext()) {
    entries = texts.map { ($0, nil) }
    self.context = context
  }

  var isEmpty: Bool { entries.isEmpty }
  var all: [PriceTarget] { entries.compactMap(\.target) }

  /// Returns whether any has changed. A game that is newly listed may be the team's next.
  mutating func read(at slot: Slot, isNew: Bool, on priced: PricedBoard) -> Bool {
    var hasChanged = false
    for (place, entry) in entries.enumerated()
    where (entry.target == nil || isNew) && priced.mayRead(entry.text, at: slot) {
      guard let target = try? target(in: entry.text, on: priced), target != entry.target else { continue }
      entries[place].target = target
      hasChanged = true
    }
    return hasChanged
  }

  /// Why each that has no target has none.
  func mistakes(on priced: PricedBoard) -> [String] {
    entries.filter { $0.target == nil }.compactMap { entry -> String? in
      do throws(Mistake) {
        _ = try target(in: entry.text, on: priced)
        return nil
      } catch { return error.description }
    }
  }

  private func target(in text: String, on priced: PricedBoard) throws(Mistake) -> PriceTarget {
    let bet = try priced.bet(flagged: text, context)
    do { return try PriceTarget(bet, on: priced) } catch { throw Mistake("--bet \(text.quoted): \(error)") }
  }
}
