import Engine
import TerminalKit

extension FieldPage {
  /// Its title, and as many of its facts as fit. Nil leaves none out.
  func heading(calendar: Calendar, width: Int?) -> Text {
    let place = Text(self.place.count > 1 ? "  \(self.place.index + 1) of \(self.place.count) " : "", Style(.blue))
    var line = Text((isStarred ? "*" : " ", .signal), (fixture.title, .bold))
    for fact in facts(calendar: calendar) where line.width + 3 + fact.width + place.width <= width ?? .max {
      line += Text(" · ", .faint) + fact
    }
    return width.map { line.spread(place, over: $0) } ?? line
  }

  /// The most pressing first.
  private func facts(calendar: Calendar) -> [Text] {
    let field = fixture.field ?? .empty
    let state: Text? =
      if let stoppage = fixture.stoppage, !fixture.isOver || stoppage == .cancelled {
        Text(stoppage.rawValue, Style(.amber))
      } else if fixture.status == .live {
        Text("● in play", Style(.green))
      } else {
        fixture.isOver ? Text("finished", .faint) : nil
      }
    let arbitrage = arbitrage.map { row in
      let size = row.figure.percent(2, signed: true)
      return row.isUnconfirmed ? Text("unconfirmed " + size, .faint) : Text(" ARB \(size) ", .badge)
    }
    // What keeps every price on screen from being firm.
    let hindrances = Set(rows.filter { $0.runner.status == .active }.compactMap { $0.offers[.yes] }.map(\.hindrance))
    let word = hindrances.count == 1 && fixture.stoppage == nil ? hindrances.first ?? nil : nil
    let hindrance = word.map { Text($0 == Doubt.traded.word ? "last traded" : $0, Style(.amber)) }
    let notes: [String?] = [
      field.settles.map { "settles " + calendar.date(at: $0) }
        ?? "\(calendar.text(for: fixture)) \(calendar.zone.name(at: fixture.start))",
      contents.books.count == 1 && contents.books[0] != .unnamed ? "at " + contents.books[0].title : nil,
      fixture.runnersIn.counting("runner") + (field.winners.flatMap { $0 > 1 ? ", \($0) places" : nil } ?? ""),
      margin.map { "margin " + $0.percent() }
        ?? (isWhole || fixture.isOver || field.isEachWay ? nil : "may not be all"),
      traded.map { $0.text + " traded" }, members.isEmpty ? nil : members.count.counting("venue"),
    ]
    return [state, hindrance, arbitrage].compactMap(\.self) + notes.compactMap(\.self).map { Text($0, .faint) }
  }
}
