import Engine
import History
import OddsFormats
import Platform

/// Boards from all through a recording, each with the place in the file where its future starts.
package struct RecordingIndex: Sendable {
  private static let budget = 240 << 20

  let file: File
  let name: String
  package private(set) var span: ClosedRange<Instant>?
  private(set) var problems = Decoded()
  /// When each match was first in play.
  private(set) var startsOfPlay: [MatchKey: Instant] = [:]
  private var checkpoints: [(offset: Int, board: Board)]
  private let size: Int

  /// Reads the whole file once. `progress` is given the share that is done, and returns false to stop.
  /// A seek plays at most about `spacing` events, unless the boards would outgrow the budget.
  package init(_ file: File, name: String, rules: PricingRules, spacing: Int = 20_000, progress: (Double) -> Bool)
    throws(Mistake)
  {
    var board = Board(sources: [Source(name: name, kind: .replay)], rules: rules)
    self.file = file
    self.name = name
    size = file.size
    checkpoints = [(0, board)]
    var cursor = RecordingCursor(file, name: name, range: 0..<size)
    var spacing = spacing
    var unindexed = 0
    var first: Instant?
    while case let events = cursor.take(), !events.isEmpty, progress(Double(cursor.offset) / Double(size)) {
      for event in events {
        if first == nil, case .arrival(let time, _) = event, time > RecordingWriter.noTime { first = time }
        for change in board.apply(event) where board.isListed(change.slot) && board[change.slot].status == .live {
          if case .quoted = change.kind { continue }
          for key in board[change.slot].keys where startsOfPlay[key] == nil { startsOfPlay[key] = board.clock }
        }
      }
      unindexed += events.count
      guard unindexed >= spacing, !board.isMidGroup else { continue }
      checkpoints.append((cursor.offset, board))
      unindexed = 0
      if checkpoints.count > 2, checkpoints.count * board.byteCount > Self.budget {
        checkpoints = stride(from: 0, to: checkpoints.count, by: 2).map { checkpoints[$0] }
        spacing = spacing * 2
      }
    }
    if let refusal = cursor.refusal { throw Mistake("\(name): \(refusal)") }
    span = board.clock == .distantPast ? nil : min(first ?? board.clock, board.clock)...board.clock
    problems = cursor.takeProblems()
  }

  func write(to history: HistoryFile, until stop: StopSignal) {
    var (board, historian) = (checkpoints[0].board, Historian())
    var cursor = RecordingCursor(file, name: name, range: 0..<size)
    while case let events = cursor.take(), !events.isEmpty, !stop.isRaised {
      for event in events { historian.follow(event, board.apply(event), on: board) }
      history.add(historian.takeNotes(), at: board.now)
    }
    historian.noteSpells(on: board, at: board.now)
    history.add(historian.takeNotes(), at: board.now)
  }

  /// The board at `time`, its recent past for the chart, and a cursor at what comes next.
  package func seek(to time: Instant) -> (board: Board, timeline: Timeline, cursor: RecordingCursor) {
    var (offset, board) = checkpoints.last { $0.board.clock <= time } ?? checkpoints[0]
    var cursor = RecordingCursor(
      file, name: name, range: offset..<size, decoder: RecordingDecoder(after: board.clock, shift: board.shift))
    var timeline = Timeline()
    while case let events = Array(cursor.take(until: time)), !events.isEmpty {
      timeline.record(events, before: board)
      board.apply(events)
    }
    board.apply(.arrival(time, from: 0))
    return (board, timeline, cursor)
  }
}
