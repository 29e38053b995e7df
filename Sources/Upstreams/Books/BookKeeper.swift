import OddsFormats

/// Keeps a venue's order books whole over its sockets, in any `BookProtocol`. It is pure, as `ConnectionMachine` is.
package struct BookKeeper: Sendable {
  /// What is to be done after one input.
  package struct Step {
    /// By the places of their sockets. One that does not exist yet is to be dialled.
    package var commands: [(socket: Int, text: String)] = []
    package var push: Push?
    package var failure: Failure?
  }

  private struct Socket {
    var speech: any BookProtocol
    var symbols = Set<Symbol>()
    /// By when they were made.
    var requests: [Instant: Request] = [:]
    var answeredAt = Instant.distantPast

    mutating func strike(_ symbols: [Symbol], askedAt time: Instant) {
      requests[time]?.symbols.subtract(symbols)
      if requests[time]?.symbols.isEmpty == true { requests[time] = nil }
    }
  }

  private struct Request {
    /// Those whose books have yet to come.
    var symbols = Set<Symbol>()
    /// When another of its own, or of an earlier request's, must have come.
    var answerBy: Instant
  }

  /// What one batch of frames has done.
  private struct Effects {
    var changed = Set<Symbol>(), lost = Set<Symbol>()
    var answered = Set<MatchID>()
    var cause: String?
  }

  private static let patience = Interval.seconds(3)
  /// Between two confirmations of one match.
  private static let shortestPause = Interval.seconds(1)

  private let speech: any BookProtocol.Type
  private var sockets: [Socket] = []
  private var books = Books()
  /// Nil until these sockets have a list to follow.
  private var listedAt: Instant?
  /// The board has been sent a snapshot of these books, and no gap has voided it.
  private var isWhole = false
  /// Most changes leave the best prices as they are. Those wait for their turn to reach the board.
  private var resized: [Instant: Set<Symbol>] = [:]
  private var confirmations: [MatchID: Instant] = [:]
  private var confirmedAt: [MatchID: Instant] = [:]
  private var faults = Throttle(burst: 10, pause: .seconds(3))
  private var step = Step()

  package init(speaking speech: any BookProtocol.Type) { self.speech = speech }

  /// When it next wants a `tick`.
  package var deadline: Instant {
    let soonest = confirmations.values.reduce(resized.keys.min() ?? .distantFuture, min)
    return sockets.reduce(soonest) { $1.requests.values.reduce($0) { min($0, $1.answerBy) } }
  }

  /// The sockets have been lost.
  package mutating func startAgain() {
    var fresh = BookKeeper(speaking: speech)
    fresh.books = books
    fresh.books.forgetBooks()
    self = fresh
  }

  /// Takes a list that shows the venue as of `time`.
  package mutating func follow(_ listing: Snapshot, asOf time: Instant, at now: Instant) -> Step {
    let (gone, doubted) = books.relist(listing, asOf: time)
    listedAt = time
    confirmedAt = confirmedAt.filter { now < $0.value + Self.shortestPause }
    for place in sockets.indices {
      let own = gone.filter { sockets[place].symbols.remove($0) != nil }
      if !own.isEmpty { send(sockets[place].speech.unsubscribe(from: own), on: place) }
      for time in sockets[place].requests.keys { sockets[place].strike(own, askedAt: time) }
    }
    askForBooks(of: doubted, at: now)
    subscribe(to: doubted.filter { symbol in !sockets.contains { $0.symbols.contains(symbol) } }, at: now)
    if isWhole { pushSnapshot(at: now) }
    return finish(Effects(), at: now)
  }

  /// A signal waits to hear that this match's books still stand at that time.
  package mutating func confirm(_ match: MatchID, at time: Instant) {
    let earliest = confirmedAt[match].map { $0 + Self.shortestPause } ?? time
    confirmations[match] = min(confirmations[match] ?? .distantFuture, max(time, earliest))
  }

  package mutating func read(_ frames: [[UInt8]], from place: Int, with parser: JSONParser, at now: Instant) -> Step {
    guard sockets.indices.contains(place) else { return Step() }
    var effects = Effects()
    var news: [BookNews] = []
    // "PONG" and other words come as plain text.
    for frame in frames where frame.first.map("[{".utf8.contains) == true {
      do {
        try parser.parse(frame) { json throws(Mistake) in
          for record in json.oneOrMany { try sockets[place].speech.read(record, into: &news) }
        }
      } catch {
        news.append(.gap(nil))
        effects.cause = "a message could not be read: \(error)"
      }
    }
    for item in news { take(item, from: place, into: &effects, at: now) }
    for symbol in effects.changed where books.update(symbol, { $0.hasBecomeCrossed() }) == true {
      lose(symbol, because: "an order book is crossed", into: &effects)
    }
    return finish(effects, at: now)
  }

  package mutating func tick(at now: Instant) -> Step {
    for (match, time) in confirmations where time <= now {
      (confirmations[match], confirmedAt[match]) = (nil, now)
      askForBooks(of: books.symbols(of: match).filter { books.entries[$0]?.book != nil }, at: now)
    }
    var effects = Effects()
    for place in sockets.indices {
      for (time, request) in sockets[place].requests where request.answerBy <= now {
        sockets[place].requests[time] = nil
        for symbol in request.symbols { giveUp(symbol, isSocketMute: sockets[place].answeredAt < time, into: &effects) }
      }
    }
    for turn in resized.keys where turn <= now { effects.changed.formUnion(resized.removeValue(forKey: turn) ?? []) }
    return finish(effects, at: now)
  }

  /// A list's own prices as of `time`, suspended where a socket has said so since.
  package func applyingHalts(to list: Snapshot, asOf time: Instant) -> Snapshot {
    books.applyingHalts(to: list, asOf: time)
  }

  /// Its book has not come. If the socket has answered nothing else either, and once did, it is the socket that is lost.
  private mutating func giveUp(_ symbol: Symbol, isSocketMute: Bool, into effects: inout Effects) {
    if isSocketMute, books.entries[symbol]?.hasHadBook == true {
      step.failure = Failure("the socket has stopped sending prices")
    }
    books.update(symbol) { ($0.book, $0.askedAt, $0.hasHadBook) = (nil, nil, false) }
    effects.changed.insert(symbol)
    effects.answered.formUnion(books.matches(of: symbol))
  }

  private mutating func take(_ news: BookNews, from place: Int, into effects: inout Effects, at now: Instant) {
    switch news {
    case .book(let symbol, let book):
      guard sockets[place].symbols.contains(symbol) else { return }
      let askedAt = books.update(symbol) { entry in
        (entry.book, entry.changedAt, entry.hasHadBook, entry.cameCrossed) = (book, now, true, book.isCrossed)
        entry.heardAt = max(entry.heardAt, entry.askedAt ?? now)
        return entry.askedAt.take()
      }
      effects.changed.insert(symbol)
      effects.lost.remove(symbol)
      sockets[place].answeredAt = now
      guard let askedAt = askedAt ?? nil else { return }
      effects.answered.formUnion(books.matches(of: symbol))
      sockets[place].strike([symbol], askedAt: askedAt)
      for time in sockets[place].requests.keys where time >= askedAt {
        sockets[place].requests[time]?.answerBy = now + Self.patience
      }
    case .change(let symbol, let change):
      switch books.update(symbol, { $0.take(change, at: now) }) {
      case .moved: effects.changed.insert(symbol)
      case .resized(let turn): resized[turn, default: []].insert(symbol)
      case .spoilt(let cause): lose(symbol, because: cause, into: &effects)
      case .ignored, nil: break
      }
    case .gap(let symbol):
      for symbol in symbol.map({ [$0] }) ?? sockets[place].symbols {
        lose(symbol, because: "messages were missed", into: &effects)
      }
    case .trading(let symbol, let trading):
      books.note(trading, of: symbol, at: now)
      effects.changed.insert(symbol)
    case .refusal: sockets[place].answeredAt = now
    case .reply(let text): send([text], on: place)
    case .failure(let failure): step.failure = failure
    }
  }

  private mutating func lose(_ symbol: Symbol, because cause: String, into effects: inout Effects) {
    guard books.update(symbol, { $0.book = nil }) != nil else { return }
    effects.changed.insert(symbol)
    effects.lost.insert(symbol)
    effects.cause = effects.cause ?? cause
  }

  private mutating func finish(_ effects: Effects, at now: Instant) -> Step {
    if let cause = effects.cause, !effects.lost.isEmpty {
      if faults.dueAt > now { step.failure = Failure("again and again, \(cause)") }
      faults = faults.afterOne(at: now)
      askForBooks(of: effects.lost.sorted(), evenIfAsked: true, at: now)
      // Where only some are lost, the board keeps the rest.
      if isWhole, effects.lost.count == books.entries.count { (isWhole, step.push) = (false, .gap(cause)) }
    }
    if isWhole, step.push == nil {
      let heard = effects.answered.filter { match in
        !books.symbols(of: match).contains { books.isAwaited($0) && books.entries[$0]?.book != nil }
      }
      let events = books.changes(by: effects.changed) + heard.map { books.hearing(of: $0, at: now) }
      if !events.isEmpty { step.push = .data(Decoded(events: events)) }
    } else if !isWhole, listedAt != nil, sockets.allSatisfy(\.requests.isEmpty) {
      becomeWhole(at: now)
    }
    return exchange(&step, with: Step())
  }

  /// A contract may have no book, as one that has just closed has none. With most of them lacking, a poll says more.
  private mutating func becomeWhole(at now: Instant) {
    let all = books.entries.values
    if 2 * all.count(where: { $0.book?.isCrossed == true }) > all.count {
      step.failure = step.failure ?? Failure("its order books are crossed")
    } else if 2 * all.count(where: { $0.book == nil }) > all.count {
      step.failure = step.failure ?? Failure("its order books did not come")
    } else if step.failure == nil {
      isWhole = true
      pushSnapshot(at: now)
    }
  }

  private mutating func pushSnapshot(at now: Instant) {
    var snapshot = books.snapshot(at: now)
    snapshot.lag = listedAt.map { now - $0 }
    step.push = .snapshot(snapshot)
  }

  /// Fills the sockets in turn, and adds more as they are needed.
  private mutating func subscribe(to symbols: [Symbol], at now: Instant) {
    var (rest, place) = (symbols[...], 0)
    while !rest.isEmpty {
      if place == sockets.count { sockets.append(Socket(speech: speech.init())) }
      let own = Array(rest.prefix(speech.capacity - sockets[place].symbols.count))
      rest = rest.dropFirst(own.count)
      sockets[place].symbols.formUnion(own)
      if !own.isEmpty { send(sockets[place].speech.subscribe(to: own), on: place) }
      expect(own, on: place, at: now)
      place += 1
    }
  }

  /// After a gap, the answer to an earlier request may be what was missed.
  private mutating func askForBooks(of symbols: [Symbol], evenIfAsked: Bool = false, at now: Instant) {
    for place in sockets.indices {
      let own = symbols.filter { sockets[place].symbols.contains($0) && (evenIfAsked || !books.isAwaited($0)) }
      if !own.isEmpty { send(sockets[place].speech.askForBooks(of: own), on: place) }
      expect(own, on: place, at: now)
    }
  }

  private mutating func expect(_ symbols: [Symbol], on place: Int, at now: Instant) {
    for symbol in symbols where !books.isAwaited(symbol) {
      books.update(symbol) { $0.askedAt = now }
      sockets[place].requests[now, default: Request(answerBy: now + Self.patience)].symbols.insert(symbol)
    }
  }

  private mutating func send(_ commands: [String], on place: Int) { step.commands += commands.map { (place, $0) } }
}
