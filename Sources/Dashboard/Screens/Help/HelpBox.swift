import TerminalKit

/// The keys by job, and then what the screen's marks and words mean, in as many columns as fit.
struct HelpBox {
  private static let columnWidth = 37, gap = 2

  private static let marks: [(String, Style, String)] = [
    ("◆", .signal, "value: a bet worth making"), ("◇", .faint, "the price that EDGE is of"),
    ("ARB", .signal, "arbitrage: wins either way"), ("▲ ▼", Style(.green), "has just got better, worse"),
    ("»", Style(.violet), "steam: books move as one"), ("~", .faint, "priced from other lines"),
    ("?", .faint, "in doubt; Enter says why"), ("×", .faint, "out of date, or suspended"),
    ("* !", .signal, "starred; has an alert"),
  ]

  private static let words = [
    ("FAIR", "the other books' price, no vig"), ("EDGE", "expected profit, by FAIR"),
    ("MARGIN", "the vig at the best prices"), ("OPEN", "the first line or price seen"),
    ("MOVE", "how the market has gone since"), ("LEAD", "seconds a book moves ahead"),
    ("CLV", "edge by the closing price"),
  ]

  private static let filters = [
    "bills   player:allen   book:dk,fd", "league:nfl,ncaaf   day:today", "edge>2   line>=4   is:live   -is:arb",
  ]

  private let lines: [Text]
  private let room: Int

  init(size: Size) {
    let keys = Binding.groups.map { group in
      Self.section(group.title, group.bindings.map { ($0.label, .heading, $0.help) })
    }
    let legend = [
      Self.section("Marks", Self.marks), Self.section("Words", Self.words.map { ($0, .bold, $1) }),
      [Text("Filters", Style(.violet, .bold))] + Self.filters.map { Text($0) },
    ]
    let count = max(1, min(4, (size.width - 4 + Self.gap) / (Self.columnWidth + Self.gap)))
    // Each goes under the shortest column, so that the first jobs are at the top.
    var columns = [[Text]](repeating: [], count: count)
    for section in keys + legend {
      let shortest = columns.indices.min { columns[$0].count < columns[$1].count } ?? 0
      columns[shortest] += (columns[shortest].isEmpty ? [] : [Text()]) + section
    }
    let height = columns.map(\.count).max() ?? 0
    lines = columns.enumerated().reduce([]) { left, column in
      left.beside(column.element, at: column.offset * (Self.columnWidth + Self.gap), height: height)
    }
    room = height <= size.height - 2 ? height : max(1, size.height - 3)
  }

  private var hiddenLines: Int { lines.count - room }

  /// Nil where the key closes the help, as any does that cannot scroll it.
  func scroll(from offset: Int, by key: Key) -> Int? {
    guard hiddenLines > 0, case .move(let move) = key.command else { return nil }
    return move.place(from: offset, to: hiddenLines, page: room)
  }

  func lines(from offset: Int) -> [Text] {
    let first = min(offset, hiddenLines)
    let width = lines.map(\.width).max() ?? 0
    let more = Text(first < hiddenLines ? "↓ more" : "↑ more", .heading)
      .spread(Text(hint: (":", "finds a command")) + Text(hint: ("q", "quits")), over: width)
    return lines.dropFirst(first).prefix(room) + (hiddenLines == 0 ? [] : [more])
  }

  private static func section(_ title: String, _ entries: [(term: String, style: Style, meaning: String)]) -> [Text] {
    let width = max(3, entries.map { Text($0.term).width }.max() ?? 0) + 1
    return [Text(title, Style(.violet, .bold))]
      + entries.map { (Text($0.term, $0.style).fitted(to: width) + Text($0.meaning)).fitted(to: columnWidth) }
  }
}
