/// What is on offer on one side of an order book, the best price first. A bookmaker has one level, of no known size.
public struct PriceLadder: Equatable, Sendable {
  public struct Level: Equatable, Sendable {
    public let price: Price
    /// Rounded down, and `max` where it is not known.
    private let hundredths: UInt32

    fileprivate static var none: Level { Level(Price(steps: 0)) }

    public init(_ price: Price, size: Double? = nil) {
      self.price = price
      hundredths = size.flatMap { $0 >= 0 ? UInt32(min($0 * 100 + 1e-6, 4e9)) : nil } ?? .max
    }

    /// The most that can be staked at it, in its quote's currency.
    public var size: Double? { hundredths == .max ? nil : Double(hundredths) / 100 }

    /// Under one unit of stake is on offer.
    public var isThin: Bool { hundredths < 100 }
  }

  public static let mostLevels = 3

  /// Held in place, as nearly every quote has but one. Those that it lacks have no price.
  private var first = Level.none, second = Level.none, third = Level.none

  public init(_ price: Price? = nil, size: Double? = nil) { first = price.map { Level($0, size: size) } ?? .none }

  public init(_ levels: some Sequence<Level>) {
    var rest = levels.makeIterator()
    (first, second, third) = (rest.next() ?? .none, rest.next() ?? .none, rest.next() ?? .none)
  }

  public var best: Level? { first.price.steps == 0 ? nil : first }
  public var isDeep: Bool { second.price.steps != 0 }
  public var price: Price? { best?.price }
  public var size: Double? { best?.size }
  public var levels: [Level] { [first, second, third].filter { $0 != .none } }

  /// Down to the first that has no size, or a better price than the one before it.
  public var soundLevels: [Level] {
    let all = levels
    return all.indices.prefix { $0 == 0 || all[$0].size != nil && all[$0].price <= all[$0 - 1].price }.map { all[$0] }
  }

  /// With the levels behind its best, where the other has the same best price.
  func deepened(by other: PriceLadder) -> PriceLadder {
    guard let best, best.price == other.price else { return self }
    return PriceLadder([Level(best.price, size: best.size ?? other.size)] + other.levels.dropFirst())
  }

  /// Where a stake goes: as much as each level takes, from the best down. What is too much for them all is left out.
  public func fills(for stake: Double) -> [(price: Price, stake: Double)] {
    var rest = stake
    return levels.compactMap { level in
      let part = min(rest, level.size ?? .infinity)
      rest -= part
      return part > 1e-9 ? (level.price, part) : nil
    }
  }
}
