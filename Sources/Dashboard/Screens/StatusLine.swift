import OddsCore
import TerminalKit

extension DashboardState {
  /// The bottom line: a prompt, or else the position and the most pressing of news, trouble and hints.
  func statusLine() -> Text {
    if let prompt { return line(for: prompt) }
    var line = Text(" \(page.rowCount == 0 ? 0 : cursor.index + 1)/\(page.rowCount) ", .bold)
    if let message { return line + Text(" ") + message.line }
    if let source = page.sources.first(where: \.health.isDown) ?? page.sources.first(where: { $0.health.cause != nil }),
      !page.rows.isEmpty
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
    let names = page.sources.map(\.source.name).joined(separator: ", ")
    line.add(names, .faint, width: min(Text(names).width, size.width / 4))
    let notes: [String?] = [
      query.filter.text.isEmpty ? nil : "/" + query.filter.text,
      query.market == .moneyline ? nil : query.market.rawValue, devig.flatMap { $0 == .auto ? nil : $0.rawValue },
      query.sort == .start && !query.isReversed
        ? nil : "by \(query.sort.rawValue)\(query.isReversed ? " reversed" : "")", isOrderLocked ? "order locked" : nil,
    ]
    for note in notes.compactMap({ $0 }) { line += Text((" · ", .faint), (note, Style(.blue))) }
    if page.skipped > 0 { line += Text((" · ", .faint), ("\(page.skipped) skipped", Style(.amber))) }
    if size.width < 130, let note = page.sources.compactMap(\.health.note).first { line.add(" · \(note)", .faint) }
    return line.spread(Binding.hints(for: hintedCommands, width: size.width - line.width - 4), over: size.width)
  }

  private var hintedCommands: [Command] {
    let step = Command.playback(.step(.seconds(10)))
    let time: [Command] =
      page.replay != nil
      ? [.playback(.togglePause), step, .playback(.faster)] : playhead != nil ? [.playback(.goToEnd), step] : []
    return switch screen {
    case .table:
      [.help, .quit] + time + (page.skipped > 0 ? [.log] : []) + [
        .move(.rows(1)), .open, .filter, .frameRate, .oddsFormat, .sort, .market, .alert,
      ]
    case .match where isChoosingBet: [.back, .help, .move(.rows(1)), .open, .line(1), .outcome(1)]
    case .match:
      [.back, .help] + time + (options.creditsForMoreBets.isEmpty ? [] : [.moreBets])
        + (page.detail?.ladder.lines.count ?? 0 > 1 ? [.line(1)] : [])
        + [.outcome(1), .method, .alert, .market, .stake, .zoom(1), .oddsFormat, .quit]
    case .log: [.back, .help, .move(.rows(1)), .quit]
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
    case .stake:
      label = "Total stake of an arbitrage: "
      advice = "now \(options.stake)"
    case .bankroll:
      label = "Bankroll: "
      advice = "now \(options.bankroll.fixed(0))"
    }
    let typed = Text(
      (" " + label, Style(.blue, .bold)), (String(prompt.text.suffix(max(1, size.width - label.count - 3))), .plain),
      (" ", Style(.plain, .reverse)))
    return typed
      + Text("  \(prompt.complaint ?? advice) ", prompt.complaint == nil ? .faint : Style(.red)).fitted(
        to: size.width - typed.width, .right)
  }
}
