package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  case character(Character)
  /// A letter with Ctrl held.
  case control(Character)
  case up, down, left, right, pageUp, pageDown, home, end
  case enter, escape, tab, backTab, backspace
  case wheelUp, wheelDown
  case click(column: Int, row: Int)

  package init(extendedGraphemeClusterLiteral character: Character) { self = .character(character) }
}

/// Where a canvas is shown. Nothing reaches the user before `flush`.
@MainActor package protocol Terminal: AnyObject {
  var size: Size { get }
  /// It has yet to show what it was last sent, so more would only wait in a queue and grow old there.
  var isBehind: Bool { get }

  func draw(_ line: Text, at row: Int)
  func scroll(_ rows: Range<Int>, by count: Int)
  func flush()
  /// Makes the next flush send everything again.
  func forgetScreen()
  func ring()
  func copyToClipboard(_ text: String)
}
