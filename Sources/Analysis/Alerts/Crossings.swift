import OddsBoard

/// Tells when conditions have just come true. A change that came with books going offline, or coming back, is no
/// crossing: it is compared only with what was seen while the same books were missing.
struct Crossings<Key: Hashable & Sendable>: Sendable {
  /// The books that were offline when the condition last held, and when it has failed since.
  private struct Latch {
    let heldWithout: Set<Book>
    var failedWithout: Set<Book>?
  }

  private var latches: [Key: Latch] = [:]

  /// Returns whether it is news.
  mutating func note(_ key: Key, holds: Bool, offlineBooks: @autoclosure () -> Set<Book>) -> Bool {
    if holds {
      let offline = offlineBooks()
      return latches.updateValue(Latch(heldWithout: offline), forKey: key).map { $0.failedWithout == offline } ?? true
    }
    guard let latch = latches[key] else { return false }
    let offline = offlineBooks()
    latches[key] = offline == latch.heldWithout ? nil : Latch(heldWithout: latch.heldWithout, failedWithout: offline)
    return false
  }

  /// It has held, and has not been seen to fail since but for want of some books.
  func isLatched(_ key: Key) -> Bool { latches[key] != nil }

  mutating func forget(_ key: Key) { latches[key] = nil }

  mutating func keep(only keys: Set<Key>) { latches = latches.filter { keys.contains($0.key) } }
}

extension Board {
  /// Those with a main quote whose source is down, in a linked row or behind a relay.
  func offlineBooks(at slot: Slot) -> Set<Book> {
    let topics = self[slot].lineup?.bets ?? Market.gameLines.map { Bet($0) }
    let quotes = topics.flatMap { self.quotes(on: $0, at: slot) }.lazy.map(\.quote)
    return Set(quotes.filter { $0.key.isMainOrRunner && $0.flags.contains(.offline) }.map(\.book))
  }
}
