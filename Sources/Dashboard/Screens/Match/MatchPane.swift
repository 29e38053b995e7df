import Engine
import TerminalKit

/// One match: its bets, every book's prices for one of them, the working of any signal, the curve, the ladder
/// and the chart.
struct MatchPane {
  private static let workingHeight = 6
  private static let smallestChart = 5
  private static let figuresAndChart = LineCurve.smallestHeight + smallestChart
  private static let smallestLadder = 6
  /// From this width the ladder and the chart stand beside the books, and sooner where there are few lines.
  private static let wide = 140
  /// From this width the working does too.
  private static let widest = 172

  private let state: DashboardState
  private let detail: OpenMatch
  private let report: BetReport
  private let outcome: Selection
  private let size: Size
  /// Nil in a preview.
  private let screen: MatchScreen?
  private let isWide: Bool
  private let leftWidth: Int
  private let ladder: LadderTable
  private let curve: LineCurve
  private let chart: PriceChart
  private let summary: [Text]
  private let members: [Text]
  private let books: [[Text]]
  private let working: [Text]
  private let roomForBooks: Int

  init?(_ state: DashboardState, size: Size, screen: MatchScreen? = nil) {
    guard let detail = state.page.detail else { return nil }
    self.state = state
    self.detail = detail
    report = detail.shown
    self.size = size
    self.screen = screen
    let isPreview = screen == nil
    isWide = size.width >= Self.wide || isPreview && size.width >= 116 && size.height < 28
    leftWidth = !isWide ? size.width : size.width >= Self.wide ? 88 : 80
    // A preview of a match shows the side that Enter would open.
    let outcome =
      isPreview && state.page.selectedFocus == nil
      ? report.bet.selection(like: report.summary.notableSide ?? .teamA) : state.shownOutcome
    self.outcome = outcome
    ladder = LadderTable(detail: detail, outcome: outcome, odds: state.options.odds)
    curve = LineCurve(detail: detail, outcome: outcome, options: state.options, rules: state.page.rules)
    chart = PriceChart(of: detail, outcome: outcome, in: state)
    let table = BookList(state, detail: detail, outcome: outcome, width: leftWidth)
    let orderBooks = OrderBook(detail: detail, odds: state.options.odds)
      .lines(size: Size(width: leftWidth, height: size.height / 4), turn: state.orderBookTurn)
    summary =
      (detail.hasAlternatesOrSideBets && !isPreview ? [BetList(detail: detail).inBrief(width: leftWidth)] : [])
      + table.summary()
      + (isPreview && detail.shown.appraisals.count > 1 ? [] : orderBooks)
    books = table.books(bestFirst: isPreview)
    let free = size.height - 2 - summary.count
    // One exchange alone has no signal to work out, and needs the room.
    let isAlone = books.count < 2 && (ladder.isWorthShowing || !detail.orderBooks.isEmpty)
    let sums = Working(
      detail, options: state.options, rates: state.page.rules.rates, outcome: outcome,
      isOpenedBetGone: screen?.openBet?.bet == detail.focus.bet && detail.opportunity == nil
    )
    .lines(width: size.width >= Self.widest ? size.width - leftWidth - 2 : leftWidth, height: max(4, free - 3))
    working = isAlone || sums.isEmpty ? [] : sums.filled(to: max(sums.count, min(Self.workingHeight, free - 3)))
    let below =
      ladder.isWorthShowing
      ? min(ladder.fullHeight, Self.smallestLadder)
      : curve.isWorthShowing ? LineCurve.smallestHeight : chart.isWorthShowing ? Self.smallestChart : 0
    // The first few books come before the chart.
    let firstBooks = books.prefix(curve.isWorthShowing && !ladder.isWorthShowing ? 3 : 5).joined().count
    let left = free - (size.width >= Self.widest ? 0 : working.count)
    let room = max(left - (isWide ? 0 : below), min(left, firstBooks))
    let memberList = MemberList(members: detail.members, title: detail.fixture.title, calendar: state.calendar)
    members = isPreview ? [] : memberList.lines(width: leftWidth, height: room - books.joined().count)
    roomForBooks = max(3, room - members.count)
  }

  private var isPreview: Bool { screen == nil }

  /// How far the books can be scrolled.
  var hiddenBooks: Int { books.count - count(fitting: books.reversed()) }

  func lines() -> [Text] {
    let height = size.height - 1
    guard screen?.isChoosingBet != true else { return [title] + betChooser(height: height) }
    guard screen?.showsHistory != true else { return [title] + history(height: height) }
    let beside = size.width >= Self.widest ? working : []
    let left = summary + bookLines() + working.dropFirst(beside.count) + members
    guard isWide else {
      return [title] + left + curveLadderAndChart(in: Size(width: leftWidth, height: height - left.count))
    }
    let right = beside + curveLadderAndChart(in: Size(width: size.width - leftWidth - 2, height: height - beside.count))
    return [title] + left.beside(right, at: leftWidth + 2, height: height)
  }

  private func count(fitting books: some Sequence<[Text]>) -> Int {
    var room = roomForBooks
    return books.count { lines in
      room -= lines.count
      return room >= 0
    }
  }

  private func bookLines() -> [Text] {
    let first = min(screen?.offset ?? 0, hiddenBooks)
    let shown = books.dropFirst(first).prefix(count(fitting: books.dropFirst(first)))
    let count =
      hiddenBooks == 0
      ? books.count.counting("book")
      : isPreview
        ? "best \(shown.count) of \(books.count) books"
        : "books \(first + 1)-\(first + shown.count) of \(books.count), ↑↓ for more"
    let lines = Array(shown.joined())
    return [Text.rule(Text(" \(count) ", .faint), width: leftWidth)]
      + lines.filled(to: hiddenBooks == 0 ? lines.count : roomForBooks)
  }

  /// Where there is room for only one, it is the ladder, which has every offer and its fair chance.
  private func curveLadderAndChart(in size: Size) -> [Text] {
    let room = size.height - (ladder.isWorthShowing ? Self.smallestLadder : 0)
    let spare = room - (chart.isWorthShowing ? 2 * Self.smallestChart : 0)
    // The curve gives up its plot before the chart does its place.
    let height =
      spare >= curve.fullHeight
      ? curve.fullHeight : room >= Self.figuresAndChart && chart.isWorthShowing ? LineCurve.smallestHeight : room
    let drawn = curve.lines(size: Size(width: size.width, height: height))
    return drawn + ladderAndChart(in: Size(width: size.width, height: size.height - drawn.count))
  }

  private func ladderAndChart(in size: Size) -> [Text] {
    let hasRoomForBoth = size.height >= Self.smallestLadder + 2 * Self.smallestChart
    let ladderHeight = hasRoomForBoth ? max(Self.smallestLadder, size.height / 2) : size.height
    let table =
      ladder.isWorthShowing && size.height > 1 ? ladder.lines(size: Size(width: size.width, height: ladderHeight)) : []
    let room = Size(width: size.width, height: min(size.height - table.count, 30))
    return table + chart.lines(size: room, hint: "· h for more")
  }

  /// How far the changes can be scrolled.
  var hiddenChanges: Int { max(0, changes.count - (historySizes(height: size.height - 1).table.height - 2)) }

  private var changes: ChangeTable { ChangeTable(of: detail, outcome: outcome, in: state) }

  private func historySizes(height: Int) -> (chart: Size, table: Size) {
    guard size.width < Self.widest else {
      return (Size(width: size.width - 78, height: height), Size(width: 77, height: height))
    }
    let chart = height * 3 / 5
    return (Size(width: size.width, height: chart), Size(width: size.width, height: height - chart))
  }

  private func history(height: Int) -> [Text] {
    guard !detail.isChartComing else { return [Text(" Reading the history…", .faint)] }
    let sizes = historySizes(height: height)
    let (drawn, table) = (chart.lines(size: sizes.chart), changes.lines(from: screen?.offset ?? 0, size: sizes.table))
    return size.width < Self.widest ? drawn + table : drawn.beside(table, at: sizes.chart.width + 1, height: height)
  }

  private func betChooser(height: Int) -> [Text] {
    let width = min(48, max(state.size.width - 45, state.size.width / 3))
    let table = ladder.lines(size: Size(width: min(72, state.size.width - width - 1), height: height))
    return BetList(detail: detail).lines(size: Size(width: width, height: height)).beside(
      table, at: width + 1, height: height)
  }

  private var title: Text {
    let fixture = detail.fixture
    var markets = Text()
    for market in Market.gameLines
    where !isPreview && !detail.hasAlternatesOrSideBets && !fixture.isField
      && (market == report.bet.market || size.width >= 110)
    {
      markets.add(" \(market.rawValue) ", market == report.bet.market ? Style(.blue, .bold) : .faint)
    }
    let progress = (fixture.status == .live ? "in play" : "finished") + (fixture.billedResult.map { " " + $0 } ?? "")
    let facts: [String?] = [
      fixture.stoppage?.rawValue ?? (fixture.status == .scheduled ? nil : progress), fixture.clock,
      state.calendar.text(for: fixture) + " " + state.options.zone.name(at: fixture.start), fixture.league,
    ]
    let title = Text(
      (detail.isStarred ? " * " : " ", Style(.amber)), (fixture.billing(short: size.width < 100), .bold),
      ("  " + facts.compactMap { $0 }.joined(separator: " · "), .faint))
    guard isPreview else { return title.spread(markets, over: size.width) }
    return Text.rule(title + Text(" · \(report.bet.title) ", Style(.blue)), width: size.width).fitted(to: size.width)
  }
}
