import OddsCore
import TerminalKit

extension DashboardState {
  /// Whether the key can be acted on before the page has caught up with the keys before it.
  func needsNoPage(_ key: Key) -> Bool {
    if prompt != nil { return key != .enter }
    if case .move = Binding.commands[key] { return true }
    return false
  }

  mutating func press(_ key: Key, at now: Instant) -> [Effect] {
    isSelectionFixed = isSelectionFixed || !page.rows.isEmpty
    if prompt != nil { return type(key, at: now) }
    if showsHelp, ![.quit, .redraw].contains(Binding.commands[key]) {
      showsHelp = false
      return []
    }
    if case .click(let column, let row) = key { return click(column: column, row: row, at: now) }
    return Binding.commands[key].map { perform($0, at: now) } ?? []
  }

  mutating func move(_ move: Cursor.Move, at now: Instant) {
    guard screen != .table else {
      moves.append(move)
      navigatedAt = now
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
      case .venues: VenueScreen(self, now: now).hiddenLines
      case .match, .table: MatchScreen(self, now: now)?.hiddenBooks ?? 0
      }
    offset = max(0, min(offset, hidden))
  }

  /// Shows other rows: from the top, unless the selected match is among them.
  mutating func changeSelection(_ change: (inout Query) -> Void) {
    change(&options.query)
    let match = cursor.match
    cursor = Cursor()
    screen = .table
    cursor.match = match
  }

  private mutating func perform(_ command: Command, at now: Instant) -> [Effect] {
    switch command {
    case .move(let step): move(step, at: now)
    case .outcome(let step): chooseOutcome(step)
    case .tab(let step): changeSelection { $0.tab = $0.tab.cycled(by: step) }
    case .line(let step): chooseLine(step)
    case .zoom(let step): zoom = min(max(zoom + step, 0), PriceChart.spans.count - 1)
    case .moreBets: offerMoreBets(at: now)
    case .startOfPlay: return subject.map { play(.goToPlay($0.key), at: now) } ?? []
    case .open where screen == .table: if let key = subject?.key { open(key) }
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
    case .market:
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
    case .help: showsHelp = true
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

  private mutating func open(_ key: MatchKey) {
    outcome = subject?.summary.value ?? .teamA
    screen = .match(key)
    focus = nil
    isChoosingBet = false
    offset = 0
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
    if row == layout.headerRow, let tab = Header(self, now: now).tab(at: column) { changeSelection { $0.tab = tab } }
    guard screen == .table else { return [] }
    let line = row - layout.rows.lowerBound
    let stripLine = row - layout.rows.upperBound - 1
    if page.arbitrages.indices.contains(stripLine) {
      options.query.chosenMarket = page.arbitrages[stripLine].arbitrage.market
      open(page.arbitrages[stripLine].key)
    }
    guard layout.rows.contains(row) else { return [] }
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
    case .faster, .slower, .goToPlay: break
    }
    return []
  }

  private mutating func copy(at now: Instant) -> [Effect] {
    guard let subject else { return [] }
    let fixture = subject.fixture
    let summary = subject.summary
    let offers = Outcome.allCases.compactMap { outcome in
      summary.prices[outcome].map {
        subject.name(of: outcome) + " " + options.odds.text($0)
          + subject.books[outcome].atName
      }
    }
    let caveat =
      summary.exclusion?.name ?? summary.doubt?.reason ?? (showsPresent ? nil : "as of \(shownTime(at: now).iso)")
    let text = ("\(fixture.title): " + offers.joined(separator: ", ") + (caveat.map { " (\($0))" } ?? "")).printable
    say("Copied \(text)", at: now)
    return [.copy(text)]
  }
}
