import OddsFormats
import Upstreams
import Wire

/// A service that is named as `provider:league`. Flags, help, completions and the reading of saved replies all follow
/// from what it declares here.
package struct Provider: Sendable {

  /// A flag of its own.
  package struct Setting: Sendable {
    package enum Kind: Sendable {
      case list
      case whole(ClosedRange<Int>)
    }

    package let name: String
    package let kind: Kind
    package let help: String
    package var usual: String?
  }

  /// A key, which comes from a variable or from a file that a flag names.
  package struct Secret: Sendable {
    package let variable: String
    package let fileFlag: String
  }

  /// One on which an exchange's order books come.
  package struct Socket: Sendable {
    let address: String
    package let speech: any BookProtocol.Type
    package var key: SocketKey?
  }

  /// A key pair without which it is polled. One variable holds its id, and another names the file of its private half.
  package struct SocketKey: Sendable {
    package let idVariable, fileVariable: String
    let sign: @Sendable (KeyPair, Address, _ time: Instant) throws(WireError) -> [String: String]

    package var variables: String { "\(idVariable) and \(fileVariable)" }
    package var advice: String { "a free read-only key in \(variables) would bring live prices, and signals in play" }

    fileprivate func credentials(of pair: KeyPair) -> Credentials {
      Credentials(named: variables) { address, time throws(WireError) in try sign(pair, address, time) }
    }
  }

  /// Its futures are sources apart from its games, as in `kalshi:nba-futures`, so they have their own pace and faults.
  struct Futures: Sendable {
    /// Its own name for each that it lists, by the name in `Future.all`.
    let names: [String: String]
    let connect: @Sendable (Request) throws(Mistake) -> any Upstream
  }

  /// All that is needed to reach one of its leagues.
  struct Request {
    let provider: Provider
    /// By the provider's own name for it.
    let league: String
    /// Nil for a league that is not in the table.
    let known: League?
    /// Those that are asked for, with the provider's own name for each. Empty for a source of games.
    let futures: [(future: Future, name: String)]
    let source: Source
    let base: Address
    let options: SourceOptions
    let clock: any TimeSource
    let limiter: RequestLimiter
    fileprivate let choices: [String: String]

    subscript(setting: Setting) -> String? { choices[setting.name] ?? setting.usual }

    /// Those that a venue is expected to have. Of tennis and of a league that is not known, only the winner is.
    var markets: [Market] {
      !futures.isEmpty ? [] : known == nil || known?.sport == "tennis" ? [.moneyline] : Market.gameLines
    }

    /// Nil unless it has a socket, and any key for that. With a base of the user's, it is at the same path of that host.
    func makeBooks() -> BookStream? {
      guard source.kind == .pushed, let socket = provider.socket, let usual = Address(socket.address) else {
        return nil
      }
      var address = options.streamURL ?? options.baseURL ?? usual
      if options.streamURL == nil { address.path = usual.path }
      if let query = usual.query, address.query?.contains(query) != true {
        address.query = [address.query, query].compactMap(\.self).joined(separator: "&")
      }
      let credentials = options.keyPair.flatMap { socket.key?.credentials(of: $0) }
      return BookStream(address, speaking: socket.speech, credentials: credentials, options: options, clock: clock)
    }

    /// Where its API begins. A base with a path of its own says that itself.
    func root(usually segments: String...) -> Address {
      base.path == "/" ? segments.reduce(base) { $0.appending($1) } : base
    }
  }

  package let name: String
  package let title: String
  package let summary: String
  /// Whether it is official, and what it allows.
  package let terms: String
  let kind: Source.Kind
  let base: String

  package let otherLeagues: String
  package var secret: Secret?
  package var socket: Socket?
  package var settings: [Setting] = []
  var pace = Pace()
  var futures: Futures?
  let decoder: @Sendable (ReadingOptions) -> any RecordDecoder
  let recognises: @Sendable (JSON) -> Bool
  let connect: @Sendable (Request) throws(Mistake) -> any Upstream

  /// Everyday names, with the provider's own for each.
  package var leagues: [(key: String, value: String)] {
    League.all.compactMap { league in league.names[name].map { (league.name, $0) } }
  }

  package var listedFutures: [Future] { Future.all.filter { futures?.names[$0.name] != nil } }

  /// Those of its futures that a word stands for, which may be its own name for one.
  package func futures(named word: String) -> [(future: Future, name: String)] {
    guard League.named(word, at: name) == nil else { return [] }
    let named = Future.all(named: word)
    return Future.all.compactMap { future in
      futures?.names[future.name].flatMap { named.contains(future) || $0 == word ? (future, $0) : nil }
    }
  }

  package var replies: ReplyFormat { ReplyFormat(title: title, recognises: recognises, makeDecoder: decoder) }

  /// `choices` holds the values that the user gave its settings, by name. Its leagues share one `limiter`.
  package func upstream(
    league: String, options: SourceOptions, choices: [String: String], clock: any TimeSource,
    limiter: RequestLimiter = RequestLimiter()
  ) throws(Mistake) -> any Upstream {
    guard !league.isEmpty, let base = options.baseURL ?? Address(base) else {
      throw Mistake("\(name): needs a league, as in \(name):nba; `oddstop sources` lists them")
    }
    let known = League.named(league, at: name)
    let own = known?.names[name] ?? league
    var source = Source(name: "\(name):\(league)", kind: kind)
    if let key = socket?.key, options.keyPair == nil { (source.kind, source.advice) = (.polled, key.advice) }
    let request = Request(
      provider: self, league: own, known: known, futures: futures(named: league), source: source, base: base,
      options: options, clock: clock, limiter: limiter, choices: choices)
    if let futures, !request.futures.isEmpty { return try futures.connect(request) }
    guard Future.all(named: league).isEmpty else {
      throw Mistake("\(title) does not cover \(league); `oddstop sources` lists those that do")
    }
    let upstream = try connect(request)
    guard known == nil, let guess = league.closest(among: leagues.map(\.key) + leagues.map(\.value)) else {
      return upstream
    }
    return upstream.asNearMiss(hint: "did you mean \(name):\(guess)?")
  }
}
