import OddsCore
import TerminalKit

/// The best price of one outcome through time, with a gap wherever there was none at this line.
struct PriceChart {
  let points: [Tape.Point]
  let line: Line
  let outcome: Outcome
  let end: Instant
  let options: ViewOptions
  /// How far back it goes. Nil for all that is known.
  let span: Interval?

  static let spans: [Interval?] = [nil, .hours(6), .hours(1), .minutes(15), .minutes(5), .minutes(1)]

  private static let axisWidth = 8

  func lines(title: String, size: Size) -> [Text] {
    guard size.height >= 4, size.width >= 30 else { return [] }
    let head = Text.rule(
      Text((" Best price of ", .faint), (title + " ", .bold), (span.map { "last \($0.brief) " } ?? "", Style(.blue))),
      width: size.width)
    let steps = points.map { (time: $0.time, price: $0.line == line ? $0.best[outcome] : nil) }.drop { $0.price == nil }
    guard let first = steps.first?.time, first < end else { return [head, Text(" No history yet.", .faint)] }
    let start = max(first, span.map { end - $0 } ?? first)

    var plot = Plot(
      size: Size(width: size.width - Self.axisWidth - 2, height: size.height - 2), isASCII: options.isASCII)
    var index = steps.startIndex
    let values = (0..<plot.resolution).map { x -> Double? in
      let time = x == plot.resolution - 1 ? end : start + (end - start) * (Double(x) / Double(plot.resolution - 1))
      while index + 1 < steps.endIndex, steps[index + 1].time <= time { index += 1 }
      return steps[index].price?.impliedProbability
    }
    // The scale is in probability, on which a long shot's swings do not flatten all else.
    let low = values.compactMap { $0 }.min() ?? 0.5
    let high = values.compactMap { $0 }.max() ?? 0.5
    plot.draw(values.map { $0.map { high > low ? (high - $0) / (high - low) : 0.5 } })
    let last = size.height - 3
    let rows = plot.rows.enumerated().map { row, dots in
      let isLabelled = high > low ? row == 0 || row == last || last >= 6 && row == last / 2 : row == (last + 1) / 2
      let label = isLabelled ? Price(1 / (low + (high - low) * Double(row) / Double(last))).map(options.odds.text) : nil
      return Text(label ?? "", .faint).fitted(to: Self.axisWidth - 1, .right)
        + Text((label == nil ? " │" : " ┤", .faint), (dots, Style(.blue)))
    }
    func label(_ time: Instant) -> Text {
      let civil = CivilTime(time, in: options.zone)
      return Text(
        end - start > .hours(20) ? " \(civil.dateText) \(civil.clockText) " : " \(civil.secondsText) ", .faint)
    }
    var axis = Text(
      String(repeating: " ", count: Self.axisWidth) + "└"
        + String(repeating: "─", count: size.width - Self.axisWidth - 2), .faint)
    axis.overlay(label(start), at: Self.axisWidth + 1)
    axis.overlay(label(end), at: axis.width - label(end).width)
    return [head] + rows + [axis]
  }
}
