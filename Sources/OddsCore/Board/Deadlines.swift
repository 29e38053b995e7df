/// The times at which matches need another look, earliest first: a binary heap.
struct Deadlines: Sendable {
  typealias Entry = (time: Instant, slot: Slot)

  private var heap: [Entry] = []

  var next: Instant? { heap.first?.time }
  var byteCount: Int { heap.count * MemoryLayout<Entry>.stride }

  mutating func insert(_ entry: Entry) {
    var index = heap.count
    heap.append(entry)
    while index > 0, heap[index] < heap[(index - 1) / 2] {
      heap.swapAt(index, (index - 1) / 2)
      index = (index - 1) / 2
    }
  }

  mutating func popFirst(dueBy time: Instant) -> Entry? {
    guard let first = heap.first, first.time <= time else { return nil }
    heap.swapAt(0, heap.count - 1)
    heap.removeLast()
    var index = 0
    while case var child = 2 * index + 1, child < heap.count {
      if child + 1 < heap.count, heap[child + 1] < heap[child] { child += 1 }
      guard heap[child] < heap[index] else { break }
      heap.swapAt(child, index)
      index = child
    }
    return first
  }
}
