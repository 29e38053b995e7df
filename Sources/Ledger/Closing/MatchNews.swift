import Pricing

/// What a board has shown of one leg's match.
package struct MatchNews: Equatable, Sendable {
  /// A fair price that was last known to hold longer than this before the start is not the close.
  static let closingSpell = Interval.minutes(30)
  /// Once play has begun, a feed may correct the start to the minute that it really did, and so age the close.
  fileprivate static let oldestClose = Interval.minutes(60)
  /// A game that is found to have begun this long after its close was put off, and not merely late.
  fileprivate static let longestDelay = Interval.hours(2)

  package let id: FollowedLeg.ID
  var start: Instant
  var hasBegun = false
  /// Empty where the teams meet, but perhaps in another game.
  var accounts: [Account] = []
  var offering: Offering?
  var lastFair: TimedChance?
  /// Which kind of bet `lastFair` is for.
  var hasDraw = false
  var isDoubleheader = false
  /// The results of the teams' other game of the day.
  var otherScores: [Score] = []
  /// It may know less than whatever settled the bet, and so corrects no result.
  var isFromHistory = false
  /// The history shows that the bet's book had that very price before the start, and not since.
  var wasOfferedOnlyBeforePlay = false
}

extension FollowedLeg {
  private static let corrected = "corrected from "
  private static let noClose = "no close"
  /// A bet that is noted after its game, at a chance this far from the close, was struck in play.
  private static let furthestFromClose = 0.15

  /// A result that oddstop set is judged again each time, and one that the user set never is.
  package mutating func take(_ news: MatchNews) {
    guard news.id == id else { return }
    game.isInDoubleheader = game.isInDoubleheader || news.isDoubleheader
    guard !news.accounts.isEmpty else {
      guard result == .open, news.hasBegun else { return }
      remark =
        game.isInDoubleheader
        ? "the teams play twice that day, and it is not clear which game is the bet's"
        : "the teams meet that day, but its start does not show it to be the bet's game"
      return
    }
    // A file may give the id of a game that is over to the next of its series.
    guard result == .open || news.accounts.contains(where: { !$0.fixture.hasMoved(from: game.fixture) }) else { return }

    let keepsResult = result != .open && (game.score == nil || news.isFromHistory)
    takeOffering(from: news)
    let verdict = Verdict(on: terms, from: news.accounts)
    if !news.isFromHistory || !keepsResult { game.ending = Judgement(terms, news.accounts).ending }
    let isPlayed = if case .notPlayed = verdict { false } else { true }
    let isCut = news.accounts.compactMap(\.fixture.field).contains { terms.nonRunner(cuttingOddsIn: $0) != nil }
    if isPlayed, !isCut { takeClose(from: news) } else { setClose(at: nil) }
    if !keepsResult, let reasons = take(verdict, of: news) {
      let lacksClose = close == nil && (news.hasBegun || !isPlayed)
      let why = isCut ? "its price is from before a non-runner" : whyNoClose
      remarks = reasons + (lacksClose ? [Self.noClose + (isPlayed ? ": " + why : "")] : [])
    } else if close != nil {
      remarks.removeAll { $0.hasPrefix(Self.noClose) }
    }
  }

  /// Whether it is worth a write. Near the start the fair price is confirmed all the time, and that alone can wait.
  package func hasNews(since saved: FollowedLeg) -> Bool {
    var rest = self
    rest.game.lastFair = saved.game.lastFair
    let age = (game.lastFair?.time ?? .distantPast) - (saved.game.lastFair?.time ?? .distantPast)
    return rest != saved || age >= .seconds(15)
  }

  private var remarks: [String] {
    get { remark?.split(separator: "; ").map(String.init) ?? [] }
    set { remark = newValue.isEmpty ? nil : newValue.joined(separator: "; ") }
  }

  private var whyNoClose: String {
    game.isInPlay
      ? "noted in play"
      : game.mayBeEitherMoneyline ? "it may be on either moneyline" : "no firm price was seen near the start"
  }

  /// What was worked out for the other kind of bet goes.
  private mutating func takeOffering(from news: MatchNews) {
    let hadDraw = bet.hasDraw
    let hasDraw = news.accounts.contains(where: \.fixture.hasDraw)
    game.learn(news.offering, in: game.fixture.sport(with: news.accounts), hasDraw: hasDraw)
    guard bet.hasDraw != hadDraw else { return }
    game.lastFair = nil
    setClose(at: nil)
    if let score = game.score, let reasons = settle(on: score, evidence: score.text) { remarks = reasons + remarks }
  }

  private mutating func takeClose(from news: MatchNews) {
    if let fair = news.lastFair, let price, news.isFromHistory, id.placed > news.start, !game.isInPlay,
      !news.wasOfferedOnlyBeforePlay,
      (price.impliedProbability - fair.chance).magnitude > Self.furthestFromClose
    {
      game.isInPlay = true
      return
    }
    if let fair = news.lastFair, !game.isInPlay, news.hasDraw == bet.hasDraw,
      fair.time >= game.lastFair?.time ?? .distantPast
    {
      game.lastFair = fair
    }
    guard let last = game.lastFair else { return }
    let age = news.start - last.time
    let isStated = news.accounts.contains(where: \.fixture.statesStart)
    if age <= (news.hasBegun ? MatchNews.oldestClose : MatchNews.closingSpell) {
      if news.hasBegun { setClose(at: last) }
    } else if isStated, !news.hasBegun || age > MatchNews.longestDelay {
      setClose(at: nil)
    }
  }

  /// A file's close gives way only to one of our own.
  private mutating func setClose(at fair: TimedChance?) {
    guard fair != nil || close?.isImported != true else { return }
    close = fair.map { Close(chance: $0.chance, line: $0.line, isModelled: $0.isModelled) }
  }

  /// Returns the new remarks on the result, or nil where the old ones stand.
  private mutating func take(_ verdict: Verdict, of news: MatchNews) -> [String]? {
    switch verdict {
    case .settled(let score, let evidence): settle(on: score, evidence: evidence)
    case .doubtful(let reason), .notPlayed(let reason): reopen() + [reason]
    case .unproven(let reason): result == .open ? reopen() + [reason] : nil
    case .pending where news.otherScores.contains { $0 == game.score }: reopen() + ["that score was the other game's"]
    case .pending: result == .open && news.hasBegun ? reopen() : nil
    }
  }

  private mutating func settle(on final: Score, evidence: String) -> [String]? {
    let was = result
    let new = LedgerEntry.Result(of: terms.wager, for: final, isLay: isLay)
    guard new != was else { return nil }
    (result, game.score) = (new, final)
    let correction = was == .open ? [] : ["\(Self.corrected)\(was.rawValue) by \(evidence)"]
    return correction
      + (result == .push && isContract && bet.market == .moneyline ? ["a contract pays half on a tie"] : [])
  }

  /// Returns the word that it had a result once.
  private mutating func reopen() -> [String] {
    defer { (result, game.score) = (.open, nil) }
    return result == .open ? remarks.filter { $0.hasPrefix(Self.corrected) } : [Self.corrected + result.rawValue]
  }
}

extension [MatchNews] {
  /// Whether it is worth a write.
  package func changes(_ legs: [FollowedLeg]) -> Bool {
    let byLeg = Dictionary(grouping: self, by: \.id)
    return legs.contains { old in
      var leg = old
      for news in byLeg[old.id] ?? [] { leg.take(news) }
      return leg != old
    }
  }
}
