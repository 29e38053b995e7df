import OddsFeeds
import OddsFormats
import Pricing
import Wire

/// What came of asking one source.
struct Finding {
  /// The place has neither credentials nor a query.
  typealias Reply = (place: String, response: HTTPResponse)

  private enum Verdict: String {
    case ok, partial, empty, failed
    /// None of its games should have prices just now.
    case unpriced = "no prices"
  }

  private static let mostProblems = 5

  let name: String
  let result: Result<Snapshot, Failure>
  let time: Interval
  let replies: [Reply]
  let plan: ConnectionPlan

  var hasFailed: Bool { verdict == .failed }

  private var yield: Yield? { (try? result.get()).map { Yield(of: $0.decoded.events) } }

  private var verdict: Verdict {
    guard let yield, yield.lackOfPrices(under: plan.coverage) == nil else { return .failed }
    guard yield.prices > 0 else { return yield.games == 0 ? .empty : .unpriced }
    return yield.shortfall(of: plan.coverage) == nil ? .ok : .partial
  }

  func text(hiding secrets: Secrets) -> String {
    var paragraphs: [(label: String, text: String)]
    switch result {
    case .success(let snapshot): paragraphs = describe(snapshot)
    case .failure(let failure): paragraphs = [("why", failure.cause)]
    }
    if plan.isMetered, !replies.isEmpty {
      paragraphs.append(("cost", "a check of this source spends credits, as a poll does"))
    }
    let heading = "\(name): \(verdict.rawValue), \(statuses), \(time.seconds.fixed(2)) s"
    return SourcesPage.entry(
      secrets.hidden(in: heading).printable, paragraphs.map { ($0.label, secrets.hidden(in: $0.text).printable) })
  }

  private var statuses: String {
    guard !replies.isEmpty else { return "no HTTP reply" }
    let codes = Set(replies.map(\.response.status)).sorted().map(String.init).joined(separator: " and ")
    return "HTTP " + codes + (replies.count > 1 ? " in \(replies.count) replies" : "")
  }

  private func describe(_ snapshot: Snapshot) -> [(label: String, text: String)] {
    let decoded = snapshot.decoded
    let yield = Yield(of: decoded.events)
    let markets = (Market.allCases + [nil]).compactMap { market in
      let games = yield.games(pricing: market)
      return games > 0 ? "\(market?.rawValue ?? "side bets") in \(games.counting("game"))" : nil
    }
    let problems = decoded.problems.prefix(Self.mostProblems)
    let further = decoded.skipped - problems.count
    var paragraphs = [(label: "read", text: "\(yield.games.counting("game")), \(yield.prices.counting("price"))")]
    if !markets.isEmpty { paragraphs.append(("markets", markets.joined(separator: ", "))) }
    if let shortfall = yield.shortfall(of: plan.coverage) { paragraphs.append(("why", shortfall)) }
    paragraphs += problems.map { ("skipped", $0) }
    if further > 0 { paragraphs.append(("skipped", further.counting("more record"))) }
    if let leftOut = snapshot.leftOut { paragraphs.append(("left out", leftOut)) }
    if let note = snapshot.note { paragraphs.append(("note", note)) }
    return paragraphs
  }
}
