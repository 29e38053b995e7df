/// A fixture's place in the linker's tables.
typealias LinkSlot = Int

/// Finds the fixtures that share a key, such as a word on a day. A key that too many have finds none.
struct WordIndex: Sendable {
  private struct Bucket {
    var key: UInt64
    var members: [Int32] = []

    /// Returns how many were there before.
    mutating func add(_ slot: LinkSlot) -> Int {
      if members.isEmpty { members.reserveCapacity(6) }
      members.append(Int32(slot))
      return members.count - 1
    }
  }

  private struct Place {
    var bucket, position: Int32
  }

  /// The most fixtures that a key may have.
  var crowd = 0
  /// In many tables, so that no one of them takes long to grow.
  private var numbers = [NumberTable](repeating: NumberTable(), count: 256)
  private var buckets = PagedArray(blank: Bucket(key: 0))
  private var freeBuckets: [Int32] = []
  private var places = PagedArray<[Place]>(blank: [])

  var size: Int { buckets.capacity }

  /// Returns the fixtures that can no longer be found by one of their keys.
  mutating func insert(_ game: Game, at slot: LinkSlot) -> [LinkSlot] {
    while places.capacity <= slot { places.addPage() }
    var taken: [Place] = []
    taken.reserveCapacity(8)
    var affected: [LinkSlot] = []
    game.forEachKey { numbers[Int($0 >> 56)].prefetch(Int64(bitPattern: $0)) }
    game.forEachKey { key in
      let number = bucketNumber(for: key)
      guard !taken.contains(where: { $0.bucket == number }) else { return }
      let count = buckets[Int(number)].add(slot)
      if count == crowd { affected += buckets[Int(number)].members.dropLast().map(LinkSlot.init) }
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
      if last != slot, let index = places[LinkSlot(last)].firstIndex(where: { $0.bucket == place.bucket }) {
        buckets[number].members[Int(place.position)] = last
        places[LinkSlot(last)][index] = place
      }
      if buckets[number].members.count == crowd { affected += buckets[number].members.map(LinkSlot.init) }
      if buckets[number].members.isEmpty { free(place.bucket) }
    }
    places[slot] = []
    return affected
  }

  /// One that shares several keys comes several times.
  func forEachNeighbour(of slot: LinkSlot, _ body: (LinkSlot) -> Void) {
    for place in places[slot] {
      let members = buckets[Int(place.bucket)].members
      if members.count <= crowd { for member in members { body(LinkSlot(member)) } }
    }
  }

  private mutating func bucketNumber(for key: UInt64) -> Int32 {
    if let number = numbers[Int(key >> 56)][Int64(bitPattern: key)] { return Int32(number) }
    if freeBuckets.isEmpty {
      let first = buckets.capacity
      buckets.addPage()
      freeBuckets += (first..<buckets.capacity).reversed().map(Int32.init)
    }
    let number = freeBuckets.removeLast()
    buckets[Int(number)].key = key
    numbers[Int(key >> 56)][Int64(bitPattern: key)] = Int(number)
    return number
  }

  private mutating func free(_ number: Int32) {
    let key = buckets[Int(number)].key
    numbers[Int(key >> 56)][Int64(bitPattern: key)] = nil
    buckets[Int(number)].members = []
    freeBuckets.append(number)
  }
}
