import Engine
import Ledger
import TerminalKit

/// A line of text that the user is typing.
struct Prompt {
  enum Purpose {
    case filter(restoring: Filter, Cursor)
    case target(MatchKey)
    case stake, bankroll
    case moreBets([MatchKey], credits: Int)
    case settle(LedgerEntry)
    case split(Subject, venues: [String])
    case join(Subject, Subject, isSwapped: Bool)
  }

  var purpose: Purpose
  var text: String
  var complaint: String?

  var isAboutMatches: Bool {
    switch purpose {
    case .target, .moreBets, .split, .join: true
    case .filter, .stake, .bankroll, .settle: false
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
    case (.character(let character), _): if text.utf8.count < 200 { text.append(character) }
    case (.backspace, _): text = String(text.dropLast())
    case (.control("u"), _): text = ""
    case (.control("w"), _): text = String(text.trimmed.reversed().drop { $0 != " " }.reversed())
    case (.left, .target), (.backTab, .target): state.chooseOutcome(-1)
    case (.right, .target), (.tab, .target): state.chooseOutcome(1)
    case (_, .filter): if case .move(let step) = key.command { state.move(step) }
    default: break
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
    let typed = Text(
      (" " + label, Style(.blue, .bold)), (String(text.suffix(max(1, width - label.count - 3))), .plain),
      (" ", Style(.plain, .reverse)))
    let remark = Text("  \(complaint ?? advice) ", complaint == nil ? .faint : Style(.red))
    return typed + remark.fitted(to: width - typed.width, .right)
  }

  private func words(in state: DashboardState) -> (label: String, advice: String) {
    let options = state.options
    switch purpose {
    case .filter:
      let advice = text.isEmpty ? "a name, or league:nba edge>2 margin<3 is:live" : "\(state.page.rowCount) found"
      return ("/", options.query.filter.mistake?.description ?? advice)
    case .target:
      let best = state.subject?.summary.best[state.shownOutcome].map { " (now \(options.odds.text($0)))" } ?? ""
      return ("Alert on \(state.subject?.name(of: state.shownOutcome) ?? "")\(best) at: ", "←→ outcome, empty removes")
    case .moreBets(let matches, let credits):
      let count = matches.count.counting("match", plural: "matches")
      return ("Alternates and props of \(count): up to \(credits.counting("credit")). ", "Enter buys, Esc cancels")
    case .settle(let entry): return ("Result of #\(entry.id): ", LedgerEntry.Result.names.joined(separator: " "))
    case .split(_, let venues):
      return ("Split \(venues.enumerated().map { "\($0 + 1) \($1.prefix(14))" }.joined(separator: " ")): ", "or all")
    case .join(let first, let second, let isSwapped):
      let others = [second.fixture.teamA, second.fixture.teamB]
      let names = [first.fixture.teamA, others[isSwapped ? 1 : 0], first.fixture.teamB, others[isSwapped ? 0 : 1]]
        .map { Text($0).fitted(to: max(6, (state.size.width - 36) / 4)).text.trimmed }
      return ("\(names[0]) = \(names[1]), \(names[2]) = \(names[3])?", "Enter joins, Tab swaps")
    case .stake: return ("Total stake of an arbitrage: ", "now \(options.staking.stake)")
    case .bankroll: return ("Bankroll: ", "now \(options.staking.bankroll.fixed(0))")
    }
  }
}
