import Engine
import TerminalKit

/// One outcome through time: a line for each book with the fair line through them, and a gap wherever there was no
/// price. Where the books have had different lines it draws those, and otherwise their prices. Each change of score is
/// marked below.
struct PriceChart {
  private struct Trace {
    /// Nil for the fair line.
    let book: Book?
    var values: [Double?]
    var style = Style.bold
  }

  static let spans: [Interval?] = [
    nil, .hours(72), .hours(24), .hours(6), .hours(1), .minutes(15), .minutes(5), .minutes(1),
  ]
  private static let axisWidth = 8
  private static let colors: [Color] = [.blue, .green, .violet, .red, .teal, .amber]

  private let detail: OpenMatch
  private let outcome: Selection
  private let options: ViewOptions
  private let calendar: Calendar
  private let zoom: Interval?
  /// It begins at the start of play, and has chances in place of prices.
  private let followsPlay: Bool
  /// Nil where there is no past to draw.
  private let span: ClosedRange<Instant>?
  /// The line whose prices are drawn, or nil where the lines themselves are.
  private let line: Line?

  init(of detail: OpenMatch, outcome: Selection, in state: DashboardState, followsPlay: Bool = false) {
    self.followsPlay = followsPlay
    (self.detail, self.outcome, options, calendar) = (detail, outcome, state.options, state.calendar)
    zoom = Self.spans[state.zoom]
    let changes = detail.history.changes
    let priced = changes.filter(\.state.hasPrices)
    // A game that has had no price for a long time ends where its prices did.
    let isOver = Dictionary(changes.map { ($0.book, $0.state.hasPrices) }) { $1 }.values.allSatisfy { !$0 }
    let end = isOver && detail.fixture.start < state.page.boardTime ? changes.last?.time : state.page.boardTime
    let kickOff = followsPlay && detail.fixture.start < state.page.boardTime ? detail.fixture.start : .distantPast
    let start = priced.first.map { [zoom] first in
      max(first.time, kickOff, zoom.flatMap { zoom in end.map { $0 - zoom } } ?? first.time)
    }
    span = if let start, let end, start < end { start...end } else { nil }
    let earlier = priced.prefix { $0.time <= start ?? .distantPast }
    let shown = Dictionary(earlier.map { ($0.book, $0) }) { $1 }.values + priced.dropFirst(earlier.count)
    // A run line or a puck line is the same for either favourite, and its price is what moves.
    let isFixed = Set(shown.map(\.line.value.magnitude)).count <= 1
    let usual = detail.shown.summary.line
    line = !isFixed ? nil : shown.contains { $0.line == usual } ? usual : shown.last?.line ?? usual
  }

  var isWorthShowing: Bool { span != nil || detail.isChartComing }

  func lines(size: Size, hint: String = "") -> [Text] {
    guard size.height >= 4, size.width >= 30, !detail.isChartComing else { return [] }
    let head = Text.rule(title + Text(hint.isEmpty ? "" : hint + " ", .faint), width: size.width)
    guard let span else { return [head, Text(" No history yet.", .faint)] }
    let legendWidth = size.width >= 100 ? 22 : size.width >= 60 ? 14 : 6
    let width = size.width - Self.axisWidth - legendWidth - 1
    let scores = size.height > 5 ? scores(over: span, width: width) : []
    let area = Size(width: width, height: size.height - 2 - scores.count)
    var plot = Plot(size: area, isASCII: options.isASCII)
    let traces = traces(over: span, count: plot.resolution)
    let all = traces.flatMap(\.values).compactMap(\.self)
    let (low, high) = bounds(of: all)
    func height(of value: Double) -> Double { high > low ? (value - low) / (high - low) : 0.5 }
    for trace in traces { plot.draw(trace.values.map { $0.map(height) }, trace.style) }
    let scale = scale(from: low, to: high, rows: area.height) { plot.row(of: height(of: $0)) }
    let rows = plot.lines(scaleWidth: Self.axisWidth - 1, gap: " ") { all.isEmpty ? nil : scale[$0] }
    let legend = Dictionary(grouping: traces.reversed()) { $0.values.last?.map { plot.row(of: height(of: $0)) } }
    let named = rows.enumerated().map { $1 + names(of: legend[$0] ?? [], width: legendWidth) }
    return [head] + named + scores + [axis(over: span, traces: traces, width: area.width)]
  }

  private var market: Market { detail.shown.bet.market }

  private var title: Text {
    let bet = detail.shown.bet
    let name =
      line.map { detail.fixture.name(of: Pick(outcome, in: bet, at: $0)) }
      ?? (market == .spread ? detail.fixture.name(of: outcome) + " " : "") + bet.title
    return Text(
      (line == nil ? " History of the " : followsPlay ? " Chance of " : " History of ", .faint), (name + " ", .bold),
      (zoom.map { "last \($0.brief) " } ?? "", Style(.blue)))
  }

  /// Higher is more points, or a longer price, or in play a better chance. Prices go by chance, on which a long shot does not flatten all else.
  private func value(line: Double, chance: Double?) -> Double? {
    guard let wanted = self.line else { return market == .spread && outcome == .teamB ? -line : line }
    return line == wanted.value ? chance.map { followsPlay ? $0 : -$0 } : nil
  }

  /// In the order in which they are drawn: other books in grey, the user's own, and then the fair line.
  private func traces(over span: ClosedRange<Instant>, count: Int) -> [Trace] {
    let history = detail.history
    let mine = Set(detail.shown.appraisals.filter(\.isBettable).map(\.book))
    var books = Dictionary(grouping: history.changes, by: \.book).map { book, changes in
      let steps = changes.map { change in
        let chance = followsPlay ? chance(by: change.prices) : change.prices[outcome]?.impliedProbability
        return (change.time, change.state.hasPrices ? value(line: change.line.value, chance: chance) : nil)
      }
      return Trace(book: book, values: Self.sample(steps, over: span, count: count), style: .faint)
    }
    func rank(_ trace: Trace) -> (Int, String) {
      (trace.book.map(mine.contains) == true ? 0 : 1, trace.book?.key ?? "")
    }
    books.sort { rank($0) < rank($1) }
    for (place, color) in zip(books.indices, Self.colors) { books[place].style = Style(color) }
    let fair = history.fair.map { fair in
      let line = line == nil ? fair.evenLine : fair.line.value
      return (fair.time, fair.chances[outcome].flatMap { value(line: line, chance: $0) })
    }
    // One book's fair price is only its own.
    let hasFair = books.count > 1
    return books.reversed() + (hasFair ? [Trace(book: nil, values: Self.sample(fair, over: span, count: count))] : [])
  }

  /// Chances are drawn from one tenth to another, so that half a point does not look like a goal.
  private func bounds(of values: [Double]) -> (low: Double, high: Double) {
    let (low, high) = (values.min() ?? 0, values.max() ?? 0)
    return followsPlay && line != nil
      ? ((low * 10).rounded(.down) / 10, (high * 10 + 1).rounded(.down) / 10) : (low, high)
  }

  /// With the margin taken out, which needs every price.
  private func chance(by prices: Prices) -> Double? {
    prices.margin(over: detail.shown.bet.selections).flatMap {
      $0 > PricingRules.widestMargin ? nil : prices.share(of: outcome)
    }
  }

  /// A mark for each, with the new score where that has room. No line where there are none.
  private func scores(over span: ClosedRange<Instant>, width: Int) -> [Text] {
    let marks = detail.history.scores.filter { span.contains($0.time) }.sorted { $0.time < $1.time }.map { scoring in
      let share = (scoring.time - span.lowerBound).seconds / span.length.seconds
      return (column: Self.axisWidth + 1 + min(width - 1, Int(share * Double(width))), score: scoring.score)
    }
    guard !marks.isEmpty else { return [] }
    var line =
      Text(detail.fixture.isField ? "" : "score", .faint).fitted(to: Self.axisWidth - 1, .right) + Text(" │", .faint)
    for (place, mark) in marks.enumerated() where marks.dropFirst(place + 1).first?.column != mark.column {
      let hasRoom = marks.dropFirst(place + 1).first.map { mark.column + mark.score.count + 1 < $0.column } ?? true
      line = line.fitted(to: mark.column) + Text("▲" + (hasRoom ? mark.score : ""), Style(.amber))
    }
    return [line]
  }

  /// What stood at the end of each step of time, or else the last that was seen in it, so that one poll leaves a dot.
  private static func sample(_ steps: [(time: Instant, value: Double?)], over span: ClosedRange<Instant>, count: Int)
    -> [Double?]
  {
    var rest = steps[...]
    var standing: Double?
    return (0..<count).map { x in
      let end = x == count - 1 ? span.upperBound : span.lowerBound + span.length * (Double(x) / Double(count - 1))
      var seen: Double?
      while let step = rest.first, step.time <= end {
        rest = rest.dropFirst()
        standing = step.value
        if step.time >= span.lowerBound { seen = step.value ?? seen }
      }
      return standing ?? (x == count - 1 ? nil : seen)
    }
  }

  /// Lines are marked where they lie, and prices at even steps.
  private func scale(from low: Double, to high: Double, rows: Int, row: (Double) -> Int) -> [Int: String] {
    var labels: [Int: String] = [:]
    guard line == nil else {
      let steps = max(rows > 6 ? 2 : 1, rows / 6)
      for value in (0...steps).map({ low + (high - low) * Double($0) / Double(steps) }) {
        labels[row(value)] = followsPlay ? value.percent(0) : Price(-1 / value).map(options.odds.text)
      }
      return labels
    }
    let step = [0.25, 0.5, 1, 2, 5, 10, 50].first {
      (high - low) / $0 <= Double(rows - 1) && ($0 > 0.25 || high - low < 1)
    }
    let unit = step ?? (high - low).rounded(.up)
    for value in stride(from: (low / unit).rounded(.up) * unit, through: high, by: unit) {
      labels[row(value)] = Line(value)?.text(in: market)
    }
    return labels
  }

  /// Each line is named where it ends.
  private func names(of traces: [Trace], width: Int) -> Text {
    var names = Text()
    for (place, trace) in traces.enumerated() {
      let title =
        trace.book.map { $0 == .unnamed ? "best" : $0.title(within: traces.count > 1 ? 5 : width - 1) } ?? "fair"
      let name = Text(" " + title, trace.style)
      guard names.width + name.width + (place < traces.count - 1 ? 2 : 0) <= width || place == 0 else {
        return names + Text(" …", .faint)
      }
      names += name
    }
    return names
  }

  /// It is broken where no book had a price.
  private func axis(over span: ClosedRange<Instant>, traces: [Trace], width: Int) -> Text {
    let rule = (0..<width).map { cell in
      traces.contains { $0.values[2 * cell] ?? $0.values[2 * cell + 1] != nil } ? "─" : "·"
    }
    var axis = Text(String(repeating: " ", count: Self.axisWidth) + "└" + rule.joined(), .faint)
    func label(at share: Double) -> Text {
      let time = share == 1 ? span.upperBound : span.lowerBound + span.length * share
      let isLong = span.length > .hours(6) || !calendar.isToday(time)
      return Text(" \(isLong ? calendar.moment(at: time) : calendar.time(at: time, withSeconds: true)) ", .faint)
    }
    let count = max(1, width / 38)
    for place in 0...count {
      let share = Double(place) / Double(count)
      let text = label(at: share)
      let column = min(max(Int(share * Double(width)) - text.width / 2, 0), max(0, width - text.width))
      axis.overlay(text, at: Self.axisWidth + 1 + column)
    }
    return axis
  }
}

extension ClosedRange<Instant> {
  fileprivate var length: Interval { upperBound - lowerBound }
}
