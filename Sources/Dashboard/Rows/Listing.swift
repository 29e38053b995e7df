import Engine
import TerminalKit

/// `deadline` is when a flash or an arrow next ends.
typealias PaintedRows = (titles: [Text], rows: [Text], deadline: Instant)

/// A screen of the board's rows, with a preview of the selected one and the arbitrage strip.
protocol Listing: Screen {
  func shape(in state: DashboardState) -> ScreenLayout.Shape
  func goSideways(_ step: Int, in state: inout DashboardState)
  /// The hints that follow those of every listing.
  func hinted(in state: DashboardState) -> [String]
}

extension Listing {
  func hints(in state: DashboardState) -> Hints { .shared(["help", "quit"] + state.timeHints + hinted(in: state)) }

  func ask(_ request: inout PageRequest, in state: DashboardState) {
    let layout = state.layout
    request.arbitrageCount = max(0, layout.stripHeight - 1)
    request.wantsGrid = layout.shape.showsEveryBook
    request.wantsBooks = request.wantsBooks || layout.shape.showsEveryBook
    // The keys that act on a match need it among bets too, where no row has one.
    request.wantsPreview = layout.preview != nil || layout.shape.listsBets
    request.wantsChart = layout.preview != nil && state.navigation.scrollEndsAt <= state.now
  }

  func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    state.navigation.move(move, at: state.now)
    return .tab
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch (key, key.command) {
    case (.click(let column, let row), _): return click(column: column, row: row, in: &state)
    case (_, .open): return openSelection(in: &state)
    case (_, .outcome(let step)): goSideways(step, in: &state)
    case (_, .market) where shape(in: state).listsBets: goSideways(1, in: &state)
    default: return nil
    }
    return .tab
  }

  private func click(column: Int, row: Int, in state: inout DashboardState) -> Mode? {
    let layout = state.layout
    let page = state.page
    let stripLine = row - (layout.body.upperBound - layout.stripHeight) - 1
    if page.arbitrages.indices.contains(stripLine) {
      state.options.query.chosenMarket = page.arbitrages[stripLine].bet.market
      return state.opening(page.arbitrages[stripLine])
    }
    let place = (row - layout.rows.lowerBound) / layout.shape.rowHeight
    guard layout.rows.contains(row), place < layout.rowCapacity, column < layout.listWidth else { return nil }
    guard place == page.cursor.index - page.cursor.top else { return move(.visibleRow(place), in: &state) }
    return openSelection(in: &state)
  }

  func lines(in state: DashboardState) -> [Text] {
    let layout = state.layout
    func preview(width: Int, height: Int) -> [Text] {
      (MatchPane(state, size: Size(width: width, height: height))?.lines() ?? []).filled(to: height)
    }
    let (titles, rows, _) = state.painted
    var lines = titles + (rows.isEmpty ? state.emptyTable : rows).filled(to: layout.rows.count)
    switch layout.preview {
    case .beside(let width):
      let right = preview(width: width, height: lines.count).map { Text("│", .faint) + $0 }
      lines = lines.beside(right, at: layout.listWidth, height: lines.count)
    case .below(let height): lines += preview(width: state.size.width, height: height)
    case nil: break
    }
    return lines + state.arbitrageStrip()
  }

  private func openSelection(in state: inout DashboardState) -> Mode? {
    if let bet = state.page.selectedBet?.bet { return state.opening(bet) }
    return state.subject.map { state.opening($0.key) }
  }
}

extension DashboardState {
  /// Once a frame, and not for every page, since a price has moved only if it was seen as it was before.
  mutating func layOutRows(isScrolling: Bool, hasGoneBack: Bool) {
    guard !layout.isTooSmall else { return }
    // What changed out of sight, or by a step back in time, is not a move.
    if hasGoneBack || !(screen is TableScreen) { table.forgetMoves() }
    if hasGoneBack || !(screen is GridScreen) { grid.forgetMoves() }
    if screen is TableScreen { painted = table.layOut(in: self, isScrolling: isScrolling) }
    if screen is GridScreen { painted = grid.layOut(in: self, isScrolling: isScrolling) }
    if screen is BetScreen { painted = bets.layOut(in: self) }
  }
}
