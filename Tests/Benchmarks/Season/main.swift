// Keeps the history of a simulated season: 4,000 games in 200 days, each listed for a week at ten books in three
// markets. Arguments: the file, its limit in MB, and the number of changes.

import Engine
import History
import Platform

let arguments = CommandLine.arguments.dropFirst()
guard let path = arguments.first, let megabytes = arguments.dropFirst().first.flatMap({ Int($0) }),
  let changes = arguments.dropFirst(2).first.flatMap({ Int($0) }), Paths.kind(of: path) == nil
else { preconditionFailure("use: Season NEW-FILE MB CHANGES") }

let source = Source(name: "season", kind: .pushed)
let books = (0..<10).map { Book($0 == 0 ? "pinnacle" : "book\($0)") }
let changesInRound = 1000
let changesOfGame = 5000
let gamesAtOnce = 140
let gameGap = Interval.hours(7 * 24) * (1 / Double(gamesAtOnce))
let changeGap = gameGap * (1 / Double(changesOfGame))

struct Season {
  let file: HistoryFile
  var board = Board(sources: [source])
  var historian = Historian(of: [source.name])
  var random = SeededRandom(seed: 1)
  var now = Instant(microseconds: 1_900_000_000_000_000)
  /// How far each game's lines have drifted, in points.
  var drifts: [Double] = []

  mutating func apply(_ event: Event) { historian.follow(event, board.apply(event), on: board) }

  /// Each comes with a new game, and takes the oldest away.
  mutating func turnOver() {
    let game = drifts.count
    drifts.append(0)
    let fixture = Fixture(teamA: "Home \(game)", teamB: "Away \(game)", start: now + .hours(7 * 24), league: "NFL")
    apply(.fixture(.number(Int64(game)), fixture))
    if game >= gamesAtOnce { apply(.removal(.number(Int64(game - gamesAtOnce)))) }
  }

  mutating func move() {
    now = now + changeGap
    let game = drifts.count - 1 - random.below(min(drifts.count, gamesAtOnce))
    drifts[game] += 0.02 * random.normal()
    let market = Market.gameLines[random.below(3)]
    let even = (market == .total ? 45 : -4) + drifts[game]
    let line = market.hasLine ? (even * 2).rounded() / 2 : 0
    let chance = 0.5 + (market == .total ? even - line : line - even) * 0.03 + 0.004 * random.normal()
    let prices: Prices = [market.sides.first: Price(0.955 / chance), market.sides.second: Price(0.955 / (1 - chance))]
    let quote = Quote(book: books[random.below(10)], bet: Bet(market), line: Line(line) ?? .zero, prices: prices)
    apply(.arrival(now, from: 0))
    apply(.quote(.number(Int64(game)), quote))
  }

  mutating func write() throws {
    historian.noteSpells(on: board, at: now)
    file.add(historian.takeNotes(), at: now)
    try file.flush()
    try file.tidy(at: now, seconds: 0.2)
  }

  /// From the file to the lines of the chart, for each of the ten oldest games on the board.
  func chartMilliseconds(of market: Market) throws -> [Double] {
    try board.slots.sorted(by: board.startsEarlier).prefix(10).map { slot in
      let began = uptimeMicroseconds()
      var tape = Tape(of: Focus(Bet(market)), rules: board.rules, end: now)
      let past = try file.past(of: board.membersOrSelf(at: slot), at: now) { tape.needs($0, in: board[slot].sport) }
      guard let past else { return .nan }
      tape.play(past, until: now)
      precondition(tape.lineHistory.changes.count > changesOfGame / 4 && tape.lineHistory.fair.count > 50)
      return Double(uptimeMicroseconds() - began) / 1000
    }.sorted()
  }
}

var terms = HistoryFile.Terms()
terms.mostBytes = megabytes * 1_000_000
var season = Season(file: HistoryFile(path: path, terms: terms))
season.apply(.arrival(season.now, from: 0))
season.apply(.health(SourceHealth(.live)))
var largest = 0
let began = uptimeMicroseconds()
for change in 0..<changes {
  if change % changesOfGame == 0 { season.turnOver() }
  season.move()
  guard (change + 1) % changesInRound == 0 else { continue }
  try season.write()
  largest = max(largest, ["", "-wal", "-shm"].compactMap { Paths.size(of: path + $0) }.reduce(0, +))
  guard (change + 1) % (changes / 10) == 0 else { continue }
  print("\(change + 1) changes: \(residentBytes() / 1_000_000) MB resident, at most \(largest / 1_000_000) MB on disk")
}
print("\((Double(uptimeMicroseconds() - began) / Double(changes)).fixed(1)) µs a change, with the board's own work")
for market in Market.gameLines {
  let times = try season.chartMilliseconds(of: market)
  print(
    "a week's \(market) chart: \(times[times.count / 2].fixed(1)) ms, at worst \(times[times.count - 1].fixed(1)) ms")
}
season.file.close()
