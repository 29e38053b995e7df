/// A quote as the board holds it. A withdrawal is held too, if it has a time or a number that a late quote could precede.
struct HeldQuote: Sendable {
  var offer = Offer()
  var book = BookID.unnamed
  /// When its prices last changed.
  var changedAt = Instant.distantPast
  /// How far the book has lately moved team A's probability; older moves fade.
  var drift: Float = 0
  var chances = Chances()
  /// The snapshot that it belongs to.
  var generation: UInt16 = 0
  /// How many of its book's quotes in a row have since been ignored.
  var ignoredRun: UInt8 = 0
}

/// Every quote of the board, each match's side by side, with no allocation for each match.
struct QuotePool: Sendable {
  /// The place of one match's quotes.
  struct Block: Sendable {
    fileprivate var start: Int32 = 0
    fileprivate(set) var count: Int16 = 0
    fileprivate var sizeClass: Int8 = -1
  }

  private static let sizes = [1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, Limits.quotesPerMatch]

  private var storage = PagedArray(blank: HeldQuote())
  private var vacant = [[Int32]](repeating: [], count: sizes.count)

  /// Without the blocks that matches have outgrown, whose pages are not written to and so stay shared.
  var byteCount: Int {
    storage.byteCount - zip(vacant, Self.sizes).reduce(0) { $0 + $1.0.count * $1.1 } * MemoryLayout<HeldQuote>.stride
  }

  @inline(__always) subscript(block: Block) -> ArraySlice<HeldQuote> {
    block.count == 0 ? [] : storage.run(from: Int(block.start), count: Int(block.count))
  }

  subscript(block: Block, index: Int) -> HeldQuote {
    @inline(__always) _read { yield storage[Int(block.start) + index] }
    @inline(__always) _modify { yield &storage[Int(block.start) + index] }
  }

  @inline(__always) func index(of book: BookID, _ market: Market, in block: Block) -> Int? {
    (0..<Int(block.count)).first { self[block, $0].book == book && self[block, $0].offer.market == market }
  }

  @inline(__always) func prefetch(_ block: Block) {
    for index in 0..<Int(block.count) { storage.prefetch(Int(block.start) + index) }
  }

  /// The block must have fewer than `Limits.quotesPerMatch`.
  mutating func append(_ quote: HeldQuote, to block: inout Block) {
    if block.sizeClass < 0 || block.count == Self.sizes[Int(block.sizeClass)] {
      let larger = Block(start: claim(Int(block.sizeClass) + 1), count: block.count, sizeClass: block.sizeClass + 1)
      for index in 0..<Int(block.count) { self[larger, index] = self[block, index] }
      release(&block)
      block = larger
    }
    self[block, Int(block.count)] = quote
    block.count += 1
  }

  mutating func remove(at index: Int, from block: inout Block) {
    block.count -= 1
    for later in index..<Int(block.count) { self[block, later] = self[block, later + 1] }
  }

  mutating func release(_ block: inout Block) {
    if block.sizeClass >= 0 { vacant[Int(block.sizeClass)].append(block.start) }
    block = Block()
  }

  private mutating func claim(_ sizeClass: Int) -> Int32 {
    if vacant[sizeClass].isEmpty {
      let first = storage.capacity
      let size = Self.sizes[sizeClass]
      storage.addPage()
      vacant[sizeClass] = stride(from: first, through: storage.capacity - size, by: size).reversed().map(Int32.init)
    }
    return vacant[sizeClass].removeLast()
  }
}
