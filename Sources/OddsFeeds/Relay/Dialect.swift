import OddsModel

/// How much of what a relay has to say a client is sent.
enum Dialect {
  /// Games and their main lines.
  case plain
  /// Also alternates, side bets, fields, order books, health and groups.
  case full

  /// A client asks for the full feed with this header, at this version or a later one.
  static let header = "Oddstop-Protocol"
  static let version = 2

  init(header: String?) { self = header.flatMap { Int($0.trimmed) } ?? 0 >= Self.version ? .full : .plain }

  /// Nil where the client is sent none of it.
  func version(of event: Event) -> Event? {
    guard self == .plain else { return event }
    if event.fixture?.isField == true { return nil }
    guard case .quote(let id, let quote) = event else { return event.matchID == nil ? nil : event }
    return quote.isMain ? .quote(id, quote.withoutDepth) : nil
  }
}
