import Engine
import TerminalKit

/// A key goes to the overlay, or else to the screen, and what that leaves is the same on every screen.
extension DashboardState {
  /// Whether the key can be acted on before the page has caught up with the keys before it.
  func needsNoPage(_ key: Key) -> Bool {
    if case .worth(let box) = overlay { return box.needsNoPage(key) }
    if isTyping { return key != .enter }
    return if case .move = key.command { true } else { false }
  }

  mutating func press(_ key: Key) {
    if !page.rows.isEmpty { navigation.fixSelection() }
    let before = options.remembered
    switch (overlay, key.command) {
    case (.commands(var list), _):
      let (next, chosen) = list.press(key, in: self)
      overlay = next.map(Overlay.commands)
      if let chosen { pressOnScreen(chosen) }
    case (.prompt(var prompt), _): overlay = prompt.press(key, in: &self).map(Overlay.prompt)
    case (.form(var form), _): overlay = form.press(key, in: &self).map(Overlay.form)
    case (.entry(var form), _): overlay = form.press(key, in: &self).map(Overlay.entry)
    case (.worth(var box), _): overlay = box.press(key, in: &self)
    case (nil, _), (_, .always): pressOnScreen(key)
    case (.help, _) where key == ":": pressOnScreen(key)
    case (.help(let offset), _): overlay = HelpBox(size: size).scroll(from: offset, by: key).map(Overlay.help)
    }
    effects += options.remembered.filter { before[$0.key] != $0.value }.sorted(by: <).map(Effect.remember)
  }

  mutating func move(_ move: Cursor.Move) {
    var screen = screen
    mode = screen.move(move, in: &self)
  }

  /// Shows other rows: from the top, unless the selected match is among them.
  mutating func changeRows(_ change: (inout Query) -> Void) {
    change(&options.query)
    navigation.startAgain(at: now)
    mode = .tab
  }

  mutating func chooseOutcome(_ step: Int) { outcome = shownBet.selections.next(after: shownOutcome, by: step) }

  mutating func chooseMarket(after market: Market?) {
    options.isMarketChosen = true
    options.query.chosenMarket = Market.gameLines.next(after: market ?? options.query.chosenMarket)
  }

  /// A table has no column for any but a game's lines.
  mutating func choose(_ market: Market) {
    if Market.gameLines.contains(market) { options.query.chosenMarket = market }
  }

  /// That of futures is left out until there are any.
  var tabs: [Tab] { Tab.allCases.filter { $0 != .futures || page.counts.fields > 0 || options.query.tab == .futures } }

  mutating func goToTab(_ step: Int) {
    changeRows { [tabs] in $0.tab = tabs.next(after: $0.tab, by: step) }
  }

  private mutating func pressOnScreen(_ key: Key) {
    var screen = screen
    if let next = screen.press(key, in: &self) {
      mode = next
      return
    }
    if case .click(let column, layout.headerRow) = key, let tab = Header(self).tab(at: column) {
      changeRows { $0.tab = tab }
    }
    switch key.command {
    case .move(let step): move(step)
    case .outcome(let step): chooseOutcome(step)
    case .back where joining != nil: joining = nil
    case .back where screen is PropScreen:
      changeRows { ($0.tab, $0.filter) = ($0.filter.text.isEmpty ? .all : .props, Filter()) }
    case .back where isOnTab: options.query.filter = Filter()
    case .back: mode = .tab
    case .market:
      chooseMarket(after: nil)
      if !isOnTab { move(.first) }
    case .history: openHistory()
    case .run(let action): action(&self)
    case .always(let effect): effects.append(effect)
    case .open, .line, nil: break
    }
  }

  mutating func zoom(by step: Int) { zoom = min(max(zoom + step, 0), PriceChart.spans.count - 1) }

  mutating func sortByNext() {
    options.query.sort = options.query.sort.cycled()
    // Props have no opening to move from.
    if options.query.tab == .props, options.query.sort == .move { options.query.sort = .start }
    options.query.isReversed = false
  }

  mutating func switchMethod() {
    let next = page.rules.methods.next(after: page.rules.method)
    devig = next
    say("Fair prices are now by \(next.rawValue)")
  }

  mutating func togglePreview() {
    showsPreview = layout.preview == nil
    if showsPreview == true, layout.preview == nil { say("There is no room for a preview; Enter opens the match") }
  }

  /// The key of a layout leaves it too.
  mutating func toggle(_ wanted: Layout) {
    let hasLayouts = [.all, .starred].contains(options.query.tab)
    let isShown = isOnTab && hasLayouts && options.layout == wanted
    if wanted == .grid, options.layout != .grid { layoutBeforeGrid = options.layout }
    options.layout = !isShown ? wanted : wanted == .grid ? layoutBeforeGrid ?? .table : .table
    mode = .tab
    if !hasLayouts { changeRows { $0.tab = .all } }
  }

  mutating func play(_ command: PlaybackCommand) {
    // A replay has no status until its file has been read through, and keeps its commands until then.
    let isOpening = page.sources.allSatisfy { $0.source.kind == .replay && $0.health.isLoading }
    guard page.replay == nil, !isOpening else { return effects.append(.playback(command)) }
    if case .goToPlay = command { say("i is for a replay; [ and { step back from here") }
    guard let reach = page.reach else { return say("There is no past to step through") }
    switch command {
    case .togglePause: playhead = playhead == nil ? reach.upperBound : nil
    case .step(let interval):
      let time = (playhead ?? reach.upperBound) + interval
      playhead = time >= reach.upperBound ? nil : max(time, reach.lowerBound)
    case .goToEnd: playhead = nil
    case .faster, .slower, .goTo, .goToPlay: break
    }
  }
}

extension Array where Element: Equatable {
  /// Going round. A step of -1 gives the one before.
  func next(after element: Element, by step: Int = 1) -> Element {
    self[((firstIndex(of: element) ?? 0) + step + count) % count]
  }
}
