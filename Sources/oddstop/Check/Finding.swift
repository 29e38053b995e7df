import OddsFeeds
import OddsFormats
import Pricing
import Upstreams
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

  let source: Source
  let result: Result<Snapshot, Failure>
  /// With its own snapshot, where it brings one. Nil where it was not tried.
  let socket: Result<Snapshot?, Failure>?
  let time: Interval
  let replies: [Reply]
  let plan: ConnectionPlan

  var name: String { source.name }
  var hasFailed: Bool { verdict == .failed }

  private var yield: Yield? { (try? result.get()).map { Yield(of: $0.decoded.events) } }

  private var verdict: Verdict {
    guard let yield, yield.lackOfPrices(under: plan.coverage) == nil else { return .failed }
    // A key that was given and does not work is the user's to mend.
    if case .failure(let failure) = socket, failure.isFinal { return .failed }
    guard yield.prices > 0 else { return yield.games == 0 ? .empty : .unpriced }
    return yield.shortfall(of: plan.coverage) == nil ? .ok : .partial
  }

  func text(hiding secrets: Secrets) -> String {
    var paragraphs: [(label: String, text: String)]
    switch result {
    case .success(let snapshot): paragraphs = describe(snapshot)
    case .failure(let failure): paragraphs = [("why", failure.cause)]
    }
    if let socketReport { paragraphs.append(("socket", socketReport)) }
    if plan.isMetered, !replies.isEmpty {
      paragraphs.append(("cost", "a check of this source spends credits, as a poll does"))
    }
    let heading = "\(name): \(verdict.rawValue), \(statuses), \(time.seconds.fixed(2)) s"
    return SourcesPage.entry(
      secrets.hidden(in: heading).printable, paragraphs.map { ($0.label, secrets.hidden(in: $0.text).printable) })
  }

  private var socketReport: String? {
    switch socket {
    case .success(let snapshot?):
      let prices = Yield(of: snapshot.decoded.events).prices.counting("price")
      return "ok, \(prices)" + (snapshot.note.flatMap { $0 == (try? result.get())?.note ? nil : "; " + $0 } ?? "")
    case .success(nil): return "ok"
    case .failure(let failure): return "failed, so it would be polled: \(failure.cause)"
    case nil: return source.advice
    }
  }

  private var statuses: String {
    guard !replies.isEmpty else { return "no HTTP reply" }
    let codes = Set(replies.map(\.response.status)).sorted().map(String.init).joined(separator: " and ")
    return "HTTP " + codes + (replies.count > 1 ? " in \(replies.count) replies" : "")
  }

  private func describe(_ snapshot: Snapshot) -> [(label: String, text: String)] {
    let decoded = snapshot.decoded
    let yield = Yield(of: decoded.events)
    let fields = decoded.events.count { $0.fixture?.isField == true }
    let listed = fields > 0 ? fields.counting("future") : yield.games.counting("game")
    let markets = (fields > 0 ? [] : Market.gameLines + [nil]).compactMap { market in
      let games = yield.games(pricing: market)
      return games > 0 ? "\(market?.rawValue ?? "side bets") in \(games.counting("game"))" : nil
    }
    let problems = decoded.problems.prefix(Self.mostProblems)
    let further = decoded.skipped - problems.count
    var paragraphs = [(label: "read", text: "\(listed), \(yield.prices.counting("price"))")]
    if !markets.isEmpty { paragraphs.append(("markets", markets.joined(separator: ", "))) }
    if let shortfall = yield.shortfall(of: plan.coverage) { paragraphs.append(("why", shortfall)) }
    paragraphs += problems.map { ("skipped", $0) }
    if further > 0 { paragraphs.append(("skipped", further.counting("more record"))) }
    if let leftOut = snapshot.leftOut { paragraphs.append(("left out", leftOut)) }
    if let note = snapshot.note { paragraphs.append(("note", note)) }
    return paragraphs
  }
}
