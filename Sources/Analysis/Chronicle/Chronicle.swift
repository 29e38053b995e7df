import OddsBoard

/// What has happened on a board, with the latest few of each kind kept.
package struct Chronicle: Sendable {
  private struct Story: Hashable {
    let kind: Happening.Kind
    let match: MatchKey?
    var market = Market.moneyline
    var source = 0
  }

  private static let keptOfEachKind = 100
  /// A line or a score that moves on within this long is the same happening.
  private static let sameWithin = Interval.minutes(2)
  /// A signal that is back within this long never went.
  private static let flicker = Interval.seconds(10)
  /// A board that turns faster than this is noise to a reader, and to word it all would slow the feeds.
  private static let mostInASecond = 50

  private var entries: [Int: Happening] = [:]
  private var earlier: [Happening] = []
  private var latest: [Story: Int] = [:]
  private var kept: [Happening.Kind: [(number: Int, story: Story)]] = [:]
  private var count = 0
  private var sleptAt = Instant.distantPast
  private var allowance = (until: Instant.distantPast, left: 0)

  package init() {}

  package var all: [Happening] { earlier + entries.sorted { $0.key < $1.key }.map(\.value) }

  /// Takes the weightiest of what happened before it began. `shift` is the system clock's, by which they are timed.
  package mutating func recall(_ happenings: [Happening], shift: Interval, at now: Instant) {
    let kinds = Dictionary(grouping: happenings, by: \.kind).values
    earlier = kinds.flatMap { $0.sorted { $0.weight(at: now) > $1.weight(at: now) }.prefix(Self.keptOfEachKind) }
    for index in earlier.indices {
      earlier[index].time.move(by: .zero - shift)
      earlier[index].endedAt?.move(by: .zero - shift)
    }
  }

  package mutating func follow(_ turn: Survey.Turn, on priced: PricedBoard, wording: AlertWording, at time: Instant) {
    let (old, new) = (turn.old, turn.new)
    guard priced.board.clock != .distantPast else { return }
    if let match = old.key {
      for market in Market.allCases where old[market].value != nil || old[market].announcesArbitrage {
        endSignals(of: match, in: market, leaving: new[market], at: time)
      }
    }
    guard let match = new.key, let fixture = priced.board[turn.slot].fixture else { return }
    if old.key != nil, (old.status, old.score, old.stoppage) != (new.status, new.score, new.stoppage) {
      noteScore(of: match, fixture, at: time)
    }
    for market in Market.allCases {
      noteMoves(of: match, fixture, in: market, from: old[market], to: new[market], at: time)
      if new[market].announcesArbitrage, !old[market].announcesArbitrage {
        noteSignal(.arbitrage, in: market, at: turn.slot, on: priced, wording: wording, time: time)
      }
      if new[market].value != nil, new[market].value != old[market].value {
        noteSignal(.value, in: market, at: turn.slot, on: priced, wording: wording, time: time)
      }
    }
  }

  /// No signal is known to have lasted through it.
  package mutating func noteSleep(from time: Instant) {
    sleptAt = time
    for story in latest.keys where story.kind == .arbitrage || story.kind == .value { end(story, at: time) }
  }

  /// A source that is found to be down on waking has been out of sight since the sleep began.
  package mutating func noteHealth(on board: Board, before: [SourceHealth]) {
    for (id, (old, state)) in zip(before, board.sources).enumerated() {
      let story = Story(kind: .blind, match: nil, source: id)
      if state.health.exclusion == nil {
        end(story, at: board.clock)
      } else if old.exclusion == nil || state.health.isDown,
        latest[story].flatMap({ entries[$0] }).map({ $0.endedAt != nil }) ?? true
      {
        let since = board.isInBacklog && sleptAt != .distantPast ? sleptAt : board.clock
        add(story, subject: state.source.name, text: state.health.cause ?? "no prices", at: since)
      }
    }
  }

  /// A replay has gone back.
  package mutating func forget(after time: Instant) {
    entries = entries.filter { $0.value.time <= time }
    for (number, entry) in entries where entry.endedAt ?? time > time { entries[number]?.endedAt = nil }
  }

  private mutating func noteScore(of match: MatchKey, _ fixture: Fixture, at time: Instant) {
    guard isAllowed(at: time) else { return }
    let state = fixture.stoppage?.rawValue ?? (fixture.status == .live ? "in play" : fixture.status.rawValue)
    let text = [state, fixture.billedResult].compactMap { $0 }.joined(separator: " ")
    let story = Story(kind: .score, match: match)
    // A basketball game must not fill the list.
    if let number = recent(story, at: time) { entries[number] = nil }
    add(
      story, subject: fixture.billing(), text: text, size: fixture.status == .live && fixture.stoppage == nil ? 0 : 2,
      at: time)
  }

  private mutating func noteMoves(
    of match: MatchKey, _ fixture: Fixture, in market: Market, from old: Headline, to new: Headline, at time: Instant
  ) {
    let hasNewLine = new.line != old.line && new.hasPrices && old.hasPrices
    guard hasNewLine || new.steam != nil && new.steam != old.steam, isAllowed(at: time) else { return }
    let steam = Story(kind: .steam, match: match, market: market)
    if let side = new.steam, new.steam != old.steam, recent(steam, at: time) == nil {
      add(
        steam, subject: fixture.billing(),
        text: "books shorten \(fixture.name(of: side, market: market, line: new.line))", at: time)
    }
    guard hasNewLine else { return }
    let story = Story(kind: .line, match: match, market: market)
    let last = recent(story, at: time).flatMap { entries.removeValue(forKey: $0) }
    let former = last?.formerLine ?? old.line
    guard former != new.line else { return }
    let text = "\(market.rawValue) \(former.text(in: market)) → \(new.line.text(in: market))"
    add(story, subject: fixture.billing(), text: text, size: (new.line.value - former.value).magnitude, at: time)
    entries[count]?.formerLine = former
  }

  private mutating func noteSignal(
    _ kind: Happening.Kind, in market: Market, at slot: Slot, on priced: PricedBoard, wording: AlertWording,
    time: Instant
  ) {
    let story = Story(kind: kind, match: priced.board[slot].key, market: market)
    let search = Search([kind == .value ? .value : .arbitrage])
    if let number = latest[story], let entry = entries[number], time - (entry.endedAt ?? time) < Self.flicker {
      entries[number]?.endedAt = nil
    } else if isAllowed(at: time),
      let row = priced.opportunities(search, at: [slot], in: market, staking: wording.staking).first
    {
      add(story, subject: row.fixture.billing(), text: wording.brief(row), size: row.figure * 100, at: time)
    }
  }

  private mutating func endSignals(of match: MatchKey, in market: Market, leaving headline: Headline, at time: Instant)
  {
    if !headline.announcesArbitrage { end(Story(kind: .arbitrage, match: match, market: market), at: time) }
    if headline.value == nil { end(Story(kind: .value, match: match, market: market), at: time) }
  }

  private mutating func end(_ story: Story, at time: Instant) {
    if let number = latest[story], entries[number]?.endedAt == nil { entries[number]?.endedAt = time }
  }

  private func recent(_ story: Story, at time: Instant) -> Int? {
    latest[story].flatMap { number in entries[number].flatMap { time - $0.time < Self.sameWithin ? number : nil } }
  }

  private mutating func isAllowed(at time: Instant) -> Bool {
    if allowance.until <= time { allowance = (time + .seconds(1), Self.mostInASecond) }
    allowance.left -= 1
    return allowance.left >= 0
  }

  /// When its kind is full, the slightest of the older half goes.
  private mutating func add(_ story: Story, subject: String, text: String, size: Double = 0, at time: Instant) {
    var others = (kept[story.kind] ?? []).filter { entry in
      if entries[entry.number] == nil, latest[entry.story] == entry.number { latest[entry.story] = nil }
      return entries[entry.number] != nil
    }
    func weight(_ place: Int) -> Double { entries[others[place].number]?.weight(at: time) ?? 0 }
    if others.count >= Self.keptOfEachKind, let place = (0..<others.count / 2).min(by: { weight($0) < weight($1) }) {
      let slightest = others.remove(at: place)
      entries[slightest.number] = nil
      if latest[slightest.story] == slightest.number { latest[slightest.story] = nil }
    }
    count += 1
    entries[count] = Happening(
      kind: story.kind, time: time, match: story.match, market: story.market, subject: subject, text: text, size: size)
    latest[story] = count
    kept[story.kind] = others + [(count, story)]
  }
}
