import Engine
import OddsFeeds
import OddsFormats
import Platform
import Providers
import Upstreams
import Wire

/// The feeds that the named sources stand for.
struct Feeds {
  /// By the name of the provider.
  typealias Limiters = [String: RequestLimiter]

  private(set) var all: [any Feed] = []
  /// Its files and pipes.
  let files: NamedFiles

  var sources: [Source] { all.map(\.source) }
  var numbered: [(id: SourceID, feed: any Feed)] { zip(all.sourceIDs, all).map { ($0, $1) } }

  func has(_ kind: Source.Kind) -> Bool { sources.contains { $0.kind == kind } }

  init(_ settings: Settings, clock: any TimeSource) throws(Stop) {
    let options = settings.reading(at: clock.wall)
    var named: [String] = []
    var placeOfFiles = 0
    var network = settings.network
    network.odds = settings.view.odds
    network.isLean = settings.isLean
    let words = try SourceWords(settings)
    var limiters = Limiters()
    let cacheFolder = settings.usesCache ? Paths.folder(.cache) : nil
    for word in words.all {
      if let upstream = try Self.upstream(
        named: word, demo: settings.demo, network: network, limiters: &limiters, clock: clock)
      {
        all.append(
          Connection(upstream, isImplied: words.implied.contains(word), cacheFolder: cacheFolder, clock: clock))
      } else if word != "-" || !named.contains(word) {
        if named.isEmpty { placeOfFiles = all.count }
        named.append(word)
      }
    }
    files = try NamedFiles(named, options: options)
    guard all.count < Limits.sources else { throw .usage("at most \(Limits.sources - 1) live sources can be given") }
    if let cacheFolder, !all.isEmpty { PollFiles.sweep(cacheFolder, at: clock.wall) }
    // A league takes about fifty descriptors, and the usual limit is 1,024.
    if all.count > Limits.sources / 2 { limitOpenFiles(to: 8192) }
    if !named.isEmpty { addFiles(at: placeOfFiles, options: options, settings: settings, clock: clock) }
    guard all.count <= Limits.sources else {
      throw .usage("at most \(Limits.sources) sources can be linked, and each file that lists matches is one")
    }
    if Timekeeping(of: sources) == .wall, settings.reading.until != nil {
      throw .usage("--at is for files; to look back at a live source, --record it")
    }
    if has(.replay), all.count > 1 {
      throw .usage("a recording or a Betfair file is played alone; leave out the live sources")
    }
    if has(.replay), settings.recording != nil {
      throw .usage("a replay cannot be recorded; `oddstop watch FILE --record OUT` converts a file")
    }
  }

  private mutating func addFiles(at place: Int, options: ReadingOptions, settings: Settings, clock: any TimeSource) {
    let (command, paths) = (settings.command, files.paths)
    if command == nil || command == .serve || command == .watch && settings.speed != nil,
      let replay = Replay(
        paths: paths, speed: settings.speed ?? 1, start: settings.reading.until, stopsAtEnd: command != nil,
        clock: clock)
    {
      return all.append(replay)
    }
    let followsPipes = ![.print, .scan, .price, .ledger].contains(command) || settings.duration != nil || !all.isEmpty
    let groups =
      settings.rules.linksSources && paths.count > 1
      ? FileGroups(paths, options: options, splitsOthers: settings.links == true).paths : [paths]
    all.insert(
      contentsOf: FileFeed.feeds(for: groups, of: paths, options: options, followsPipes: followsPipes), at: place)
  }

  /// Nil for a path.
  static func upstream(
    named word: String, demo: DemoOptions, network: NetworkSettings, limiters: inout Limiters, clock: any TimeSource
  ) throws(Stop) -> (any Upstream)? {
    if word == "demo" { return DemoUpstream(demo, clock: clock) }
    guard Paths.kind(of: word) == nil else { return nil }
    if word.contains("://") {
      try requireNetwork()
      guard let address = Address(word), ["http", "https"].contains(address.scheme) else {
        throw .usage(
          "a server is given as http://HOST:PORT or https://HOST:PORT; its socket's own address goes in --stream-url")
      }
      return NativeUpstream(address, options: network.options(for: nil), clock: clock)
    }
    let name = word.prefix { $0 != ":" }.lowercased()
    guard let provider = Provider.all.first(where: { $0.name == name }) else {
      guard word.contains(":"), !name.contains("/"), !name.contains(".") else { return nil }
      throw .usage(
        Mistake(unknown: "provider", name, known: Provider.all.map(\.name)).description
          + " (a server starts with http://)")
    }
    try requireNetwork()
    let limiter = limiters[name] ?? RequestLimiter()
    limiters[name] = limiter
    do {
      var options = network.options(for: provider)
      options.keyPair = try network.keyPair(for: provider)
      return try provider.upstream(
        league: String(word.dropFirst(name.count + 1)), options: options,
        choices: network.choices, clock: clock, limiter: limiter)
    } catch { throw .usage(error.description) }
  }

  private static func requireNetwork() throws(Stop) {
    do { try Address.requireParser() } catch { throw .failed(error.description) }
  }
}
