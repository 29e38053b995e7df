import Engine
import TerminalKit

/// Each book's changes to one bet, the newest first.
struct ChangeTable {
  private typealias Change = LineHistory.Change

  private let detail: OpenMatch
  private let outcome: Selection
  private let state: DashboardState
  /// Each with the book's last prices before it.
  private let rows: [(change: Change, before: Change?)]

  init(of detail: OpenMatch, outcome: Selection, in state: DashboardState) {
    (self.detail, self.outcome, self.state) = (detail, outcome, state)
    var latest: [Book: Change] = [:]
    var rows: [(Change, Change?)] = []
    func odds(of change: Change) -> [String] { change.prices.values.map { state.options.odds.text($0) } }
    // That a price went out of sight and came back is no change of the book's.
    for change in detail.history.changes where change.state != .stale {
      let before = latest.updateValue(change, forKey: change.book)
      if (before?.state, before?.line, before.map(odds)) != (change.state, change.line, odds(of: change)) {
        rows.append((change, before))
      }
    }
    self.rows = rows.reversed()
  }

  var count: Int { rows.count }

  func lines(from offset: Int, size: Size) -> [Text] {
    guard !rows.isEmpty, size.height > 2 else { return [] }
    let first = max(0, min(offset, count - (size.height - 2)))
    let shown = rows.dropFirst(first).prefix(size.height - 2)
    let place =
      shown.count < count ? "changes \(first + 1)-\(first + shown.count) of \(count)" : count.counting("change")
    let sides = detail.sides.map { Text(detail.title(of: $0, width: cellWidth - 1), .heading(isChosen: $0 == outcome)) }
    let heading = line(
      Text("SEEN " + state.calendar.zoneName, .heading), Text("BOOK", .heading), sides, Text("MOVE", .heading))
    return [Text.rule(Text(" \(place) ", .faint) + lead, width: size.width).fitted(to: size.width), heading]
      + shown.map(line)
  }

  private var market: Market { detail.shown.bet.market }
  private var cellWidth: Int { market.hasLine ? 13 : detail.sides.count > 2 ? 9 : 12 }

  private var lead: Text {
    guard let lead = detail.history.lastLead else { return Text() }
    let names =
      lead.books.count > 2 ? lead.books.count.counting("book") : lead.books.map(\.title).joined(separator: " and ")
    return Text(("· last move led by ", .faint), (names, .book), (", \(lead.margin.brief) ahead ", .faint))
  }

  private func line(of row: (change: Change, before: Change?)) -> Text {
    let (change, before) = row
    let cells = detail.sides.map { side -> Text in
      guard let price = change.prices[side], change.state != .withdrawn else { return Text() }
      let odds = state.options.odds.text(price)
      let line = market.hasLine ? change.line.text(in: market, for: side) : ""
      let gap = line.isEmpty ? "" : String(repeating: " ", count: max(1, 6 - odds.count))
      let hasNewLine = before.map { $0.line != change.line } == true
      return Text((line, hasNewLine ? .bold : .plain), (gap + odds, change.state.hasPrices ? .plain : .faint))
    }
    let time = Text(state.calendar.moment(at: change.time, withSeconds: true), .faint)
    return line(time, Text(change.book, within: 13), cells, move(to: change, from: before))
  }

  /// Of the chosen side, in green where it has become a better bet.
  private func move(to change: Change, from before: Change?) -> Text {
    guard change.state.hasPrices else { return Text(change.state.name, .faint) }
    guard let before, let old = before.prices[outcome], let new = change.prices[outcome] else {
      return Text(before == nil ? "first seen" : "", .faint)
    }
    guard before.line == change.line else {
      let picks = [before, change].map { Pick(outcome, in: detail.shown.bet, at: $0.line) }
      let isBetter = picks[1].points > picks[0].points
      return Text(
        "\(isBetter ? "▲" : "▼") was \(before.line.text(in: market, for: outcome))",
        Style(isBetter ? .green : .red, .bold))
    }
    let was = state.options.odds.text(old)
    guard was != state.options.odds.text(new) else { return Text(before.state.hasPrices ? "" : "back", .faint) }
    return Text("\(new > old ? "▲" : "▼") was \(was)", Style(new > old ? .green : .red))
  }

  private func line(_ time: Text, _ book: Text, _ cells: [Text], _ move: Text) -> Text {
    cells.reduce(Text(" ") + time.fitted(to: 21) + book.fitted(to: 13)) { $0 + $1.fitted(to: cellWidth, .right) }
      + Text("  ") + move
  }
}
