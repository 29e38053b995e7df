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
    enum Kind { case table, slate, grid, play, bets, props, field }

    var kind = Kind.table
    /// How many lines one row takes. The slate's differ, so it counts in lines.
    var rowHeight = 1

    var titleHeight: Int { kind == .bets || kind == .field ? 2 : 1 }
    /// Its rows are bets of any market, arbitrages among them, and want their working beside them.
    var listsBets: Bool { kind == .bets || kind == .props }
  }

  private static let previewWidth = 84
  private static let smallestPreview = 14
  private static let smallestChart = 6
  private static let narrowestList = 96

  let size: Size
  let hasBanner: Bool
  /// How many arbitrages the strip has room for.
  let stripCapacity: Int
  /// With its title. It has none while there is no arbitrage.
  let stripHeight: Int
  let shape: Shape
  private(set) var preview: Preview?

  init(_ state: DashboardState) {
    size = state.size
    hasBanner = state.playhead != nil || state.page.replay != nil
    shape = state.listing?.shape(in: state) ?? Shape()
    let hasStrip = state.listing != nil && !shape.listsBets && size.height >= 14
    stripCapacity = !hasStrip || !state.showsArbitrages ? 0 : size.height < 20 ? 1 : max(2, size.height / 8 - 1)
    stripHeight =
      hasStrip && state.page.counts.arbitrages > 0 ? 1 + min(stripCapacity, state.page.counts.arbitrages) : 0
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
    let needed = shape.kind == .slate ? state.page.slateLines ?? size.height : state.page.rowCount * shape.rowHeight
    let spare = rows.count - (needed + 4) / 4 * 4
    if shape.kind == .play {
      let height = max(spare, rows.count / 2)
      return height >= Self.smallestChart ? .below(height: height) : nil
    }
    if shape.kind == .field {
      let height = max(rows.count - (state.page.rowCount + 1) / 2 * 2, state.showsPreview == true ? rows.count / 2 : 0)
      return height >= Self.smallestChart ? .below(height: height) : nil
    }
    let fitsBeside = shape.kind != .grid && size.width > Self.narrowestList + Self.previewWidth
    if isWanted, fitsBeside, spare < 2 * Self.smallestPreview { return .beside(width: Self.previewWidth) }
    let height = max(spare, isWanted ? rows.count / 2 : 0)
    let smallest = state.showsPreview == true ? 6 : Self.smallestPreview
    let fillsVoid = spare >= smallest && [.slate, .props].contains(shape.kind)
    return height >= smallest && (size.height >= 30 || state.showsPreview == true || fillsVoid)
      ? .below(height: height) : nil
  }
}
