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
    switch overlay {
    case .prompt(let prompt): return prompt.line(in: self)
    case .form(let form): return form.line(width: size.width)
    case .entry(let form): return form.line(width: size.width)
    case .commands(let list): return list.line(width: size.width)
    case .worth(let box): return box.line(in: self)
    case .help, nil: break
    }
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
      let lastGood = health.lastSuccess.map { "last good \(calendar.time(at: $0, withSeconds: true))  " } ?? ""
      line.add(" \(source.source.name): \(health.cause ?? "")", Style(health.isDown ? .red : .amber))
      return line.spread(Text("  " + lastGood, .faint) + Binding.hints(for: ["retry"], width: 10), over: size.width)
    }

    let query = options.query
    if screen is TableScreen || screen is GridScreen, page.hasOtherMarkets, page.selectedRow?.fixture.isField == false,
      page.rows.allSatisfy(\.summary.prices.isEmpty)
    {
      let advice =
        page.selectedRow?.hasAlternatesOrSideBets == true ? "Enter shows its other bets" : "m shows the next market"
      return line + Text(" These matches have no \(query.market) prices; \(advice).", Style(.blue))
    }
    // A third of the line is kept for the keys, and what matters most comes first in the rest.
    let room = size.width - max(size.width / 3, min(size.width / 2, 30))
    var remarks = pressingRemarks
    for remark in idleRemarks where (remarks + [remark]).reduce(line.width, { $0 + $1.width + 3 }) <= room + 3 {
      remarks.append(remark)
    }
    for (place, remark) in remarks.enumerated() { line += Text(place == 0 ? "" : " · ", .faint) + remark }
    return line.spread(Binding.hints(for: wanted, width: max(8, size.width - line.width - 4)), over: size.width)
  }

  /// What makes the rows other than they might seem.
  private var pressingRemarks: [Text] {
    let query = options.query
    let showsOneMarket = query.tab.listsGames && !(listing is SlateScreen)
    let notes: [String?] = [
      query.market != .moneyline && showsOneMarket ? query.market.rawValue : nil,
      query.sort == .start && !query.isReversed || query.tab == .value || query.tab == .ledger
        ? nil : "by \(query.sort.rawValue)\(query.isReversed ? " reversed" : "")",
      navigation.isOrderLocked ? "order locked" : nil,
      slip.legs.isEmpty ? nil : "X: \(slip.legs.count.counting("leg"))",
    ]
    return Header(self).leftOut + notes.compactMap(\.self).map { Text($0, Style(.blue)) }
      + (page.skipped > 0 ? [Text("\(page.skipped) skipped", Style(.amber))] : [])
  }

  private var idleRemarks: [Text] {
    let sources = page.sources
    if isOnTab, size.width < 110, let prop = page.selectedProp {
      return [Text(prop.fixture.billing(short: true), .faint)]
    }
    guard !sources.contains(where: \.source.isSimulated) else {
      return [Text((size.width < 100 ? "real odds: " : "demo · real odds: ", .faint), ("oddstop setup", .bold))]
    }
    let words = sources.map { $0.source.isImplied ? $0.source.league ?? "" : $0.source.name }
    let names = Text(words.distinct.joined(separator: ", "), .faint)
    let absent = Set(sources.filter { $0.source.isImplied && $0.health.isDown }.map(\.source.venue)).sorted()
    let notes = [
      size.width < 150 ? sources.compactMap(\.health.note).first : nil,
      absent.isEmpty ? nil : "no " + absent.joined(separator: ", "),
    ]
    return notes.compactMap(\.self).map { Text($0, .faint) } + [
      slatesBet ?? names.fitted(to: min(names.width, size.width / 5))
    ]
  }

  /// The one that keys act on, which no mark on the slate may show.
  private var slatesBet: Text? {
    guard screen is SlateScreen, let detail = page.detail, let offer = detail.bestOffers[shownOutcome] else {
      return nil
    }
    return Text(
      detail.fixture.withShortNames.name(of: offer.pick) + (offer.pick.bet.market == .moneyline ? " ML " : " "))
      + offer.edgeText
  }

  /// The time keys that are of use just now.
  var timeHints: [String] {
    page.replay != nil
      ? ["pause", "rewind", "forward", "faster", "slower"] : playhead != nil ? ["live", "rewind", "forward"] : []
  }
}

extension Text {
  init(hint: (String, String)) { self.init((hint.0, .heading), (" \(hint.1)  ", .faint)) }
}
