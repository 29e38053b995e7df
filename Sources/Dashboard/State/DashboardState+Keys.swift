import OddsCore
import TerminalKit

extension DashboardState {
  /// Whether the key can be acted on before the page has caught up with the keys before it.
  func needsNoPage(_ key: Key) -> Bool {
    if prompt != nil || form != nil { return key != .enter }
    if case .move = Binding.commands[key] { return true }
    return false
  }

  mutating func press(_ key: Key, at now: Instant) -> [Effect] {
    isSelectionFixed = isSelectionFixed || !page.rows.isEmpty
    if prompt != nil { return type(key, at: now) }
    if form != nil { return type(inForm: key) }
    if let offset = helpOffset, ![.quit, .redraw].contains(Binding.commands[key]) {
      let step = [.down: 1, .up: -1, .pageDown: 99, .pageUp: -99, .wheelDown: 3, .wheelUp: -3][key]
      let hidden = HelpBox(size: size).hiddenLines
      helpOffset = hidden == 0 ? nil : step.map { max(0, min(offset + $0, hidden)) }
      return []
    }
    let own =
      switch screen {
      case .books: pickBook(with: key)
      case .happenings: pressAmongHappenings(key, at: now)
      case .alerts: pressAmongAlerts(key, at: now)
      case .table where listing == .ledger: pressInLedger(key, at: now)
      default: [Effect]?.none
      }
    if let own { return own }
    if case .click(let column, let row) = key { return click(column: column, row: row, at: now) }
    return Binding.commands[key].map { perform($0, at: now) } ?? []
  }

  mutating func move(_ move: Cursor.Move, at now: Instant) {
    if screen == .table, listing == .ledger { return moveInLedger(move) }
    guard screen != .table else {
      moves.append(move)
      navigatedAt = now
      pinnedUntil = .distantFuture
      return
    }
    if isChoosingBet, case .match = screen { return chooseBet(move) }
    switch move {
    case .rows(let count), .scroll(let count): offset += count
    case .pages(let count): offset += count * max(1, layout.body.count / 2)
    case .first, .visibleRow: offset = 0
    case .last: offset = .max
    }
    let hidden =
      switch screen {
      case .log: LogScreen.hiddenLines(of: self)
      case .happenings: (happenings?.rows.count ?? 0) - 1
      case .alerts: page.alerts.targets.count - 1
      case .books: BookPicker(self).books.count - 1
      case .venues: VenueScreen(self, now: now).hiddenLines
      case .match, .table: MatchScreen(self, now: now)?.hiddenBooks ?? 0
      }
    offset = max(0, min(offset, hidden))
  }

  /// Shows other rows: from the top, unless the selected match is among them.
  mutating func changeSelection(at now: Instant, _ change: (inout Query) -> Void) {
    change(&options.query)
    // A list that nobody is looking at goes back to having its best bet first.
    pinnedUntil = now + .seconds(10)
    let match = cursor.match
    cursor = Cursor()
    screen = .table
    cursor.match = match
  }

  private mutating func perform(_ command: Command, at now: Instant) -> [Effect] {
    switch command {
    case .move(let step): move(step, at: now)
    case .outcome(let step): goSideways(step, at: now)
    case .goTo(let tab): changeSelection(at: now) { $0.tab = tab }
    case .grid:
      let hasOwnRows = [.value, .ledger].contains(options.query.tab)
      showsGrid = !showsGrid || hasOwnRows || screen != .table
      screen = .table
      if hasOwnRows { changeSelection(at: now) { $0.tab = .all } }
    case .preview:
      showsPreview = layout.preview == nil
      if showsPreview == true, layout.preview == nil {
        say("There is no room for a preview; Enter opens the match", at: now)
      }
    case .myBooks: toggle(.books)
    case .note: offerNote(at: now)
    case .myAlerts: toggle(.alerts)
    case .happenings:
      happenings = nil
      toggle(.happenings)
    case .tab(let step): changeSelection(at: now) { $0.tab = $0.tab.cycled(by: step) }
    case .line(let step): chooseLine(step)
    case .zoom(let step): zoom = min(max(zoom + step, 0), PriceChart.spans.count - 1)
    case .moreBets: offerMoreBets(at: now)
    case .startOfPlay: return subject.map { play(.goToPlay($0.key), at: now) } ?? []
    case .open where screen == .table:
      if let bet = page.selectedBet?.bet { open(bet) } else if let key = subject?.key { open(key) }
    case .open: isChoosingBet = !isChoosingBet && page.detail?.bets.isEmpty == false
    case .back:
      if isChoosingBet, case .match = screen {
        isChoosingBet = false
      } else if joining != nil {
        joining = nil
      } else if screen != .table {
        screen = .table
      } else if !options.query.filter.text.isEmpty {
        options.query.filter = Filter()
      }
    case .filter:
      prompt = Prompt(.filter(restoring: options.query.filter, cursor), text: options.query.filter.text)
      screen = .table
    case .sort:
      options.query.sort = options.query.sort.cycled()
      options.query.isReversed = false
    case .reverse: options.query.isReversed.toggle()
    case .lockOrder: isOrderLocked.toggle()
    case .oddsFormat:
      options.odds = oddsFormats[((oddsFormats.firstIndex(of: options.odds) ?? 0) + 1) % oddsFormats.count]
    case .market where screen == .table && options.query.tab == .value: goSideways(1, at: now)
    case .market:
      options.isMarketChosen = true
      options.query.chosenMarket = (focusedMarket ?? options.query.chosenMarket).cycled()
      focus = BetLine(Bet(options.query.market))
      offset = 0
    case .method: switchMethod(at: now)
    case .arbitrages: showsArbitrages.toggle()
    case .star: return subject.map { [.setStar($0.key, !$0.isStarred)] } ?? []
    case .alert: if let key = subject?.key { prompt = Prompt(.target(key)) }
    case .stake: prompt = Prompt(.stake)
    case .bankroll: prompt = Prompt(.bankroll)
    case .copy: return copy(at: now)
    case .playback(let command): return play(command, at: now)
    case .split: offerSplit(at: now)
    case .join: offerJoin(at: now)
    case .log: toggle(.log)
    case .venues: toggle(.venues)
    case .frameRate: showsFrameRate.toggle()
    case .help: helpOffset = 0
    case .retry: return [.retry]
    case .redraw: return [.redraw]
    case .quit: return [.quit]
    }
    return []
  }

  private mutating func toggle(_ other: Screen) {
    screen = screen == other ? .table : other
    offset = 0
  }

  mutating func open(_ key: MatchKey) {
    outcome = subject?.summary.value ?? .teamA
    screen = .match(key)
    focus = nil
    openBet = nil
    isChoosingBet = false
    offset = 0
  }

  private mutating func open(_ bet: Opportunity) {
    open(bet.match)
    outcome = bet.legs[0].outcome
    focus = bet.focus
    openBet = bet.id
    pinnedUntil = .distantFuture
  }

  private mutating func goSideways(_ step: Int, at now: Instant) {
    switch listing {
    case .bets(let mode) where screen == .table:
      changeSelection(at: now) { $0.chosenSearch = mode.cycled(by: step).search }
    case .grid where screen == .table: gridOffset = max(0, gridOffset + min(step, hiddenBooks))
    default: chooseOutcome(step)
    }
  }

  private mutating func switchMethod(at now: Instant) {
    let methods = page.rules.methods
    let next = methods[((methods.firstIndex(of: page.rules.method) ?? 0) + 1) % methods.count]
    devig = next
    say("Fair prices are now by \(next.rawValue)", at: now)
  }

  mutating func chooseOutcome(_ step: Int) {
    outcome = shownOutcome.cycled(by: step)
    if outcome != shownOutcome { outcome = outcome.cycled(by: step) }
  }

  private mutating func click(column: Int, row: Int, at now: Instant) -> [Effect] {
    if row == layout.headerRow, let tab = Header(self, now: now).tab(at: column) {
      changeSelection(at: now) { $0.tab = tab }
    }
    guard screen == .table else { return [] }
    let line = (row - layout.rows.lowerBound) / layout.rowHeight
    let stripLine = row - (layout.body.upperBound - layout.stripHeight) - 1
    if page.arbitrages.indices.contains(stripLine) {
      options.query.chosenMarket = page.arbitrages[stripLine].bet.market
      open(page.arbitrages[stripLine])
    }
    if listing == .ledger {
      return (0..<LedgerScreen(self).capacity).contains(line) && row > layout.body.lowerBound
        ? perform(.move(.visibleRow(line)), at: now) : []
    }
    guard layout.rows.contains(row), line < layout.rowCapacity, column < layout.listWidth else { return [] }
    return perform(line == cursor.index - cursor.top ? .open : .move(.visibleRow(line)), at: now)
  }

  private mutating func play(_ command: PlaybackCommand, at now: Instant) -> [Effect] {
    guard page.replay == nil else { return [.playback(command)] }
    if case .goToPlay = command { say("i is for a replay; [ and { step back from here", at: now) }
    guard let reach = page.reach else {
      say("There is no past to step through", at: now)
      return []
    }
    switch command {
    case .togglePause: playhead = playhead == nil ? reach.upperBound : nil
    case .step(let interval):
      let time = (playhead ?? reach.upperBound) + interval
      playhead = time >= reach.upperBound ? nil : max(time, reach.lowerBound)
    case .goToEnd: playhead = nil
    case .faster, .slower, .goTo, .goToPlay: break
    }
    return []
  }

  private mutating func copy(at now: Instant) -> [Effect] {
    if screen == .table, let entry = page.selectedBet {
      let words = AlertWording(staking: options.staking, odds: options.odds).text(of: entry.bet)
      return copy("\(entry.bet.fixture.title): \(words)", caveat: entry.isGone ? "gone" : nil, at: now)
    }
    guard let subject else { return [] }
    let fixture = subject.fixture
    let summary = subject.summary
    let offers = Outcome.allCases.compactMap { outcome in
      summary.prices[outcome].map {
        subject.name(of: outcome) + " " + options.odds.text($0)
          + subject.books[outcome].atName
      }
    }
    return copy(
      "\(fixture.title): " + offers.joined(separator: ", "), caveat: summary.exclusion?.name ?? summary.doubt?.reason,
      at: now)
  }

  private mutating func copy(_ offers: String, caveat: String?, at now: Instant) -> [Effect] {
    let caveat = caveat ?? (showsPresent ? nil : "as of \(shownTime(at: now).iso)")
    let text = (offers + (caveat.map { " (\($0))" } ?? "")).printable
    say("Copied \(text)", at: now)
    return [.copy(text)]
  }
}
