import Platform

extension Board {
  /// How many events to fetch for at a time.
  static let prefetchRun = 32
  /// A smaller board is in the processor's cache already.
  private static let prefetchFrom = 4096

  /// On a large board an update waits on four reads of memory, each of which gives the address of the next. Asking
  /// for a run of updates at once, a stage at a time, lets those waits overlap. It changes nothing but speed.
  func prefetch(for events: [Event], from start: Int) {
    guard slotCount >= Self.prefetchFrom else { return }
    let run = start..<min(events.count, start + Self.prefetchRun)
    let numbers = indexes[currentSource].numbers
    var slots = InlineArray<32, Slot>(repeating: -1)
    for index in run { if case .quote(.number(let number), _) = events[index] { numbers.prefetch(number) } }
    for index in run {
      guard case .quote(.number(let number), let quote) = events[index], let slot = numbers[number] else { continue }
      slots[index - start] = slot
      states.prefetch(slot)
      summaries[quote.offer.market.index].prefetch(slot)
    }
    for index in 0..<run.count where slots[index] >= 0 {
      quotes.prefetch(states[slots[index]].quotes)
      if states[slots[index]].historyCloses <= clock { histories.prefetch(slots[index]) }
    }
  }
}

extension ContiguousArray {
  /// A hint to the processor, which never reads through the pointer.
  @inline(__always) func prefetch(_ index: Int) {
    withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress.map({ $0 + index * MemoryLayout<Element>.stride }) else { return }
      for offset in stride(from: 0, to: MemoryLayout<Element>.size, by: 64) { prefetchMemory(at: start + offset) }
      prefetchMemory(at: start + MemoryLayout<Element>.size - 1)
    }
  }
}
