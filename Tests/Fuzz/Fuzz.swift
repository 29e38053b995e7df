import Dashboard
import OddsCore
import OddsFormats
import Platform
import Providers

private typealias Arguments = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutablePointer<Arguments>,
  _ body: @convention(c) (UnsafePointer<UInt8>, Int) -> Int32
) -> Int32

/// SwiftPM puts the target's own entry point in the place of libFuzzer's, so this one hands back to it.
@_cdecl("Fuzz_main")
public func start() -> Int32 {
  var count = CommandLine.argc
  var arguments = CommandLine.unsafeArgv
  return runDriver(&count, &arguments, fuzz)
}

/// Takes the bytes as a filter, or as a file in two pieces, and follows whatever they give through to the output.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  // libFuzzer lends `count` bytes for the length of the call.
  let bytes = Array(UnsafeBufferPointer(start: start, count: count))
  var options = ViewOptions()
  var decoded = Decoded()
  let isFilter = environment("FUZZ_INPUT") == "filter"
  if isFilter { options.query.filter = Filter(String(decoding: bytes, as: UTF8.self)) }
  let file =
    isFilter
    ? Array(#"{"matchID":1,"teamA":"Madrid","teamB":"B","startTime":0,"teamAOdds":2,"teamBOdds":2}"#.utf8)
    : environment("FUZZ_INPUT") == "workbook" ? firstSheet(in: bytes) : bytes

  var reading = ReadingOptions()
  reading.replies = Provider.all.map(\.replies)
  let decoder = FileDecoder(options: reading)
  decoder.open(name: "fuzz")
  for piece in [file.prefix(file.count / 3), file.dropFirst(file.count / 3)].filter({ !$0.isEmpty }) + [[]] {
    try? decoder.feed(Array(piece), into: &decoded)
  }
  decoder.finish(into: &decoded)

  var rules = PricingRules()
  rules.devig = Devig.allCases[count % Devig.allCases.count]
  options.odds = OddsFormat.allCases[count % 4]
  var board = Board(sources: [Source(name: "fuzz", kind: .file)], rules: rules)
  var writer = RecordingWriter(at: RecordingWriter.noTime)
  for event in [.health(SourceHealth(.reading))] + decoded.events {
    board.apply(event)
    writer.write(event)
  }
  let slots = board.slots(matching: options.query)
  for report in slots.compactMap({ board.report(at: $0) }) {
    _ = JSONWriter.line { $0.write(report, id: report.key.id, boardTime: board.now) }
    _ = CSVPrintout.row(report, id: report.key.id)
    for arbitrage in (report.markets + report.sideBets).flatMap(\.arbitrages) {
      // Only a size can keep whole stakes from a profit.
      precondition(StakePlan.profitable(arbitrage, from: 100, canEndLevel: true).profit > 0 || arbitrage.goodFor != nil)
    }
  }
  let bets = board.opportunities(Search(Set(Opportunity.Kind.allCases), isFreeBet: count % 2 == 0))
  for row in bets { _ = JSONWriter.line { $0.write(row, stakes: row.stakes(Staking()), id: row.match.id) } }
  _ = printedBets(bets, options: options, boardTime: board.now, now: RecordingWriter.noTime)
  _ = printedTable(
    slots.compactMap { board.row(at: $0, market: .moneyline) }, options: options, now: RecordingWriter.noTime)
  return 0
}

/// Takes lines as the names and contents of a workbook's parts, by turns.
private func firstSheet(in bytes: [UInt8]) -> [UInt8] {
  let lines = bytes.split(separator: UInt8(ascii: "\n"))
  var workbook = Workbook()
  var sheets: [[UInt8]] = []
  for index in stride(from: 1, to: lines.count, by: 2) {
    try? workbook.append(Array(lines[index]), to: String(decoding: lines[index - 1], as: UTF8.self))
  }
  try? workbook.forEachSheet { sheets.append($1) }
  return sheets.first ?? []
}
