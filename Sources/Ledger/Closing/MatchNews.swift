import Pricing

/// What a board has shown of one noted bet's match.
package struct MatchNews: Equatable, Sendable {
  /// A fair price that was last known to hold longer than this before the start is not the close.
  static let closingSpell = Interval.minutes(30)
  /// Once play has begun, a feed may correct the start to the minute that it really did, and so age the close.
  fileprivate static let oldestClose = Interval.minutes(60)
  /// A game that is found to have begun this long after its close was put off, and not merely late.
  fileprivate static let longestDelay = Interval.hours(2)

  package let id: Int64
  /// Tells the bet from one of the same id in a ledger that has since been replaced.
  let placed: Instant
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

extension LedgerEntry {
  private static let corrected = "corrected from "
  private static let noClose = "no close"
  /// A bet that is noted after its game, at a chance this far from the close, was struck in play.
  private static let furthestFromClose = 0.15

  /// A result that oddstop set is judged again each time, and one that the user set never is.
  package mutating func take(_ news: MatchNews) {
    guard news.placed == placed else { return }
    isInDoubleheader = isInDoubleheader || news.isDoubleheader
    guard !news.accounts.isEmpty else {
      guard result == .open, news.hasBegun else { return }
      remark =
        isInDoubleheader
        ? "the teams play twice that day, and it is not clear which game is the bet's"
        : "the teams meet that day, but its start does not show it to be the bet's game"
      return
    }
    // A file may give the id of a game that is over to the next of its series.
    guard result == .open || news.accounts.contains(where: { !$0.fixture.hasMoved(from: fixture) }) else { return }

    let keepsResult = isSettledByUser || news.isFromHistory && result != .open
    takeOffering(from: news)
    let verdict = Verdict(on: terms, from: news.accounts)
    if !news.isFromHistory || !keepsResult { ending = Judgement(terms, news.accounts).ending }
    let isPlayed = if case .notPlayed = verdict { false } else { true }
    if isPlayed { takeClose(from: news) } else { close(at: nil) }
    if !keepsResult, let reasons = take(verdict, of: news) {
      let lacksClose = closingFair == nil && (news.hasBegun || !isPlayed)
      remarks = reasons + (lacksClose ? [Self.noClose + (isPlayed ? ": " + whyNoClose : "")] : [])
    } else if closingFair != nil {
      remarks.removeAll { $0.hasPrefix(Self.noClose) }
    }
  }

  /// Whether it is worth a write. Near the start the fair price is confirmed all the time, and that alone can wait.
  package func hasNews(since saved: LedgerEntry) -> Bool {
    var rest = self
    rest.lastFair = saved.lastFair
    let age = (lastFair?.time ?? .distantPast) - (saved.lastFair?.time ?? .distantPast)
    return rest != saved || age >= .seconds(15)
  }

  private var remarks: [String] {
    get { remark?.split(separator: "; ").map(String.init) ?? [] }
    set { remark = newValue.isEmpty ? nil : newValue.joined(separator: "; ") }
  }

  private var whyNoClose: String {
    isInPlay
      ? "noted in play"
      : mayBeEitherMoneyline ? "it may be on either moneyline" : "no firm price was seen near the start"
  }

  /// What was worked out for the other kind of bet goes.
  private mutating func takeOffering(from news: MatchNews) {
    let hadDraw = bet.hasDraw
    let hasDraw = news.accounts.contains(where: \.fixture.hasDraw)
    learn(news.offering, in: fixture.sport(with: news.accounts), hasDraw: hasDraw)
    guard bet.hasDraw != hadDraw else { return }
    lastFair = nil
    close(at: nil)
    if let score, let reasons = settle(on: score, evidence: score.text) { remarks = reasons + remarks }
  }

  private mutating func takeClose(from news: MatchNews) {
    if let fair = news.lastFair, news.isFromHistory, placed > news.start, !isInPlay, !news.wasOfferedOnlyBeforePlay,
      (price.impliedProbability - fair.chance).magnitude > Self.furthestFromClose
    {
      isInPlay = true
      return
    }
    if let fair = news.lastFair, !isInPlay, news.hasDraw == bet.hasDraw,
      fair.time >= lastFair?.time ?? .distantPast
    {
      lastFair = fair
    }
    guard let lastFair else { return }
    let age = news.start - lastFair.time
    let isStated = news.accounts.contains(where: \.fixture.statesStart)
    if age <= (news.hasBegun ? MatchNews.oldestClose : MatchNews.closingSpell) {
      if news.hasBegun { close(at: lastFair) }
    } else if isStated, !news.hasBegun || age > MatchNews.longestDelay {
      close(at: nil)
    }
  }

  /// Returns the new remarks on the result, or nil where the old ones stand.
  private mutating func take(_ verdict: Verdict, of news: MatchNews) -> [String]? {
    switch verdict {
    case .settled(let score, let evidence): settle(on: score, evidence: evidence)
    case .doubtful(let reason), .notPlayed(let reason): reopen() + [reason]
    case .unproven(let reason): result == .open ? reopen() + [reason] : nil
    case .pending where news.otherScores.contains { $0 == score }: reopen() + ["that score was the other game's"]
    case .pending: result == .open && news.hasBegun ? reopen() : nil
    }
  }

  private mutating func settle(on final: Score, evidence: String) -> [String]? {
    let was = result
    guard result(for: final) != was else { return nil }
    (result, score) = (result(for: final), final)
    let correction = was == .open ? [] : ["\(Self.corrected)\(was.rawValue) by \(evidence)"]
    return correction + (result == .push && profit != 0 ? ["a contract pays half on a tie"] : [])
  }

  /// Returns the word that it had a result once.
  private mutating func reopen() -> [String] {
    defer { (result, score) = (.open, nil) }
    return result == .open ? remarks.filter { $0.hasPrefix(Self.corrected) } : [Self.corrected + result.rawValue]
  }
}

extension [MatchNews] {
  /// Whether it is worth a write.
  package func changes(_ entries: [LedgerEntry]) -> Bool {
    entries.contains { old in
      var entry = old
      for news in self where news.id == old.id { entry.take(news) }
      return entry != old
    }
  }
}
