import Pricing

/// What the Value tab lists. Left and right go from one to the next.
enum BetMode: String, CaseIterable {
  case value = "Value and arbitrage"
  case middles = "Middles"
  case lays = "Back and lay"
  case freeBets = "Free bet"
  case holds = "Low holds"

  /// That of the first kind which is asked for.
  init(_ search: Search) {
    switch Opportunity.Kind.allCases.first(where: search.kinds.contains) {
    case .value, .arbitrage, .near, nil: self = .value
    case .middle: self = .middles
    case .lay: self = search.isFreeBet ? .freeBets : .lays
    case .hold: self = .holds
    }
  }

  init(of row: Opportunity) { self.init(Search([row.kind], isFreeBet: row.isFreeBet)) }

  var search: Search {
    switch self {
    case .value: Search()
    case .middles: Search([.middle])
    case .lays, .freeBets: Search([.lay], isFreeBet: self == .freeBets)
    case .holds: Search([.hold])
    }
  }

  /// Two legs that differ in more than their price take a line each.
  var rowHeight: Int { self == .value || self == .holds ? 1 : 2 }
}

extension ViewOptions {
  /// The Value tab shows one sort of row at a time, so of several kinds it starts with the first.
  package mutating func narrowToOneList() {
    // Near bets come with value.
    if query.chosenSearch.kinds.remove(.near) != nil { query.chosenSearch.kinds.insert(.value) }
    query.chosenSearch.kinds.formIntersection(BetMode(query.chosenSearch).search.kinds)
  }
}
