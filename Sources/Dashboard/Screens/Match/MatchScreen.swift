import Engine
import TerminalKit

/// One open match, and the choice among its bets and lines.
struct MatchScreen: Screen {
  private(set) var key: MatchKey
  /// Its bet and line. Nil until its first page has chosen them.
  private(set) var focus: Focus?
  /// The row of the Value tab that it was opened from.
  private(set) var openBet: Opportunity.ID?
  private(set) var isChoosingBet = false
  /// The chart and the table of changes take the whole screen.
  fileprivate(set) var showsHistory = false
  /// How far the books or the changes are scrolled.
  private(set) var offset = 0

  func ask(_ request: inout PageRequest, in _: DashboardState) {
    request.openMatch = key
    request.focus = focus
    request.openBet = openBet
    request.wantsChart = !isChoosingBet
  }

  mutating func acceptPage(in state: inout DashboardState) -> Mode? {
    guard let detail = state.page.detail else { return nil }
    // The match may have joined the row of an earlier source.
    key = detail.key
    focus = detail.focus
    return .match(self)
  }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    let layout = state.layout
    if !isChoosingBet {
      let pane = MatchPane(state, size: layout.bodySize, screen: self)
      let hidden = (showsHistory ? pane?.hiddenChanges : pane?.hiddenBooks) ?? 0
      offset = move.place(from: offset, to: hidden, page: layout.pageStep)
    } else if let bets = state.page.detail?.bets.map(\.bet), !bets.isEmpty {
      let place = bets.firstIndex { $0 == focus?.bet } ?? 0
      show(Focus(bets[move.place(from: place, to: bets.count - 1, page: layout.pageStep)]))
    }
    return .match(self)
  }

  mutating func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch key.command {
    case .open: isChoosingBet = !isChoosingBet && state.page.detail?.bets.isEmpty == false
    case .back where isChoosingBet: isChoosingBet = false
    case .history: (showsHistory, isChoosingBet, offset) = (!showsHistory, false, 0)
    case .back where showsHistory: (showsHistory, offset) = (false, 0)
    case .line(let step): if let detail = state.page.detail { chooseLine(step, of: detail) }
    case .market where state.page.detail?.fixture.isField == true: state.chooseOutcome(1)
    case .market:
      state.chooseMarket(after: focus?.bet.market)
      show(Focus(Bet(state.options.query.market)))
    default: return nil
    }
    return .match(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    MatchPane(state, size: state.layout.bodySize, screen: self)?.lines()
      ?? [Text(), Text("This match is not on the board.", .bold).fitted(to: state.size.width, .center)]
  }

  func hints(in state: DashboardState) -> Hints {
    guard !isChoosingBet else { return .shared(["back", "help", "move", "open", "line", "outcome"]) }
    guard !showsHistory else { return .shared(["back", "help", "zoom", "market", "outcome", "move", "odds", "quit"]) }
    return .shared(
      ["back", "help", "history"] + state.timeHints + (state.options.creditsForMoreBets.isEmpty ? [] : ["buy props"])
        + (state.page.detail?.ladder.lines.count ?? 0 > 1 ? ["line"] : [])
        + ["outcome", "market", "copy", "note", "alert", "method", "commands", "stake", "zoom", "odds", "quit"])
  }

  private mutating func chooseLine(_ step: Int, of detail: OpenMatch) {
    let lines = detail.ladder.lines.map(\.line)
    let current = detail.shown.summary.line
    guard let line = step > 0 ? lines.filter({ $0 > current }).min() : lines.filter({ $0 < current }).max() else {
      return
    }
    let main = detail.ladder.lines.first
    show(Focus(detail.focus.bet, at: main?.line == line && main?.isMain == true ? nil : line))
  }

  private mutating func show(_ bet: Focus) {
    focus = bet
    offset = 0
  }
}

extension DashboardState {
  mutating func opening(_ key: MatchKey, in market: Market? = nil, on side: Selection? = nil) -> Mode {
    if let market { choose(market) }
    outcome = side ?? page.selectedRow?.summary.notableSide ?? .teamA
    return .match(MatchScreen(key: key))
  }

  /// Of what Enter would open.
  mutating func openHistory() {
    guard listing != nil, isOnTab else { return }
    var screen = screen
    guard case .match(var match) = screen.press(.enter, in: &self) else { return }
    match.showsHistory = true
    mode = .match(match)
  }

  mutating func openingHistory(of key: MatchKey, in market: Market) -> Mode {
    choose(market)
    return .match(MatchScreen(key: key, focus: Focus(Bet(market)), showsHistory: true))
  }

  /// With a focus, the side that has been chosen stays.
  mutating func opening(_ key: MatchKey, focus: Focus?) -> Mode {
    focus == nil ? opening(key) : .match(MatchScreen(key: key, focus: focus))
  }

  mutating func opening(_ bet: Opportunity) -> Mode {
    guard bet.bet != Bet(.outright) else { return opening(field: bet.match) }
    outcome = bet.pick.selection
    navigation.pin()
    return .match(MatchScreen(key: bet.match, focus: bet.focus, openBet: bet.id))
  }
}
