import Engine
import TerminalKit

/// One side's fair price at each line around the one on show, with the best offers and the worth of each step.
struct LineCurve {
  private struct Point {
    let line: Line
    let chance: Double
    let offer: (quote: Appraisal, price: Price, isValue: Bool)?
  }

  /// Its figures alone, with no title, plot or books.
  static let smallestHeight = 4
  private static let tallestPlot = 9
  private static let labelWidth = 8, cellWidth = 8

  let detail: OpenMatch
  let outcome: Selection
  let options: ViewOptions
  let rules: PricingRules

  var isWorthShowing: Bool {
    detail.ladder.hasModel && outcome != .draw
      && detail.ladder.lines.contains { $0.quotes.contains { $0.role != .none } }
  }

  var fullHeight: Int { Self.smallestHeight + 2 + Self.tallestPlot }

  func lines(size: Size) -> [Text] {
    guard isWorthShowing, size.height >= Self.smallestHeight,
      case let points = points(count: (size.width - Self.labelWidth - 1) / Self.cellWidth), points.count > 2
    else { return [] }
    let name = detail.fixture.name(of: outcome).trimmed
    let title = Text(
      (" Fair price of ", .faint), (name, .bold), (" at each line ", .faint), ("modelled ", Style(.violet)))
    let market = detail.ladder.bet.market
    let lines = row("LINE", points) {
      Text($0.line.text(in: market, for: outcome), Style(.blue, $0.line == centre ? .bold : []))
    }
    let fairs = row("FAIR", points) { Text(Price(1 / $0.chance).map(options.odds.text) ?? "") }
    let offers = row("BEST", points) { point in
      point.offer.map { Text(options.odds.text($0.price), $0.isValue ? .signal : .bold) } ?? Text()
    }
    let books = row("BOOK", points) {
      $0.offer.map { Text($0.quote.book, within: Self.cellWidth - 1, link: $0.quote.quote.links[outcome]) } ?? Text()
    }
    let figures = [lines, fairs, worths(of: points), offers, books]
    guard size.height > Self.smallestHeight else {
      var head = Text.rule(Text(), width: size.width)
      head.overlay(lines, at: 0)
      return [head] + figures.dropFirst().dropLast()
    }
    let plot = plot(points, height: min(size.height - 1 - figures.count, Self.tallestPlot))
    return Array(([Text.rule(title, width: size.width)] + plot + figures).prefix(size.height))
  }

  private var centre: Line { detail.shown.summary.line }
  private var step: Double { detail.fixture.competition.sport == .soccer ? 0.25 : 0.5 }

  /// In the order of the side's own line.
  private func points(count: Int) -> [Point] {
    let market = detail.ladder.bet.market
    let (own, step) = (centre.seen(by: outcome, in: market).value, step)
    return (0..<max(count, 0)).compactMap { place in
      guard let line = Line(own + Double(place - count / 2) * step)?.seen(by: outcome, in: market),
        let pricing = detail.ladder.pricing(atAny: line), let chance = pricing.fair?.chances[outcome],
        (0.01...0.99).contains(chance)
      else { return nil }
      let offer = detail.ladder.bestBet(on: outcome, among: pricing.quotes).flatMap { quote in
        quote.quote.price(of: outcome).map {
          (quote, $0, pricing.edge(of: quote, on: outcome)?.isValue(by: rules) == true)
        }
      }
      return Point(line: line, chance: chance, offer: offer)
    }
  }

  private func row(_ label: String, _ points: [Point], cell: (Point) -> Text) -> Text {
    points.reduce(Text(" " + label, .faint).fitted(to: Self.labelWidth)) {
      $0 + cell($1).fitted(to: Self.cellWidth, .center)
    }
  }

  /// In points of chance, each between its two lines.
  private func worths(of points: [Point]) -> Text {
    zip(points, points.dropFirst()).reduce(Text(" WORTH", .faint).fitted(to: Self.labelWidth + Self.cellWidth / 2)) {
      let worth = ($1.1.chance - $1.0.chance).magnitude
      return $0 + Text(worth.percent(), worth >= 0.03 ? Style(.green) : .faint).fitted(to: Self.cellWidth, .center)
    }
  }

  /// Longer prices are higher, so an offer above the curve is better than fair.
  private func plot(_ points: [Point], height: Int) -> [Text] {
    guard height >= 3 else { return [] }
    let needed = points.map { $0.offer?.quote.net(outcome).map { 1 / $0 } }
    let chances = points.map(\.chance) + needed.compactMap(\.self)
    guard let low = chances.min(), let high = chances.max(), low < high else { return [] }
    var plot = Plot(size: Size(width: points.count * Self.cellWidth, height: height), isASCII: options.isASCII)
    plot.draw(
      (0..<plot.resolution).map { x in
        let along = (Double(x) + 1) / Double(2 * Self.cellWidth) - 0.5
        guard along >= 0, along <= Double(points.count - 1) else { return nil }
        let left = min(Int(along), points.count - 2)
        let chance = points[left].chance + (points[left + 1].chance - points[left].chance) * (along - Double(left))
        return (high - chance) / (high - low)
      })
    var rows = plot.lines(scaleWidth: Self.labelWidth - 1) { row in
      row == 0 || row == height - 1 ? Price(1 / (row == 0 ? low : high)).map(options.odds.text) : nil
    }
    for (place, chance) in needed.enumerated() {
      guard let chance else { continue }
      let row = Int(((chance - low) / (high - low) * Double(4 * height - 1)).rounded()) / 4
      let mark = points[place].offer?.isValue == true ? Text("◆", Style(.amber)) : Text("●")
      rows[row].overlay(mark, at: Self.labelWidth + place * Self.cellWidth + Self.cellWidth / 2 - 1)
    }
    return rows
  }
}
