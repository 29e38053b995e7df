import OddsFormats
import Upstreams

/// Polymarket's market socket. Its frames have no numbers, but each change states the best prices that it leaves.
struct PolymarketProtocol: BookProtocol {
  /// With over 500 on one socket, the opening books stop coming.
  static let capacity = 200
  static let ping: String? = "PING"

  private var hasSubscribed = false

  mutating func subscribe(to symbols: [Symbol]) -> [String] {
    [Self.command(exchange(&hasSubscribed, with: true) ? ("operation", "subscribe") : ("type", "market"), symbols)]
  }

  func unsubscribe(from symbols: [Symbol]) -> [String] { [Self.command(("operation", "unsubscribe"), symbols)] }

  /// A reply to a request for order books reads the same.
  func read(_ frame: JSON, into news: inout [BookNews]) throws(Mistake) {
    let token = frame["asset_id"].string ?? ""
    if frame["event_type"] == "market_resolved" {
      news += frame["assets_ids"].elements.compactMap(\.string).map { .trading($0, .ended) }
    } else if frame["asks"].isArray || frame["bids"].isArray {
      let (bids, asks) = (try frame["bids"].elements.map(Self.level), try frame["asks"].elements.map(Self.level))
      news.append(.book(token, try OrderBook(bids: bids, asks: asks)))
    } else {
      for change in frame["price_changes"].elements + Array(frame["changes"].elements) {
        let token = change["asset_id"].string ?? token
        if change["price"].exists, change["side"] == "BUY" || change["side"] == "SELL" {
          news.append(.change(token, .set(change["side"] == "BUY" ? .bid : .ask, try Self.level(change))))
        }
        news += Self.bests(in: change, of: token)
      }
      news += Self.bests(in: frame, of: token)
    }
  }

  private static func level(_ json: JSON) throws(Mistake) -> OrderBook.Level {
    try OrderBook.Level(price: json["price"], count: json["size"])
  }

  /// An ask of 1 or a bid of 0 is an empty side.
  private static func bests(in json: JSON, of token: Symbol) -> [BookNews] {
    [(OrderBook.Side.bid, json["best_bid"]), (.ask, json["best_ask"])].filter(\.1.exists).map { side, price in
      .change(token, .best(side, price: OrderBook.units(ofDollars: price.number)))
    }
  }

  private static func command(_ kind: (key: String, value: String), _ tokens: [Symbol]) -> String {
    var writer = JSONWriter()
    writer.object {
      $0.array("assets_ids", tokens) { $0.write(nil, $1) }
      $0.write(kind.key, kind.value)
      $0.flag("custom_feature_enabled", true)
    }
    return writer.text
  }
}
