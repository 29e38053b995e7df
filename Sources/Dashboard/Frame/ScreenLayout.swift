import TerminalKit

/// Which lines of the screen hold what. Data never pushes a row about: a preview comes unasked only into room that the
/// rows leave empty.
struct ScreenLayout: Equatable {
  enum Preview: Equatable {
    case beside(width: Int)
    case below(height: Int)
  }

  /// What a listing asks of the layout and the page.
  struct Shape: Equatable {
    var titleHeight = 1
    /// How many lines one row takes.
    var rowHeight = 1
    /// Its rows are bets of any market, arbitrages among them, and want their working beside them.
    var listsBets = false
    var showsEveryBook = false
  }

  private static let previewWidth = 84
  private static let smallestPreview = 14
  private static let narrowestList = 96

  let size: Size
  let hasBanner: Bool
  /// The arbitrage strip, with its title.
  let stripHeight: Int
  let shape: Shape
  private(set) var preview: Preview?

  init(_ state: DashboardState) {
    size = state.size
    hasBanner = state.playhead != nil || state.page.replay != nil
    shape = state.listing?.shape(in: state) ?? Shape()
    let strip = size.height < 14 ? 0 : !state.showsArbitrages ? 1 : size.height < 20 ? 2 : max(3, size.height / 8)
    stripHeight = state.listing == nil || shape.listsBets ? 0 : strip
    preview = state.listing == nil ? nil : previewPlace(in: state)
  }

  var isTooSmall: Bool { size.width < 24 || size.height < (hasBanner ? 5 : 4) }
  var headerRow: Int { hasBanner ? 1 : 0 }
  /// All between the header and the status line.
  var body: Range<Int> { headerRow + 1..<max(headerRow + 1, size.height - 1) }
  var bodySize: Size { Size(width: size.width, height: body.count) }
  var listWidth: Int { if case .beside(let width) = preview { size.width - width - 1 } else { size.width } }
  var rowCapacity: Int { rows.count / shape.rowHeight }
  /// How far a page key goes on a screen that scrolls.
  var pageStep: Int { max(1, body.count / 2) }

  /// The lines of the rows, below their titles.
  var rows: Range<Int> {
    let below = if case .below(let height) = preview { height } else { 0 }
    let first = body.lowerBound + shape.titleHeight
    return first..<max(first, body.upperBound - stripHeight - below)
  }

  private func previewPlace(in state: DashboardState) -> Preview? {
    guard state.showsPreview != false, state.page.rowCount > 0 else { return nil }
    let isWanted = state.showsPreview == true || shape.listsBets
    // In steps, so that it does not jump whenever a row comes or goes.
    let spare = rows.count - (state.page.rowCount * shape.rowHeight + 4) / 4 * 4
    let fitsBeside = !shape.showsEveryBook && size.width > Self.narrowestList + Self.previewWidth
    if isWanted, fitsBeside, spare < 2 * Self.smallestPreview { return .beside(width: Self.previewWidth) }
    let height = max(spare, isWanted ? rows.count / 2 : 0)
    let smallest = state.showsPreview == true ? 6 : Self.smallestPreview
    return height >= smallest && (size.height >= 30 || state.showsPreview == true) ? .below(height: height) : nil
  }
}
