import Analysis
import TerminalKit

/// The keys, and below them what the screen's words and marks mean. Only the keys scroll.
struct HelpBox {
  private static let terms = [
    ("MARGIN", "what the best prices keep of your stake, or why they do not count"),
    ("EDGE", "a price's expected profit, by the other books' fair price"),
    ("MOVE", "the home side's chance since the opening, in points; or its line"),
    ("LEAD", "how many seconds a book moves ahead of the others"),
  ]

  private let keys: [Text]
  private let legend: [Text]
  private let room: Int

  init(size: Size) {
    let half = size.width >= 78 ? (Binding.all.count + 1) / 2 : Binding.all.count
    let entries = Binding.all.enumerated().map {
      Text($1.label, Style(.blue, .bold)).fitted(to: $0 < half ? 14 : 8) + Text($1.help).fitted(to: $0 < half ? 27 : 24)
    }
    keys = (0..<half).map { entries[$0] + ($0 + half < entries.count ? Text(" ") + entries[$0 + half] : Text()) }
    let marks = [
      ("▲▼", "moved", Color.green), ("◆", "value", .amber), ("»", "steam", .violet), ("ARB", "arbitrage", .amber),
      ("*", "starred", .amber), ("!", "alert", .blue), ("×", "unusable", .grey),
    ]
    let filters = Text("Filter by name, or league:nba book:apex is:live edge>2 margin<3 -is:arb", .faint)
    legend =
      Self.terms.map { Text($0, .bold).fitted(to: 8) + Text($1) } + [
        marks.reduce(Text()) { $0 + Text(($1.0, Style($1.2)), (" \($1.1)  ", .plain)) }
      ]
      + (size.height > 26 ? [filters] : [])
    room = max(3, size.height - 3 - legend.count)
  }

  private var hiddenLines: Int { max(0, keys.count - room) }

  /// Nil where the key closes the help, as any does that cannot scroll it.
  func scroll(from offset: Int, by key: Key) -> Int? {
    let steps: [Key: Int] = [.down: 1, .up: -1, .pageDown: 99, .pageUp: -99, .wheelDown: 3, .wheelUp: -3]
    return hiddenLines == 0 ? nil : steps[key].map { max(0, min(offset + $0, hiddenLines)) }
  }

  func lines(from offset: Int) -> [Text] {
    let first = min(offset, hiddenLines)
    let more = hiddenLines == 0 ? "" : first < hiddenLines ? "↓ more keys" : "↑ more keys"
    return keys.dropFirst(first).prefix(room) + [Text(more, .faint)] + legend
  }
}
