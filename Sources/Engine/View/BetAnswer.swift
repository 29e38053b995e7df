import Analysis

/// What the user has typed so far.
package struct BetQuestion: Equatable, Sendable {
  package var text = ""
  /// The place of the bet that is chosen among those of the answer.
  package var choice = 0
  /// The game of words that name nobody.
  package var selected: MatchKey?

  package init() {}
}

/// What a bet in words is worth, or the nearest ones.
package struct BetAnswer: Sendable {
  /// The first is what the text says, unless there is a `mistake`. The others are what it may become.
  package fileprivate(set) var bets: [NamedBet] = []
  package fileprivate(set) var mistake: String?
  package fileprivate(set) var chosen: NamedBet?
  /// The text that means the chosen one.
  package fileprivate(set) var completion: String?
  package fileprivate(set) var worth: Worth?
  /// At the price that was typed, or else at the worst that is worth taking.
  package fileprivate(set) var alert: Result<PriceTarget, Mistake>?
}

/// Which bets the text means may be a second old; what one is worth never is.
struct Typing {
  private static let lasts = Interval.seconds(1)

  private var last: (question: BetQuestion, until: Instant, answer: BetAnswer)?

  mutating func answer(to question: BetQuestion, on priced: PricedBoard, for request: PageRequest, at now: Instant)
    -> BetAnswer
  {
    if last.map({ $0.question != question || $0.until <= now }) ?? true {
      last = (question, now + Self.lasts, read(question, on: priced, odds: request.odds))
    }
    var answer = last?.answer ?? BetAnswer()
    guard var bet = answer.chosen else { return answer }
    answer.worth = priced.worth(of: bet, with: request.promotion, staking: request.staking)
    // An alert waits at all the user's books, where no offer holds.
    (bet.book, bet.reward) = (nil, nil)
    let worst = bet.price ?? priced.worth(of: bet, with: Promotion(), staking: request.staking)?.valueAt
    bet.price = bet.price ?? worst.flatMap(request.odds.roundedUp)
    answer.alert = Result { () throws(Mistake) in try PriceTarget(bet, on: priced) }
    return answer
  }

  private func read(_ question: BetQuestion, on priced: PricedBoard, odds: OddsFormat) -> BetAnswer {
    var answer = BetAnswer()
    guard !question.text.trimmed.isEmpty else { return answer }
    var context = BetContext()
    (context.odds, context.selected) = (odds, question.selected)
    let ending = priced.ending(of: question.text, context)
    do {
      let bet = try priced.bet(in: question.text, context)
      let others = ending.isEmpty ? priced.bets(completing: question.text, context) : []
      answer.bets = [bet] + others.filter { ($0.match, $0.pick) != (bet.match, bet.pick) }
    } catch {
      (answer.bets, answer.mistake) = (error.candidates, error.reason)
    }
    answer.chosen = answer.bets.prefix(question.choice + 1).last
    guard let chosen = answer.chosen, answer.mistake != nil || question.choice > 0 || ending.isEmpty else {
      return answer
    }
    // The price and the book outlast the correction of a name.
    let words = priced.words(for: chosen.pick, on: chosen.match, fixture: chosen.fixture)
    let whole = try? priced.bet(in: words + ending, context)
    answer.completion = words + (ending.isEmpty || whole == nil ? " " : ending)
    if !ending.isEmpty, let whole { answer.chosen = whole }
    return answer
  }
}
