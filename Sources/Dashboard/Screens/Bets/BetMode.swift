import Pricing

/// What the Value tab lists. Left and right go from one to the next.
enum BetMode: CaseIterable {
  case value
  /// The user's offer, by its expected profit.
  case offer
  case middles, lays
  /// The user's offer, or else a free bet, by what it locks.
  case hedges
  case holds

  /// That of the first kind which is asked for.
  init(_ search: Search) {
    let hasReward = search.promotion.reward != nil
    switch Opportunity.Kind.allCases.first(where: search.kinds.contains) {
    case .value, .near: self = hasReward ? .offer : .value
    case .arbitrage, nil: self = .value
    case .middle: self = .middles
    case .lay: self = hasReward ? .hedges : .lays
    case .hedge: self = .hedges
    case .hold: self = .holds
    }
  }

  init(of row: Opportunity) { self.init(Search([row.kind], with: row.promotion)) }

  /// The two lists of an offer lie together.
  static func all(with promotion: Promotion) -> [BetMode] {
    promotion.reward == nil ? allCases.filter { $0 != .offer } : [.value, .offer, .hedges, .middles, .lays, .holds]
  }

  func title(with promotion: Promotion) -> String {
    switch self {
    case .value: "Value and arbitrage"
    case .offer: "Offer"
    case .middles: "Middles"
    case .lays: "Back and lay"
    case .hedges: promotion.isEmpty ? "Free bet" : "Hedged"
    case .holds: "Low holds"
    }
  }

  func search(with promotion: Promotion) -> Search {
    switch self {
    case .value: Search()
    case .offer: Search([.value], with: promotion)
    case .middles: Search([.middle])
    case .lays: Search([.lay])
    case .hedges where promotion.isEmpty: Search([.hedge, .lay], with: Promotion(.freeBet))
    case .hedges: Search(promotion.reward == nil ? [.hedge] : [.hedge, .lay], with: promotion)
    case .holds: Search([.hold])
    }
  }

  /// Its rows have a fair price and an edge.
  var listsEdges: Bool { self == .value || self == .offer }

  /// Two legs that differ in more than their price take a line each.
  var rowHeight: Int { listsEdges || self == .holds ? 1 : 2 }
}

extension ViewOptions {
  /// The Value tab shows one sort of row at a time, so of several kinds it starts with the first.
  package mutating func narrowToOneList() {
    // Near bets come with value.
    if query.chosenSearch.kinds.remove(.near) != nil { query.chosenSearch.kinds.insert(.value) }
    query.chosenSearch.kinds.formIntersection(BetMode(query.chosenSearch).search(with: promotion).kinds)
  }
}
