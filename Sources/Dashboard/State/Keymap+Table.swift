import Engine
import TerminalKit

/// Every key, by the job that it is for.
extension Binding {
  package static let groups: [(title: String, bindings: [Binding])] = [
    ("Get around", moving), ("Find a bet", finding), ("Price a bet", pricing), ("Act on the selection", acting),
    ("Change the view", viewing),
    ("Follow the day", following), ("In the ledger", ledger), ("Go back in time", rewinding),
    ("Check the sources", checking), ("oddstop", general),
  ]

  private static let moving = [
    Binding(
      "↑ ↓ j k", "move, or wheel and click", hints: ("↑↓", "move"),
      keys: [
        .up: .move(.rows(-1)), "k": .move(.rows(-1)), .wheelUp: .move(.scroll(-3)),
        .down: .move(.rows(1)), "j": .move(.rows(1)), .wheelDown: .move(.scroll(3)),
      ]),
    Binding("PgUp PgDn", "move by a page", keys: [.pageUp: .move(.pages(-1)), .pageDown: .move(.pages(1))]),
    Binding(
      "g G", "first and last row",
      keys: [.home: .move(.first), "g": .move(.first), .end: .move(.last), "G": .move(.last)]),
    Binding("Enter", "open a match, or its bets", hints: ("Enter", "open"), keys: [.enter: .open]),
    Binding("Esc", "back, or clear the filter", hints: ("Esc", "back"), keys: [.escape: .back]),
    Binding(
      "Left Right", "side, column, kind, books", hints: ("←→", "outcome"), ("←→", "column"), ("←→", "books"),
      keys: [.left: .outcome(-1), .right: .outcome(1)]),
    Binding(
      "< >", "along lines, or fields", hints: ("< >", "line"), ("< >", "field"),
      keys: ["<": .line(-1), ",": .line(-1), ">": .line(1), ".": .line(1)]),
    Binding("Tab", "next tab", keys: [.tab: .tab(1), .backTab: .tab(-1)]),
    Binding(.all, "all games"), Binding(.inPlay, "games in play"),
  ]

  private static let finding = [
    Binding("/", "filter: a team, a player", hint: "filter") { $0.offerFilter() },
    Binding(.value, "best bets: value, arbitrage", hint: "bets"),
    Binding("t", "slate of all three markets", hint: "slate") { $0.toggle(.slate) },
    Binding("v", "grid of every book", hint: "grid") { $0.toggle(.grid) },
    Binding(.props, "props of all games", hint: "props"), Binding(.futures, "futures and races"),
    Binding("P", "find a player's props") { $0.offerPlayer() },
    Binding("x", "buy props and alternates", hint: "buy props") { $0.offerMoreBets() },
    Binding("B", "pick my books", hint: "my books") { $0.toggle(.books(BookPicker())) },
  ]

  private static let pricing = [
    Binding("$", "what is this bet worth?", hint: "price") { $0.overlay = .worth(WorthBox(on: $0.subject?.key)) },
    Binding("O", "use a boost or a bonus bet", hint: "offer") { $0.prompt(.offer) },
    Binding("&", "put the bet on the parlay slip", hint: "leg") { $0.toggleLeg() },
    Binding("X", "the parlay slip", hint: "slip") { state in
      state.dismissMessage()
      state.toggle(.parlay(ParlayScreen()))
    },
    Binding("M", "my model beside the market") { $0.toggle(.model(ModelScreen())) },
  ]

  private static let acting = [
    Binding("y", "copy the bet and its link", hint: "copy") { $0.copy() },
    Binding("n", "note a bet in the ledger", hint: "note") { $0.offerNote() },
    Binding("a", "alert at a price or a line", hint: "alert") { $0.offerTarget() },
    Binding("*", "star the match") { if let row = $0.subject { $0.effects.append(.setStar(row.key, !row.isStarred)) } },
    Binding("c", "set an arbitrage's stake", hint: "stake") { $0.prompt(.stake) },
    Binding("b", "set my bankroll") { $0.prompt(.bankroll) },
  ]

  private static let viewing = [
    Binding("m", "next market", hints: ("m", "market"), keys: ["m": .market]),
    Binding("o", "next odds format", hint: "odds") { $0.options.odds = $0.oddsFormats.next(after: $0.options.odds) },
    Binding("s", "sort: start, margin, edge, move", hint: "sort") { $0.sortByNext() },
    Binding("S", "reverse the order") { $0.options.query.isReversed.toggle() },
    Binding("L", "lock the order") { $0.navigation.isOrderLocked.toggle() },
    Binding("p", "preview the selection", hint: "preview") { $0.togglePreview() },
    Binding("d", "next fair-price method", hint: "method") { $0.switchMethod() },
    Binding("A", "fold the arbitrage strip") { $0.showsArbitrages.toggle() },
    Binding("E", "next exchange's order book") { $0.orderBookTurn += 1 },
    Binding("z", "zoom the chart in", hint: "zoom") { $0.zoom(by: 1) },
    Binding("Z", "zoom the chart out") { $0.zoom(by: -1) },
  ]

  private static let following = [
    Binding(.starred, "starred games"), Binding(.ledger, "ledger of my bets"),
    Binding("h", "history of the line", hints: ("h", "history"), keys: ["h": .history]),
    Binding("w", "what happened", hint: "news") { $0.toggle(.happenings(HappeningScreen())) },
    Binding("!", "list and remove my alerts") { $0.toggle(.alerts(AlertScreen())) },
  ]

  static let ledger = [
    Binding(own: "n", "change price or stake"), Binding(own: "e", "edit all of the bet"),
    Binding(own: "a", "add a bet in free words"), Binding(own: "s", "settle the bet"),
    Binding(own: "x", "remove the bet"),
    Binding(own: "u", "undo the last change"),
  ]

  private static let rewinding = [
    Binding(" ", "pause or resume", hint: "pause") { $0.play(.togglePause) },
    Binding("[", "rewind by 10 s", hint: "rewind") { $0.play(.step(.seconds(-10))) },
    Binding("]", "forward by 10 s", hint: "forward") { $0.play(.step(.seconds(10))) },
    Binding("{", "rewind by 5 min") { $0.play(.step(.minutes(-5))) },
    Binding("}", "forward by 5 min") { $0.play(.step(.minutes(5))) },
    Binding("l", "back to live", hint: "live") { $0.play(.goToEnd) },
    Binding("i", "replay from the start of play") { if let row = $0.subject { $0.play(.goToPlay(row.key)) } },
    Binding("+", "replay faster", hint: "faster") { $0.play(.faster) }.also("="),
    Binding("-", "replay slower", hint: "slower") { $0.play(.slower) },
  ]

  private static let checking = [
    Binding("V", "each venue's state", hint: "venues") { $0.toggle(.venues(VenueScreen())) },
    Binding("r", "retry now", hint: "retry") { $0.effects.append(.retry) },
    Binding("e", "event log", hint: "log") { $0.toggle(.log(LogScreen())) },
    Binding("J", "join two rows") { $0.offerJoin() },
    Binding("U", "split a linked row") { $0.offerSplit() },
  ]

  private static let general = [
    Binding(":", "find a command by its name", hint: "commands") { $0.overlay = .commands(CommandList()) },
    Binding("f", "FPS overlay", hint: "fps") { $0.showsFrameRate.toggle() },
    Binding("Ctrl-L", "redraw", keys: [.control("l"): .always(.redraw)]),
    Binding("?", "help", hint: "help") { $0.overlay = .help(offset: 0) },
    Binding("q", "quit", hints: ("q", "quit"), keys: ["q": .always(.quit)]),
  ]

  private init(_ tab: Tab, _ help: String, hint: String? = nil) {
    self.init(Character(String(tab.number)), help, hint: hint) { $0.changeRows { $0.tab = tab } }
  }
}

extension Tab {
  /// Its key.
  var number: Int { (Self.allCases.firstIndex(of: self) ?? 0) + 1 }
}
