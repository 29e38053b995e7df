import Pricing
import TerminalKit

extension Opportunity {
  /// For one that is hedged or laid.
  func verb(ofLeg place: Int) -> String {
    kind == .lay ? (place == 0 ? "Back " : "Lay  ") : place == 0 ? "Back  " : "Hedge "
  }

  /// "ML", "spread -1.5", "Ann Ray points 20.5".
  var betName: String { bet.isGameMoneyline ? "ML" : "\(bet.title) \(legs[0].line.text(in: bet.market))".trimmed }

  /// A middle's results: "total 9", "total 44-45", or for a spread "home by 3".
  var windowName: String? {
    guard let window else { return nil }
    func range(_ low: Int, _ high: Int) -> String { low == high ? "\(low)" : "\(low)-\(high)" }
    if bet.market == .total { return "total " + range(window.lowerBound, window.upperBound) }
    if window == 0...0 { return "a tie" }
    if window.lowerBound >= 0 { return "home by " + range(window.lowerBound, window.upperBound) }
    if window.upperBound <= 0 { return "away by " + range(-window.upperBound, -window.lowerBound) }
    return window.lowerBound == -window.upperBound
      ? "either by \(range(0, window.upperBound))" : "away \(-window.lowerBound) to home \(window.upperBound)"
  }

  /// For one across a field, whose legs are too many to list: "Yes on 30 at 5 books".
  var spread: String? {
    bet == Bet(.outright) ? "\(fixture.name(of: pick.selection)) on \(legs.count) at \(books.counting("book"))" : nil
  }

  /// To follow what it is good for.
  var atMost: String { returnAtMost.map { " at " + $0.percent(2, signed: true) } ?? "" }

  /// Its caveats in full.
  func caveatLines(width: Int) -> [Text] {
    caveats.flatMap { Text.wrapping($0.sentence, $0.style, to: width - 1) }.map { Text(" ") + $0 }
  }
}

extension Caveat {
  var style: Style { Style(isLoss ? .red : .amber) }
  var mark: Text { Text(tag, style) }
}
