import Analysis
import OddsBoard
import OddsFormats
import OddsModel
import Platform
import Pricing
import Printouts
import Providers

@testable import Engine

let epoch = Instant(iso: "2030-05-04T09:00:00Z")!
let fixturesFolder = Paths.parent(of: Paths.parent(of: Paths.parent(of: #filePath))) + "/Fixtures"

func fixtureBytes(_ name: String) throws -> [UInt8] { try File("\(fixturesFolder)/\(name)").readToEnd(limit: .max) }

func prices(_ teamA: Double?, _ draw: Double?, _ teamB: Double?) -> Prices {
  [.teamA: teamA.flatMap { Price($0) }, .draw: draw.flatMap { Price($0) }, .teamB: teamB.flatMap { Price($0) }]
}

func overUnder(_ over: Double?, _ under: Double?) -> Prices {
  [.over: over.flatMap { Price($0) }, .under: under.flatMap { Price($0) }]
}

func sides(of market: Market, _ first: Double?, _ second: Double?) -> Prices {
  market == .total ? overUnder(first, second) : prices(first, nil, second)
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
  settings.alerts = alerts.map { Filter($0) }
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

extension PricedBoard {
  var reports: [MatchReport] { slots().compactMap { report(at: $0) } }

  /// With no survey.
  var counts: Page.Counts {
    let all = board.slots.flatMap { slot in Market.gameLines.map { summary(at: slot, $0) } }
    return Page.Counts(
      matches: board.slots.count, inPlay: board.slots.count { board[$0].status == .live },
      arbitrages: all.count(where: \.announcesArbitrage), values: all.count { $0.value != nil })
  }
}

/// Everything here is priced afresh.
extension Board {
  var priced: PricedBoard { PricedBoard(self) }
  var reports: [MatchReport] { priced.reports }
  var moneyline: BetReport { reports[0][.moneyline] }

  /// That of the match which starts first.
  var firstSlot: Slot { slots.min(by: startsEarlier)! }
  var firstQuotes: [Quote] { standingQuotes(at: firstSlot) }

  var counts: Page.Counts { priced.counts }

  func summary(_ market: Market) -> Summary { priced.summary(at: firstSlot, market) }

  func standingQuotes(at slot: Slot) -> [Quote] {
    self[slot].topics.flatMap { quotes(on: $0, at: slot) }.map(\.quote).filter { !$0.isWithdrawal }
  }
}

extension MatchReport: Equatable {
  /// Of the circumstances, only what they have done to the quotes counts.
  package static func == (a: MatchReport, b: MatchReport) -> Bool {
    (a.key, a.fixture, a.members, a.markets, a.sideBets) == (b.key, b.fixture, b.members, b.markets, b.sideBets)
  }
}

extension Quote {
  var layPrices: Prices { Prices(runners.map(\.selection)) { self[$0].lay.price } }

  func available(on selection: Selection) -> Money? { self[selection].back.size.map { Money($0, in: currency) } }
}

/// On the moneyline of the first source's match.
func target(
  _ selection: Selection, _ price: Double, on id: Int = 1, teams: Teams? = nil, isBelow: Bool = false
) -> PriceTarget {
  PriceTarget(
    Pick(selection, in: Bet(.moneyline)), on: matchKey(0, id), teams: teams ?? Teams("Home \(id)", "Away \(id)"),
    price: Price(price)!, isBelow: isBelow)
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
  decoder.finish {
    decoded.append($0)
    return true
  }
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
    .number(Int64(id)), Quote(book: Book(book), bet: Bet(.total), line: Line(line)!, prices: overUnder(over, under)))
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
  let prices = sides(of: bet.market, first, second)
  return .quote(
    .number(1), Quote(book: Book(book), bet: bet, line: Line(line)!, prices: prices, flags: flags, time: time))
}
