import Engine
import TerminalKit

/// The top line: the tabs, and how far the prices can be believed.
struct Header {
  /// From the roomiest way to write the tabs to the tightest.
  private enum Fit: CaseIterable, Comparable { case numbered, plain, noZeros, unbranded, brief, tight, one }

  private(set) var line = Text()
  /// What is in force and has no room here, for the status line.
  private(set) var leftOut: [Text] = []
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
    if let label, right.width + 22 < width { right.add((width < 100 ? " " : "  ") + label, Style(.violet)) }
    if state.options.isRecording() { right.add("  REC", Style(.red, .bold)) }
    right.add(" ")

    let choices = Self.choices(of: state)
    func joined(_ texts: [Text]) -> Text { texts.reduce(Text()) { $0 + Text(" · ", .faint) + $1 } }
    var chosen = choices.filter(\.isChosen).map(\.text)
    let whole = joined(choices.map(\.text))
    func fit(beside other: Int) -> Fit? { Fit.allCases.first { Self.tabs($0, of: state).line.width + other < width } }
    // The tabs come before them.
    if fit(beside: joined(chosen).width + right.width) ?? .one > .unbranded { leftOut = exchange(&chosen, with: []) }
    // What a source has to say matters more than the tabs' numbers and the usual settings.
    let detail = summary == nil ? worst.flatMap { $0.health.cause ?? $0.health.note } : nil
    let fitting = fit(beside: joined(chosen).width + right.width) ?? .one
    (line, tabs) = Self.tabs(detail == nil ? fitting : max(fitting, .plain), of: state)
    let spare = max(12, min(detail?.count ?? 0, 30) + 4)
    line += line.width + whole.width + right.width + spare < width ? whole : joined(chosen)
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
    let mine = state.page.books.filter { picked.contains($0.key) }.sortedByName.map(\.title).joined(
      separator: ", ")
    let books =
      if picked.isEmpty { "all books" } else if rules.onlyBooks == nil {
        "all books, none mine"
      } else if mine.isEmpty || mine.count > state.size.width - 100 {
        "my \(picked.count.counting("book"))"
      } else { mine }
    let entries = [
      (books, !picked.isEmpty),
      ("fair: \(rules.sharp.map { Book($0).title } ?? rules.method.rawValue)", rules.method != .auto),
      (filter.isEmpty ? "" : "/" + filter, true),
    ]
    return entries.filter { !$0.0.isEmpty }.map { (Text($0, $1 ? Style(.blue) : .faint), $1) }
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

  private static func tabs(_ fit: Fit, of state: DashboardState) -> (
    line: Text, tabs: [(tab: Tab, columns: Range<Int>)]
  ) {
    let shown = state.options.query.tab
    var line = Text(fit < .unbranded ? " oddstop " : "", .heading)
    var tabs: [(tab: Tab, columns: Range<Int>)] = []
    for tab in fit == .one ? [shown] : state.tabs {
      let start = line.width
      let count = count(on: tab, of: state).flatMap { $0 == 0 && fit >= .noZeros && tab != shown ? nil : $0 }
      var text = Text(" ")
      let counts = state.page.counts
      let name = tab == .futures && counts.races > 0 && counts.races == counts.fields ? "Races" : tab.rawValue
      if fit == .numbered { text.add(String(Array("¹²³⁴⁵⁶⁷")[tab.number - 1]) + " ", Style(.blue)) }
      text.add(
        fit >= .brief ? [.inPlay: "Live", .starred: "*"][tab] ?? name : name,
        tab == shown ? .bold : .faint)
      if let count { text.add(" \(count)", count > 0 && tab == .value ? .signal : .plain) }
      line += (text + Text(fit < .tight && tab != state.tabs.last || tab == shown ? " " : "")).selected(
        if: tab == shown)
      tabs.append((tab, start..<line.width))
    }
    return (line, tabs)
  }

  private static func count(on tab: Tab, of state: DashboardState) -> Int? {
    let (page, query) = (state.page, state.options.query)
    let listsAllBets = query.tab == .value && query.search == Search() && query.filter.isEmpty && !page.isSearching
    return switch tab {
    case .all: page.counts.matches
    case .inPlay: page.counts.inPlay
    case .starred: page.stars.count
    case .value: listsAllBets ? page.rowCount - page.nearCount : page.counts.values + page.counts.arbitrages
    case .ledger: state.ledger.view.openCount > 0 ? state.ledger.view.openCount : nil
    case .props: nil
    case .futures: page.counts.fields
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
