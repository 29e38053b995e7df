import Engine
import TerminalKit

/// `M`: each row of the user's model beside the market, and first those that found no game.
struct ModelScreen: Screen {
  private static let cellWidth = 19

  private var place = 0

  func ask(_ request: inout PageRequest, in state: DashboardState) {
    let room = max(1, state.layout.body.count - 4)
    request.modelRows = place - place % room..<place - place % room + room
  }

  func hints(in _: DashboardState) -> Hints { .own(["Enter": "open", "4": "bets", "Esc": "back"]) }

  mutating func acceptPage(in state: inout DashboardState) -> Mode? { move(.rows(0), in: &state) }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    place = move.place(from: place, to: (state.page.rules.model?.rows.count ?? 0) - 1, page: state.layout.pageStep)
    return .model(self)
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    guard key == .enter, let report = selected(in: state), let match = report.match else { return nil }
    return state.opening(match, in: report.comparisons.first?.pick.bet.market)
  }

  func lines(in state: DashboardState) -> [Text] {
    let (width, rules) = (state.size.width, state.page.rules)
    guard let model = rules.model, let page = state.page.model else {
      let advice = "--model FILE reads a sheet with date, home and away, and home_win_prob, home_spread or total."
      return [Text(), Text()] + Notice("No model", advice).lines(width: width)
    }
    let nameWidth = max(12, min(44, width - 3 * Self.cellWidth - 2))
    let about = "\(model.name), \(model.rows.count.counting("row")), weight \(rules.modelWeight.trimmed(2)) "
    let titles = ["HOME WINS", "HOME COVERS", "OVER"].reduce(Text(" GAME", .heading).fitted(to: nameWidth + 1)) {
      $0 + Text($1, .heading).fitted(to: Self.cellWidth, .right)
    }
    let rows = zip(page.places, page.rows).map {
      line(of: $1, nameWidth: nameWidth, in: state).fitted(to: width).selected(if: $0 == place)
    }
    let remark = selected(in: state).flatMap { report in
      report.troubles.isEmpty
        ? nil : Text(" Line \(report.row.line) " + report.troubles.joined(separator: "; "), Style(.amber))
    }
    let legend = Text(" Your chance, and then the market's, at the market's line.", .faint)
    return ([Text.rule(Text((" My model ", .heading), (about, .faint)), width: width), titles] + rows)
      .filled(to: state.layout.body.count - 1) + [remark ?? legend]
  }

  private func selected(in state: DashboardState) -> ModelReport? {
    state.page.model.flatMap { page in zip(page.places, page.rows).first { $0.0 == place }?.1 }
  }

  private func line(of report: ModelReport, nameWidth: Int, in state: DashboardState) -> Text {
    let name = report.fixture?.billing(short: nameWidth < 40) ?? report.row.title
    let lead = Text(report.troubles.isEmpty ? " " : "!", Style(.amber)) + Text(name).fitted(to: nameWidth)
    guard !report.comparisons.isEmpty else {
      return lead + Text("  " + (report.troubles.first ?? "no price before the start to compare it with"), .faint)
    }
    return Market.gameLines.reduce(lead) { line, market in
      let cell = report.comparisons.first { $0.pick.bet.market == market }.map { both in
        Text((both.pick.ownLine.text(in: market) + " ", .faint))
          + Text(both.opinion.model.percent(), Style(both.opinion.isFar ? .amber : .violet, .bold)).fitted(
            to: 6, .right)
          + Text(both.opinion.market.percent()).fitted(to: 6, .right)
      }
      return line + (cell ?? Text()).fitted(to: Self.cellWidth, .right)
    }
  }
}
