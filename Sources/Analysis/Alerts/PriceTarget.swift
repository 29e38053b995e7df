import Linking
import OddsBoard

/// A price that the user is waiting for.
package struct PriceTarget: Hashable, Sendable {
  package var match: MatchKey
  /// As the match had them when it was saved, which is what `pick` goes by.
  package var teams: Teams
  package var pick: Pick
  package var price: Price
  /// Waits for the best price to fall to the target, not rise to it.
  package var isBelow: Bool

  package init(_ pick: Pick, on match: MatchKey, teams: Teams, price: Price, isBelow: Bool) {
    self.pick = pick
    // The three-way is the same bet whether or not a two-way stands beside it, which is all that its period says.
    if pick.bet.isOnRegulation { self.pick.bet = pick.bet.with(period: nil) }
    if pick.selection == .draw { self.pick.bet.hasDraw = true }
    self.match = match
    self.teams = teams
    self.price = price
    self.isBelow = isBelow
  }

  /// The same bet under another of its row's names.
  package func moved(to match: MatchKey, isSwapped: Bool) -> PriceTarget {
    PriceTarget(
      pick.swapped(if: isSwapped), on: match, teams: teams.swapped(if: isSwapped), price: price, isBelow: isBelow)
  }

  /// The same bet on its match as that is now listed. Nil where the id has gone to another game.
  package func following(_ present: Teams) -> PriceTarget? {
    Sides(of: present, after: teams).isSwapped.map { moved(to: match, isSwapped: $0) }
  }

  /// One is set only on the full game, or on a sport's second moneyline.
  package static func canBeSet(on bet: Bet, in sport: Sport?) -> Bool {
    !bet.isSideBet || sport?.hasTwoMoneylines == true && bet == Bet(.moneyline, period: .regulation, hasDraw: true)
  }

  /// A sport's only moneyline is the same one before and after some book prices the draw.
  package func isOn(_ bet: Bet, in sport: Sport?) -> Bool {
    let isOnlyMoneyline = bet.isGameMoneyline && sport?.hasTwoMoneylines != true
    return Self.canBeSet(on: bet, in: sport) && pick.bet.market == bet.market
      && (isOnlyMoneyline || pick.bet.hasDraw == bet.hasDraw)
  }

  package func isForSameBet(as other: PriceTarget, in sport: Sport?) -> Bool {
    match == other.match && isOn(other.pick.bet, in: sport)
      && (pick.line, pick.selection) == (other.pick.line, other.pick.selection)
  }
}

extension Board {
  /// The alerts that were set under any of a row's names, each as it was saved and as it applies to the row.
  package func targets(at slot: Slot, among all: [MatchKey: [PriceTarget]]) -> [(
    saved: PriceTarget, inRow: PriceTarget
  )] {
    guard !all.isEmpty, self[slot].keys.contains(where: { all[$0] != nil }) else { return [] }
    return membersOrSelf(at: slot).flatMap { member in
      (all[member.key] ?? []).compactMap { saved in
        saved.following(member.fixture.teams).map { (saved, $0.moved(to: self[slot].key, isSwapped: member.isSwapped)) }
      }
    }
  }
}

extension Valuation {
  /// The best price that may meet the target.
  func bestOffer(for pick: Pick) -> (book: Book, price: Price)? {
    let quotes = pricing(at: pick.line)?.quotes.filter(\.canMeetTarget) ?? []
    guard let best = quotes.max(by: { $0.net(pick.selection) ?? 0 < $1.net(pick.selection) ?? 0 }) else { return nil }
    return best.quote.price(of: pick.selection).map { (best.book, $0) }
  }

  /// The best price has then not been seen to fall: it has only gone out of sight.
  func hasOfflinePrice(above target: PriceTarget) -> Bool {
    pricing(at: target.pick.line)?.quotes.contains { quote in
      quote.exclusion == .offline && quote.isBettable && !quote.quote.flags.contains(.suspended)
        && quote.quote.price(of: target.pick.selection) ?? target.price > target.price
    } == true
  }
}

extension Appraisal {
  /// A price that is only polled, thin or one-sided is still one that the user asked to hear of.
  fileprivate var canMeetTarget: Bool {
    // A quote has one doubt, so that of a poll may hide the last two.
    guard exclusion == nil, isBettable, !quote.flags.contains(.lastTraded), !quote.isUnderround else { return false }
    return ![.finished, .backlog, .updating, .disputed, .ambiguous, .ghost, .contradicted, .mirrored].contains(doubt)
  }
}
