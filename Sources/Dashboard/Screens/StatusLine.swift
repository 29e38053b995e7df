import OddsCore
import TerminalKit

extension DashboardState {
  /// The bottom line: a prompt, or else the position and the most pressing of news, trouble and hints.
  func statusLine() -> Text {
    if let prompt { return line(for: prompt) }
    if let form { return form.line(width: size.width) }
    let (place, count) = listing == .ledger ? (ledgerPlace, ledger.count) : (cursor.index, page.rowCount)
    var line = Text(" \(count == 0 ? 0 : place + 1)/\(count) ", .bold)
    if let message { return line + Text(" ") + message.line }
    if let own = ownHints {
      return (screen == .table ? line : Text()).spread(
        own.reduce(Text()) { $0 + Text(($1.key, .bold), (" \($1.value)  ", .faint)) }, over: size.width)
    }
    if let joining {
      line.add(" Press J on the row that is \(joining.fixture.title) too", Style(.blue))
      return line.spread(Binding.hints(for: [.back], width: 10), over: size.width)
    }
    // The header counts the venues that are out, which is enough while another of them is not.
    let hasVenue = page.sources.contains { $0.source.isImplied && $0.health.exclusion == nil }
    let watched = page.sources.filter { !$0.source.isImplied || !hasVenue }
    if let source = watched.first(where: \.health.isDown) ?? watched.first(where: { $0.health.cause != nil }),
      page.rowCount > 0
    {
      let health = source.health
      let lastGood = health.lastSuccess.map { "last good \(CivilTime($0, in: options.zone).secondsText)  " } ?? ""
      line.add(" \(source.source.name): \(health.cause ?? "")", Style(health.isDown ? .red : .amber))
      return line.spread(Text("  " + lastGood, .faint) + Binding.hints(for: [.retry], width: 10), over: size.width)
    }

    let query = options.query
    if screen == .table, page.hasOtherMarkets, !page.rows.isEmpty, page.rows.allSatisfy(\.summary.prices.isEmpty) {
      let advice = page.selectedRow?.hasLadders == true ? "Enter shows its other bets" : "m shows the next market"
      return line + Text(" These matches have no \(query.market) prices; \(advice).", Style(.blue))
    }
    let words = page.sources.map { $0.source.isImplied ? $0.source.league ?? "" : $0.source.name }
    let names = words.indices.filter { words.firstIndex(of: words[$0]) == $0 }.map { words[$0] }.joined(separator: ", ")
    line.add(names, .faint, width: min(Text(names).width, size.width / 4))
    let notes: [String?] = [
      query.market == .moneyline || query.tab == .value ? nil : query.market.rawValue,
      query.sort == .start && !query.isReversed
        ? nil : "by \(query.sort.rawValue)\(query.isReversed ? " reversed" : "")", isOrderLocked ? "order locked" : nil,
    ]
    for note in notes.compactMap({ $0 }) { line += Text((" · ", .faint), (note, Style(.blue))) }
    let absent = Set(page.sources.filter { $0.source.isImplied && $0.health.isDown }.map(\.source.venue)).sorted()
    if !absent.isEmpty { line.add(" · no \(absent.joined(separator: ", "))", .faint) }
    if page.skipped > 0 { line += Text((" · ", .faint), ("\(page.skipped) skipped", Style(.amber))) }
    if size.width < 130, let note = page.sources.compactMap(\.health.note).first { line.add(" · \(note)", .faint) }
    return line.spread(Binding.hints(for: hintedCommands, width: size.width - line.width - 4), over: size.width)
  }

  /// For the screens that have keys of their own.
  private var ownHints: KeyValuePairs<String, String>? {
    switch screen {
    case .books: ["Space": "tick", "Backspace": "clear all", "Enter": "done"]
    case .happenings: ["Enter": "rewind to it", "Esc": "back"]
    case .alerts: ["x": "remove", "Enter": "open", "Esc": "back"]
    case .table where listing == .ledger:
      ["Enter": "open", "n": "change", "s": "settle", "x": "remove", "u": "undo", "?": "help"]
    default: nil
    }
  }

  private var hintedCommands: [Command] {
    let step = Command.playback(.step(.seconds(10)))
    let time: [Command] =
      page.replay != nil
      ? [.playback(.togglePause), step, .playback(.faster)] : playhead != nil ? [.playback(.goToEnd), step] : []
    return switch screen {
    case .table where options.query.tab == .value:
      [.help, .quit] + time + [.open, .note, .myBooks, .filter, .preview, .stake, .oddsFormat, .method, .grid, .alert]
    case .table where showsGrid:
      [.help, .quit] + time + [.market, .myBooks, .open, .grid, .filter, .oddsFormat, .preview]
    case .table:
      [.help, .quit] + time + (page.skipped > 0 ? [.log] : []) + (page.sources.count > 1 ? [.venues] : []) + [
        .move(.rows(1)), .open, .filter, .frameRate, .oddsFormat, .grid, .goTo(.value), .sort, .market, .myBooks,
        .alert, .note, .happenings,
      ]
    case .match where isChoosingBet: [.back, .help, .move(.rows(1)), .open, .line(1), .outcome(1)]
    case .match:
      [.back, .help] + time + (options.creditsForMoreBets.isEmpty ? [] : [.moreBets])
        + (page.detail?.ladder.lines.count ?? 0 > 1 ? [.line(1)] : [])
        + [.outcome(1), .method, .alert, .market, .stake, .note, .zoom(1), .oddsFormat, .quit]
    case .venues: [.back, .help, .retry, .log, .quit]
    case .log, .books, .happenings, .alerts: [.back, .help, .move(.rows(1)), .quit]
    }
  }

  private func line(for prompt: Prompt) -> Text {
    let (label, advice): (String, String)
    switch prompt.purpose {
    case .filter:
      label = "/"
      advice =
        options.query.filter.mistake?.description
        ?? (prompt.text.isEmpty ? "a name, or league:nba edge>2 margin<3 is:live" : "\(page.rowCount) found")
    case .target:
      let name =
        subject?.name(of: shownOutcome) ?? ""
      label =
        "Alert on \(name)\(subject?.summary.best[shownOutcome].map { " (now \(options.odds.text($0)))" } ?? "") at: "
      advice = "←→ outcome, empty removes"
    case .moreBets(let matches, let credits):
      label =
        "Alternates and props of \(matches.count.counting("match", plural: "matches")): up to \(credits.counting("credit")). "
      advice = "Enter buys, Esc cancels"
    case .settle(let entry):
      label = "Result of #\(entry.id): "
      advice = LedgerEntry.Result.names.joined(separator: " ")
    case .split(let row):
      let names = row.members.enumerated().map { "\($0 + 1) \(page.sources[$1.key.source].source.venue.prefix(14))" }
      label = "Split \(names.joined(separator: " ")): "
      advice = "or all"
    case .join(let first, let second, let isSwapped):
      let others =
        isSwapped ? (second.fixture.teamB, second.fixture.teamA) : (second.fixture.teamA, second.fixture.teamB)
      let room = max(6, (size.width - 36) / 4)
      let names = [first.fixture.teamA, others.0, first.fixture.teamB, others.1].map {
        Text($0).fitted(to: room).text.trimmed
      }
      label = "\(names[0]) = \(names[1]), \(names[2]) = \(names[3])?"
      advice = "Enter joins, Tab swaps"
    case .stake:
      label = "Total stake of an arbitrage: "
      advice = "now \(options.staking.stake)"
    case .bankroll:
      label = "Bankroll: "
      advice = "now \(options.staking.bankroll.fixed(0))"
    }
    let typed = Text(
      (" " + label, Style(.blue, .bold)), (String(prompt.text.suffix(max(1, size.width - label.count - 3))), .plain),
      (" ", Style(.plain, .reverse)))
    return typed
      + Text("  \(prompt.complaint ?? advice) ", prompt.complaint == nil ? .faint : Style(.red)).fitted(
        to: size.width - typed.width, .right)
  }
}
