import CNcurses
import Dispatch
import Platform

/// The user's terminal, through ncurses.
@MainActor package final class CursesTerminal: Terminal {
  package enum Event: Sendable {
    case keys([Key])
    /// The screen wants painting: it has another size, or has caught up.
    case ready
    case resumed
    case hungUp
  }

  /// The terminal type that stands in for an unknown one.
  package let substitute: String?
  package private(set) var size = Size(width: 80, height: 24)

  private static let receiptKey: Int32 = 0x7F0

  private let input: File
  private let palette: Palette
  private var onEvent: (Event) -> Void = { _ in }
  /// Nil while the screen is not ours.
  private var reader: (any DispatchSourceRead)?
  private var returning: Task<Void, Never>?
  private var signals: SignalWatch?
  private var hangUpWatcher: Worker?
  private let closing = StopSignal()
  private var receipts = Receipts()
  private var paste = Paste()
  private var cells: [cchar_t] = []
  /// Nil on a terminal that would print their addresses.
  private var hyperlinks: Hyperlinks?

  /// Nil where no terminal type can be found.
  package init?(input: File, usesMouse: Bool) {
    // ncurses leaves alone the signals that are ignored when it starts.
    for number in [SIGTSTP, SIGWINCH] { signal(number, SIG_IGN) }
    let types = [environment("TERM") ?? "unknown", "xterm-256color", "xterm", "vt100"]
    guard let type = types.first(where: { curses_start($0, input.descriptor) }) else { return nil }
    self.input = input
    palette = Palette()
    substitute = type == types[0] ? nil : type
    if !["linux", "vt", "ansi", "dumb"].contains(where: type.hasPrefix), environment("STY") == nil {
      hyperlinks = Hyperlinks()
    }
    // Until it has once resumed, ncurses writes at every move of the cursor, and not once a frame.
    endwin()
    wrefresh(curses_window())
    cbreak()
    noecho()
    nonl()
    curs_set(0)
    typeahead(-1)
    for option in [keypad, nodelay, leaveok, idlok] { _ = option(curses_window(), true) }
    if environment("ESCDELAY") == nil { set_escdelay(25) }
    if usesMouse { mousemask(curses_click | curses_wheel_up | curses_wheel_down, nil) }
    mouseinterval(0)
    // Some terminals send these whatever their description says.
    let spellings = [
      "[A": KEY_UP, "[B": KEY_DOWN, "[C": KEY_RIGHT, "[D": KEY_LEFT, "[H": KEY_HOME, "[F": KEY_END, "OH": KEY_HOME,
      "OF": KEY_END, "[1~": KEY_HOME, "[4~": KEY_END,
    ]
    for (text, key) in spellings.merging(["[0n": Self.receiptKey], uniquingKeysWith: { $1 }) {
      define_key("\u{1B}" + text, key)
    }
    measure()
  }

  /// Nothing is read before this is called, so no event is lost.
  package func listen(_ onEvent: @escaping (Event) -> Void) {
    self.onEvent = onEvent
    startReading()
    // SIGHUP may never come, and a read source does not always tell of a hang-up.
    hangUpWatcher = Worker { [weak self, input, closing] in
      if input.waitForHangUp(until: closing) { Task { @MainActor in self?.onEvent(.hungUp) } }
    }
    signals = SignalWatch([SIGWINCH, SIGTSTP]) { [weak self] number in
      Task { @MainActor in self?.handle(signal: number) }
    }
    measure()
    probe()
  }

  /// For when the main thread is stuck behind a terminal that has stopped reading.
  package nonisolated static func abandon() { curses_abandon() }

  /// Gives the terminal back. `join` should follow.
  package func close() {
    returning?.cancel()
    closing.raise()
    onEvent = { _ in }
    leave()
  }

  /// Ends the threads that watch for signals and for a hang-up.
  package func join() async {
    closing.raise()
    await returning?.value
    await signals?.close()
    await hangUpWatcher?.join()
  }

  package var isBehind: Bool { receipts.isBehind(at: uptimeMicroseconds()) }

  package func draw(_ line: Text, at row: Int) {
    cells.removeAll(keepingCapacity: true)
    for cell in line.cells where cell.base != 0 { cells.append(palette.cell(cell)) }
    mvwadd_wchnstr(curses_window(), Int32(row), 0, cells, Int32(cells.count))
    hyperlinks?.note(line, at: row)
    receipts.unprobedRows += 1
  }

  package func scroll(_ rows: Range<Int>, by count: Int) {
    scrollok(curses_window(), true)
    wsetscrreg(curses_window(), Int32(rows.lowerBound), Int32(rows.upperBound - 1))
    wscrl(curses_window(), Int32(count))
    scrollok(curses_window(), false)
    hyperlinks?.scroll(rows, by: count)
  }

  package func flush() {
    guard keepsScreen() else { return }
    let (rows, links) = hyperlinks?.take(styledBy: palette.sequence) ?? ([], "")
    for row in rows { wredrawln(curses_window(), Int32(row), 1) }
    wrefresh(curses_window())
    if !links.isEmpty { try? File.standardOutput.write(links) }
    probe()
  }

  private func probe() {
    if receipts.shouldProbe(at: uptimeMicroseconds()) { try? File.standardOutput.write("\u{1B}[5n") }
  }

  package func forgetScreen() {
    curses_forget_screen()
    hyperlinks?.forgetScreen(height: size.height)
  }

  package func ring() { if keepsScreen() { beep() } }
  package func copyToClipboard(_ text: String) {
    guard keepsScreen() else { return }
    try? File.standardOutput.write("\u{1B}]52;c;\(Array(text.utf8).base64)\u{7}")
  }

  private func measure() {
    if let (columns, rows) = File.standardOutput.terminalSize { resize_term(Int32(rows), Int32(columns)) }
    size = Size(width: Int(getmaxx(curses_window())), height: Int(getmaxy(curses_window())))
  }

  private func handle(signal number: Int32) {
    guard reader != nil else { return }
    if number == SIGTSTP {
      leave()
      raise(SIGSTOP)
      returnInForeground()
    } else {
      startAfresh(.ready)
    }
  }

  private func startAfresh(_ event: Event) {
    measure()
    forgetScreen()
    onEvent(event)
  }

  /// A job that was stopped with no warning may be continued in the background, where it must give the screen up.
  private func keepsScreen() -> Bool {
    if reader != nil, !Foreground.isOurs {
      leave()
      returnInForeground()
    }
    return reader != nil
  }

  private func returnInForeground() {
    returning = Task {
      await Foreground.wait()
      guard !Task.isCancelled else { return }
      startReading()
      wrefresh(curses_window())
      startAfresh(.resumed)
    }
  }

  private func startReading() {
    reader = DispatchSource.makeReadSource(fileDescriptor: input.descriptor, queue: .main)
    reader?.setEventHandler { [weak self] in MainActor.assumeIsolated { self?.readKeys() } }
    reader?.activate()
  }

  /// A receipt that came after we had gone would be typed into the shell.
  private func leave() {
    guard let reader = reader.take() else { return }
    reader.cancel()
    var character = wint_t()
    wtimeout(curses_window(), 200)
    while Foreground.isOurs, receipts.isAwaited(at: uptimeMicroseconds()),
      case let kind = wget_wch(curses_window(), &character), kind != ERR
    {
      if kind == KEY_CODE_YES, character == Self.receiptKey { receipts.receive(at: uptimeMicroseconds()) }
    }
    nodelay(curses_window(), true)
    endwin()
  }

  private func readKeys() {
    guard keepsScreen() else { return }
    var keys: [Key] = []
    var character = wint_t()
    let wasBehind = isBehind
    while !dropsInput(afterKeys: keys.count), case let kind = wget_wch(curses_window(), &character), kind != ERR {
      if kind == KEY_CODE_YES, character == Self.receiptKey { receipts.receive(at: uptimeMicroseconds()) }
      if let key = kind == KEY_CODE_YES ? Self.key(code: Int32(character)) : Self.key(character: character) {
        keys.append(key)
      }
    }
    // Frames that were sent after the last probe may still be in the queue.
    probe()
    if !keys.isEmpty { onEvent(.keys(keys)) } else if wasBehind { onEvent(.ready) }
  }

  private func dropsInput(afterKeys keyCount: Int) -> Bool {
    guard paste.dropsInput(afterKeys: keyCount, at: uptimeMicroseconds()) else { return false }
    flushinp()
    receipts.stopWaiting()
    return true
  }

  private static func key(character: wint_t) -> Key? {
    switch character {
    case 9: .tab
    case 10, 13: .enter
    case 27: .escape
    case 8, 127: .backspace
    case 1...26: .control(Character(Unicode.Scalar(UInt8(character + 96))))
    case ..<32: nil
    default: Unicode.Scalar(character).map { .character(Character($0)) }
    }
  }

  private static func key(code: Int32) -> Key? {
    guard code == KEY_MOUSE else {
      let keys: [Int32: Key] = [
        KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_PPAGE: .pageUp, KEY_NPAGE: .pageDown,
        KEY_HOME: .home,
        KEY_END: .end, KEY_ENTER: .enter, KEY_BTAB: .backTab, KEY_BACKSPACE: .backspace,
      ]
      return keys[code]
    }
    var event = MEVENT()
    guard getmouse(&event) == OK else { return nil }
    if event.bstate & curses_click != 0 { return .click(column: Int(event.x), row: Int(event.y)) }
    return event.bstate & curses_wheel_up != 0 ? .wheelUp : event.bstate & curses_wheel_down != 0 ? .wheelDown : nil
  }
}
