/// One selection of a quote, with its prices.
public struct Runner: Equatable, Sendable {
  /// Exchanges give it. Like a size, it is in the quote's currency.
  public var traded: Double?
  public var selection: Selection
  public var back: PriceLadder
  public var lay: PriceLadder

  public init(_ selection: Selection, back: PriceLadder = PriceLadder(), lay: PriceLadder = PriceLadder()) {
    self.selection = selection
    self.back = back
    self.lay = lay
  }

  /// It says more of an order book than its best prices.
  public var hasDepth: Bool { traded != nil || back.isDeep || lay.isDeep }

  public var hasSize: Bool { back.size != nil || lay.size != nil }

  /// The same, once the game's two sides have been exchanged.
  public var swapped: Runner {
    var runner = self
    runner.selection = selection.swapped
    return runner
  }
}

/// The runners of a quote. A bookmaker's two or three prices are held in place, and so cost no allocation.
public struct Runners: RandomAccessCollection, MutableCollection, Equatable, Sendable {
  /// What their best prices to back come to.
  public struct Top {
    public fileprivate(set) var priceCount = 0
    /// Infinite where no size is known.
    public fileprivate(set) var leastSize = Double.infinity
    /// The sum of the inverses less one, or nil if a runner has no price.
    public fileprivate(set) var margin: Double?

    public var hasThinPrice: Bool { leastSize < 1 }
    public var isUnderround: Bool { margin ?? 0 < Quote.leastTotal - 1 }
  }

  /// All of them, once they are more than the plain ones can hold.
  private var full: [Runner]?
  /// Zero for no price.
  private var steps: InlineArray<3, UInt32> = [0, 0, 0]
  private var selections: InlineArray<3, Selection> = [.draw, .draw, .draw]
  private var plainCount: UInt8 = 0

  public init(_ runners: some Sequence<Runner>) {
    for runner in runners {
      if full == nil, plainCount == 3 { full = Array(self) }
      if full == nil { plainCount += 1 } else { full?.append(runner) }
      self[endIndex - 1] = runner
    }
  }

  public var startIndex: Int { 0 }
  public var endIndex: Int { full?.count ?? Int(plainCount) }

  public subscript(place: Int) -> Runner {
    get {
      if let full { return full[place] }
      return Runner(selections[place], back: PriceLadder(best(at: place)?.price))
    }
    set {
      if full == nil, newValue.hasDepth || newValue.hasSize || newValue.lay.price != nil { full = Array(self) }
      full?[place] = newValue
      if full == nil { (selections[place], steps[place]) = (newValue.selection, newValue.back.price?.steps ?? 0) }
    }
  }

  public func place(of selection: Selection) -> Int? { indices.first { self.selection(at: $0) == selection } }

  func selection(at place: Int) -> Selection { full?[place].selection ?? selections[place] }

  /// The best level to back at.
  public func best(at place: Int) -> PriceLadder.Level? {
    guard full == nil else { return full?[place].back.best }
    return steps[place] == 0 ? nil : PriceLadder.Level(Price(steps: steps[place]))
  }

  public var top: Top {
    var (top, total) = (Top(), 0.0)
    for place in indices {
      guard let best = best(at: place) else { continue }
      total += best.price.impliedProbability
      top.priceCount += 1
      top.leastSize = Swift.min(top.leastSize, best.size ?? .infinity)
    }
    top.margin = top.priceCount == count ? total - 1 : nil
    return top
  }

  public var heapBytes: Int { (full?.count ?? 0) * MemoryLayout<Runner>.stride }
  var hasLay: Bool { full?.contains { $0.lay.price != nil } == true }

  public static func == (a: Runners, b: Runners) -> Bool {
    a.count == b.count && a.indices.allSatisfy { a[$0] == b[$0] }
  }
}
