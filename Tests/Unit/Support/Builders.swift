import OddsCore
import OddsFormats
import Platform
import Providers

let epoch = Instant(iso: "2030-05-04T09:00:00Z")!
let fixturesFolder = Paths.parent(of: Paths.parent(of: Paths.parent(of: #filePath))) + "/Fixtures"

func fixtureBytes(_ name: String) throws -> [UInt8] { try File("\(fixturesFolder)/\(name)").readToEnd(limit: .max) }

func prices(_ teamA: Double?, _ draw: Double?, _ teamB: Double?) -> Prices {
  Prices(teamA.flatMap { Price($0) }, draw.flatMap { Price($0) }, teamB.flatMap { Price($0) })
}

func match(
  _ id: Int, _ teamA: String? = nil, _ teamB: String? = nil, in minutes: Double? = nil, league: String? = nil,
  status: MatchStatus = .scheduled
) -> Event {
  let start = epoch + .minutes(minutes ?? Double(60 + id))
  return .fixture(
    .number(Int64(id)),
    Fixture(teamA: teamA ?? "Home \(id)", teamB: teamB ?? "Away \(id)", start: start, league: league, status: status))
}

func quote(
  _ id: Int, _ book: String, _ teamA: Double, _ teamB: Double, draw: Double? = nil, time: Instant? = nil,
  flags: Quote.Flags = []
) -> Event {
  .quote(.number(Int64(id)), Quote(book: Book(book), prices: prices(teamA, draw, teamB), flags: flags, time: time))
}

let testSource = Source(name: "test", kind: .pushed)
let live = Event.health(SourceHealth(.live))

func board(_ events: [Event], rules: PricingRules = PricingRules()) -> Board {
  var board = Board(sources: [testSource], rules: rules)
  board.apply([.arrival(epoch, from: 0), live] + events)
  return board
}

/// With further sources, they are linked.
func liveStore(_ events: [Event], clock: ManualClock, alerts: [String] = [], others: [Source] = []) async -> MatchStore
{
  var settings = MatchStore.Settings()
  settings.timeline = Timeline()
  settings.alerts = alerts.map(Filter.init)
  settings.rules.linksSources = !others.isEmpty
  let store = MatchStore(sources: [testSource] + others, settings: settings, clock: clock)
  await store.apply([live] + events, from: 0)
  return store
}

extension MatchStore {
  /// The texts of the alerts that fire from now on.
  func alertTexts() -> Locked<[String]> {
    let texts = Locked([String]())
    observe { $0.alerted = { alert in texts.withLock { $0.append(alert.text) } } }
    return texts
  }
}

extension Board {
  var reports: [MatchReport] { slots().compactMap { report(at: $0) } }
  var moneyline: BetReport { reports[0][.moneyline] }
}

/// Reads texts as the files of one board, in pieces of `piece` bytes.
func read(
  _ files: [[UInt8]], options: ReadingOptions = ReadingOptions(), rules: PricingRules = PricingRules(),
  piece: Int = .max
) throws -> (
  board: Board, decoded: Decoded, leftOut: [String]
) {
  var options = options
  options.replies = Provider.all.map(\.replies)
  let decoder = FileDecoder(options: options)
  var decoded = Decoded()
  for bytes in files {
    decoder.open(name: "file")
    for start in stride(from: 0, to: bytes.count, by: min(piece, bytes.count + 1)) {
      try decoder.feed(Array(bytes[start...].prefix(piece)), into: &decoded)
    }
    try decoder.feed([], into: &decoded)
  }
  decoder.finish(into: &decoded)
  var board = Board(sources: [Source(name: "file", kind: .file)], rules: rules)
  board.apply([.health(SourceHealth(.reading))] + decoded.events)
  return (board, decoded, decoder.leftOut)
}

/// As `print --format json` writes it.
func printed(_ board: Board) -> [UInt8] {
  var writer = JSONWriter()
  writer.array(nil, board.reports) { writer, report in
    writer.object { $0.write(report, id: report.key.id, boardTime: board.now) }
  }
  return writer.bytes
}

func rules(_ change: (inout PricingRules) -> Void) -> PricingRules {
  var rules = PricingRules()
  change(&rules)
  return rules
}

func total(_ id: Int, _ book: String, _ line: Double, _ over: Double, _ under: Double) -> Event {
  .quote(
    .number(Int64(id)), Quote(book: Book(book), market: .total, line: Line(line)!, prices: prices(over, nil, under)))
}

func read(text: String, options: ReadingOptions = ReadingOptions()) throws -> (
  board: Board, decoded: Decoded, leftOut: [String]
) {
  try read([Array(text.utf8)], options: options)
}

/// A folder that goes when the test ends.
final class Scratch: Sendable {
  let path = "\(environment("TMPDIR") ?? "/tmp")/oddstop-test-\(UInt64.random(in: 0 ... .max))"

  init() throws { try Paths.makeFolder(path) }

  deinit {
    for name in Paths.names(in: path) { unlink("\(path)/\(name)") }
    rmdir(path)
  }

  @discardableResult
  func write(_ text: String, to name: String) throws -> String {
    try Paths.replace("\(path)/\(name)", with: Array(text.utf8))
    return "\(path)/\(name)"
  }

  func text(of name: String) throws -> String {
    String(decoding: try File("\(path)/\(name)").readToEnd(limit: .max), as: UTF8.self)
  }
}

/// A board from native records, for one match between the Owls and the Foxes.
func nativeBoard(_ records: String..., match: String = "") throws -> Board {
  let listing = #"{"matchID":1,"teamA":"Owls","teamB":"Foxes","startTime":"2030-05-04T19:00:00Z"\#(match)}"#
  let result = try read(text: ([listing] + records.map { #"{"matchID":1,\#($0)}"# }).joined(separator: "\n"))
  if let problem = result.decoded.problems.first { throw Mistake(problem) }
  return result.board
}

func rung(
  _ book: String, _ bet: Bet, _ line: Double, _ first: Double?, _ second: Double?, flags: Quote.Flags = .alternate,
  time: Instant? = nil
) -> Event {
  var quote = Quote(book: Book(book), line: Line(line)!, prices: prices(first, nil, second), flags: flags, time: time)
  quote.bet = bet
  return .quote(.number(1), quote)
}
