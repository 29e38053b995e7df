import TerminalKit

/// Which lines of the screen hold what. Only the user's own keys change it, so data never pushes a row about.
struct ScreenLayout: Equatable {
  let size: Size
  let hasBanner: Bool
  /// The arbitrage strip, with its title.
  let stripHeight: Int

  init(size: Size, hasBanner: Bool, showsArbitrages: Bool) {
    self.size = size
    self.hasBanner = hasBanner
    stripHeight = size.height < 14 ? 0 : !showsArbitrages ? 1 : size.height < 20 ? 2 : max(3, size.height / 8)
  }

  var isTooSmall: Bool { size.width < 24 || size.height < (hasBanner ? 5 : 4) }
  var headerRow: Int { hasBanner ? 1 : 0 }

  /// All between the header and the status line.
  var body: Range<Int> { headerRow + 1..<max(headerRow + 1, size.height - 1) }

  /// The table's rows, below its titles.
  var rows: Range<Int> { body.lowerBound + 1..<max(body.lowerBound + 1, body.upperBound - stripHeight) }
}
