import OddsModel

/// A row's place on its board. It may go to another match once that one has gone.
@usableFromInline package struct Slot: Hashable, Comparable, Sendable {
  private let place: Int32

  fileprivate init(_ index: Int) { place = Int32(index) }

  @usableFromInline package var index: Int { Int(place) }

  @usableFromInline package static func < (a: Slot, b: Slot) -> Bool { a.place < b.place }
}

/// A value for every slot, which is `blank` until it is set.
@usableFromInline package struct BySlot<Value> {
  @usableFromInline var values: [Value] = []
  @usableFromInline let blank: Value

  package init(blank: Value) { self.blank = blank }

  @inlinable package subscript(slot: Slot) -> Value {
    get { slot.index < values.count ? values[slot.index] : blank }
    _modify {
      while values.count <= slot.index { values.append(blank) }
      yield &values[slot.index]
    }
  }
}

extension BySlot: Sendable where Value: Sendable {}

/// The rows of a board, and the row of each source's match.
struct Rows: Sendable {
  private var all = PagedArray<Row>()
  private var vacant: [Slot] = []
  private var slotsByID: [[MatchID: Slot]]
  private(set) var listedCount = 0
  private(set) var inPlayCount = 0
  private(set) var fieldCount = 0, raceCount = 0

  init(sources: Int) { slotsByID = Array(repeating: [:], count: sources) }

  var slotCount: Int { all.count }
  var slots: [Slot] { (0..<all.count).map(Slot.init).filter { !self[$0].isVacant } }
  /// Those whose quotes wait for their match.
  var orphanCount: Int { all.count - vacant.count - listedCount }
  var isFull: Bool { slotsByID.reduce(0) { $0 + $1.count } >= Limits.matches }

  /// Never by `_read`, after which Swift 6.3 may release a large value from memory that it has freed.
  subscript(slot: Slot) -> Row {
    get { all[slot.index] }
    _modify { yield &all[slot.index] }
  }

  func slot(of key: MatchKey) -> Slot? { slotsByID.has(key.source) ? slotsByID[key.source][key.id] : nil }

  func slots(of source: SourceID) -> [Slot] { slotsByID[source].values.sorted() }

  /// A row of its own, which has yet to be described.
  mutating func add(_ listing: Listing) -> Slot {
    let slot = vacant.popLast() ?? Slot(all.count)
    if slot.index == all.count { all.append(Row()) }
    add(listing, to: slot)
    return slot
  }

  mutating func add(_ listing: Listing, to slot: Slot) {
    assert(self.slot(of: listing.key) == nil)
    slotsByID[listing.key.source][listing.key.id] = slot
    self[slot].add(listing)
  }

  /// The row goes with its last listing.
  mutating func remove(_ key: MatchKey, from slot: Slot) -> Listing {
    slotsByID[key.source][key.id] = nil
    let listing = self[slot].remove(key.source)
    if self[slot].isVacant {
      count(slot, as: -1)
      self[slot] = Row()
      vacant.append(slot)
    }
    return listing
  }

  mutating func describe(_ slot: Slot, by members: [Member]) {
    count(slot, as: -1)
    self[slot].describe(by: members)
    count(slot, as: 1)
  }

  private mutating func count(_ slot: Slot, as weight: Int) {
    if self[slot].isListed { listedCount += weight }
    if self[slot].status == .live { inPlayCount += weight }
    if self[slot].lineup != nil { fieldCount += weight }
    if self[slot].lineup != nil, self[slot].sport == .racing { raceCount += weight }
  }
}
