import OddsModel

extension Selection {
  /// As a column's heading.
  var title: String { self == .teamA ? "HOME" : self == .teamB ? "AWAY" : name.uppercased() }

  var couponTitle: String {
    if case .participant(let id) = self { String(id.index + 1) } else { self == .draw ? "X" : title }
  }
}

extension Bet {
  /// The selection in the same place as one of another market, such as the over for the home side, or else its first.
  func selection(like other: Selection) -> Selection {
    selections.first { $0.storedName == other.storedName } ?? market.sides.first
  }
}

extension Line {
  /// As one side has it: "+4.5" for the team that gets the points, "o8.5" for an over.
  func text(in market: Market, for outcome: Selection) -> String {
    guard market == .total else { return seen(by: outcome, in: market).text(in: market) }
    return (outcome == .under ? "u" : "o") + text(in: market)
  }
}

extension Pick {
  var lineText: String { line.text(in: bet.market, for: selection) }
}

extension Fixture {
  /// "Royals ML", "Tigers +1.5", "Over 8.5".
  func label(of pick: Pick) -> String {
    name(of: pick) + (pick.bet.market == .moneyline && pick.selection != .draw ? " ML" : "")
  }

  /// Among games, a field has its title and its size where they have their teams.
  func listedName(of side: Selection, isShort: Bool) -> String {
    if side == .teamB, isField { return runnersIn.counting("runner") }
    return isShort ? shortName(of: side) : name(of: side)
  }
}
