import OddsFormats

/// Events that go out as one message.
struct RelayMessage: Sendable {
  static let mostEvents = 4000
  /// The server copies a message for each client that is slow to take it, so what can be cut is cut smaller.
  private static let eventsOfPart = 500

  let events: [Event]
  private let fullText, plainText: [UInt8]

  var byteCount: Int { fullText.count }

  init(_ events: [Event]) {
    let plain = events.compactMap(Dialect.plain.version)
    self.events = events
    fullText = JSONWriter.array(of: events)
    plainText = plain.isEmpty ? [] : plain == events ? fullText : JSONWriter.array(of: plain)
  }

  /// Text for one client, which nothing may conflate.
  init(text: [UInt8]) {
    events = []
    fullText = text
    plainText = text
  }

  func text(in dialect: Dialect) -> [UInt8] { dialect == .full ? fullText : plainText }

  /// Whole matches, so that no client sees half of a change.
  init(from conflation: inout Conflation) {
    self.init([.begin(.together)] + conflation.take(limit: Self.eventsOfPart) + [.commit])
  }
}

/// What one socket has yet to be sent.
struct RelayClient {
  /// A client this far behind gets only the latest of each price.
  private static let longestBacklog = 256 << 10

  let dialect: Dialect
  /// Nil for all matches.
  var subscription: Set<MatchID>?
  /// The latest word on the relay's sources, which goes ahead of any backlog.
  var health: Event?

  private var backlog: [RelayMessage] = []
  private var backlogBytes = 0
  /// What the backlog may hold beyond its limit while a large round goes out. Conflation could not shorten that round,
  /// and would give each client a copy of what they now share.
  private var grace = 0
  private var conflated = Conflation()
  /// Acknowledgements that wait for the conflated state that they vouch for.
  private var replies: [RelayMessage] = []

  init(_ dialect: Dialect) { self.dialect = dialect }

  /// The messages of one round.
  mutating func add(_ messages: [RelayMessage]) {
    let followed = messages.compactMap(narrowed)
    grace = max(grace, 2 * followed.reduce(0) { $0 + $1.byteCount })
    for message in followed { enqueue(message) }
  }

  mutating func reply(_ text: [UInt8]) { enqueue(RelayMessage(text: text)) }

  mutating func nextMessage() -> [UInt8]? {
    if let health = health.take().flatMap(dialect.version) { return JSONWriter.array(of: [health]) }
    while !backlog.isEmpty || !conflated.isEmpty || !replies.isEmpty {
      if backlog.isEmpty {
        if !conflated.isEmpty { backlog = [RelayMessage(from: &conflated)] }
        if conflated.isEmpty { backlog += exchange(&replies, with: []) }
      }
      let message = backlog.removeFirst()
      backlogBytes = max(0, backlogBytes - message.byteCount)
      grace = max(0, grace - 2 * message.byteCount)
      if case let text = message.text(in: dialect), !text.isEmpty { return text }
    }
    return nil
  }

  /// Nil where nothing in it concerns this client.
  private func narrowed(_ message: RelayMessage) -> RelayMessage? {
    guard let subscription else { return message }
    let events = message.events.filter { event in
      switch event {
      // A withdrawal is always sent: nothing else would tell of it when the match is followed again.
      case .quote(let id, let quote): subscription.contains(id) || quote.isWithdrawal
      case .depth(let id, _): subscription.contains(id)
      default: true
      }
    }
    guard events.contains(where: { $0.matchID != nil }) else { return nil }
    return events.count == message.events.count ? message : RelayMessage(events)
  }

  private mutating func enqueue(_ message: RelayMessage) {
    backlog.append(message)
    backlogBytes += message.byteCount
    guard !conflated.isEmpty || !replies.isEmpty || backlog.count > 1 && backlogBytes > Self.longestBacklog + grace
    else {
      return
    }
    for event in backlog.flatMap(\.events) { conflated.add(event) }
    replies = (replies + backlog.filter(\.events.isEmpty)).suffix(100)
    backlog = []
    backlogBytes = 0
    grace = 0
  }
}
