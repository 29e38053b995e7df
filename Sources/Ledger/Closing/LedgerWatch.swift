import Analysis

/// Follows the matches of noted bets event by event, since one batch may hold both the close and the result.
package struct LedgerWatch: Sendable {
  /// A bet, and a row in which its teams meet.
  private struct Tie {
    var leg: FollowedLeg
    var meeting: Meeting
    var news: MatchNews
    /// Its last fair price still held at the last look.
    var isFirm = false
  }

  private typealias Watched = (leg: FollowedLeg, noted: Meeting.Noted)

  /// The bets, by what a row could have in common with them.
  private struct Index {
    private var byDay: [Int64: [Watched]] = [:]
    private var byID: [MatchID: [Watched]] = [:]

    init(_ legs: [FollowedLeg] = []) {
      for watched in legs.map({ (leg: $0, noted: Meeting.Noted($0.game, isPractice: $0.isPractice)) }) {
        byDay[Self.day(of: watched.leg.game.fixture), default: []].append(watched)
        for alias in watched.leg.game.aliases where watched.leg.result == .open {
          byID[alias.id, default: []].append(watched)
        }
      }
    }

    var isEmpty: Bool { byDay.isEmpty }
    var legs: [FollowedLeg] { byDay.values.joined().map(\.leg) }

    func candidates(for slot: Slot, on board: Board) -> [Watched] {
      let day = board[slot].fixture.map(Self.day) ?? 0
      return (day - 1...day + 1).flatMap { byDay[$0] ?? [] } + board[slot].keys.flatMap { byID[$0.id] ?? [] }
    }

    /// Fields are all kept together, as venues differ by weeks on when a future settles.
    private static func day(of fixture: Fixture) -> Int64 {
      fixture.isField ? .min / 2 : fixture.start.microseconds / 86_400_000_000
    }
  }

  private var index = Index()
  private var ties: [Slot: [Tie]] = [:]
  /// Those of rows that have left the board since news was last taken.
  private var departed: [Tie] = []
  /// The bets whose teams have been seen to play twice in a day.
  private var doubleheaders = Set<FollowedLeg.ID>()
  /// When some match next comes near its start, or reaches it.
  private var nextTurn = Instant.distantFuture
  private var timeBeforeEvent = Instant.distantPast

  package init() {}

  package var isIdle: Bool { index.isEmpty }
  package var hasMatches: Bool { !ties.isEmpty }

  package var slotsAwaitingClose: [Slot] {
    ties.filter { $0.value.contains { $0.leg.result == .open && !$0.news.hasBegun } }.keys.sorted()
  }

  package mutating func watch(_ legs: [FollowedLeg], on priced: PricedBoard) {
    let kept = Set(index.legs.map(\.id)).intersection(legs.map(\.id))
    ties = ties.mapValues { $0.filter { kept.contains($0.leg.id) } }.filter { !$0.value.isEmpty }
    doubleheaders = doubleheaders.intersection(kept).union(legs.filter(\.game.isInDoubleheader).map(\.id))
    index = Index(legs)
    search(priced, for: Index(legs.filter { !kept.contains($0.id) }))
  }

  /// The board is at another moment of a replay.
  package mutating func startAgain(on priced: PricedBoard) {
    departed += exchange(&ties, with: [:]).values.joined()
    search(priced, for: index)
  }

  /// For all the changes that one event made.
  package mutating func follow(_ changes: [Change], on priced: PricedBoard) {
    for change in changes {
      switch change.kind {
      case .removed(_, let row):
        departed += ties.removeValue(forKey: change.slot) ?? []
        if let row { tie(row, to: index, on: priced) }
      case .placed, .described: tie(change.slot, to: index, on: priced)
      default: look(at: change.slot, on: priced)
      }
    }
    if priced.board.now >= nextTurn { lookAtAll(on: priced) }
    timeBeforeEvent = priced.board.now
  }

  /// Which row is a bet's game is decided only now, when its rivals have been listed too.
  package mutating func takeNews(on priced: PricedBoard) -> [MatchNews] {
    lookAtAll(on: priced)
    let gone = Dictionary(grouping: exchange(&departed, with: []), by: \.leg.id)
    let present = Dictionary(grouping: ties.sorted { $0.key < $1.key }.flatMap(\.value), by: \.leg.id)
    return Set(gone.keys).union(present.keys).sorted().flatMap { id in
      let (gone, present) = (gone[id] ?? [], present[id] ?? [])
      let all = (gone + present).map(\.meeting)
      let hadTwin = gone.contains { tie in all.contains { $0.isTwin(of: tie.meeting, standTogether: false) } }
      if hadTwin || present.map(\.meeting).holdsDoubleheader { doubleheaders.insert(id) }
      let isDoubleheader = doubleheaders.contains(id)
      let earlier = Meeting.own(among: all, isDoubleheader: isDoubleheader).filter(gone.indices.contains)
      let latest = Self.news(among: present, isDoubleheader: isDoubleheader)
      return earlier.map { gone[$0].news }
        + [latest].compactMap(\.self).filter { earlier.isEmpty || !$0.accounts.isEmpty }
    }
  }

  /// One for all the rows that are the bet's game, as those of sources that are not linked may be.
  private static func news(among ties: [Tie], isDoubleheader: Bool) -> MatchNews? {
    let places = Meeting.own(among: ties.map(\.meeting), isDoubleheader: isDoubleheader)
    let own = places.isEmpty ? ties.filter(\.meeting.hasMoved) : places.map { ties[$0] }
    let freshest = own.map(\.news).max { $0.lastFair?.time ?? .distantPast < $1.lastFair?.time ?? .distantPast }
    guard var news = freshest ?? ties.first?.news else { return nil }
    news.accounts = own.flatMap(\.news.accounts)
    news.hasBegun = (own.isEmpty ? ties : own).contains(where: \.news.hasBegun)
    news.offering = own.compactMap(\.news.offering).first
    news.isDoubleheader = isDoubleheader
    let others = ties.indices.filter { isDoubleheader && !places.contains($0) }.flatMap { ties[$0].news.accounts }
    news.otherScores = others.filter { $0.fixture.status == .finished }.compactMap {
      FinalResult($0, in: nil).score
    }
    return news
  }

  private mutating func search(_ priced: PricedBoard, for index: Index) {
    timeBeforeEvent = priced.board.now
    guard !index.isEmpty else { return }
    for slot in priced.board.slots { tie(slot, to: index, on: priced) }
  }

  private mutating func tie(_ slot: Slot, to index: Index, on priced: PricedBoard) {
    guard priced.board.isListed(slot) else { return }
    let candidates = index.candidates(for: slot, on: priced.board)
    guard !candidates.isEmpty || ties[slot] != nil else { return }
    let row = Meeting.Row(at: slot, on: priced.board)
    var kept: [Tie] = []
    for var tie in ties[slot] ?? [] {
      guard
        let meeting = row.flatMap({ Meeting(of: Meeting.Noted(tie.leg.game, isPractice: tie.leg.isPractice), in: $0) }),
        meeting.hasMoved == tie.meeting.hasMoved
      else {
        departed.append(tie)
        continue
      }
      tie.meeting = meeting
      kept.append(tie)
    }
    var tied = Set(kept.map(\.leg.id))
    for watched in candidates where tied.insert(watched.leg.id).inserted {
      guard let meeting = row.flatMap({ Meeting(of: watched.noted, in: $0) }) else { continue }
      let news = MatchNews(id: watched.leg.id, start: priced.board[slot].start)
      kept.append(Tie(leg: watched.leg, meeting: meeting, news: news))
    }
    ties[slot] = kept.isEmpty ? nil : kept
    look(at: slot, on: priced)
  }

  private mutating func lookAtAll(on priced: PricedBoard) {
    nextTurn = .distantFuture
    for slot in Array(ties.keys) { look(at: slot, on: priced) }
  }

  private mutating func look(at slot: Slot, on priced: PricedBoard) {
    guard var all = ties[slot], priced.board.isListed(slot), let fixture = priced.board[slot].fixture else { return }
    let start = priced.board[slot].earliestStart
    for turn in [start - MatchNews.closingSpell, start] where priced.board.now < turn { nextTurn = min(nextTurn, turn) }
    for index in all.indices {
      all[index].news.start = start
      all[index].news.hasBegun = fixture.status != .scheduled || priced.board.now >= start && fixture.stoppage == nil
      all[index].news.accounts = priced.board.accounts(
        of: all[index].leg.bet, at: slot, isSwapped: all[index].meeting.isSwapped)
      learnOffering(&all[index], of: fixture, at: slot, on: priced)
      price(&all[index], of: fixture, at: slot, on: priced)
    }
    ties[slot] = all
  }

  private func learnOffering(_ tie: inout Tie, of fixture: Fixture, at slot: Slot, on priced: PricedBoard) {
    let sport = tie.meeting.sport
    let seen =
      tie.leg.game.offering ?? priced.offering(of: tie.leg, isSwapped: tie.meeting.isSwapped, at: slot, in: sport)
    tie.leg.game.learn(seen, in: sport, hasDraw: fixture.hasDraw)
    tie.news.offering = seen ?? tie.news.offering
    guard tie.news.hasDraw != tie.leg.bet.hasDraw else { return }
    (tie.news.hasDraw, tie.news.lastFair) = (tie.leg.bet.hasDraw, nil)
  }

  private func price(_ tie: inout Tie, of fixture: Fixture, at slot: Slot, on priced: PricedBoard) {
    let start = tie.news.start
    if let chance = priced.board[slot].startingChance(of: tie.leg.game.pick) {
      (tie.news.lastFair, tie.isFirm) = (TimedChance(chance: chance, time: start), false)
      return
    }
    // Nothing changed the price between the last look and this event.
    if exchange(&tie.isFirm, with: false), let fair = tie.news.lastFair {
      tie.news.lastFair?.time = max(fair.time, min(timeBeforeEvent, start))
    }
    guard priced.board.now < start, priced.board.now >= start - MatchNews.closingSpell, !fixture.isDateOnly,
      !priced.board[slot].hasBeenInPlay,
      let quotes = LineQuotes(of: tie.leg, at: slot, isSwapped: tie.meeting.isSwapped, on: priced),
      let fair = quotes.firmChance(at: priced.board.now)
    else { return }
    // A file may give the result first, and then only a quote's own time shows that it was made before the start.
    let isBeforePlay = quotes.witnesses.allSatisfy {
      $0.quote.time.map { $0 < start } ?? (fixture.status == .scheduled)
    }
    guard isBeforePlay else { return }
    tie.news.lastFair = fair
    tie.isFirm = true
  }
}

extension Row {
  /// A race's close is its starting price, which has no margin.
  fileprivate func startingChance(of pick: Pick) -> Double? {
    guard let chance = lineup?.runner(of: named(pick.bet))?.startingPrice?.impliedProbability else { return nil }
    return pick.selection == .yes ? chance : 1 - chance
  }
}
