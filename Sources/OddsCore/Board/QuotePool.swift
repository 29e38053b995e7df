/// A quote as the board holds it. A withdrawal is held too, if it has a time or a number that a late quote could precede.
struct HeldQuote: Sendable {
  var offer = Offer()
  /// Set only in a linked row's copy.
  var source: UInt8 = 0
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
  /// The pool has its `Liquidity`.
  fileprivate(set) var hasLiquidity = false

  /// The match's sides have been exchanged.
  mutating func mirror() {
    guard offer.market != .total else { return }
    offer = offer.mirrored
    drift = -drift
    chances = Chances()
  }
}

/// Every quote of the board, in blocks that are priced together, with no allocation for each block.
struct QuotePool: Sendable {
  /// The place of a match's main quotes, or of those at one line of its ladders.
  struct Block: Sendable {
    fileprivate var start: Int32 = 0
    fileprivate(set) var count: Int16 = 0
    fileprivate var sizeClass: Int8 = -1
  }

  /// What tells a quote from the others of its block.
  private struct Tag: Equatable {
    private let bits: UInt32

    @inline(__always) init(_ book: BookID, _ market: Market, isAlternate: Bool) {
      bits = UInt32(book.place) << 3 | UInt32(market.index) << 1 | (isAlternate ? 1 : 0)
    }

    @inline(__always) init(_ quote: HeldQuote) {
      self.init(quote.book, quote.offer.market, isAlternate: quote.offer.isAlternate)
    }
  }

  private static let sizes = [1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, Limits.quotesPerLine]

  private var storage = PagedArray(blank: HeldQuote())
  /// A column beside the quotes. Its pages cost nothing until an exchange writes to them.
  private var liquidities = PagedArray(blank: Liquidity())
  /// Another, so that finding a quote does not fetch all the others.
  private var tags = PagedArray(blank: Tag(HeldQuote()))
  private var isLiquidityUsed = false
  private var vacant = [[Int32]](repeating: [], count: sizes.count)

  /// Without the blocks that matches have outgrown, whose pages are not written to and so stay shared.
  var byteCount: Int {
    let unused = zip(vacant, Self.sizes).reduce(0) { $0 + $1.0.count * $1.1 }
    let stride = MemoryLayout<HeldQuote>.stride + (isLiquidityUsed ? MemoryLayout<Liquidity>.stride : 0)
    return (storage.capacity - unused) * stride
  }

  @inline(__always) subscript(block: Block) -> ArraySlice<HeldQuote> {
    block.count == 0 ? [] : storage.run(from: Int(block.start), count: Int(block.count))
  }

  subscript(block: Block, index: Int) -> HeldQuote {
    @inline(__always) _read { yield storage[Int(block.start) + index] }
    @inline(__always) _modify { yield &storage[Int(block.start) + index] }
  }

  @inline(__always) func index(of book: BookID, _ market: Market, isAlternate: Bool, in block: Block) -> Int? {
    let tag = Tag(book, market, isAlternate: isAlternate)
    guard block.count > 1 else { return block.count == 1 && Tag(self[block, 0]) == tag ? 0 : nil }
    return tags.run(from: Int(block.start), count: Int(block.count)).firstIndex(of: tag).map {
      $0 - (Int(block.start) & 255)
    }
  }

  @inline(__always) func liquidity(at index: Int, in block: Block) -> Liquidity? {
    self[block, index].hasLiquidity ? liquidities[Int(block.start) + index] : nil
  }

  /// In the place of the same book's quote for the same bet.
  @inline(__always) mutating func set(_ quote: HeldQuote, liquidity: Liquidity?, at index: Int, in block: Block) {
    var quote = quote
    quote.hasLiquidity = liquidity != nil
    self[block, index] = quote
    guard let liquidity else { return }
    liquidities[Int(block.start) + index] = liquidity
    isLiquidityUsed = true
  }

  @inline(__always) func prefetchTags(of block: Block) {
    if block.count > 1 { tags.prefetch(from: Int(block.start), count: Int(block.count)) }
  }

  @inline(__always) func prefetch(at index: Int, in block: Block) { storage.prefetch(from: Int(block.start) + index) }

  @inline(__always) func prefetch(_ block: Block) {
    if block.count > 0 { storage.prefetch(from: Int(block.start), count: Int(block.count)) }
  }

  /// The block must have fewer than `Limits.quotesPerLine`.
  mutating func append(_ quote: HeldQuote, liquidity: Liquidity?, to block: inout Block) {
    if block.sizeClass < 0 || block.count == Self.sizes[Int(block.sizeClass)] {
      let larger = Block(start: claim(Int(block.sizeClass) + 1), count: block.count, sizeClass: block.sizeClass + 1)
      for index in 0..<Int(block.count) {
        place(self[block, index], liquidity: self.liquidity(at: index, in: block), at: index, in: larger)
      }
      release(&block)
      block = larger
    }
    place(quote, liquidity: liquidity, at: Int(block.count), in: block)
    block.count += 1
  }

  mutating func remove(at index: Int, from block: inout Block) {
    block.count -= 1
    for later in index..<Int(block.count) {
      place(self[block, later + 1], liquidity: liquidity(at: later + 1, in: block), at: later, in: block)
    }
  }

  mutating func release(_ block: inout Block) {
    if block.sizeClass >= 0 { vacant[Int(block.sizeClass)].append(block.start) }
    block = Block()
  }

  private mutating func place(_ quote: HeldQuote, liquidity: Liquidity?, at index: Int, in block: Block) {
    set(quote, liquidity: liquidity, at: index, in: block)
    tags[Int(block.start) + index] = Tag(quote)
  }

  private mutating func claim(_ sizeClass: Int) -> Int32 {
    if vacant[sizeClass].isEmpty {
      let first = storage.capacity
      let size = Self.sizes[sizeClass]
      storage.addPage()
      liquidities.addPage()
      tags.addPage()
      vacant[sizeClass] = stride(from: first, through: storage.capacity - size, by: size).reversed().map(Int32.init)
    }
    return vacant[sizeClass].removeLast()
  }
}
