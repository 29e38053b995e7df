import Engine
import History
import Ledger

/// One oddstop that keeps a history, with the time in the test's hands.
struct Run {
  let file: HistoryFile
  private(set) var board: Board
  private var historian: Historian

  init(
    _ folder: Scratch, sources: [String] = ["test"], kind: Source.Kind = .polled, request: String = "",
    megabytes: Double = 100
  ) {
    var terms = HistoryFile.Terms()
    terms.mostBytes = Int(megabytes * 1e6)
    for name in sources { terms.requests[name] = request }
    file = HistoryFile(path: folder.path + "/history.sqlite", terms: terms)
    board = Board(sources: sources.map { Source(name: $0, kind: kind) }, rules: rules { $0.linksSources = true })
    historian = Historian(of: Set(sources))
  }

  mutating func push(at seconds: Double, from source: SourceID = 0, _ events: Event...) {
    apply(events, at: seconds, from: source)
  }

  mutating func poll(at seconds: Double, from source: SourceID = 0, _ events: [Event]) {
    apply([.begin(.snapshot)] + events + [.commit, .health(SourceHealth(.polling))], at: seconds, from: source)
  }

  mutating func write(at seconds: Double? = nil) throws {
    historian.noteSpells(on: board, at: seconds.map { epoch + .seconds($0) } ?? board.now)
    file.add(historian.takeNotes(), at: board.now)
    try file.flush()
  }

  /// Each as "seconds id book price", with the first side's price or else the state.
  func changes(_ filter: String = "") throws -> [String] {
    var list = try ChangeList(of: file, at: nil, matching: Filter(filter), in: nil)
    var rows: [String] = []
    while let row = try list.next() {
      let change = row.entry.change
      let first = change.state.hasPrices ? change.quote.runners[0].back.price?.decimal.trimmed(3) : nil
      rows.append(
        "\((row.entry.time - epoch).seconds.trimmed(0)) \(row.id) \(change.quote.book.name) \(first ?? change.state.name)"
      )
    }
    return rows
  }

  private mutating func apply(_ events: [Event], at seconds: Double, from source: SourceID) {
    for event in [.arrival(epoch + .seconds(seconds), from: source)] + events {
      historian.follow(event, board.apply(event), on: board)
    }
  }
}
