import Engine
import Ledger
import TerminalKit

/// `X`: the legs on the slip, and what they are worth together.
struct ParlayScreen: Screen {
  private var place = 0

  func ask(_ request: inout PageRequest, in state: DashboardState) { request.slip = state.slip }

  func hints(in _: DashboardState) -> Hints {
    .own(["n": "note", "s": "suggest", "x": "remove", "Backspace": "clear", "@": "price", "O": "boost", "$": "add"])
  }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    place = move.place(from: place, to: state.slip.legs.count - 1, page: state.layout.pageStep)
    return .parlay(self)
  }

  mutating func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    let selected = state.slip.legs.prefix(place + 1).last
    switch key {
    case "x", "&": state.slip.legs.removeAll { $0 == selected }
    case .backspace: state.slip = ParlaySlip()
    case "@": state.prompt(.parlayPrice)
    case "n": state.noteParlay()
    case "s": state.suggestLegs()
    case .enter:
      guard let leg = state.page.slip?.parlay?.legs.prefix(place + 1).last else { break }
      state.outcome = leg.pick.selection
      return state.opening(leg.match, focus: Focus(leg.pick.bet, at: leg.pick.bet.market.hasLine ? leg.pick.line : nil))
    default: return nil
    }
    place = max(0, min(place, state.slip.legs.count - 1))
    return .parlay(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    let (width, legs, promotion) = (state.size.width, state.slip.legs, state.options.promotion)
    let offer = promotion.isEmpty ? "" : promotion.title(in: state.options.odds) + " "
    let title = Text.rule(Text((" Parlay ", .heading), (offer, .signal)), width: width)
    guard !legs.isEmpty else {
      let advice = "& puts the selected bet on it from any screen, and $ one that you type. s suggests the best legs."
      return [title, Text(), Text()] + Notice("The slip is empty", advice).lines(width: width)
    }
    func indented(_ lines: [Text], selecting selected: Int? = nil) -> [Text] {
      lines.enumerated().map { (Text(" ") + $1).fitted(to: width).selected(if: $0 == selected) }
    }
    guard let parlay = state.page.slip?.parlay else {
      let names = legs.map { leg in
        let isGone = state.page.slip?.gone.contains(leg) == true
        return Text(
          (leg.fixture.words(for: leg.pick), .bold), (isGone ? "  its game has left the board" : "", Style(.red)))
      }
      return [title] + indented(names, selecting: place)
    }
    let sheet = ParlaySheet(parlay: parlay, odds: state.options.odds, calendar: state.calendar, width: width)
    let lines = indented(sheet.legs, selecting: place + 1) + indented([Text()] + sheet.figures + [Text()] + sheet.books)
    return [title] + lines.cut(to: state.layout.body.count - 1) { $0.counting("more line") }
  }
}

extension DashboardState {
  /// The selected bet, on the side that is chosen.
  mutating func toggleLeg() {
    if isOnTab, let row = page.selectedBet?.bet {
      return toggleLeg(NamedBet(row.pick, on: row.match, fixture: row.fixture))
    }
    guard let subject, let best = prices(of: subject, on: shownOutcome).first else {
      return say("There is no bet here to put on the slip; $ takes one in words")
    }
    toggleLeg(NamedBet(best.pick, on: subject.key, fixture: subject.fixture))
  }

  mutating func toggleLeg(_ bet: NamedBet) {
    let name = bet.fixture.withShortNames.words(for: bet.pick)
    if let place = slip.legs.firstIndex(where: { ($0.match, $0.pick) == (bet.match, bet.pick) }) {
      slip.legs.remove(at: place)
      return say("\(name) is off the slip")
    }
    guard slip.legs.count < Parlay.mostLegs else { return say("A parlay has at most \(Parlay.mostLegs) legs") }
    slip.legs.append(bet)
    say("\(name) is leg \(slip.legs.count); X shows the parlay")
  }

  fileprivate mutating func noteParlay() {
    guard playhead == nil else { return say("These prices are in the past; l goes back to live") }
    overlay = parlayForm(choosing: 0).map(Overlay.form)
    if overlay == nil { say("A parlay needs two legs that are on the board") }
  }

  /// Counting from the book that pays best. Where none has every leg, the user gives the price.
  func parlayForm(choosing choice: Int) -> SlipForm? {
    guard slip.legs.count > 1, let parlay = page.slip?.parlay else { return nil }
    let place = max(0, min(choice, parlay.offers.count - 1))
    let (offer, promotion) = (parlay.offers.dropFirst(place).first, options.promotion)
    let book = offer?.book ?? promotion.book ?? slip.legs.lazy.compactMap(\.book).first ?? .unnamed
    let stake = offer.flatMap { $0.stake > 0 ? $0.stake : nil } ?? Double(promotion.stake ?? options.staking.stake)
    let slips = zip(slip.legs, offer?.legs ?? parlay.legs).map { named, leg in
      let price = named.price ?? (leg.leg?.book == book ? leg.leg?.price : nil)
      var slip = Slip(leg.pick, on: leg.match, teams: leg.fixture.teams, book: book, price: price, stake: stake)
      slip.reward = offer.map(\.reward) ?? promotion.reward
      return slip
    }
    let isProduct = offer != nil && slip.price == nil && slips.allSatisfy { $0.price != nil }
    return SlipForm(
      parlayOf: slips, at: slip.price?.exact ?? offer?.odds, isProduct: isProduct, choice: place, odds: options.odds)
  }

  fileprivate mutating func suggestLegs() {
    guard playhead == nil else { return say("These prices are in the past; l goes back to live") }
    guard slip.legs.count < Parlay.mostLegs else { return say("A parlay has at most \(Parlay.mostLegs) legs") }
    say("Looking for the best legs…")
    effects.append(.suggestLegs(upTo: max(Parlay.usualLegs, slip.legs.count + 1)))
  }

  /// `held` is the slip as it was when they were asked for.
  mutating func accept(suggestion legs: [NamedBet]?, for held: [NamedBet]) {
    guard slip.legs == held else { return dismissMessage() }
    guard let legs else { return say("No book has enough legs with a fair price, at the least odds") }
    slip.legs = legs
    dismissMessage()
  }
}
