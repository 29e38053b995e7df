import OddsCore
import TerminalKit

/// One match: its bets, every book's prices for one of them, the working of any signal, the ladder and the chart.
struct MatchScreen {
  private static let workingHeight = 6
  private static let smallestChart = 5
  private static let smallestLadder = 6
  /// From this width the ladder and the chart stand beside the books.
  private static let wide = 140

  private let state: DashboardState
  private let detail: OpenMatch
  private let report: BetReport
  private let now: Instant
  private let isWide: Bool
  private let leftWidth: Int
  private let ladder: LadderTable
  private let summary: [Text]
  private let members: [Text]
  private let books: [[Text]]
  private let workingHeight: Int
  private let roomForBooks: Int

  init?(_ state: DashboardState, now: Instant) {
    guard let detail = state.page.detail else { return nil }
    self.state = state
    self.detail = detail
    report = detail.shown
    self.now = now
    isWide = state.size.width >= Self.wide
    leftWidth = isWide ? 88 : state.size.width
    ladder = LadderTable(detail: detail, outcome: state.shownOutcome, odds: state.options.odds)
    let table = BookList(state, detail: detail, width: leftWidth)
    summary =
      (detail.hasLadders ? [BetList(detail: detail).inBrief(width: leftWidth)] : []) + table.summary()
      + OrderBook(detail: detail, odds: state.options.odds).lines(width: leftWidth)
    books = table.books()
    // One exchange alone has no signal to work out, and needs the room.
    workingHeight = books.count < 2 && (ladder.isWorthShowing || detail.depth != nil) ? 0 : Self.workingHeight

    let hasChart = detail.chart.first.map { $0.time < state.page.boardTime } == true
    let below = ladder.isWorthShowing ? min(ladder.fullHeight, Self.smallestLadder) : hasChart ? Self.smallestChart : 0
    let room = state.layout.body.count - 2 - summary.count - workingHeight - (isWide ? 0 : below)
    members = MemberList(
      members: detail.members, title: detail.fixture.title,
      calendar: Calendar(now: state.shownTime(at: now), zone: state.options.zone)
    )
    .lines(width: leftWidth, height: room - books.joined().count)
    roomForBooks = max(3, room - members.count)
  }

  /// How far the books can be scrolled.
  var hiddenBooks: Int { books.count - count(fitting: books.reversed()) }

  func lines() -> [Text] {
    let height = state.layout.body.count - 1
    guard !state.isChoosingBet else { return [title] + betChooser(height: height) }
    let left =
      summary + bookLines()
      + Working(detail, options: state.options, outcome: state.shownOutcome).lines(width: leftWidth).filled(
        to: workingHeight) + members
    guard isWide else {
      return [title] + left + ladderAndChart(in: Size(width: leftWidth, height: height - left.count))
    }
    let right = ladderAndChart(in: Size(width: state.size.width - leftWidth - 2, height: height))
    return [title] + Self.beside(left, right, at: leftWidth + 2, height: height)
  }

  private static func beside(_ left: [Text], _ right: [Text], at column: Int, height: Int) -> [Text] {
    zip(left.filled(to: height), right.filled(to: height)).map { $0.fitted(to: column) + $1 }
  }

  private func count(fitting books: some Sequence<[Text]>) -> Int {
    var room = roomForBooks
    return books.count { lines in
      room -= lines.count
      return room >= 0
    }
  }

  private func bookLines() -> [Text] {
    let first = min(state.offset, hiddenBooks)
    let shown = books.dropFirst(first).prefix(count(fitting: books.dropFirst(first)))
    let count =
      hiddenBooks == 0
      ? books.count.counting("book") : "books \(first + 1)-\(first + shown.count) of \(books.count), ↑↓ for more"
    let lines = Array(shown.joined())
    return [Text.rule(Text(" \(count) ", .faint), width: leftWidth)]
      + lines.filled(to: hiddenBooks == 0 ? lines.count : roomForBooks)
  }

  private func ladderAndChart(in size: Size) -> [Text] {
    let hasRoomForBoth = size.height >= Self.smallestLadder + 2 * Self.smallestChart
    let ladderHeight = hasRoomForBoth ? max(Self.smallestLadder, size.height / 2) : size.height
    let rungs = ladder.isWorthShowing ? ladder.lines(size: Size(width: size.width, height: ladderHeight)) : []
    let chart = PriceChart(
      points: detail.chart, line: report.summary.line, outcome: state.shownOutcome, end: state.page.boardTime,
      options: state.options, span: PriceChart.spans[state.zoom])
    let name = detail.fixture.name(of: state.shownOutcome, in: report.bet, line: report.summary.line)
    return rungs + chart.lines(title: name, size: Size(width: size.width, height: min(size.height - rungs.count, 30)))
  }

  private func betChooser(height: Int) -> [Text] {
    let width = min(48, max(state.size.width - 45, state.size.width / 3))
    return Self.beside(
      BetList(detail: detail).lines(size: Size(width: width, height: height)),
      ladder.lines(size: Size(width: min(72, state.size.width - width - 1), height: height)), at: width + 1,
      height: height)
  }

  private var title: Text {
    let fixture = detail.fixture
    var markets = Text()
    for market in Market.allCases where !detail.hasLadders && (market == report.market || state.size.width >= 110) {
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
