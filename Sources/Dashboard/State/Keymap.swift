import Engine
import TerminalKit

enum Command {
  typealias Action = @Sendable (inout DashboardState) -> Void

  // A screen may give these a meaning of its own.
  case move(Cursor.Move)
  case outcome(Int)
  case line(Int)
  case open, back, market

  case run(Action)
  /// It works even through the help, which any other key closes.
  case always(Effect)

  fileprivate static func play(_ command: PlaybackCommand) -> Command { .run { $0.play(command) } }
  fileprivate static func tab(_ step: Int) -> Command { .run { $0.changeRows { $0.tab = $0.tab.cycled(by: step) } } }
}

/// What some keys do. This one table drives the keys, the help, the hints and the manual.
package struct Binding: Sendable {
  package let label: String
  package let help: String
  let commands: [Key: Command]
  /// For the status line.
  private let hint: (keys: String, words: String)?

  private init(_ label: String, _ help: String, hint: (String, String)? = nil, _ commands: [Key: Command]) {
    self.label = label
    self.help = help
    self.hint = hint
    self.commands = commands
  }

  private init(_ key: Character, _ help: String, hint: String? = nil, _ action: @escaping Command.Action) {
    self.init(String(key), help, hint: hint.map { (String(key), $0) }, [.character(key): .run(action)])
  }

  package static let all: [Binding] = [
    Binding(
      "↑ ↓ j k", "move, or wheel and click", hint: ("↑↓", "move"),
      [
        .up: .move(.rows(-1)), "k": .move(.rows(-1)), .wheelUp: .move(.scroll(-3)),
        .down: .move(.rows(1)), "j": .move(.rows(1)), .wheelDown: .move(.scroll(3)),
      ]),
    Binding("PgUp PgDn", "move by a page", [.pageUp: .move(.pages(-1)), .pageDown: .move(.pages(1))]),
    Binding(
      "Home End g G", "first and last",
      [.home: .move(.first), "g": .move(.first), .end: .move(.last), "G": .move(.last)]),
    Binding("Enter", "open a match, then its bets", hint: ("Enter", "open"), [.enter: .open]),
    Binding("Esc", "go back, or clear filter", hint: ("Esc", "back"), [.escape: .back]),
    Binding("← →", "outcome, kind, or books", hint: ("←→", "outcome"), [.left: .outcome(-1), .right: .outcome(1)]),
    Binding(
      "< >", "go along a bet's lines", hint: ("< >", "line"),
      ["<": .line(-1), ",": .line(-1), ">": .line(1), ".": .line(1)]),
    Binding(
      "z Z", "zoom the chart in, out", hint: ("z", "zoom"),
      ["z": .run { $0.zoom(by: 1) }, "Z": .run { $0.zoom(by: -1) }]),
    Binding("/", "filter as you type", hint: "filter") { $0.offerFilter() },
    Binding(
      "Tab 1-\(Tab.allCases.count)", "next tab, or that one", hint: ("4", "bets"),
      Tab.allCases.enumerated().reduce(into: [.tab: .tab(1), .backTab: .tab(-1)]) { keys, tab in
        keys[.character(Character("\(tab.offset + 1)"))] = .run { $0.changeRows { $0.tab = tab.element } }
      }),
    Binding("v", "table, or grid of books", hint: "grid") { $0.toggleGrid() },
    Binding("p", "preview the selection", hint: "preview") { $0.togglePreview() },
    Binding("B", "pick my books", hint: "my books") { $0.toggle(.books(BookPicker())) },
    Binding("n", "note a bet in the ledger", hint: "note") { $0.offerNote() },
    Binding("w", "what happened", hint: "news") { $0.toggle(.happenings(HappeningScreen())) },
    Binding(
      "s S", "sort, and reverse", hint: ("s", "sort"),
      ["s": .run { $0.sortByNext() }, "S": .run { $0.options.query.isReversed.toggle() }]),
    Binding("L", "lock the order") { $0.navigation.isOrderLocked.toggle() },
    Binding("o", "odds format", hint: "odds") { $0.options.odds = $0.oddsFormats.next(after: $0.options.odds) },
    Binding("m", "moneyline, spread, total", hint: ("m", "market"), ["m": .market]),
    Binding("d", "fair-price method", hint: "method") { $0.switchMethod() },
    Binding("A", "fold the arbitrage strip") { $0.showsArbitrages.toggle() },
    Binding("*", "star the match") { if let row = $0.subject { $0.effects.append(.setStar(row.key, !row.isStarred)) } },
    Binding("a", "alert at a price", hint: "alert") { if let row = $0.subject { $0.prompt(.target(row.key)) } },
    Binding("!", "list and remove alerts") { $0.toggle(.alerts(AlertScreen())) },
    Binding(
      "c b", "set stake, set bankroll", hint: ("c", "stake"),
      ["c": .run { $0.prompt(.stake) }, "b": .run { $0.prompt(.bankroll) }]),
    Binding("y", "copy the selection") { $0.copy() },
    Binding("x", "buy alternates and props", hint: "props") { $0.offerMoreBets() },
    Binding("Space", "pause or resume", hint: ("Space", "pause"), [" ": .play(.togglePause)]),
    Binding(
      "[ ]", "back or on by 10 s", hint: ("[ ]", "step"),
      ["[": .play(.step(.seconds(-10))), "]": .play(.step(.seconds(10)))]),
    Binding("{ }", "back or on by 5 min", ["{": .play(.step(.minutes(-5))), "}": .play(.step(.minutes(5)))]),
    Binding("i", "replay: start of play") { if let row = $0.subject { $0.play(.goToPlay(row.key)) } },
    Binding("l", "back to live", hint: "live") { $0.play(.goToEnd) },
    Binding(
      "+ -", "replay speed", hint: ("+ -", "speed"),
      ["+": .play(.faster), "=": .play(.faster), "-": .play(.slower)]),
    Binding("V", "each venue's state", hint: "venues") { $0.toggle(.venues(VenueScreen())) },
    Binding("J U", "join two rows, split one", ["J": .run { $0.offerJoin() }, "U": .run { $0.offerSplit() }]),
    Binding("e", "event log", hint: "log") { $0.toggle(.log(LogScreen())) },
    Binding("f", "FPS overlay", hint: "fps") { $0.showsFrameRate.toggle() },
    Binding("r", "retry now", hint: "retry") { $0.effects.append(.retry) },
    Binding("Ctrl-L", "redraw", [.control("l"): .always(.redraw)]),
    Binding("?", "help", hint: "help") { $0.overlay = .help(offset: 0) },
    Binding("q", "quit", hint: ("q", "quit"), ["q": .always(.quit)]),
  ]

  static let commands = all.reduce(into: [Key: Command]()) { $0.merge($1.commands) { first, _ in first } }

  /// As many of the hints with these words as fit. The first are the last to go; they are shown in the table's order.
  static func hints(for wanted: [String], width: Int) -> Text {
    var chosen: [(place: Int, line: Text)] = []
    var room = width + 2
    for word in wanted {
      let place = all.firstIndex { $0.hint?.words == word }
      assert(place != nil, "no binding has the hint \(word)")
      guard let place, let line = all[place].hint.map(Text.init(hint:)) else { continue }
      guard line.width <= room else { break }
      chosen.append((place, line))
      room -= line.width
    }
    return chosen.sorted { $0.place < $1.place }.reduce(Text()) { $0 + $1.line }
  }
}

extension Key {
  var command: Command? { Binding.commands[self] }
}
