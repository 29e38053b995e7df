import Pricing

/// How a list of bets writes teams and games.
enum BetNames {
  /// With the home side first, as scripts have them.
  case printed
  case full, short

  init(width: Int?) { self = width.map { $0 < 150 ? .short : .full } ?? .printed }

  func bet(_ leg: Leg, in row: Opportunity) -> String { fixture(of: row).label(of: leg.pick) }

  func game(of row: Opportunity) -> String { teams(of: row).joined(separator: " ") }

  func teams(of row: Opportunity) -> [String] {
    guard !row.fixture.isField else { return [row.fixture.title] }
    let first = self == .printed ? .teamA : row.fixture.billedSides[0]
    return [fixture(of: row).name(of: first), opponent(of: first, in: row)]
  }

  func opponent(of side: Selection, in row: Opportunity) -> String {
    guard !row.fixture.isField else { return row.fixture.title }
    return (side == .teamB && row.fixture.listsVisitorFirst ? "@ " : "v ") + fixture(of: row).name(of: side.opposite)
  }

  private func fixture(of row: Opportunity) -> Fixture { self == .short ? row.fixture.withShortNames : row.fixture }
}
