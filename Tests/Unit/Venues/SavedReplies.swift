import OddsModel
import Testing

/// What some saved replies come to, for the tests of the polled venues.
struct SavedReplies {
  let fixtures: [Fixture]
  let quotes: [Quote]
  let problems: [String]
  let leftOut: [String]

  init(_ texts: String...) throws { try self.init(files: texts.map { Array($0.utf8) }) }

  init(files: [[UInt8]]) throws {
    let (_, decoded, leftOut) = try read(files)
    fixtures = decoded.events.compactMap(\.fixture)
    quotes = decoded.events.compactMap { if case .quote(_, let quote) = $0 { quote } else { nil } }
    problems = decoded.problems
    self.leftOut = leftOut
  }

  var fixture: Fixture { get throws { try #require(fixtures.count == 1 ? fixtures.first : nil) } }

  func main(_ market: Market) throws -> Quote { try #require(quotes.first { $0.bet.market == market && $0.isMain }) }

  /// The main line first.
  func lines(_ market: Market) -> [Double] { quotes.filter { $0.bet.market == market }.map(\.line.value) }
}

/// The odds of contracts with these costs.
func costing(_ teamA: Double?, _ draw: Double?, _ teamB: Double?) -> Prices {
  prices(teamA.map { 1 / $0 }, draw.map { 1 / $0 }, teamB.map { 1 / $0 })
}

func jsonList(_ items: [String]) -> String { "[" + items.joined(separator: ",") + "]" }
