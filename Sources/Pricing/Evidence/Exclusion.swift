import OddsModel

/// Why a quote is not usable: it takes no part in best price, fair price, signals or alerts.
package enum Exclusion: CaseIterable, Sendable {
  case stale, beforeScore, lagging, leftBehind
  case cached, offline, unfollowed
  case suspended, postponed, cancelled, outOfField
  case outOfOrder, noBook, otherBet, implausible

  init(_ stoppage: Stoppage) {
    switch stoppage {
    case .suspended: self = .suspended
    case .postponed: self = .postponed
    case .cancelled: self = .cancelled
    }
  }

  /// The word that scripts read.
  package var name: String {
    switch self {
    case .stale, .beforeScore, .lagging, .leftBehind: "stale"
    case .cached: "cached"
    case .offline: "offline"
    case .unfollowed: "unfollowed"
    case .suspended: "suspended"
    case .postponed, .cancelled, .outOfField: "closed"
    case .outOfOrder: "out of order"
    case .noBook: "no book"
    case .otherBet: "other bet"
    case .implausible: "implausible"
    }
  }

  package var reason: String {
    switch self {
    case .stale: "stale: not confirmed within --stale-after"
    case .beforeScore: "stale: from before the start or last score"
    case .lagging: "stale: 2 minutes behind the others in play"
    case .leftBehind: "stale: from before its book's main line moved"
    case .cached: "saved by an earlier run"
    case .offline: "its source is down or overdue"
    case .unfollowed: "--lean is not following this match"
    case .suspended: "betting is suspended"
    case .postponed: "the match is postponed"
    case .cancelled: "the match is cancelled"
    case .outOfField: "the runner is no longer in it"
    case .outOfOrder: "its book's quotes are coming out of order"
    case .noBook: "a forecast, an average or a pick'em app, not a book"
    case .otherBet: "it has no draw, and other books have one"
    case .implausible: "over 20 points from the other books"
    }
  }
}

extension SourceHealth {
  /// Why none of the source's prices can be used.
  package var exclusion: Exclusion? { isUp ? nil : cachedAt == nil ? .offline : .cached }
}
