import Engine
import TerminalKit

/// The best price of one outcome through time, with a gap wherever there was none.
struct PriceChart {
  let points: [Tape.Point]
  let market: Market
  /// Nil follows the main line, and marks where that moved.
  let line: Line?
  let outcome: Selection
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
    let steps = points.map { (time: $0.time, price: $0.line == line ?? $0.line ? $0.best[outcome] : nil) }.drop {
      $0.price == nil
    }
    guard let first = steps.first?.time, first < end else { return [head, Text(" No history yet.", .faint)] }
    let start = max(first, span.map { end - $0 } ?? first)

    let marks = lineMoves(from: start, width: size.width)
    let height = size.height - 2 - marks.count
    var plot = Plot(size: Size(width: size.width - Self.axisWidth - 2, height: height), isASCII: options.isASCII)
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
    let last = height - 1
    let rows = plot.lines(scaleWidth: Self.axisWidth - 1, gap: " ") { row in
      let isLabelled = high > low ? row == 0 || row == last || last >= 6 && row == last / 2 : row == (last + 1) / 2
      guard isLabelled else { return nil }
      return Price(1 / (low + (high - low) * Double(row) / Double(max(last, 1)))).map(options.odds.text)
    }

    func label(_ time: Instant) -> Text {
      let civil = CivilTime(time, in: options.zone)
      let isLong = end - start > .hours(20)
      return Text(" \(isLong ? civil.dateText + " " : "")\(options.clock.text(civil, withSeconds: !isLong)) ", .faint)
    }
    var axis = Text(
      String(repeating: " ", count: Self.axisWidth) + "└"
        + String(repeating: "─", count: size.width - Self.axisWidth - 2), .faint)
    axis.overlay(label(start), at: Self.axisWidth + 1)
    axis.overlay(label(end), at: axis.width - label(end).width)
    return [head] + marks + rows + [axis]
  }

  /// A line of marks where the main line moved, or none.
  private func lineMoves(from start: Instant, width: Int) -> [Text] {
    let priced = points.filter { !$0.best.isEmpty }
    let moves = zip(priced, priced.dropFirst()).filter { line == nil && $0.line != $1.line && $1.time >= start }
    guard !moves.isEmpty else { return [] }
    var marks = Text().fitted(to: width)
    for (before, after) in moves {
      let names = [before, after].map {
        $0.line.seen(by: outcome, in: market).text(in: market)
      }
      let mark = Text(" \(names[0]) → \(names[1]) ", Style(.amber))
      let column =
        Self.axisWidth + Int((after.time - start).seconds / (end - start).seconds * Double(width - Self.axisWidth))
      marks.overlay(mark, at: min(column - mark.width / 2, width - mark.width))
    }
    return [marks]
  }
}
