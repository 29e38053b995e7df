import Linking
import OddsBoard

/// A price or a line that the user is waiting for.
package struct PriceTarget: Hashable, Sendable {
  package enum Goal: Hashable, Sendable {
    /// Of the best price at the pick's line.
    case rise(to: Price)
    case fall(to: Price)
    /// The pick's line or a better one. With a price, alternates count too, and it must be that price or better.
    case line(paying: Price?)
  }

  package var match: MatchKey
  /// As the match had them when it was saved, which is what `pick` goes by.
  package var teams: Teams
  package var pick: Pick
  package var goal: Goal

  package init(_ pick: Pick, on match: MatchKey, teams: Teams, goal: Goal) {
    self.pick = pick
    // The three-way is the same bet whether or not a two-way stands beside it, which is all that its period says.
    if pick.bet.isRegulationMoneyline { self.pick.bet = pick.bet.with(period: nil) }
    if pick.selection == .draw { self.pick.bet.hasDraw = true }
    self.match = match
    self.teams = teams
    self.goal = goal
  }

  package init(_ pick: Pick, on match: MatchKey, teams: Teams, price: Price, isBelow: Bool) {
    self.init(pick, on: match, teams: teams, goal: isBelow ? .fall(to: price) : .rise(to: price))
  }

  package var price: Price? {
    switch goal {
    case .rise(let price), .fall(let price): price
    case .line(let price): price
    }
  }

  package var isBelow: Bool { if case .fall = goal { true } else { false } }
  package var isForLine: Bool { if case .line = goal { true } else { false } }

  /// The same bet under another of its row's names.
  package func moved(to match: MatchKey, isSwapped: Bool) -> PriceTarget {
    PriceTarget(pick.swapped(if: isSwapped), on: match, teams: teams.swapped(if: isSwapped), goal: goal)
  }

  /// With its player spelt as the row now has it.
  package func named(as row: Row) -> PriceTarget {
    var target = self
    target.pick.bet = row.named(pick.bet)
    return target
  }

  /// The same bet on its match as that is now listed. Nil where the id has gone to another game.
  package func following(_ present: Teams) -> PriceTarget? {
    Sides(of: present, after: teams).isSwapped.map { moved(to: match, isSwapped: $0) }
  }

  /// A sport's only moneyline is the same one before and after some book prices the draw.
  package func isOn(_ bet: Bet, in sport: Sport?) -> Bool {
    let isOnlyMoneyline = bet.isGameMoneyline && sport?.hasTwoMoneylines != true
    return isOnlyMoneyline
      ? pick.bet.isGameMoneyline : pick.bet == (bet.isRegulationMoneyline ? bet.with(period: nil) : bet)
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
        saved.following(member.fixture.teams).map {
          (saved, $0.moved(to: self[slot].key, isSwapped: member.isSwapped).named(as: self[slot]))
        }
      }
    }
  }
}

extension Bet {
  fileprivate var isRegulationMoneyline: Bool { isOnRegulation && market == .moneyline }
}

/// One book's price for a target's side.
package struct TargetOffer: Sendable {
  package let pick: Pick
  package let price: Price
  package let book: Book
  package let link: SlipLink?
  fileprivate let net: Double

  func meets(_ target: PriceTarget) -> Bool {
    switch target.goal {
    case .rise(let wanted): price >= wanted
    case .fall(let wanted): price <= wanted
    case .line(let wanted): pick.points >= target.pick.points && price >= wanted ?? price
    }
  }
}

extension Valuation {
  /// The best that may meet the target: at its line, or for one that waits for a line, that with the most points.
  func bestOffer(for target: PriceTarget) -> TargetOffer? {
    let side = target.pick.selection
    let quotes = target.isForLine ? appraisals : pricing(at: target.pick.line)?.quotes ?? []
    let offers = quotes.filter(\.canMeetTarget).compactMap { quote -> TargetOffer? in
      guard let price = quote.quote.price(of: side) else { return nil }
      let offer = TargetOffer(
        pick: Pick(side, in: bet, at: quote.quote.line), price: price, book: quote.book, link: quote.quote.links[side],
        net: price.net(of: quote.fee))
      // Some alternate has any line that one may ask for, at some price.
      let counts = !target.isForLine || !quote.quote.isAlternate || target.price != nil && offer.meets(target)
      return counts ? offer : nil
    }
    func rank(_ offer: TargetOffer) -> (Int, Double, Double) {
      (target.isForLine && offer.meets(target) ? 1 : 0, offer.pick.points, offer.net)
    }
    return offers.max { rank($0) < rank($1) }
  }

  /// The best price has then not been seen to fall: it has only gone out of sight.
  func hasOfflinePrice(above price: Price, on pick: Pick) -> Bool {
    pricing(at: pick.line)?.quotes.contains { quote in
      quote.exclusion == .offline && quote.isBettable && !quote.quote.flags.contains(.suspended)
        && quote.quote.price(of: pick.selection) ?? price > price
    } == true
  }
}

extension Appraisal {
  /// A price that is only polled, thin or one-sided is still one that the user asked to hear of.
  fileprivate var canMeetTarget: Bool {
    // A quote has one doubt, so that of a poll may hide the last two.
    guard exclusion == nil, isBettable, !quote.flags.contains(.lastTraded), !quote.isUnderround else { return false }
    return ![
      .finished, .backlog, .updating, .disputed, .ambiguous, .ghost, .contradicted, .mirrored, .old, .beforeExit,
      .frozen,
    ].contains(
      doubt)
  }
}
