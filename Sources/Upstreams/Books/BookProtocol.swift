import OddsFormats

/// A venue's name for one contract, by which its socket is asked for the order book.
package typealias Symbol = String

/// What is said on one socket of an exchange. It is pure: it writes commands, reads frames, and keeps only what it
/// needs to see that one is missing.
package protocol BookProtocol: Sendable {
  /// How many symbols one socket may follow.
  static var capacity: Int { get }
  /// Nil where WebSocket's own pings are answered.
  static var ping: String? { get }

  init()

  /// A book follows for each.
  mutating func subscribe(to symbols: [Symbol]) -> [String]
  mutating func unsubscribe(from symbols: [Symbol]) -> [String]
  /// For symbols that are subscribed to already.
  mutating func askForBooks(of symbols: [Symbol]) -> [String]
  /// After a frame that it throws for, no book of the socket is believed.
  mutating func read(_ frame: JSON, into news: inout [BookNews]) throws(Mistake)
}

extension BookProtocol {
  package static var ping: String? { nil }

  package mutating func askForBooks(of symbols: [Symbol]) -> [String] {
    unsubscribe(from: symbols) + subscribe(to: symbols)
  }
}

package enum BookNews: Equatable, Sendable {
  package enum Trading: Sendable { case resumed, paused, ended }

  case book(Symbol, OrderBook)
  case change(Symbol, OrderBook.Change)
  /// Something was missed of this book, or with nil of any.
  case gap(Symbol?)
  case trading(Symbol, Trading)
  /// Some book that was asked for will not come.
  case refusal
  case reply(String)
  /// The socket is of no more use.
  case failure(Failure)
}

extension Array {
  package func batches(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
  }
}
