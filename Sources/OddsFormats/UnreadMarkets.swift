import OddsModel

/// The markets of a reply that have prices, but are no bet that a board can hold.
package struct UnreadMarkets: Sendable {
  private static let mostNames = 8

  private var count = 0
  private var names: [String] = []
  private var hasMoreNames = false

  package init() {}

  package mutating func add(_ name: String) {
    count += 1
    let name = String(name.printable.prefix(40))
    guard !names.contains(name) else { return }
    if names.count < Self.mostNames { names.append(name) } else { hasMoreNames = true }
  }

  package var summary: String? { summary(of: "market", "of a kind that oddstop does not read") }

  func summary(of noun: String, _ reason: String) -> String? {
    guard count > 0 else { return nil }
    return "\(count.counting(noun)) \(reason) (\(names.joined(separator: ", "))" + (hasMoreNames ? ", ...)" : ")")
  }
}
