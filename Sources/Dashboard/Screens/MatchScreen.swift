import OddsCore
import TerminalKit

/// One match: every book's prices, the working of any arbitrage or edge, and the chart.
struct MatchScreen {
  private static let workingHeight = 6
  private static let smallestChart = 5
  /// From this width the chart stands beside the books.
  private static let wide = 140

  private let state: DashboardState
  private let detail: Page.Detail
  private let report: MatchReport.MarketReport
  private let now: Instant
  private let isWide: Bool
  private let leftWidth: Int
  private let table: BookList
  private let summary: [Text]
  private let shownBooks: Int

  init?(_ state: DashboardState, now: Instant) {
    guard let detail = state.page.detail else { return nil }
    self.state = state
    self.detail = detail
    report = detail.report[state.options.query.market]
    self.now = now
    isWide = state.size.width >= Self.wide
    leftWidth = isWide ? 88 : state.size.width
    table = BookList(state, detail: detail, width: leftWidth)
    summary = table.summary()

    let hasChartBelow = !isWide && detail.chart.first.map { $0.time < state.page.boardTime } == true
    let spare =
      state.layout.body.count - 2 - summary.count - Self.workingHeight - (hasChartBelow ? Self.smallestChart : 0)
    shownBooks = min(report.appraisals.count, max(spare, 3))
  }

  var hiddenBooks: Int { report.appraisals.count - shownBooks }

  func lines() -> [Text] {
    let first = min(state.offset, hiddenBooks)
    let height = state.layout.body.count - 1
    let count =
      hiddenBooks == 0
      ? report.appraisals.count.counting("book")
      : "books \(first + 1)-\(first + shownBooks) of \(report.appraisals.count), ↑↓ for more"
    let working = Working(detail, options: state.options, outcome: state.shownOutcome).lines(width: leftWidth)
    let left =
      summary + [Text.rule(Text(" \(count) ", .faint), width: leftWidth)]
      + table.books().dropFirst(first).prefix(shownBooks)
      + working.filled(to: Self.workingHeight)
    let size =
      isWide
      ? Size(width: state.size.width - leftWidth - 2, height: min(height, 30))
      : Size(width: leftWidth, height: height - left.count)
    let name = detail.report.fixture.name(of: state.shownOutcome, market: report.market, line: report.summary.line)
    let chart = PriceChart(
      points: detail.chart, line: report.summary.line, outcome: state.shownOutcome, end: state.page.boardTime,
      options: state.options
    )
    .lines(title: name, size: size)
    return [title]
      + (isWide
        ? zip(left.filled(to: height), chart.filled(to: height)).map { $0.fitted(to: leftWidth + 2) + $1 }
        : left + chart)
  }

  private var title: Text {
    let fixture = detail.report.fixture
    var markets = Text()
    for market in Market.allCases where market == report.market || state.size.width >= 110 {
      markets.add(" \(market.rawValue) ", market == report.market ? Style(.blue, .bold) : .faint)
    }
    let calendar = Calendar(now: state.shownTime(at: now), zone: state.options.zone)
    let progress = (fixture.status == .live ? "in play" : "finished") + (fixture.result.map { " " + $0 } ?? "")
    let facts: [String?] = [
      fixture.stoppage?.rawValue ?? (fixture.status == .scheduled ? nil : progress),
      calendar.text(for: fixture) + " " + state.options.zone.name(at: fixture.start), fixture.league,
    ]
    return Text(
      (detail.isStarred ? " * " : " ", Style(.amber)), (fixture.title, .bold),
      ("  " + facts.compactMap { $0 }.joined(separator: " · "), .faint)
    )
    .spread(markets, over: state.size.width)
  }
}
