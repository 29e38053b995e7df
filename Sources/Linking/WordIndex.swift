import OddsModel

/// A fixture's place in the linker's tables.
struct LinkSlot: Hashable, Sendable {
  private let place: Int32

  init(_ index: Int) { place = Int32(index) }

  var index: Int { Int(place) }
}

extension PagedArray {
  subscript(slot: LinkSlot) -> Element {
    get { self[slot.index] }
    _modify { yield &self[slot.index] }
  }
}

/// Finds the fixtures that share a key, such as a word on a day. A key that too many have finds none.
struct WordIndex: Sendable {
  struct Bucket {
    var key: UInt64
    var members: [LinkSlot] = []

    /// Returns how many were there before.
    mutating func add(_ slot: LinkSlot) -> Int {
      if members.isEmpty { members.reserveCapacity(6) }
      members.append(slot)
      return members.count - 1
    }
  }

  private struct Place {
    var bucket, position: Int32
  }

  /// The most fixtures that a key may have.
  var crowd = 0
  /// In many tables, so that no one of them takes long to grow.
  private var numbers = [[UInt64: Int32]](repeating: [:], count: 256)
  private(set) var buckets = PagedArray<Bucket>()
  private var freeBuckets: [Int32] = []
  private var places = PagedArray<[Place]>()

  /// Returns the fixtures that can no longer be found by one of their keys.
  mutating func insert(_ game: Game, at slot: LinkSlot) -> [LinkSlot] {
    while places.count <= slot.index { places.append([]) }
    var taken: [Place] = []
    taken.reserveCapacity(8)
    var affected: [LinkSlot] = []
    game.forEachKey { key in
      let number = bucketNumber(for: key)
      guard !taken.contains(where: { $0.bucket == number }) else { return }
      let count = buckets[Int(number)].add(slot)
      if count == crowd { affected += buckets[Int(number)].members.dropLast() }
      taken.append(Place(bucket: number, position: Int32(count)))
    }
    places[slot] = taken
    return affected
  }

  /// Returns the fixtures that can be found by one of their keys again.
  mutating func remove(_ slot: LinkSlot) -> [LinkSlot] {
    var affected: [LinkSlot] = []
    for place in places[slot] {
      let number = Int(place.bucket)
      let last = buckets[number].members.removeLast()
      if last != slot, let index = places[last].firstIndex(where: { $0.bucket == place.bucket }) {
        buckets[number].members[Int(place.position)] = last
        places[last][index] = place
      }
      if buckets[number].members.count == crowd { affected += buckets[number].members }
      if buckets[number].members.isEmpty { free(place.bucket) }
    }
    places[slot] = []
    return affected
  }

  /// One that shares several keys comes several times.
  func forEachNeighbour(of slot: LinkSlot, _ body: (LinkSlot) -> Void) {
    for place in places[slot] {
      let members = buckets[Int(place.bucket)].members
      if members.count <= crowd { for member in members { body(member) } }
    }
  }

  private mutating func bucketNumber(for key: UInt64) -> Int32 {
    if let number = numbers[Int(key >> 56)][key] { return number }
    if freeBuckets.isEmpty {
      freeBuckets.append(Int32(buckets.count))
      buckets.append(Bucket(key: key))
    }
    let number = freeBuckets.removeLast()
    buckets[Int(number)].key = key
    numbers[Int(key >> 56)][key] = number
    return number
  }

  private mutating func free(_ number: Int32) {
    let key = buckets[Int(number)].key
    numbers[Int(key >> 56)][key] = nil
    buckets[Int(number)].members = []
    freeBuckets.append(number)
  }
}
