import Analysis
import Dashboard
import OddsFeeds
import OddsFormats
import Printouts

/// Games whose names look like lines, with a period, a team total and a prop.
let games: Board = {
  let names = [
    ("Buffalo Bills", "New York Jets", "NFL"), ("Portugal U21", "Schalke 04", "EPL"),
    ("Over Sports", "1. FC Köln", "NHL"),
  ]
  let bets = [
    #""teamAOdds":1.9,"teamBOdds":1.95"#, #""period":"regulation","teamAOdds":2.4,"drawOdds":4,"teamBOdds":2.6"#,
    #""market":"spread","line":-1.5,"teamAOdds":1.9,"teamBOdds":1.9"#,
    #""market":"spread","period":"1H","line":-0.25,"teamAOdds":1.9,"teamBOdds":1.9"#,
    #""market":"total","line":5,"overOdds":1.9,"underOdds":1.9"#,
    #""market":"total","subject":"Ann Ray","stat":"pass yds","line":24.5,"overOdds":1.9,"underOdds":1.9"#,
  ]
  let records = names.enumerated().flatMap { id, game in
    [
      #"{"matchID":\#(id),"teamA":"\#(game.0)","teamB":"\#(game.1)","league":"\#(game.2)","startTime":"2030-05-04T19:00:00Z"}"#
    ]
      + ["pinnacle", "draftkings"].flatMap { book in bets.map { #"{"matchID":\#(id),"bookmaker":"\#(book)",\#($0)}"# } }
  }
  let decoder = FileDecoder(options: ReadingOptions())
  var decoded = Decoded()
  decoder.open(name: "games")
  for piece in [Array(records.joined(separator: "\n").utf8), []] { try? decoder.feed(piece, into: &decoded) }
  decoder.finish {
    decoded.append($0)
    return true
  }
  var board = Board(sources: [Source(name: "fuzz", kind: .file)])
  for event in [.health(SourceHealth(.reading))] + decoded.events { board.apply(event) }
  precondition(board.matchCount == names.count && decoded.skipped == 0)
  return board
}()

/// Each line is a bet, and together they are a parlay. Whatever is read must read back from its own words.
func price(wordsIn input: Input) {
  let priced = PricedBoard(games)
  var context = BetContext()
  context.odds = input.odds
  var options = ViewOptions()
  options.odds = input.odds
  let bets = String(decoding: input.bytes, as: UTF8.self).split(separator: "\n").prefix(4).compactMap { text in
    _ = priced.bets(completing: String(text), context)
    return try? priced.bet(flagged: String(text), context)
  }
  for worth in bets.compactMap({ priced.worth(of: $0, with: input.promotion, staking: Staking()) }) {
    let words = priced.words(for: worth.pick, on: worth.match, fixture: worth.fixture)
    let again = (try? priced.bet(in: words)).flatMap { priced.worth(of: $0, with: Promotion(), staking: Staking()) }
    precondition(again?.match == worth.match && again?.pick == worth.pick, words)
    _ = JSONWriter.line { $0.write(worth, on: priced) }
    _ = printedWorths([worth], options: options, now: Input.now)
  }
  guard bets.count > 1, let parlay = priced.parlay(of: bets, with: input.promotion, staking: Staking()) else { return }
  _ = JSONWriter.line { $0.write(parlay, on: priced) }
  _ = printedParlay(parlay, options: options, now: Input.now)
}

func price(withModelIn input: Input) {
  var rules = input.rules
  rules.model = try? Model.read(input.saved(), options: ReadingOptions())
  let priced = PricedBoard(games, rules: rules)
  _ = priced.modelWarnings
  for row in priced.opportunities(Search([.value, .near], with: input.promotion)) {
    precondition((0...1).contains(row.chance ?? 0))
    _ = JSONWriter.line { $0.write(row, id: row.match.id) }
  }
}
