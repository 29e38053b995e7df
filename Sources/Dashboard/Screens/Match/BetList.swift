import Engine
import TerminalKit

/// The bets of the open match.
struct BetList {
  let detail: OpenMatch

  private var place: Int? { detail.bets.firstIndex { $0.bet == detail.focus.bet } }

  /// As many as fit on one line, from the one in focus if that would be cut off.
  func inBrief(width: Int) -> Text {
    let hint = Text(("  Enter", .bold), (" all \(detail.bets.count) ", .faint))
    let names = detail.bets.map { entry in
      Text(" \(entry.bet.title)", entry.bet == detail.focus.bet ? Style(.blue, .bold) : .faint) + mark(of: entry)
        + Text(" ")
    }
    let room = width - hint.width
    let fits = names.prefix((place ?? 0) + 1).reduce(0) { $0 + $1.width } <= room
    return names.dropFirst(fits ? 0 : place ?? 0).prefix(width).reduce(Text(), +).spread(hint, over: width)
  }

  func lines(size: Size) -> [Text] {
    let room = max(1, size.height - 1)
    let first = max(0, min((place ?? 0) - room / 2, detail.bets.count - room))
    return [Text.rule(Text(" \(detail.bets.count.counting("bet")) ", .faint), width: size.width)]
      + detail.bets.dropFirst(first).prefix(room).map { entry in
        let count = Text(entry.lines > 1 ? " \(entry.lines) " : " ", .faint)
        let line = Text(" " + entry.bet.title).spread(mark(of: entry) + count, over: size.width)
        return line.selected(if: entry.bet == detail.focus.bet)
      }
  }

  private func mark(of entry: OpenMatch.Entry) -> Text {
    entry.hasArbitrage ? Text(" ARB", .signal) : Text(entry.hasValue ? " ◆" : "", Style(.amber))
  }
}
