import OddsCore
import OddsFeeds
import Wire

/// What came of asking one source.
struct Finding {
  /// The place has neither credentials nor a query.
  typealias Reply = (place: String, response: HTTPResponse)

  private static let mostProblems = 5

  let name: String
  let result: Result<Snapshot, Failure>
  let time: Interval
  let replies: [Reply]
  let isMetered: Bool

  var hasFailed: Bool { if case .failure = result { true } else { false } }

  func text(hiding secrets: Secrets) -> String {
    var paragraphs: [(label: String, text: String)]
    switch result {
    case .success(let snapshot): paragraphs = Self.describe(snapshot)
    case .failure(let failure): paragraphs = [("why", failure.cause)]
    }
    if isMetered, !replies.isEmpty {
      paragraphs.append(("cost", "a check of this source spends credits, as a poll does"))
    }
    let heading = "\(name): \(hasFailed ? "failed" : "ok"), \(statuses), \(time.seconds.fixed(2)) s"
    return SourcesPage.entry(
      secrets.hidden(in: heading).printable, paragraphs.map { ($0.label, secrets.hidden(in: $0.text).printable) })
  }

  private var statuses: String {
    guard !replies.isEmpty else { return "no HTTP reply" }
    let codes = Set(replies.map(\.response.status)).sorted().map(String.init).joined(separator: " and ")
    return "HTTP " + codes + (replies.count > 1 ? " in \(replies.count) replies" : "")
  }

  private static func describe(_ snapshot: Snapshot) -> [(label: String, text: String)] {
    let decoded = snapshot.decoded
    let games = Set(decoded.events.filter { $0.fixture != nil }.map(\.matchID)).count
    let prices = decoded.events.reduce(0) { sum, event in
      guard case .quote(_, let quote) = event else { return sum }
      return sum + Outcome.allCases.count { quote.offer.prices[$0] != nil }
    }
    let problems = decoded.problems.prefix(mostProblems)
    let further = decoded.skipped - problems.count
    var paragraphs = [(label: "read", text: "\(games.counting("game")), \(prices.counting("price"))")]
    paragraphs += problems.map { ("skipped", $0) }
    if further > 0 { paragraphs.append(("skipped", further.counting("more record"))) }
    if let leftOut = snapshot.leftOut { paragraphs.append(("left out", leftOut)) }
    if let note = snapshot.note { paragraphs.append(("note", note)) }
    return paragraphs
  }
}
