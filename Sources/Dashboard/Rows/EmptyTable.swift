import Engine
import TerminalKit

/// A title and paragraphs of advice, centred.
struct Notice {
  private let title: Text
  private let advice: [String]

  init(_ title: String, _ advice: String?..., color: Color = .plain) {
    self.title = Text(title, Style(color, .bold))
    self.advice = advice.compactMap { $0 }
  }

  func lines(width: Int) -> [Text] {
    let lines = [title, Text()] + advice.flatMap { Text.wrapping($0, .faint, to: min(width - 2, 72)) }
    return lines.map { $0.fitted(to: width, .center) }
  }
}

extension DashboardState {
  /// What stands in for a table with no rows: why there are none, and what to do about it.
  var emptyTable: [Text] {
    let lines = (page.counts.matches > 0 ? whyNoRows : whyNoMatches).lines(width: layout.listWidth)
    return [].filled(to: (layout.rows.count - lines.count) * 2 / 5) + lines
  }

  private var whyNoRows: Notice {
    let query = options.query
    if page.isSearching { return Notice("Searching…") }
    guard query.filter.isEmpty else {
      let noun = [.value: "bet", .props: "prop", .futures: "field"][query.tab] ?? "match"
      return Notice(
        "No \(noun) for \(query.filter.text.quoted)", "Esc clears the filter.",
        query.tab == .value ? nil : howToBuyProps)
    }
    return switch query.tab {
    case .starred: Notice("No starred matches", "Press * on a match to keep it here.")
    case .value: whyNoBets
    case .props:
      Notice(
        "No props yet", howToBuyProps ?? "These sources have sent none. The Odds API has most; `oddstop setup` adds it."
      )
    case .futures:
      Notice("No futures or races", "--futures asks the venues for their titles, and a Betfair file has races.")
    case .inPlay, .all, .ledger: Notice("Nothing is in play", "Tab shows the other matches.")
    }
  }

  private var howToBuyProps: String? {
    options.creditsForMoreBets.values.max().map {
      "The Odds API sells props by the game, for up to \($0.counting("credit")) each. Press x to buy them."
    }
  }

  private var whyNoBets: Notice {
    let hold = page.rules.largestHold.percent()
    let (title, rule) =
      switch BetMode(options.query.search) {
      case .value:
        ("No value or arbitrage", "No price has another book's to be measured against. Both must be up to date.")
      case .middles: ("No middles", "A middle is both sides of a spread or total, at two books a point or more apart.")
      case .offer:
        (
          "Nothing for this offer",
          "It takes a firm price at its book and its least odds, and other books to judge that."
        )
      case .hedges: ("Nothing to hedge", "It takes a firm price at the offer's book, and the other side at another.")
      case .lays:
        ("Nothing to back and lay", "It takes a book's price and an exchange's lay price for the same bet.")
      case .holds:
        ("No low holds", "A low hold is every side of a bet, at two books that together keep \(hold) or less.")
      }
    return Notice("\(title)\(page.rules.onlyBooks == nil ? "" : " at your books") just now", rule)
  }

  private var whyNoMatches: Notice {
    let venues = page.sources.filter(\.source.isImplied)
    if venues.contains(where: { $0.health.exclusion == nil }) {
      return Notice("No games just now", "The league may be out of season. V shows what each venue has said.")
    }
    if venues.contains(where: { !$0.health.isDown }) {
      return Notice("Asking \(venues.count.counting("venue"))…", "The first to answer fills the screen.")
    }
    if let source = page.sources.first(where: \.health.isDown) {
      let retry = source.health.countdown(at: shownTime).map { "Trying again \($0). " } ?? ""
      let keys = "Press r to retry, e for the log or q to quit."
      return Notice("Could not load \(source.source.name)", source.health.cause, retry + keys, color: .red)
    }
    if let source = page.sources.first(where: { $0.health.exclusion != nil || $0.health.state == .reading }) {
      return Notice("Loading \(source.source.name)…", source.health.note ?? "Matches and odds are on their way.")
    }
    if page.sources.allSatisfy({ $0.health.state == .ended }) { return Notice("No matches", "The source holds none.") }
    return Notice("No matches", "The source has sent none so far. They will appear here as they come.")
  }
}
