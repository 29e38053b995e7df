import Engine
import TerminalKit

/// The top line: the tabs, and how far the prices can be believed.
struct Header {
  private(set) var line = Text()
  private var tabs: [(tab: Tab, columns: Range<Int>)] = []

  init(_ state: DashboardState) {
    let page = state.page
    let width = state.size.width
    let worst = page.sources.max { $0.health.gravity < $1.health.gravity }
    var right = worst.map { $0.health.badge(of: $0, at: state.shownTime, isPast: !state.showsPresent) } ?? Text()
    let summary = Self.venueSummary(of: state)
    if let summary {
      right = summary
    } else if page.sources.count > 1, let worst, worst.health.gravity > .live,
      !page.sources.allSatisfy({ $0.health.state == .ended })
    {
      right.add(" \(page.sources.count { $0.health.gravity == worst.health.gravity })/\(page.sources.count)", .faint)
    }
    let label = page.sources.map(\.provenance).max()?.label
    if let label, right.width + 22 < width { right.add("  " + label, Style(.violet)) }
    if state.options.isRecording() { right.add("  REC", Style(.red, .bold)) }
    right.add(" ")

    let choices = Self.choices(of: state)
    let chosen = choices.filter(\.isChosen).reduce(Text()) { $0 + $1.text }
    let whole = choices.reduce(Text()) { $0 + $1.text }
    let shown = state.options.query.tab
    for tabs in [Tab.allCases, Tab.allCases.filter { $0 != .ledger || $0 == shown }, [shown]] {
      layOutTabs(tabs, of: state)
      if line.width + chosen.width + right.width < width { break }
    }
    // What a source has to say matters more than the usual settings.
    let detail = summary == nil ? worst.flatMap { $0.health.cause ?? $0.health.note } : nil
    let spare = max(12, min(detail?.count ?? 0, 30) + 4)
    line += line.width + whole.width + right.width + spare < width ? whole : chosen
    if let detail, detail != label, case let room = width - line.width - right.width - 4, room >= min(detail.count, 30)
    {
      right = Text(detail, .faint).fitted(to: room, .right) + Text("  ") + right
    }
    line = line.spread(right, over: width)
  }

  /// What is in force. The usual settings are named only where there is room.
  private static func choices(of state: DashboardState) -> [(text: Text, isChosen: Bool)] {
    let rules = state.page.rules
    let filter = state.options.query.filter.text
    let picked = state.pickedBooks
    let mine = state.page.books.filter { picked.contains($0.key) }.sortedForShow(mine: nil).map(\.title).joined(
      separator: ", ")
    let books =
      if picked.isEmpty { "all books" } else if rules.onlyBooks == nil {
        "all books, none mine"
      } else if mine.isEmpty || mine.count > state.size.width - 100 {
        "my \(picked.count.counting("book"))"
      } else { mine }
    let entries = [
      (books, !picked.isEmpty), ("fair: \(rules.sharp ?? rules.method.rawValue)", rules.method != .auto),
      (filter.isEmpty ? "" : "/" + filter, true),
    ]
    return entries.filter { !$0.0.isEmpty }.map { (Text((" · ", .faint), ($0, $1 ? Style(.blue) : .faint)), $1) }
  }

  /// Nil unless a bare league was named and some of its venues are up. A venue is up if all its leagues are.
  private static func venueSummary(of state: DashboardState) -> Text? {
    let sources = state.page.sources
    let others = sources.filter { !$0.source.isImplied }
    guard others.allSatisfy({ $0.health.exclusion == nil }),
      sources.contains(where: { $0.source.isImplied && $0.health.exclusion == nil })
    else { return nil }
    let venues = Dictionary(grouping: sources.filter { $0.source.league != nil }, by: \.source.venue)
    let up = venues.values.count { $0.allSatisfy { $0.health.exclusion == nil } }
    let color: Color = !state.showsPresent ? .grey : up == venues.count ? .green : .amber
    let words = "\(up) of \(venues.count.counting("venue")) \(state.showsPresent ? "live" : "were live")"
    return Text("\(up == venues.count ? "●" : "◐") \(words)", Style(color, .bold))
  }

  func tab(at column: Int) -> Tab? { tabs.first { $0.columns.contains(column) }?.tab }

  private mutating func layOutTabs(_ shown: [Tab], of state: DashboardState) {
    let page = state.page
    let query = state.options.query
    line = Text(" oddstop ", Style(.blue, .bold))
    tabs = []
    for tab in shown {
      let count =
        [
          .all: page.counts.matches, .inPlay: page.counts.inPlay, .starred: page.stars.count,
          .ledger: state.ledger.view.totals.all.open,
        ][tab]
        ?? (query.tab == .value && query.search == Search() && query.filter.isEmpty && !page.isSearching
          ? page.rowCount : page.counts.values + page.counts.arbitrages)
      let start = line.width
      line.add(" \(tab.rawValue) ", tab == query.tab ? Style(.plain, [.selected, .bold]) : .faint)
      line.add(
        tab == .ledger && count == 0 ? "" : "\(count) ",
        tab == query.tab ? Style(.plain, .selected) : count > 0 && tab == .value ? Style(.amber, .bold) : .plain)
      tabs.append((tab, start..<line.width))
    }
  }
}

extension SourceHealth {
  /// From the least to the most in need of the user's eye.
  fileprivate enum Gravity: Comparable { case live, slower, waiting, down, failed }

  fileprivate var gravity: Gravity {
    switch state {
    case .live: .live
    case .polling, .reading, .ended: .slower
    case .connecting, .syncing: .waiting
    case .reconnecting: .down
    case .failed: .failed
    }
  }

  func isExpired(at time: Instant) -> Bool { cachedAt.map { time - $0 > Self.cachedOddsLast } ?? false }

  /// Something in its words counts seconds.
  var isCounting: Bool { retryAt != nil || cachedAt != nil || lastSuccess != nil }

  func countdown(at time: Instant) -> String? {
    retryAt.map { $0 > time ? "in \(($0 + .seconds(0.999) - time).brief)" : "now" }
  }

  func word(for source: SourceState) -> String {
    switch state {
    case .ended: source.source.kind == .pipe ? "feed has ended" : "file, not live"
    case .live where source.provenance == .file || source.provenance == .replay: "connected"
    default: state.rawValue
    }
  }

  var mark: String { state == .live ? "●" : isDown || state == .ended ? "○" : "◐" }

  var color: Color {
    switch state {
    case .live, .polling: .green
    case .connecting, .syncing, .reading: .amber
    case .reconnecting, .failed: .red
    case .ended: .grey
    }
  }

  fileprivate func badge(of source: SourceState, at time: Instant, isPast: Bool) -> Text {
    var words = [state == .ended && isPast ? "file" : isPast ? "was " + word(for: source) : word(for: source)]
    if state == .reading { words += [note].compactMap { $0 } }
    if state == .polling { words += [lastSuccess.map { "\((time - $0).brief) ago" }].compactMap { $0 } }
    words += [
      countdown(at: time), cachedAt.map { "· \(isExpired(at: time) ? "expired" : "cached") \((time - $0).brief)" },
    ].compactMap { $0 }
    return Text("\(mark) \(words.joined(separator: " "))", Style(isPast && color == .green ? .grey : color, .bold))
  }
}
