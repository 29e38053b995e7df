import OddsCore
import OddsFormats

/// Events that go out as one message.
struct RelayMessage: Sendable {
  static let mostEvents = 4000

  let events: [Event]
  /// One for each dialect.
  private let texts: [[UInt8]]

  var byteCount: Int { text(in: .ladders).count }

  init(_ events: [Event]) {
    self.events = events
    var texts: [[UInt8]] = []
    var lastCount = 0
    for dialect in Dialect.allCases {
      let understood = events.filter(dialect.has)
      let isSame = exchange(&lastCount, with: understood.count) == understood.count
      texts.append(isSame ? texts.last ?? [] : JSONWriter.array(of: understood))
    }
    self.texts = texts
  }

  /// Text for one client, which nothing may conflate.
  init(text: [UInt8]) {
    events = []
    texts = Dialect.allCases.map { _ in text }
  }

  func text(in dialect: Dialect) -> [UInt8] { texts[dialect.rawValue] }

  /// Whole matches, so that no client sees half of a change.
  init(from conflation: inout Conflation) {
    self.init([.begin(.together)] + conflation.take(limit: Self.mostEvents) + [.commit])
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
  private var conflated = Conflation()
  /// Acknowledgements that wait for the conflated state that they vouch for.
  private var replies: [RelayMessage] = []

  init(_ dialect: Dialect) { self.dialect = dialect }

  mutating func add(_ message: RelayMessage) {
    var message = message
    if let subscription {
      let events = message.events.filter { event in
        // A withdrawal is always sent: nothing else would tell of it when the match is followed again.
        if case .quote(let id, let quote) = event {
          subscription.contains(id) || quote.offer.isWithdrawal
        } else if case .depth(let id, _) = event {
          subscription.contains(id)
        } else {
          true
        }
      }
      guard events.contains(where: { $0.matchID != nil }) else { return }
      message = RelayMessage(events)
    }
    enqueue(message)
  }

  mutating func reply(_ text: [UInt8]) { enqueue(RelayMessage(text: text)) }

  mutating func nextMessage() -> [UInt8]? {
    if let health = health.take(), dialect.has(health) { return JSONWriter.array(of: [health]) }
    while !backlog.isEmpty || !conflated.isEmpty || !replies.isEmpty {
      if backlog.isEmpty {
        if !conflated.isEmpty { backlog = [RelayMessage(from: &conflated)] }
        if conflated.isEmpty { backlog += exchange(&replies, with: []) }
      }
      let message = backlog.removeFirst()
      backlogBytes = max(0, backlogBytes - message.byteCount)
      if case let text = message.text(in: dialect), !text.isEmpty { return text }
    }
    return nil
  }

  private mutating func enqueue(_ message: RelayMessage) {
    backlog.append(message)
    backlogBytes += message.byteCount
    guard !conflated.isEmpty || !replies.isEmpty || backlog.count > 1 && backlogBytes > Self.longestBacklog else {
      return
    }
    for event in backlog.flatMap(\.events) { conflated.add(event) }
    replies = (replies + backlog.filter(\.events.isEmpty)).suffix(100)
    backlog = []
    backlogBytes = 0
  }
}
