/// Decimal odds, above 1 and in steps of 0.00001.
package struct Price: Hashable, Comparable, Sendable {
  package static let scale = 100_000.0
  package let steps: UInt32

  package init?(_ decimal: Double) {
    let steps = (decimal * Self.scale).rounded()
    guard steps > Self.scale, steps <= 40_000 * Self.scale else { return nil }
    self.steps = UInt32(steps)
  }

  package init?(american: Double) {
    guard american.magnitude >= 100 else { return nil }
    self.init(1 + (american > 0 ? american / 100 : 100 / -american))
  }

  fileprivate init(steps: UInt32) { self.steps = steps }

  package var decimal: Double { Double(steps) / Self.scale }
  package var impliedProbability: Double { Self.scale / Double(steps) }

  package static func < (a: Price, b: Price) -> Bool { a.steps < b.steps }
}

/// A side of a bet. In a total, `teamA` is the over and `teamB` the under.
package enum Outcome: String, CaseIterable, Sendable {
  case teamA, draw, teamB

  /// Once the match's sides have been exchanged.
  var mirrored: Outcome { self == .teamA ? .teamB : self == .teamB ? .teamA : .draw }

  /// The word that scripts read.
  package func name(in market: Market) -> String { market != .total ? rawValue : self == .teamA ? "over" : "under" }

  /// A loop over `allCases` that the optimiser can unroll.
  @inline(__always) package static func each(_ body: (Outcome) -> Void) {
    body(.teamA)
    body(.draw)
    body(.teamB)
  }
}

/// One value for each outcome.
package struct PerOutcome<Value> {
  package var teamA, draw, teamB: Value

  package init(_ teamA: Value, _ draw: Value, _ teamB: Value) {
    self.teamA = teamA
    self.draw = draw
    self.teamB = teamB
  }

  package init(all value: Value) { self.init(value, value, value) }
  @inline(__always) package init(_ value: (Outcome) -> Value) { self.init(value(.teamA), value(.draw), value(.teamB)) }

  package subscript(outcome: Outcome) -> Value {
    @inline(__always) get { outcome == .teamA ? teamA : outcome == .draw ? draw : teamB }
    @inline(__always) set {
      switch outcome {
      case .teamA: teamA = newValue
      case .draw: draw = newValue
      case .teamB: teamB = newValue
      }
    }
  }

  package var mirrored: Self { Self(teamB, draw, teamA) }

  @inline(__always) package func map<Result>(_ transform: (Value) -> Result) -> PerOutcome<Result> {
    PerOutcome<Result>(transform(teamA), transform(draw), transform(teamB))
  }
}

extension PerOutcome: Sendable where Value: Sendable {}
extension PerOutcome: Equatable where Value: Equatable {}

extension PerOutcome<Double> {
  package var sum: Double { teamA + draw + teamB }

  /// Scaled to add up to one.
  package var normalized: Self {
    let scale = 1 / sum
    return map { $0 * scale }
  }
}

/// The prices of one market, any of which may be missing.
package struct Prices: Equatable, Sendable {
  private var steps = PerOutcome<UInt32>(all: 0)

  package init() {}

  package init(_ teamA: Price?, _ draw: Price?, _ teamB: Price?) {
    steps = PerOutcome(teamA?.steps ?? 0, draw?.steps ?? 0, teamB?.steps ?? 0)
  }

  package init(_ price: (Outcome) -> Price?) { self.init(price(.teamA), price(.draw), price(.teamB)) }

  package subscript(outcome: Outcome) -> Price? {
    @inline(__always) get { steps[outcome] == 0 ? nil : Price(steps: steps[outcome]) }
    @inline(__always) set { steps[outcome] = newValue?.steps ?? 0 }
  }

  /// As they are when the sides are exchanged.
  package var mirrored: Prices { Prices(self[.teamB], self[.draw], self[.teamA]) }
  package var isEmpty: Bool { steps.teamA | steps.draw | steps.teamB == 0 }

  /// The inverse of each price, and zero for a missing one.
  package var implied: PerOutcome<Double> { steps.map { $0 == 0 ? 0 : Price.scale / Double($0) } }

  /// Least for two sides that are tight and near even money, as those of a main line are.
  package var distanceFromEven: Double { (implied.teamA - 0.5).magnitude + (implied.teamB - 0.5).magnitude }

  package func isComplete(threeWay: Bool) -> Bool {
    steps.teamA != 0 && steps.teamB != 0 && (steps.draw != 0) == threeWay
  }

  /// The sum of the inverses less one, or nil if an outcome has no price.
  package func margin(threeWay: Bool) -> Double? { isComplete(threeWay: threeWay) ? implied.sum - 1 : nil }
}
