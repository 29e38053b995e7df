import Platform

/// A hash table with linear probing. Unlike `Dictionary`, it can say where a key will be before that memory is needed.
public struct NumberTable: Sendable {
  private struct Entry {
    var number: Int64 = 0
    /// Negative in a vacant entry.
    var slot = -1
  }

  private var entries = ContiguousArray(repeating: Entry(), count: 16)
  private var count = 0
  /// Random, so that no feed can choose ids that collide.
  private let multiplier = UInt64.random(in: 0 ... .max) | 1

  public init() {}

  @inline(__always) func prefetch(_ number: Int64) {
    let home = home(of: number)
    MemoryRange(home..<home + 1, of: entries).prefetch()
  }

  public subscript(number: Int64) -> Int? {
    @inline(__always) get {
      let slot = entries[place(of: number)].slot
      return slot < 0 ? nil : slot
    }
    set {
      let index = place(of: number)
      guard let newValue else { return remove(at: index) }
      if entries[index].slot < 0 { count += 1 }
      entries[index] = Entry(number: number, slot: newValue)
      guard count * 2 > entries.count else { return }
      for entry in exchange(&entries, with: ContiguousArray(repeating: Entry(), count: entries.count * 2))
      where entry.slot >= 0 {
        entries[place(of: entry.number)] = entry
      }
    }
  }

  @inline(__always) private func home(of number: Int64) -> Int {
    let mixed = UInt64(bitPattern: number) &* multiplier
    return Int(truncatingIfNeeded: ((mixed ^ mixed >> 32) &* 0x9E37_79B9_7F4A_7C15) >> 32) & (entries.count - 1)
  }

  /// The number's entry, or the vacant one that it would take.
  @inline(__always) private func place(of number: Int64) -> Int {
    var index = home(of: number)
    while entries[index].slot >= 0, entries[index].number != number { index = (index + 1) & (entries.count - 1) }
    return index
  }

  /// The entries that follow are placed again, since a vacancy would hide them.
  private mutating func remove(at start: Int) {
    guard entries[start].slot >= 0 else { return }
    entries[start] = Entry()
    count = count - 1
    var index = (start + 1) & (entries.count - 1)
    while entries[index].slot >= 0 {
      let entry = exchange(&entries[index], with: Entry())
      entries[place(of: entry.number)] = entry
      index = (index + 1) & (entries.count - 1)
    }
  }
}
