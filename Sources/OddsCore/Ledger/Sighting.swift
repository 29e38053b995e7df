/// What a board has shown of one noted bet's match.
package struct Sighting: Equatable, Sendable {
  /// A fair price that was last known to hold longer than this before the start is not the close.
  static let closingSpell = Interval.minutes(30)

  package let id: Int64
  /// Tells the bet from one of the same id in a ledger that has since been replaced.
  let placed: Instant
  var start: Instant
  var lastFair: TimedChance?
  var hasBegun = false
  var verdict = Verdict.pending
}

extension LedgerEntry {
  package mutating func take(_ sighting: Sighting) {
    guard sighting.placed == placed else { return }
    if let fair = sighting.lastFair, !isInPlay, fair.time >= lastFair?.time ?? .distantPast { lastFair = fair }
    let close = lastFair.flatMap { $0.time < sighting.start - Sighting.closingSpell ? nil : $0.chance }
    if sighting.hasBegun { closingFair = close ?? closingFair }
    guard result == .open else {
      if closingFair != nil { setRemarks(remark?.split(separator: "; ").filter { !$0.hasPrefix("no close") } ?? []) }
      return
    }

    var remarks: [String] = []
    switch sighting.verdict {
    case .pending: guard sighting.hasBegun else { return }
    case .unclear(let reason): remarks.append(reason)
    case .final(let final):
      score = final
      result = result(for: final)
      if result == .push, profit != 0 { remarks.append("a contract pays half on a tie") }
    }
    if sighting.hasBegun, closingFair == nil {
      remarks.append(isInPlay ? "no close: noted in play" : "no close: no firm price was seen near the start")
    }
    setRemarks(remarks)
  }

  /// Whether it is worth a write. Near the start the fair price is confirmed all the time, and that alone can wait.
  package func hasNews(since saved: LedgerEntry) -> Bool {
    var rest = self
    rest.lastFair = saved.lastFair
    let age = (lastFair?.time ?? .distantPast) - (saved.lastFair?.time ?? .distantPast)
    return rest != saved || age >= .seconds(15)
  }

  private mutating func setRemarks(_ remarks: [some StringProtocol]) {
    remark = remarks.isEmpty ? nil : remarks.joined(separator: "; ")
  }
}
