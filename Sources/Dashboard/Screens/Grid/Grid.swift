import Engine
import TerminalKit

/// Games down and books across, with a line for each side of a game.
struct Grid: Equatable {
  /// All that decides how one game looks.
  struct Look: Equatable {
    let row: Page.Row
    /// For each book on show.
    let movements: [BySelection<Movement>]
  }

  private static let scoreWidth = 4, clockWidth = 11

  let format: TableFormat
  let books: [Book]
  let hiddenBefore, hiddenAfter: Int
  private let myBooks: Set<String>
  private let outcomes: [Selection]
  private let showsPlay: Bool
  /// The most that a book's name may take.
  private let titleWidth: Int
  private let width, startWidth, nameWidth, lineWidth, priceWidth, cellWidth: Int

  /// `all` is in the order of the columns, of which the first `offset` are scrolled away.
  init(_ state: DashboardState, format: TableFormat, books all: [Book], offset: Int) {
    self.format = format
    myBooks = state.page.rules.onlyBooks ?? []
    outcomes = format.market.selections(withDraw: state.layout.shape.rowHeight == 3)
    width = state.size.width
    showsPlay = state.options.query.tab == .inPlay
    startWidth = showsPlay ? Self.clockWidth : width < 110 ? 0 : format.room.start + 1
    nameWidth = min(format.room.name + 2, max(10, width / 6)) + 1
    lineWidth = format.market.hasLine ? format.room.line + 1 : 0
    priceWidth = format.room.price + 1
    cellWidth = lineWidth + priceWidth + 1
    var room = width - 2 - startWidth - nameWidth - (showsPlay ? Self.scoreWidth : 0) - 2 * cellWidth - 2
    titleWidth = showsPlay ? min(10, max(4, room / max(1, all.count) - 2)) : 10
    hiddenBefore = min(offset, max(0, all.count - 1))
    books = all.dropFirst(hiddenBefore).prefix { [cellWidth, titleWidth] book in
      room -= Self.width(of: book, within: titleWidth, atLeast: cellWidth)
      return room >= 0
    }
    hiddenAfter = all.count - hiddenBefore - books.count
  }

  private static func width(of book: Book, within titleWidth: Int, atLeast least: Int) -> Int {
    max(least, min(Text(book.title(within: titleWidth)).width, titleWidth) + 2)
  }

  private func width(of book: Book) -> Int { Self.width(of: book, within: titleWidth, atLeast: cellWidth) }

  var titles: Text {
    let style = Style.heading
    var line = Text("  ")
    line.add(showsPlay ? "CLOCK" : "START", style, width: startWidth)
    line.add(format.market.rawValue.uppercased(), style, width: nameWidth)
    if showsPlay { line.add("PTS ", style, width: Self.scoreWidth, .right) }
    for title in ["BEST ", "FAIR "] { line.add(title, style, width: cellWidth, .right) }
    line.add(hiddenBefore > 0 ? "◀" : "│", hiddenBefore > 0 ? Style(.blue, .bold) : .faint)
    for book in books {
      let title = Text(
        book == .unnamed ? "(unnamed)" : book.title(within: titleWidth),
        myBooks.isEmpty || myBooks.contains(book.key) ? Style(.teal, .bold) : .faint)
      line += Text(" ") + title.fitted(to: width(of: book) - 2, .right) + Text(" ")
    }
    return line.spread(Text(hiddenAfter > 0 ? "▶" : "", Style(.blue, .bold)), over: width)
  }

  func lines(_ look: Look) -> [Text] {
    let teams = look.row.fixture.billedSides + [.draw]
    return outcomes.indices.map { place in
      let outcome = format.market == .total ? outcomes[place] : teams[place]
      var line = lead(of: look.row, team: teams[place], outcome: outcome, place: place)
      for (book, movements) in zip(books, look.movements) {
        line += cell(look.row.grid?.cells[book], outcome: outcome, movement: movements[outcome]).fitted(
          to: width(of: book), .right)
      }
      line = line.fitted(to: width)
      // A rule under each game, which takes no line of its own.
      if place == outcomes.count - 1 { line.restyle { $0.attributes.insert(.underline) } }
      return line
    }
  }

  private func lead(of row: Page.Row, team: Selection, outcome: Selection, place: Int) -> Text {
    let fixture = row.fixture
    var line = Text(
      (place == 0 && row.hasTarget ? "!" : " ", Style(.blue, .bold)),
      (place == 0 && row.isStarred ? "*" : " ", .signal))
    if startWidth > 0 {
      let text =
        place > 0
        ? Text(place == 1 ? fixture.league ?? "" : "", .faint)
        : showsPlay ? clock(of: row) : Column.start(fixture, result: fixture.billedResult, format.calendar)
      line += text.fitted(to: startWidth - 1) + Text(" ")
    }
    let isVoid = outcome == .draw && !row.summary.bet.hasDraw
    let name = (place == 1 && team == .teamA ? "@ " : "") + format.name(of: team, in: fixture)
    line += Text(name: isVoid ? "" : name, team == .draw ? .faint : .plain, width: nameWidth - 1) + Text(" ")
    if showsPlay { line.add(points(of: team, in: fixture) + " ", .bold, width: Self.scoreWidth, .right) }
    if let best = row.grid?.best[outcome] {
      line +=
        offer(best.line, best.price, outcome: outcome, style: row.summary.doubt == nil ? .bold : .faint) + Text(" ")
    } else {
      line.add(place == 0 ? row.summary.exclusion?.name ?? "" : "", .faint, width: cellWidth, .right)
    }
    let fair = row.grid?.fair[outcome].map {
      offer(row.summary.line, $0, outcome: outcome, style: Style(.blue)) + Text(" ")
    }
    return line + (fair ?? Text()).fitted(to: cellWidth) + Text("│", .faint)
  }

  /// A score that is not a plain one, such as tennis's, stands in for the clock. With its source down, that has stopped.
  private func clock(of row: Page.Row) -> Text {
    let fixture = row.fixture
    if let stoppage = fixture.stoppage { return Text(stoppage.rawValue, Style(.amber)) }
    let odd = fixture.score.flatMap { Score($0) == nil ? fixture.billedResult : nil }
    let isStopped = [.offline, .cached].contains(row.summary.exclusion)
    return Text(odd ?? fixture.clock ?? "in play", isStopped ? .faint : Style(.green))
  }

  private func points(of team: Selection, in fixture: Fixture) -> String {
    guard let score = fixture.score.flatMap(Score.init), team != .draw else { return "" }
    return String(team == .teamA ? score.teamA : score.teamB)
  }

  private func cell(_ cell: GridRow.Cell?, outcome: Selection, movement: Movement?) -> Text {
    guard let cell, let price = cell.prices[outcome] else { return Text() }
    guard cell.isUsable else { return offer(cell.line, price, outcome: outcome, style: .faint) + Text("×", .faint) }
    let isBest = cell.best.contains(outcome)
    var style = Style(cell.value.contains(outcome) ? .amber : isBest ? .green : cell.isOld ? .grey : .plain)
    if isBest { style.attributes = cell.isOld ? .reverse : [.bold, .reverse] }
    guard let movement else {
      return offer(cell.line, price, outcome: outcome, style: style, link: cell.links[outcome])
        + Text(cell.value.contains(outcome) ? "◆" : " ", Style(.amber))
    }
    let color: Color = movement.isUp ? .green : .red
    return offer(
      cell.line, price, outcome: outcome, style: movement.isFlashing ? Style(color, isBest ? .bold : .reverse) : style,
      link: cell.links[outcome])
      + Text(movement.isUp ? "▲" : "▼", Style(color))
  }

  /// A price that was cut short would be another price.
  private func offer(_ line: Line, _ price: Price, outcome: Selection, style: Style, link: SlipLink? = nil) -> Text {
    let parts = [(line.text(in: format.market, for: outcome), lineWidth), (format.odds.text(price), priceWidth)]
    let words = parts.filter { $0.1 > 0 }.map { text, width in
      text.count >= width
        ? " " + String(repeating: "#", count: width - 1) : String(repeating: " ", count: width - text.count) + text
    }.joined()
    let indent = words.prefix { $0 == " " }
    return Text(String(indent)) + Text(String(words.dropFirst(indent.count)), style).linked(to: link)
  }
}
