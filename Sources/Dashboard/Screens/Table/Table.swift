import Engine
import TerminalKit

/// The columns that fit a width, and the lines that they make.
struct Table {
  let format: TableFormat
  let width: Int
  private var columns: [Column]
  private var gap = 1

  init(_ format: TableFormat, width: Int) {
    self.format = format
    self.width = width
    columns = Column.all(format).filter { $0.width > 0 }
    dropWhatDoesNotFit()
    shareOutRoom()
  }

  private var usedWidth: Int { columns.reduce(0) { $0 + $1.width + gap } }

  private mutating func dropWhatDoesNotFit() {
    // Whole names matter more than the columns that only a wide screen gains.
    let forNames = 2 * (format.room.name - 12)
    while let least = columns.map(\.priority).max(), least != .essential {
      let kept = least > .trend ? forNames : least == .trend ? max(0, forNames - 8) : 0
      guard usedWidth + kept > width else { return }
      columns.removeAll { $0.priority == least }
    }
  }

  /// A cell at a time: the names get the first of it, then the trend, then the gaps between columns.
  private mutating func shareOutRoom() {
    let flexible = columns.indices.filter { columns[$0].widest > 0 }
    for round in 0..<30 {
      if round == 8, usedWidth + columns.count <= width { gap = 2 }
      for index in flexible where usedWidth > width && columns[index].width > 1 { columns[index].width -= 1 }
      for index in flexible where usedWidth < width && columns[index].width < columns[index].widest {
        if columns[index].priority == .essential || round > 4 { columns[index].width += 1 }
      }
    }
  }

  var titles: Text {
    line { column in
      let isSorted = column.sort == format.sort && (format.sort != .start || format.isReversed)
      let title = column.title.count > column.width ? String(column.title.prefix { $0 != " " }) : column.title
      return Text(title, .heading(isChosen: isSorted))
    }
  }

  func line(_ look: RowLook) -> Text {
    var line = line { $0.cell(look, $0.width) }
    // On a narrow screen there is no room for the reason, but the whole row is faint.
    if look.row.summary.exclusion != nil { line.restyle { $0 = .faint } }
    return line
  }

  private func line(cell: (Column) -> Text) -> Text {
    let space = Text().fitted(to: gap)
    return columns.reduce(into: Text()) { $0 += cell($1).fitted(to: $1.width, $1.alignment) + space }.fitted(to: width)
  }
}

/// The table of `oddstop print`, as plain text in which nothing is cut short.
package func printedTable(_ rows: [Page.Row], options: ViewOptions, now: Instant) -> String {
  var format = TableFormat(options, now: now)
  for row in rows { format.makeRoom(for: row) }
  // The first column has the marks of stars and alerts, and a trend needs a history.
  let columns = Column.all(format).dropFirst()
    .filter { $0.width > 0 && $0.priority != .spareTrend }
    .filter { column in rows.contains { column.cell(RowLook(row: $0), 12).width > 0 } }
  let titles = columns.map { Text($0.title) }
  let cells = rows.map { row in columns.map { $0.cell(RowLook(row: row), 12) } }
  let figures = Set(columns.indices.filter { columns[$0].alignment == .right })
  return printed([Text](table: [titles] + cells, rightAligned: figures), isASCII: options.isASCII)
}

func printed(_ lines: [Text], isASCII: Bool) -> String {
  lines.map { isASCII ? $0.inASCII(plain: \.withoutAccents) : $0 }.printed
}
