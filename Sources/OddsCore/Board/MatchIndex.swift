/// Where a match is stored on a board. A slot is reused after its match is removed, so only keys are kept for long.
package typealias Slot = Int

/// Finds the slot of one source's match.
struct MatchIndex: Sendable {
  /// An id that holds no reference.
  struct Key {
    fileprivate let number: Int64
    fileprivate let isText: Bool

    @inline(__always) init(_ id: MatchID) {
      switch id {
      case .number(let number): self.init(number: number, isText: false)
      case .text(let text): self.init(number: text.fingerprint, isText: true)
      }
    }

    private init(number: Int64, isText: Bool) {
      self.number = number
      self.isText = isText
    }
  }

  private var numbers = NumberTable()
  private var texts = NumberTable()

  @inline(__always) func prefetch(_ key: Key) {
    if key.isText { texts.prefetch(key.number) } else { numbers.prefetch(key.number) }
  }

  @inline(__always) subscript(key: Key) -> Slot? { key.isText ? texts[key.number] : numbers[key.number] }

  subscript(id: MatchID) -> Slot? {
    @inline(__always) get { self[Key(id)] }
    set {
      let key = Key(id)
      if key.isText { texts[key.number] = newValue } else { numbers[key.number] = newValue }
    }
  }
}
