import Engine

/// The bet that an alert is being typed for. It stays as it was when `a` was pressed, whatever the board does meanwhile.
struct TargetDraft {
  private struct Side {
    let pick: Pick
    /// The best usable price, and the price on show.
    let best, shown: Price?
  }

  private let subject: Subject
  private let sides: [Side]
  private var place: Int

  /// On the offers that the slate shows, or else at the line on show.
  init?(_ state: DashboardState) {
    guard let subject = state.subject else { return nil }
    let summary = subject.summary
    self.subject = subject
    sides = subject.bet.selections.map { side in
      guard state.screen is SlateScreen, let offer = state.subjectsDetail?.bestOffers[side] else {
        return Side(
          pick: Pick(side, in: subject.bet, at: summary.line), best: summary.best[side], shown: summary.prices[side])
      }
      return Side(pick: offer.pick, best: offer.exclusion == nil ? offer.price : nil, shown: offer.price)
    }
    place = subject.bet.selections.firstIndex(of: state.shownOutcome) ?? 0
  }

  func choosing(_ step: Int) -> TargetDraft {
    var draft = self
    draft.place = (place + step + sides.count) % sides.count
    return draft
  }

  func words(in state: DashboardState) -> (label: String, advice: String) {
    let pick = sides[place].pick
    let name = (state.size.width < 110 ? subject.fixture.withShortNames : subject.fixture).name(of: pick)
    let price = best(in: state).map { " (now \(state.options.odds.text($0)))" } ?? ""
    let advice =
      !held(in: state).isEmpty
      ? "empty removes" : pick.bet.market.hasLine ? "price, or line as \(pick.lineText)" : "a price"
    return ("Alert on \(name)\(price) at: ", advice + "; ←→ side")
  }

  /// With nothing typed, it removes the alerts on that side.
  func submit(_ typed: String, in state: inout DashboardState) throws(Mistake) {
    guard state.subject?.key == subject.key else { throw Mistake("the match has left the board") }
    let (fixture, pick, odds) = (subject.fixture, sides[place].pick, state.options.odds)
    guard !typed.isEmpty else {
      let held = held(in: state)
      state.say(
        held.isEmpty ? "No alert was set on \(fixture.name(of: pick))" : "Alert on \(fixture.name(of: pick)) removed")
      state.effects += held.map { .setTarget($0, isSet: false) }
      return
    }
    let target = try PriceTarget(
      typed: typed, for: pick, best: best(in: state), shown: sides[place].shown, on: subject.key,
      teams: subject.teams(of: subject.key), odds: odds)
    state.set(target, named: fixture.name(of: Pick(target.pick.selection, in: pick.bet, at: target.pick.line)))
  }

  /// That of the present, while the same bet is on show.
  private func best(in state: DashboardState) -> Price? {
    let present = TargetDraft(state).flatMap { $0.subject.fixture.teams == subject.fixture.teams ? $0.sides : nil }
    return (present?.first { $0.pick == sides[place].pick } ?? sides[place]).best
  }

  private func held(in state: DashboardState) -> [PriceTarget] {
    let pick = sides[place].pick
    return state.page.targets.filter {
      $0.isOn(pick.bet, in: subject.fixture.competition.sport) && $0.pick.selection == pick.selection
    }
  }
}

extension DashboardState {
  mutating func set(_ target: PriceTarget, named name: String) {
    say("Alert \(target.isForLine ? "at" : "when") \(name) \(target.words(in: options.odds))")
    effects.append(.setTarget(target, isSet: true))
  }
}
