import OddsModel
import TerminalKit

/// The keys that a screen wants named in the status line.
enum Hints {
  /// The hints of `Binding.all`, the most wanted first.
  case shared([String])
  /// Keys that only this screen has, which no news of the sources may push out.
  case own(KeyValuePairs<String, String>)
}

extension DashboardState {
  /// The bottom line: a prompt, or else the position and the most pressing of news, trouble and hints.
  func statusLine() -> Text {
    if case .prompt(let prompt) = overlay { return prompt.line(in: self) }
    if case .form(let form) = overlay { return form.line(width: size.width) }
    let (place, count) = listing == nil ? (ledger.entries.place, ledger.view.count) : (page.cursor.index, page.rowCount)
    let position = Text(" \(count == 0 ? 0 : place + 1)/\(count) ", .bold)
    if let message { return position + Text(" ") + message.line }
    switch screen.hints(in: self) {
    case .shared(let wanted): return status(after: position, hinting: wanted)
    case .own(let keys):
      let hints = keys.reduce(Text()) { $0 + Text(hint: $1) }
      return (isOnTab ? position : Text()).spread(hints, over: size.width)
    }
  }

  private func status(after position: Text, hinting wanted: [String]) -> Text {
    var line = position
    if let joining {
      line.add(" Press J on the row that is \(joining.fixture.title) too", Style(.blue))
      return line.spread(Binding.hints(for: ["back"], width: 10), over: size.width)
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
      return line.spread(Text("  " + lastGood, .faint) + Binding.hints(for: ["retry"], width: 10), over: size.width)
    }

    let query = options.query
    if isOnTab, page.hasOtherMarkets, !page.rows.isEmpty, page.rows.allSatisfy(\.summary.prices.isEmpty) {
      let advice =
        page.selectedRow?.hasAlternatesOrSideBets == true ? "Enter shows its other bets" : "m shows the next market"
      return line + Text(" These matches have no \(query.market) prices; \(advice).", Style(.blue))
    }
    let words = page.sources.map { $0.source.isImplied ? $0.source.league ?? "" : $0.source.name }
    let names = words.indices.filter { words.firstIndex(of: words[$0]) == $0 }.map { words[$0] }.joined(separator: ", ")
    line.add(names, .faint, width: min(Text(names).width, size.width / 4))
    let notes: [String?] = [
      query.market == .moneyline || query.tab == .value ? nil : query.market.rawValue,
      query.sort == .start && !query.isReversed
        ? nil : "by \(query.sort.rawValue)\(query.isReversed ? " reversed" : "")",
      navigation.isOrderLocked ? "order locked" : nil,
    ]
    for note in notes.compactMap({ $0 }) { line += Text((" · ", .faint), (note, Style(.blue))) }
    let absent = Set(page.sources.filter { $0.source.isImplied && $0.health.isDown }.map(\.source.venue)).sorted()
    if !absent.isEmpty { line.add(" · no \(absent.joined(separator: ", "))", .faint) }
    if page.skipped > 0 { line += Text((" · ", .faint), ("\(page.skipped) skipped", Style(.amber))) }
    if size.width < 130, let note = page.sources.compactMap(\.health.note).first { line.add(" · \(note)", .faint) }
    return line.spread(Binding.hints(for: wanted, width: size.width - line.width - 4), over: size.width)
  }

  /// The time keys that are of use just now.
  var timeHints: [String] {
    page.replay != nil ? ["pause", "step", "speed"] : playhead != nil ? ["live", "step"] : []
  }
}

extension Text {
  init(hint: (String, String)) { self.init((hint.0, .bold), (" \(hint.1)  ", .faint)) }
}
