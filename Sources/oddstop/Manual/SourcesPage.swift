import Providers
import TerminalKit

/// What `oddstop sources` prints.
enum SourcesPage {
  static var text: String {
    let leagues = League.all.map {
      $0.title.lowercased().replacing(" ", with: "") == $0.name ? $0.name : "\($0.name) (\($0.title))"
    }
    let opening = entry(
      "LEAGUE (every venue that covers it, one row a game)",
      [
        ("leagues", (leagues + ["tennis (atp and wta)"]).joined(separator: ", ")),
        ("futures", "a league's with --futures, or alone as in nba-futures; " + Future.words.joined(separator: ", ")),
      ])
    let closing = """
      One venue is named as in espn:nba. Its own name for a league follows the =.
      `oddstop sources --check` asks each venue once, and says what worked.

      """
    return ([opening] + Provider.all.map(describe) + [closing]).joined(separator: "\n")
  }

  /// A heading over labelled paragraphs, within 80 columns.
  static func entry(_ heading: String, _ paragraphs: [(label: String, text: String)]) -> String {
    let lines = paragraphs.flatMap { label, text in
      Text.wrapping(text, to: 68).enumerated().map { Text($0 == 0 ? "  " + label : "").fitted(to: 11).text + $1.text }
    }
    return ([heading] + lines).map { $0 + "\n" }.joined()
  }

  private static func describe(_ provider: Provider) -> String {
    let key = provider.secret.map { "needs a key in \($0.variable)" } ?? "no key"
    let leagues = provider.leagues.map { $0.value.lowercased() == $0.key ? $0.key : "\($0.key)=\($0.value)" }
    let futures = provider.listedFutures.map(\.name).joined(separator: ", ")
    return entry(
      "\(provider.name) (\(key))",
      [
        ("gives", provider.summary), ("terms", provider.terms), ("leagues", leagues.joined(separator: ", ")),
        ("others", provider.otherLeagues),
      ] + (futures.isEmpty ? [] : [("futures", futures)]) + (provider.socket?.key.map { [("socket", $0.advice)] } ?? [])
    )
  }
}
