import Engine
import TerminalKit

/// What fills the lines between the header and the status line.
enum Mode {
  /// The tab that the query names.
  case tab
  case match(MatchScreen)
  case log(LogScreen)
  case venues(VenueScreen)
  case books(BookPicker)
  case happenings(HappeningScreen)
  case alerts(AlertScreen)
  case parlay(ParlayScreen)
  case model(ModelScreen)
}

/// What lies over any screen, and takes the keys from it.
enum Overlay {
  case help(offset: Int)
  case prompt(Prompt)
  case form(SlipForm)
  case entry(EntryForm)
  case commands(CommandList)
  case worth(WorthBox)
}

/// Its methods are called on a copy, and return the mode that follows: that copy in its case, or another screen.
protocol Screen {
  /// Adds what it needs to the request for the next page.
  func ask(_ request: inout PageRequest, in state: DashboardState)
  /// Nil if a new page changes nothing of its own.
  mutating func acceptPage(in state: inout DashboardState) -> Mode?
  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode
  /// Nil for a key that it leaves to the dashboard.
  mutating func press(_ key: Key, in state: inout DashboardState) -> Mode?
  func lines(in state: DashboardState) -> [Text]
  func hints(in state: DashboardState) -> Hints
  /// Whether its lines change as time passes.
  func showsAges(in state: DashboardState) -> Bool
}

extension Screen {
  func ask(_: inout PageRequest, in _: DashboardState) {}
  func acceptPage(in _: inout DashboardState) -> Mode? { nil }
  func press(_: Key, in _: inout DashboardState) -> Mode? { nil }
  func showsAges(in _: DashboardState) -> Bool { true }
}

extension DashboardState {
  var screen: any Screen {
    switch mode {
    case .tab: listing ?? ledger
    case .match(let screen): screen
    case .log(let screen): screen
    case .venues(let screen): screen
    case .books(let screen): screen
    case .happenings(let screen): screen
    case .alerts(let screen): screen
    case .parlay(let screen): screen
    case .model(let screen): screen
    }
  }

  /// The tab's rows of the board, even while another screen hides them. The ledger has none.
  var listing: (any Listing)? {
    switch options.query.tab {
    case .inPlay: grid
    case .all, .starred:
      switch options.layout {
      case .table, nil: table
      case .slate: slate
      case .grid: grid
      }
    case .value: bets
    case .props: props
    case .futures: fields
    case .ledger: nil
    }
  }

  var isOnTab: Bool { if case .tab = mode { true } else { false } }
  var isTyping: Bool { if case .help = overlay { false } else { overlay != nil } }

  /// The key that opens a screen closes it too.
  mutating func toggle(_ other: Mode) {
    let before = type(of: screen)
    mode = other
    if type(of: screen) == before { mode = .tab }
  }
}
