/// Decimal odds, above 1 and in steps of 0.00001.
public struct Price: Hashable, Comparable, Sendable {
  public static let scale = 100_000.0
  public let steps: UInt32

  public init?(_ decimal: Double) {
    // With the half, cutting off the fraction rounds it, and spares a call to the maths library.
    let steps = decimal * Self.scale + 0.5
    guard steps >= Self.scale + 1, steps < 40_000 * Self.scale + 1 else { return nil }
    self.steps = UInt32(steps)
  }

  public init?(american: Double) {
    guard american.magnitude >= 100 else { return nil }
    self.init(1 + (american > 0 ? american / 100 : 100 / -american))
  }

  fileprivate init(steps: UInt32) { self.steps = steps }

  public var decimal: Double { Double(steps) / Self.scale }
  public var impliedProbability: Double { Self.scale / Double(steps) }

  public static func < (a: Price, b: Price) -> Bool { a.steps < b.steps }
}

/// A side of a bet. In a total, `teamA` is the over and `teamB` the under.
public enum Outcome: String, CaseIterable, Sendable {
  case teamA, draw, teamB

  /// Once the match's sides have been exchanged.
  var mirrored: Outcome { self == .teamA ? .teamB : self == .teamB ? .teamA : .draw }

  /// The word that scripts read.
  public func name(in market: Market) -> String { market != .total ? rawValue : self == .teamA ? "over" : "under" }

  /// A loop over `allCases` that the optimiser can unroll.
  @inline(__always) public static func each(_ body: (Outcome) -> Void) {
    body(.teamA)
    body(.draw)
    body(.teamB)
  }
}

/// One value for each outcome.
public struct PerOutcome<Value> {
  public var teamA, draw, teamB: Value

  public init(_ teamA: Value, _ draw: Value, _ teamB: Value) {
    self.teamA = teamA
    self.draw = draw
    self.teamB = teamB
  }

  public init(all value: Value) { self.init(value, value, value) }
  @inline(__always) public init(_ value: (Outcome) -> Value) { self.init(value(.teamA), value(.draw), value(.teamB)) }

  public subscript(outcome: Outcome) -> Value {
    @inline(__always) get { outcome == .teamA ? teamA : outcome == .draw ? draw : teamB }
    @inline(__always) set {
      switch outcome {
      case .teamA: teamA = newValue
      case .draw: draw = newValue
      case .teamB: teamB = newValue
      }
    }
  }

  public var mirrored: Self { Self(teamB, draw, teamA) }

  @inline(__always) public func map<Result>(_ transform: (Value) -> Result) -> PerOutcome<Result> {
    PerOutcome<Result>(transform(teamA), transform(draw), transform(teamB))
  }
}

extension PerOutcome: Sendable where Value: Sendable {}
extension PerOutcome: Equatable where Value: Equatable {}

extension PerOutcome<Double> {
  public var sum: Double { teamA + draw + teamB }

  /// Scaled to add up to one.
  public var normalized: Self {
    let scale = 1 / sum
    return map { $0 * scale }
  }
}

/// The prices of one market, any of which may be missing.
public struct Prices: Equatable, Sendable {
  /// Zero for a missing price.
  private(set) var steps = PerOutcome<UInt32>(all: 0)

  public init() {}

  public init(_ teamA: Price?, _ draw: Price?, _ teamB: Price?) {
    steps = PerOutcome(teamA?.steps ?? 0, draw?.steps ?? 0, teamB?.steps ?? 0)
  }

  public init(_ price: (Outcome) -> Price?) { self.init(price(.teamA), price(.draw), price(.teamB)) }

  public subscript(outcome: Outcome) -> Price? {
    @inline(__always) get { steps[outcome] == 0 ? nil : Price(steps: steps[outcome]) }
    @inline(__always) set { steps[outcome] = newValue?.steps ?? 0 }
  }

  /// As they are when the sides are exchanged.
  public var mirrored: Prices { Prices(self[.teamB], self[.draw], self[.teamA]) }
  public var isEmpty: Bool { steps.teamA | steps.draw | steps.teamB == 0 }

  /// What other prices must reach to match one of these. A missing price is no match even for a missing one.
  @inline(__always) var bar: PerOutcome<UInt32> { steps.map { max($0, 1) } }

  /// Whether any of them is at least so many steps.
  @inline(__always) func reaches(_ bar: PerOutcome<UInt32>) -> Bool {
    steps.teamA >= bar.teamA || steps.teamB >= bar.teamB || steps.draw >= bar.draw
  }

  /// The inverse of each price, and zero for a missing one.
  public var implied: PerOutcome<Double> { steps.map { $0 == 0 ? 0 : Price.scale / Double($0) } }

  /// Least for two sides that are tight and near even money, as those of a main line are.
  public var distanceFromEven: Double { (implied.teamA - 0.5).magnitude + (implied.teamB - 0.5).magnitude }

  public func isComplete(threeWay: Bool) -> Bool {
    steps.teamA != 0 && steps.teamB != 0 && (steps.draw != 0) == threeWay
  }

  /// The sum of the inverses less one, or nil if an outcome has no price.
  public func margin(threeWay: Bool) -> Double? { isComplete(threeWay: threeWay) ? implied.sum - 1 : nil }
}
