import Engine
import Ledger
import TerminalKit

/// `$`: a bet in words, answered as it is typed. After Enter, keys act on it.
struct WorthBox {
  private static let examples = [
    "Bills -3.5 @ -110", "Bills u44.5 at dk", "Bills team total over 24.5", "Arsenal draw", "Ann Ray over 24.5 points",
  ]

  private(set) var question = BetQuestion()
  private var isSettled = false

  init(on match: MatchKey?) { question.selected = match }

  func needsNoPage(_ key: Key) -> Bool { !isSettled && ![.enter, .tab, .down].contains(key) }

  /// Returns what lies over the screen next.
  mutating func press(_ key: Key, in state: inout DashboardState) -> Overlay? {
    let answer = state.page.answer
    guard !isSettled else { return act(on: key, in: &state) }
    switch key {
    case .escape: return nil
    case .up: question.choice = max(0, question.choice - 1)
    case .down: question.choice = max(0, min(question.choice + 1, (answer?.bets.count ?? 0) - 1))
    case .tab, .enter:
      guard let answer, answer.chosen != nil else { break }
      isSettled = key == .enter
      if let words = answer.completion { (question.text, question.choice) = (words, 0) }
    default: if question.text.edit(by: key) { question.choice = 0 }
    }
    return .worth(self)
  }

  private mutating func act(on key: Key, in state: inout DashboardState) -> Overlay? {
    guard key != .escape else { return nil }
    guard let answer = state.page.answer, answer.mistake == nil, let bet = answer.chosen, let worth = answer.worth
    else {
      isSettled = false
      return .worth(self)
    }
    switch key {
    case .enter:
      state.outcome = worth.pick.selection
      let line = worth.pick.bet.market.hasLine && worth.best != nil ? worth.pick.line : nil
      state.mode = state.opening(worth.match, focus: Focus(worth.pick.bet, at: line))
    case "&": state.toggleLeg(bet)
    case "n": return form(for: worth, in: &state)
    case "a": setAlert(answer.alert, on: worth, in: &state)
    default:
      isSettled = false
      if key == .backspace || key == "@" { question.text.edit(by: key) }
      return .worth(self)
    }
    return nil
  }

  private func form(for worth: Worth, in state: inout DashboardState) -> Overlay? {
    guard state.playhead == nil, let leg = worth.leg else {
      state.say(
        state.playhead == nil
          ? "There is no price to note; add @ and one" : "This price is in the past; l goes back to live")
      return nil
    }
    let stake = worth.stake > 0 ? worth.stake : Double(worth.promotion.stake ?? state.options.staking.stake)
    var slip = Slip(
      worth.pick, on: worth.match, teams: worth.fixture.teams, book: leg.book, price: leg.price, stake: stake)
    slip.reward = worth.isRewarded ? worth.promotion.reward : nil
    return .form(SlipForm(noting: [slip], on: worth.fixture, odds: state.options.odds))
  }

  private func setAlert(_ alert: Result<PriceTarget, Mistake>?, on worth: Worth, in state: inout DashboardState) {
    switch alert {
    case .success(let target): state.set(target, named: worth.fixture.name(of: worth.pick))
    case .failure(let mistake): state.say(mistake.description.sentence, Style(.red))
    case nil: break
    }
  }

  func title(in state: DashboardState) -> String {
    let promotion = state.options.promotion
    return "What is it worth?" + (promotion.isEmpty ? "" : " With the \(promotion.title(in: state.options.odds))")
  }

  func lines(in state: DashboardState) -> [Text] {
    let (width, room) = (min(state.size.width - 4, 110), state.layout.body.count - 2)
    guard let answer = state.page.answer, !question.text.trimmed.isEmpty else {
      return
        ([Text("Type a bet, with its price if that is not on the board:")]
        + Self.examples.map { Text("  " + $0, .faint) })
        .prefix(max(0, room)).map { $0.fitted(to: width) }
    }
    let doubt = answer.mistake.map { $0.sentence + (answer.bets.isEmpty ? "" : " The nearest:") } ?? ""
    let sheet = answer.worth.map {
      WorthSheet(worth: $0, odds: state.options.odds, calendar: state.calendar).lines(width: width)
    }
    let top = Text.wrapping(doubt, answer.bets.isEmpty ? Style(.red) : .faint, to: width) + (sheet ?? [])
    let shown = isSettled || answer.bets.count < 2 ? 0 : max(0, min(answer.bets.count, room - top.count - 1))
    let others = answer.bets.indices.dropFirst(max(0, question.choice - shown + 1)).prefix(shown).map { place in
      let bet = answer.bets[place]
      let game = "  \(bet.fixture.billing(short: true)), \(state.calendar.text(for: bet.fixture))"
      return Text((bet.fixture.words(for: bet.pick), .plain), (game, .faint)).fitted(to: width)
        .selected(if: place == min(question.choice, answer.bets.count - 1))
    }
    return (top + (others.isEmpty ? [] : [Text()] + others)).prefix(max(0, room)).map { $0.fitted(to: width) }
  }

  func line(in state: DashboardState) -> Text {
    let width = state.size.width
    guard isSettled else {
      let typed = Text(typed: question.text, after: "Bet: ", width: width)
      let keys = Text("  Tab completes, ↑↓ choose, Enter acts ", .faint)
      return typed.width + keys.width <= width ? typed.spread(keys, over: width) : typed
    }
    let keys = [
      ("n", "note"), ("a", "alert"), ("&", "parlay leg"), ("Enter", "open"), ("@", "price"), ("Esc", "close"),
    ]
    return Text().spread(keys.reduce(Text()) { $0 + Text(hint: $1) }, over: width)
  }
}
