import Ledger
import OddsModel
import TerminalKit

/// Profit bet by bet, beside what the closes say that it should have been.
package struct ProfitChart {
  private static let scaleWidth = 7

  private let totals: LedgerTotals
  private let isASCII: Bool

  package init(_ totals: LedgerTotals, isASCII: Bool) { (self.totals, self.isASCII) = (totals, isASCII) }

  /// The last is its legend. None where there is too little to draw.
  package func lines(size: Size) -> [Text] {
    let (profits, expected) = ([0] + totals.points.map(\.profit), [0] + totals.points.map(\.expected))
    guard size.width >= 16, size.height >= 4, profits.count > 2, let low = (profits + expected).min(),
      let high = (profits + expected).max(), high > low
    else { return [] }
    let height = size.height - 1
    var plot = Plot(size: Size(width: size.width - Self.scaleWidth - 1, height: height), isASCII: isASCII)
    func levels(of values: [Double]) -> [Double] {
      (0..<plot.resolution).map { (values[$0 * (values.count - 1) / max(1, plot.resolution - 1)] - low) / (high - low) }
    }
    // It is dotted, so that the two can be told apart with no colour.
    if totals.all.judged > 0 {
      plot.draw(levels(of: expected).enumerated().map { $0 % 4 == 3 ? $1 : nil }, Style(.amber))
    }
    plot.draw(levels(of: profits))
    let rows = plot.lines(scaleWidth: Self.scaleWidth) {
      ($0 == 0 ? high : $0 == height - 1 ? low : nil)?.fixed(0, signed: true)
    }
    let lines = rows + [legend(width: size.width)]
    return isASCII ? lines.map { $0.inASCII(plain: \.withoutAccents) } : lines
  }

  private func legend(width: Int) -> Text {
    let (judged, settled) = (totals.all.judged, totals.all.bets - totals.all.open)
    let ofWhich = judged < settled && width >= 40 ? ", \(judged)/\(settled) closed" : ""
    let keys = Text(("- profit", Style(.blue)), (judged > 0 ? " . expected" + ofWhich : "", Style(.amber)))
    let dates = [totals.points.first, totals.points.last].compactMap { $0?.time.localText(isDateOnly: true) }
    let span = Text(dates.joined(separator: " to "), .faint)
    let indent = Text(String(repeating: " ", count: max(0, min(Self.scaleWidth + 1, width - keys.width))))
    return indent.width + keys.width + span.width < width
      ? (indent + keys).spread(span, over: width) : (indent + keys).fitted(to: width)
  }
}
