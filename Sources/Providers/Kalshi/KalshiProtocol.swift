import OddsFormats
import Upstreams

/// Kalshi's socket. One subscription has all the order books, and numbers their frames together.
struct KalshiProtocol: BookProtocol {
  static let capacity = 100_000

  private static let tickersPerCommand = 500
  private static let unknownMarket: Int64 = 16, notLoggedIn: Int64 = 9

  private var lastCommand: Int64 = 0
  /// The command that asked which markets are paused or decided. Without that channel the list still tells.
  private var lifecycleCommand: Int64?
  private var subscription: Int64?
  private var lastNumber: Int64?

  mutating func subscribe(to symbols: [Symbol]) -> [String] {
    guard subscription == nil else { return update("add_markets", symbols) }
    // Later ones join the first.
    var commands = symbols.batches(of: Self.tickersPerCommand).map { tickers in
      command("subscribe") {
        $0.array("channels", ["orderbook_delta"]) { $0.write(nil, $1) }
        $0.array("market_tickers", tickers) { $0.write(nil, $1) }
        $0.flag("use_yes_price", true)
        $0.flag("skip_ticker_ack", true)
      }
    }
    if lifecycleCommand == nil {
      commands.append(command("subscribe") { $0.array("channels", ["market_lifecycle_v2"]) { $0.write(nil, $1) } })
      lifecycleCommand = lastCommand
    }
    return commands
  }

  mutating func unsubscribe(from symbols: [Symbol]) -> [String] { update("delete_markets", symbols) }
  mutating func askForBooks(of symbols: [Symbol]) -> [String] { update("get_snapshot", symbols) }

  mutating func read(_ frame: JSON, into news: inout [BookNews]) throws(Mistake) {
    let body = frame["msg"]
    let isOfBooks = frame["type"] == "orderbook_delta" || frame["type"] == "orderbook_snapshot"
    if isOfBooks, subscription == nil { subscription = frame["sid"].integer }
    if let number = frame["seq"].integer, frame["sid"].integer == subscription {
      let last = exchange(&lastNumber, with: number)
      if let last, number &- last != 1 { news.append(.gap(nil)) }
      // It is older than what has been read.
      if let last, number <= last { return }
    } else if isOfBooks {
      throw Mistake("it is not numbered in the subscription")
    }
    switch frame["type"] {
    case "orderbook_delta": news.append(.change(try Self.ticker(in: body), try Self.change(in: body)))
    case "orderbook_snapshot":
      let (bids, asks) = (try Self.levels(body["yes_dollars_fp"]), try Self.levels(body["no_dollars_fp"]))
      news.append(.book(try Self.ticker(in: body), try OrderBook(bids: bids, asks: asks)))
    case "market_lifecycle_v2":
      if let ticker = body["market_ticker"].name, let trading = Self.trading(after: body) {
        news.append(.trading(ticker, trading))
      }
    case "subscribed": if body["channel"] == "orderbook_delta" { subscription = body["sid"].integer }
    case "unsubscribed": news.append(.failure(Failure("Kalshi ended the subscription")))
    case "error": news.append(failure(in: frame).map(BookNews.failure) ?? .refusal)
    default: break
    }
  }

  private static func ticker(in body: JSON) throws(Mistake) -> Symbol {
    guard let ticker = body["market_ticker"].string else { throw Mistake("it names no market") }
    return ticker
  }

  /// A side with no orders has no key.
  private static func levels(_ side: JSON) throws(Mistake) -> [OrderBook.Level] {
    guard side.isArray || side.isNull else { throw Mistake("a side is no list") }
    return try side.elements.map(OrderBook.Level.init(pair:))
  }

  /// With `use_yes_price`, a bid for No is priced as the ask for Yes that it amounts to.
  private static func change(in body: JSON) throws(Mistake) -> OrderBook.Change {
    let level = try OrderBook.Level(price: body["price_dollars"], count: body["delta_fp"])
    guard level.count != nil, body["side"] == "yes" || body["side"] == "no" else {
      throw Mistake("a change has no side or no size")
    }
    return .add(body["side"] == "yes" ? .bid : .ask, level)
  }

  private static func trading(after body: JSON) -> BookNews.Trading? {
    switch body["event_type"] {
    case "activated", "deactivated":
      body["is_deactivated"].bool ?? (body["event_type"] == "deactivated") ? .paused : .resumed
    case "determined", "settled": .ended
    default: nil
    }
  }

  /// After most errors, an overflow among them, the subscription is gone. A new socket makes another.
  private func failure(in frame: JSON) -> Failure? {
    let code = frame["msg"]["code"].integer
    guard code != Self.unknownMarket, lifecycleCommand == nil || frame["id"].integer != lifecycleCommand else {
      return nil
    }
    let words = "Kalshi says \((frame["msg"]["msg"].name ?? "error").quoted)" + (code.map { " (\($0))" } ?? "")
    return code == Self.notLoggedIn ? .ofSocket("the key was refused: \(words)") : Failure(words)
  }

  private mutating func update(_ action: String, _ symbols: [Symbol]) -> [String] {
    guard let subscription else { return [] }
    return symbols.batches(of: Self.tickersPerCommand).map { tickers in
      command("update_subscription") {
        $0.write("sid", subscription)
        $0.array("market_tickers", tickers) { $0.write(nil, $1) }
        $0.write("action", action)
      }
    }
  }

  private mutating func command(_ name: String, parameters: (inout JSONWriter) -> Void) -> String {
    lastCommand += 1
    var writer = JSONWriter()
    writer.object {
      $0.write("id", lastCommand)
      $0.write("cmd", name)
      $0.object("params", parameters)
    }
    return writer.text
  }
}
