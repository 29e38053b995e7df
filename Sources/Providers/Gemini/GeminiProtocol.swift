import OddsFormats
import Upstreams

/// Gemini's socket. Each contract has a stream, in which every frame names the one before it.
struct GeminiProtocol: BookProtocol {
  /// It states no limit.
  static let capacity = 1000

  private static let depth = "@depth@100ms"
  private static let streamsPerRequest = 100
  private static let badStream: Int64 = -1013
  private static let statuses: [String: BookNews.Trading] = ["active": .resumed, "settled": .ended, "invalid": .ended]

  private struct Stream {
    /// As the list spells it. Frames have it in lower case.
    let symbol: Symbol
    var lastUpdate: Int64?
    var awaitsBook = true
  }

  private var streams: [String: Stream] = [:]
  private var lastRequest = 0
  /// The streams of each subscription that has had no answer yet.
  private var requests: [String: [String]] = [:]

  mutating func subscribe(to symbols: [Symbol]) -> [String] {
    let isFirst = lastRequest == 0
    for symbol in symbols { streams[symbol.lowercased(), default: Stream(symbol: symbol)].awaitsBook = true }
    return ask("SUBSCRIBE", symbols.map { $0 + Self.depth }) + ask("SUBSCRIBE", isFirst ? ["contractStatus"] : [])
  }

  mutating func unsubscribe(from symbols: [Symbol]) -> [String] {
    for symbol in symbols { streams[symbol.lowercased()] = nil }
    return ask("UNSUBSCRIBE", symbols.map { $0 + Self.depth })
  }

  /// The frames that are still on their way are read as before.
  mutating func askForBooks(of symbols: [Symbol]) -> [String] {
    ask("UNSUBSCRIBE", symbols.map { $0 + Self.depth }) + subscribe(to: symbols)
  }

  mutating func read(_ frame: JSON, into news: inout [BookNews]) throws(Mistake) {
    switch frame["e"] {
    case "depthUpdate": try readDepth(frame, into: &news)
    case "contractStatus":
      guard let stream = streams[frame["s"].name?.lowercased() ?? ""], let status = frame["n"].name else { return }
      news.append(.trading(stream.symbol, Self.statuses[status.lowercased()] ?? .paused))
    default: if let status = frame["status"].integer { news += answer(to: frame, status: status) }
    }
  }

  private mutating func readDepth(_ frame: JSON, into news: inout [BookNews]) throws(Mistake) {
    guard let name = frame["s"].string?.lowercased(), let first = frame["U"].integer, let last = frame["u"].integer,
      [frame["b"], frame["a"]].allSatisfy({ $0.isArray || $0.isNull })
    else { throw Mistake("it has no symbol, no numbers or no levels") }
    guard let stream = streams[name] else { return }
    let bids = try frame["b"].elements.map(OrderBook.Level.init(pair:))
    let asks = try frame["a"].elements.map(OrderBook.Level.init(pair:))
    let held = stream.lastUpdate ?? .min
    streams[name]?.lastUpdate = max(held, last)
    if stream.awaitsBook, first == last {
      streams[name]?.awaitsBook = false
      news.append(last < held ? .gap(stream.symbol) : .book(stream.symbol, try OrderBook(bids: bids, asks: asks)))
    } else if first > held {
      news.append(.gap(stream.symbol))
    } else if last > held {
      news += bids.map { .change(stream.symbol, .set(.bid, $0)) } + asks.map { .change(stream.symbol, .set(.ask, $0)) }
    }
  }

  /// One contract that has just gone spoils a whole subscription, so the rest are asked for again.
  private mutating func answer(to frame: JSON, status: Int64) -> [BookNews] {
    guard let asked = requests.removeValue(forKey: frame["id"].string ?? ""), status != 200 else { return [] }
    let words = frame["error"]["msg"].name ?? "status \(status)"
    let rest = asked.filter { !words.lowercased().contains(" " + $0.lowercased()) }
    guard frame["error"]["code"].integer == Self.badStream, rest.count < asked.count else {
      return [.failure(Failure("Gemini says \(words.quoted)"))]
    }
    return [.refusal] + ask("SUBSCRIBE", rest).map(BookNews.reply)
  }

  private mutating func ask(_ method: String, _ names: [String]) -> [String] {
    names.batches(of: Self.streamsPerRequest).map { batch in
      lastRequest += 1
      if method == "SUBSCRIBE" { requests[String(lastRequest)] = batch }
      var writer = JSONWriter()
      writer.object {
        $0.write("id", String(lastRequest))
        $0.write("method", method)
        $0.array("params", batch) { $0.write(nil, $1) }
      }
      return writer.text
    }
  }
}
