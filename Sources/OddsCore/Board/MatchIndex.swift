/// Where a match is stored on a board. A slot is reused after its match is removed, so only keys are kept for long.
package typealias Slot = Int

/// Finds the slot of one source's match.
struct MatchIndex: Sendable {
  private var numbers: [Int64: Int32] = [:]
  private var texts: [MatchID.Text: Int32] = [:]

  subscript(id: MatchID) -> Slot? {
    get {
      switch id {
      case .number(let number): numbers[number].map(Int.init)
      case .text(let text): texts[text].map(Int.init)
      }
    }
    set {
      switch id {
      case .number(let number): numbers[number] = newValue.map(Int32.init)
      case .text(let text): texts[text] = newValue.map(Int32.init)
      }
    }
  }
}
