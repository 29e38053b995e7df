import Analysis
import Dashboard
import OddsBoard
import OddsFormats
import OddsModel
import Platform
import Pricing
import Printouts

private typealias Arguments = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutablePointer<Arguments>,
  _ body: @convention(c) (UnsafePointer<UInt8>, Int) -> Int32
) -> Int32

/// SwiftPM puts the target's own entry point in the place of libFuzzer's, so this one hands back to it.
@_cdecl("Fuzz_main")
public func start() -> Int32 {
  if let path = environment("FUZZ_LEDGER_SEED") { return (try? writeLedgerSeed(to: path)) == nil ? 1 : 0 }
  if let path = environment("FUZZ_HISTORY_SEED") { return (try? writeHistorySeed(to: path)) == nil ? 1 : 0 }
  var count = CommandLine.argc
  var arguments = CommandLine.unsafeArgv
  return runDriver(&count, &arguments, fuzz)
}

/// Takes the bytes as what FUZZ_INPUT names, or else as a file, and follows whatever they give through to the output.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  // libFuzzer lends `count` bytes for the length of the call.
  let input = Input(bytes: Array(UnsafeBufferPointer(start: start, count: count)))
  switch environment("FUZZ_INPUT") {
  case "filter":
    let match = #"{"matchID":1,"teamA":"Madrid","teamB":"B","startTime":0,"teamAOdds":2,"teamBOdds":2}"#
    play(Input(bytes: Array(match.utf8)).asFile(), of: input, filter: String(decoding: input.bytes, as: UTF8.self))
  case "bet": price(wordsIn: input)
  case "model": price(withModelIn: input)
  case "workbook": play(Input(bytes: input.firstSheet()).asFile(), of: input)
  case "archive": play(input.asArchive(), of: input)
  case "socket": for events in input.asMessages() { play(events, of: input) }
  case "books": for events in input.asOrderBooks() { play(events, of: input) }
  case "reply": for events in input.asWholeReply() { play(events, of: input) }
  case "cache": play(input.asCache(), of: input)
  case "replay": for board in input.asReplay() { show(board, of: input) }
  case "ledger": readLedger(at: input.saved())
  case "import": importBets(in: input)
  case "history": readHistory(at: input.saved())
  default: play(input.asFile(), of: input)
  }
  return 0
}

private func play(_ events: [Event], of input: Input, filter: String? = nil) {
  guard !events.isEmpty else { return }
  var board = Board(sources: [Source(name: "fuzz", kind: input.kind)], rules: input.rules)
  var writer = RecordingWriter(at: RecordingWriter.noTime)
  let opening: [Event] =
    input.kind == .pipe
    ? [.arrival(Input.now, from: 0), .health(SourceHealth(.live))] : [.health(SourceHealth(.reading))]
  for event in opening + events {
    board.apply(event)
    writer.write(event)
  }
  show(board, of: input, filter: filter)
}

private func show(_ board: Board, of input: Input, filter: String? = nil) {
  var options = ViewOptions()
  options.odds = input.odds
  if let filter { options.query.filter = Filter(filter) }
  let priced = PricedBoard(board)
  let slots = priced.slots(matching: options.query)
  for report in slots.compactMap({ priced.report(at: $0) }) {
    _ = JSONWriter.line { $0.write(report, id: report.key.id, boardTime: board.now) }
    _ = CSVPrintout.row(report, id: report.key.id)
  }
  let bets = priced.opportunities(Search(Set(Opportunity.Kind.allCases), with: input.promotion))
  for row in bets {
    precondition(row.kind != .arbitrage || row.stakes?.profit ?? row.figure > 0)
    _ = JSONWriter.line { $0.write(row, id: row.match.id) }
  }
  _ = printedBets(bets, options: options, boardTime: board.now, now: RecordingWriter.noTime)
  _ = printedTable(
    slots.compactMap { priced.row(at: $0, market: .moneyline) }, options: options, now: RecordingWriter.noTime)
}
