import Engine
import TerminalKit

/// A screen of the board's rows, with a preview of the selected one and the arbitrage strip.
protocol Listing: Screen {
  func shape(in state: DashboardState) -> ScreenLayout.Shape
  func goSideways(_ step: Int, in state: inout DashboardState)
  /// The hints that follow those of every listing.
  func hinted(in state: DashboardState) -> [String]
  func preview(in state: DashboardState, size: Size) -> [Text]
}

extension Listing {
  func hints(in state: DashboardState) -> Hints { .shared(["help", "quit"] + state.timeHints + hinted(in: state)) }

  func preview(in state: DashboardState, size: Size) -> [Text] { MatchPane(state, size: size)?.lines() ?? [] }

  func ask(_ request: inout PageRequest, in state: DashboardState) { askForRows(&request, in: state) }
  func press(_ key: Key, in state: inout DashboardState) -> Mode? { pressOnRows(key, in: &state) }

  func askForRows(_ request: inout PageRequest, in state: DashboardState) {
    let layout = state.layout
    let shape = layout.shape
    request.arbitrageCount = layout.stripCapacity
    request.wantsGrid = shape.kind == .grid || shape.kind == .play
    request.wantsBooks = request.wantsBooks || request.wantsGrid
    // The keys that act on a bet need its match too, where no row has all its prices.
    request.wantsPreview = layout.preview != nil || shape.listsBets || [.slate, .field].contains(shape.kind)
    request.wantsWorking = layout.preview != nil && shape.kind != .play
    request.wantsChart = layout.preview != nil && state.navigation.scrollEndsAt <= state.now
  }

  func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    state.navigation.move(move, at: state.now)
    return .tab
  }

  func pressOnRows(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch (key, key.command) {
    case (.click(let column, let row), _): return click(column: column, row: row, in: &state)
    case (_, .open): return openSelection(in: &state)
    case (_, .outcome(let step)): goSideways(step, in: &state)
    case (_, .market) where [.bets, .slate].contains(shape(in: state).kind): goSideways(1, in: &state)
    default: return nil
    }
    return .tab
  }

  private func click(column: Int, row: Int, in state: inout DashboardState) -> Mode? {
    let layout = state.layout
    let page = state.page
    let stripLine = row - (layout.body.upperBound - layout.stripHeight) - 1
    if page.arbitrages.indices.contains(stripLine) {
      state.choose(page.arbitrages[stripLine].bet.market)
      return state.opening(page.arbitrages[stripLine])
    }
    guard layout.rows.contains(row), column < layout.listWidth,
      let place = state.painted.spans.firstIndex(where: { $0.contains(row - layout.rows.lowerBound) })
    else { return nil }
    guard place == page.cursor.index - page.cursor.top else { return move(.visibleRow(place), in: &state) }
    return openSelection(in: &state)
  }

  func lines(in state: DashboardState) -> [Text] {
    let layout = state.layout
    func preview(width: Int, height: Int) -> [Text] {
      self.preview(in: state, size: Size(width: width, height: height)).filled(to: height)
    }
    let (titles, rows) = (state.painted.titles, state.painted.lines)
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
    if let row = state.page.selectedRow, row.fixture.isField { return state.opening(field: row.key) }
    return state.subject.map {
      state.opening($0.key, focus: state.page.selectedPlayersProp ?? state.page.selectedFocus)
    }
  }
}

extension DashboardState {
  /// Once a frame, and not for every page, since a price has moved only if it was seen as it was before.
  mutating func layOutRows(isScrolling: Bool, hasGoneBack: Bool) {
    guard !layout.isTooSmall else { return }
    // What changed out of sight, or by a step back in time, is not a move.
    if hasGoneBack || !(screen is TableScreen) { table.forgetMoves() }
    if hasGoneBack || !(screen is GridScreen) { grid.forgetMoves() }
    if hasGoneBack || !(screen is SlateScreen) { slate.forgetMoves() }
    if hasGoneBack || !(screen is PropScreen) { props.forgetMoves() }
    if hasGoneBack || !(screen is FieldScreen) { fields.forgetMoves() }
    if screen is FieldScreen { painted = fields.layOut(in: self, isScrolling: isScrolling) }
    if screen is SlateScreen { painted = slate.layOut(in: self, isScrolling: isScrolling) }
    if screen is PropScreen { painted = props.layOut(in: self, isScrolling: isScrolling) }
    if screen is TableScreen { painted = table.layOut(in: self, isScrolling: isScrolling) }
    if screen is GridScreen { painted = grid.layOut(in: self, isScrolling: isScrolling) }
    if screen is BetScreen { painted = bets.layOut(in: self) }
  }
}
