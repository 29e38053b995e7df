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
  private struct Plain {
    var selection = Selection.draw
    /// Zero for no price.
    var steps: UInt32 = 0
  }

  /// All of them, once they are more than the plain ones can hold.
  private var full: [Runner]?
  private var first = Plain(), second = Plain(), third = Plain()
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
      return Runner(plain(at: place).selection, back: PriceLadder(best(at: place)?.price))
    }
    set {
      if full == nil, newValue.hasDepth || newValue.hasSize || newValue.lay.price != nil { full = Array(self) }
      full?[place] = newValue
      let plain = Plain(selection: newValue.selection, steps: newValue.back.price?.steps ?? 0)
      if place == 0 { first = plain } else if place == 1 { second = plain } else { third = plain }
    }
  }

  public func place(of selection: Selection) -> Int? {
    indices.first { full?[$0].selection ?? plain(at: $0).selection == selection }
  }

  /// The best level to back at.
  public func best(at place: Int) -> PriceLadder.Level? {
    if let full { return full[place].back.best }
    let steps = plain(at: place).steps
    return steps == 0 ? nil : PriceLadder.Level(Price(steps: steps))
  }

  var heapBytes: Int { (full?.count ?? 0) * MemoryLayout<Runner>.stride }
  var hasLay: Bool { full?.contains { $0.lay.price != nil } == true }

  public static func == (a: Runners, b: Runners) -> Bool {
    a.count == b.count && a.indices.allSatisfy { a[$0] == b[$0] }
  }

  private func plain(at place: Int) -> Plain { place == 0 ? first : place == 1 ? second : third }
}
