import OddsCore

/// How much of what a relay has to say a client understands, by its `Oddstop-Protocol` header.
enum Dialect: Int, CaseIterable {
  /// Matches and main lines.
  case plain
  /// Also health and groups.
  case controls
  /// Also alternates, side bets and order books.
  case ladders

  init(header: String?) {
    self = header.map { Int($0.trimmed) ?? 0 >= Self.ladders.rawValue ? .ladders : .controls } ?? .plain
  }

  func has(_ event: Event) -> Bool {
    self == .ladders || !event.needsSecondProtocol && (self == .controls || event.matchID != nil)
  }
}
