import Engine
import Ledger
import TerminalKit

/// A line of text that the user is typing.
struct Prompt {
  enum Purpose {
    case filter(restoring: Filter, Cursor)
    case target(TargetDraft)
    case stake, bankroll
    case offer, parlayPrice
    case moreBets([MatchKey], of: Int, credits: Int)
    case settle(LedgerEntry)
    case ledgerFilter
    case split(Subject, venues: [String])
    case join(Subject, Subject, isSwapped: Bool)
  }

  var purpose: Purpose
  var text: String
  var complaint: String?

  var isAboutMatches: Bool {
    switch purpose {
    case .target, .moreBets, .split, .join: true
    case .filter, .stake, .bankroll, .settle, .ledgerFilter, .offer, .parlayPrice: false
    }
  }

  /// Returns the prompt that follows, if any.
  mutating func press(_ key: Key, in state: inout DashboardState) -> Prompt? {
    complaint = nil
    switch (key, purpose) {
    case (.escape, .filter(let filter, let place)):
      state.options.query.filter = filter
      state.navigation.goBack(to: state.options.query.tab == .value ? Cursor() : place)
      return nil
    case (.enter, _):
      do {
        try state.submit(text, for: purpose)
        return nil
      } catch { complaint = error.description }
    case (.tab, .join(let first, let second, let isSwapped)): purpose = .join(first, second, isSwapped: !isSwapped)
    case (.escape, _), (_, .moreBets), (_, .join): return nil
    case (.left, .target(let draft)), (.backTab, .target(let draft)): purpose = .target(draft.choosing(-1))
    case (.right, .target(let draft)), (.tab, .target(let draft)): purpose = .target(draft.choosing(1))
    case (_, .filter): if !text.edit(by: key), case .move(let step) = key.command { state.move(step) }
    default: text.edit(by: key)
    }
    if case .filter = purpose, text != state.options.query.filter.text {
      state.changeRows { $0.filter = Filter(text) }
      state.navigation.movedAt = state.now
    }
    return self
  }

  func line(in state: DashboardState) -> Text {
    let width = state.size.width
    let (label, advice) = words(in: state)
    let typed = Text(typed: text, after: label, width: width)
    let remark = Text("  \(complaint ?? advice) ", complaint == nil ? .faint : Style(.red))
    return typed + remark.fitted(to: width - typed.width, .right)
  }

  private func words(in state: DashboardState) -> (label: String, advice: String) {
    let options = state.options
    switch purpose {
    case .filter:
      let example = options.query.tab == .props ? "a player, a stat or a team" : "a name, or league:nba edge>2 is:live"
      let found = state.page.findsPlayers ? "Enter shows the props" : "\(state.page.rowCount) found"
      let advice = text.isEmpty ? example : found
      return ("/", options.query.filter.mistake?.description ?? advice)
    case .target(let draft): return draft.words(in: state)
    case .moreBets(let matches, let wanted, let credits):
      let count = (matches.count < wanted ? "\(matches.count) of " : "") + wanted.counting("match", plural: "matches")
      return (
        "Alternates and props of \(count): up to \(credits.counting("credit")). ",
        state.size.width < 100 ? "Enter buys" : "Enter buys, Esc cancels"
      )
    case .settle(let entry): return ("Result of #\(entry.id): ", Settlement.advice(for: entry))
    case .ledgerFilter: return ("/", "a name, or book:dk tag:promo result:open month:2030-05")
    case .split(_, let venues):
      return ("Split \(venues.enumerated().map { "\($0 + 1) \($1.prefix(14))" }.joined(separator: " ")): ", "or all")
    case .join(let first, let second, let isSwapped):
      let others = [second.fixture.teamA, second.fixture.teamB]
      let names = [first.fixture.teamA, others[isSwapped ? 1 : 0], first.fixture.teamB, others[isSwapped ? 0 : 1]]
        .map { Text($0).fitted(to: max(6, (state.size.width - 36) / 4)).text.trimmed }
      return ("\(names[0]) = \(names[1]), \(names[2]) = \(names[3])?", "Enter joins, Tab swaps")
    case .stake: return ("Total stake of an arbitrage: ", "now \(options.staking.stake)")
    case .offer:
      let example = "as 50% dk max 25, free 100 fd, refund 200 mgm min -200"
      guard !text.trimmed.isEmpty else {
        return (
          "Offer: ", options.promotion.isEmpty ? example : "empty ends the \(options.promotion.title(in: options.odds))"
        )
      }
      do {
        return (
          "Offer: ", try Promotion(typed: text, among: state.page.books, odds: options.odds).title(in: options.odds)
        )
      } catch { return ("Offer: ", error.description) }
    case .parlayPrice: return ("The parlay's price, before any boost: ", "empty for the books' own")
    case .bankroll: return ("Bankroll: ", "now \(options.staking.bankroll.fixed(0))")
    }
  }
}

extension String {
  /// Returns whether the key is one that edits a line.
  @discardableResult
  mutating func edit(by key: Key) -> Bool {
    switch key {
    case .character(let character): if utf8.count < 200 { append(character) }
    case .backspace: self = String(dropLast())
    case .control("u"): self = ""
    case .control("w"): self = String(trimmed.reversed().drop { $0 != " " }.reversed())
    default: return false
    }
    return true
  }
}

extension Text {
  /// With a cursor at its end, which stays in view.
  init(typed: String, after label: String, width: Int) {
    self.init(
      (" " + label, .heading), (String(typed.suffix(max(1, width - label.count - 3))), .plain),
      (" ", Style(.plain, .reverse)))
  }
}
