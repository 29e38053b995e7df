import OddsCore

/// How much of what a relay has to say a client is sent.
enum Dialect {
  /// Matches and main lines.
  case plain
  /// Also alternates, side bets, order books, health and groups.
  case full

  /// A client asks for the full feed with this header, at this version or a later one.
  static let header = "Oddstop-Protocol"
  static let version = 2

  init(header: String?) { self = header.flatMap { Int($0.trimmed) } ?? 0 >= Self.version ? .full : .plain }

  func has(_ event: Event) -> Bool {
    guard self == .plain else { return true }
    return switch event {
    case .quote(_, let quote): quote.isMain
    case .depth: false
    default: event.matchID != nil
    }
  }
}
