import OddsCore
import TerminalKit

enum Command: Equatable {
  case move(Cursor.Move)
  case outcome(Int)
  case line(Int)
  case zoom(Int)
  case moreBets, startOfPlay
  case tab(Int)
  case open, back, filter
  case sort, reverse, lockOrder, oddsFormat, market, method, arbitrages
  case star, alert, stake, bankroll, copy
  case playback(PlaybackCommand)
  case split, join, venues
  case goTo(Tab)
  case grid, preview, myBooks
  case note, happenings, myAlerts
  case log, frameRate, retry, redraw, help, quit
}

/// What some keys do. This one table drives the keys, the help, the hints and the manual.
package struct Binding: Sendable {
  package let label: String
  package let help: String
  let commands: [Key: Command]
  /// For the status line.
  private(set) var hint: (keys: String, words: String)?

  private init(_ label: String, _ help: String, hint: (String, String)? = nil, _ commands: [Key: Command]) {
    self.label = label
    self.help = help
    self.hint = hint
    self.commands = commands
  }

  private init(_ key: Character, _ help: String, hint: String? = nil, _ command: Command) {
    self.init(String(key), help, hint: hint.map { (String(key), $0) }, [.character(key): command])
  }

  package static let all = [
    Binding(
      "↑ ↓ j k", "move, or wheel and click", hint: ("↑↓", "move"),
      [
        .up: .move(.rows(-1)), .character("k"): .move(.rows(-1)), .down: .move(.rows(1)),
        .character("j"): .move(.rows(1)),
        .wheelUp: .move(.scroll(-3)), .wheelDown: .move(.scroll(3)),
      ]),
    Binding("PgUp PgDn", "move by a page", [.pageUp: .move(.pages(-1)), .pageDown: .move(.pages(1))]),
    Binding(
      "Home End g G", "first and last",
      [.home: .move(.first), .character("g"): .move(.first), .end: .move(.last), .character("G"): .move(.last)]),
    Binding("Enter", "open a match, then its bets", hint: ("Enter", "open"), [.enter: .open]),
    Binding("Esc", "go back, or clear filter", hint: ("Esc", "back"), [.escape: .back]),
    Binding("← →", "outcome, kind, or books", hint: ("←→", "outcome"), [.left: .outcome(-1), .right: .outcome(1)]),
    Binding(
      "< >", "go along a bet's lines", hint: ("< >", "line"),
      [.character("<"): .line(-1), .character(","): .line(-1), .character(">"): .line(1), .character("."): .line(1)]),
    Binding(
      "z Z", "zoom the chart in, out", hint: ("z", "zoom"), [.character("z"): .zoom(1), .character("Z"): .zoom(-1)]),
    Binding("/", "filter as you type", hint: "filter", .filter),
    Binding(
      "Tab 1-\(Tab.allCases.count)", "next tab, or that one", hint: ("4", "bets"),
      Dictionary(
        uniqueKeysWithValues: Tab.allCases.enumerated().map { (.character(Character(String($0 + 1))), .goTo($1)) } + [
          (.tab, .tab(1)), (.backTab, .tab(-1)),
        ])),
    Binding("v", "table, or grid of books", hint: "grid", .grid),
    Binding("p", "preview the selection", hint: "preview", .preview),
    Binding("B", "pick my books", hint: "my books", .myBooks),
    Binding("n", "note a bet in the ledger", hint: "note", .note),
    Binding("w", "what happened", hint: "news", .happenings),
    Binding("s S", "sort, and reverse", hint: ("s", "sort"), [.character("s"): .sort, .character("S"): .reverse]),
    Binding("L", "lock the order", .lockOrder),
    Binding("o", "odds format", hint: "odds", .oddsFormat),
    Binding("m", "moneyline, spread, total", hint: "market", .market),
    Binding("d", "fair-price method", hint: "method", .method),
    Binding("A", "fold the arbitrage strip", .arbitrages),
    Binding("*", "star the match", .star),
    Binding("a", "alert at a price", hint: "alert", .alert),
    Binding("!", "list and remove alerts", .myAlerts),
    Binding(
      "c b", "set stake, set bankroll", hint: ("c", "stake"), [.character("c"): .stake, .character("b"): .bankroll]),
    Binding("y", "copy the selection", .copy),
    Binding("x", "buy alternates and props", hint: "props", .moreBets),
    Binding("Space", "pause or resume", hint: ("Space", "pause"), [.character(" "): .playback(.togglePause)]),
    Binding(
      "[ ]", "back or on by 10 s", hint: ("[ ]", "step"),
      [.character("["): .playback(.step(.seconds(-10))), .character("]"): .playback(.step(.seconds(10)))]),
    Binding(
      "{ }", "back or on by 5 min",
      [.character("{"): .playback(.step(.minutes(-5))), .character("}"): .playback(.step(.minutes(5)))]),
    Binding("i", "replay: start of play", .startOfPlay),
    Binding("l", "back to live", hint: "live", .playback(.goToEnd)),
    Binding(
      "+ -", "replay speed", hint: ("+ -", "speed"),
      [.character("+"): .playback(.faster), .character("="): .playback(.faster), .character("-"): .playback(.slower)]),
    Binding("V", "each venue's state", hint: "venues", .venues),
    Binding("J U", "join two rows, split one", [.character("J"): .join, .character("U"): .split]),
    Binding("e", "event log", hint: "log", .log),
    Binding("f", "FPS overlay", hint: "fps", .frameRate),
    Binding("r", "retry now", hint: "retry", .retry),
    Binding("Ctrl-L", "redraw", [.control("l"): .redraw]),
    Binding("?", "help", hint: "help", .help),
    Binding("q", "quit", hint: "quit", .quit),
  ]

  static let commands = all.reduce(into: [Key: Command]()) { $0.merge($1.commands) { first, _ in first } }

  /// As many of the commands' hints as fit. The first are the last to go; they are shown in the table's order.
  static func hints(for wanted: [Command], width: Int) -> Text {
    var chosen: [(place: Int, line: Text)] = []
    var room = width + 2
    for command in wanted {
      guard let place = all.firstIndex(where: { $0.commands.values.contains(command) }), let hint = all[place].hint
      else { continue }
      let line = Text((hint.keys, .bold), (" \(hint.words)  ", .faint))
      guard line.width <= room else { break }
      chosen.append((place, line))
      room -= line.width
    }
    return chosen.sorted { $0.place < $1.place }.reduce(Text()) { $0 + $1.line }
  }
}
