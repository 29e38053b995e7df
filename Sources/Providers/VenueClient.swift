import OddsModel
import Upstreams
import Wire

/// One league's requests to a venue, within the limits that it shares with the other leagues.
struct VenueClient: Sendable {
  private let http: HTTPClient
  private let title, source: String
  private let pace: Pace
  private let limiter: RequestLimiter
  private let clock: any TimeSource

  init(_ request: Provider.Request) {
    var settings = request.options.client
    // Matchbook speaks XML too.
    settings.headers["Accept"] = "application/json"
    http = HTTPClient(settings: settings)
    title = request.provider.title
    source = request.source.name
    pace = request.provider.pace
    limiter = request.limiter
    clock = request.clock
  }

  func close() async { await http.close() }

  /// A refusal that another oddstop met has this one's other leagues wait as well.
  func sharing(_ address: Address, asking queries: [String] = [], options: SourceOptions) -> Sharing {
    var sharing = Sharing(address, asking: queries, options: options)
    sharing.onRefusal = { _ = refused($0.cause, for: $0.retryAfter ?? .zero) }
    return sharing
  }

  /// Before a poll of this many requests.
  func awaitTurn(for requests: Int) async throws(Failure) {
    try checkForRefusal()
    try await sleep(until: limiter.turn(lasting: pace.gap * Double(requests), at: clock.now))
  }

  /// Any reply but "too many requests".
  func ask(_ address: Address, posting json: String? = nil) async throws(Failure) -> HTTPResponse {
    try checkForRefusal()
    while let time = limiter.delay(at: clock.now, pace: pace) {
      try await sleep(until: time)
      try checkForRefusal()
    }
    let response = try await http.ask(address, posting: json)
    guard response.status != 429 else {
      throw refused("HTTP 429 from \(title)", for: response.retryAfter(now: clock.wall) ?? pace.penalty)
    }
    limiter.noteAnswer(to: source)
    return response
  }

  /// The same, as one of a poll's. An answer that another oddstop got ends a refusal too.
  func ask(_ address: Address, named name: String, in poll: Poll) async throws(Failure) -> HTTPResponse {
    let response = try await poll.reply(name) { () throws(Failure) in try await ask(address) }
    limiter.noteAnswer(to: source)
    return response
  }

  /// Has the other leagues wait as well.
  func refused(_ cause: String, for wait: Interval) -> Failure {
    limiter.noteRefusal(cause, of: source, until: clock.now + wait)
    return Failure(cause, retryAfter: wait, scope: .venue)
  }

  private func checkForRefusal() throws(Failure) {
    if let refusal = limiter.refusal(for: source, at: clock.now) { throw refusal }
  }

  private func sleep(until time: Instant) async throws(Failure) {
    do { try await clock.sleep(until: time) } catch { throw .cancelled }
  }
}
